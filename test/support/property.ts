import fc from 'fast-check';

/** Fixed and quick, unless `npm run soak` asks for more. */
export const runs = (count) => ({
  seed: Number(process.env.SOAK_SEED ?? 20270101),
  numRuns: count * Number(process.env.SOAK_FACTOR ?? 1),
});

export const layouts = fc.record({
  newline: fc.constantFrom('\n', '\r\n'),
  indent: fc.constantFrom('  ', '    ', '\t'),
  colon: fc.constantFrom(': ', ':', ' : '),
  /** Taken in turn by each container: whether it is written on one line, and with what padding. */
  inline: fc.array(fc.constantFrom(undefined, undefined, '', ' '), { minLength: 1, maxLength: 7 }),
  isEscaped: fc.boolean(),
  ending: fc.constantFrom('', '\n', '\n\n'),
});

/** JSON text as different people and programs write it. */
export function laidOut(value, { newline, indent, colon, inline, isEscaped, ending }) {
  let turn = 0;
  const scalar = (item) =>
    isEscaped ? JSON.stringify(item).replaceAll('é', '\\u00e9').replaceAll('/', '\\/') : JSON.stringify(item);
  function text(item, margin, outerPadding) {
    if (typeof item !== 'object' || item === null) return scalar(item);
    const padding = outerPadding ?? inline[turn++ % inline.length];
    const [open, close] = Array.isArray(item) ? '[]' : '{}';
    const parts = Object.entries(item)
      .filter(([, child]) => child !== undefined)
      .map(([key, child]) => (Array.isArray(item) ? '' : scalar(key) + colon) + text(child, margin + indent, padding));
    if (padding !== undefined || parts.length === 0)
      return open + (padding ?? '') + parts.join(`,${padding}`) + (padding ?? '') + close;
    return `${open}${newline}${margin}${indent}${parts.join(`,${newline}${margin}${indent}`)}${newline}${margin}${close}`;
  }
  return text(value, '', undefined) + ending.replaceAll('\n', newline);
}
