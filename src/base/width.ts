const ASCII = /^[\x20-\x7e]*$/;
/** Latin letters and the symbols that hookrack draws with, all one column wide. */
const NARROW = /^[\x20-\x7e\xa1-\xac\xae-\u02af\u2010-\u2027\u2190-\u2193\u2500-\u259f●○◐≡✗✓▸]*$/;

/** The columns that a line of visible text takes. */
export function widthOf(text: string): number {
  if (ASCII.test(text) || NARROW.test(text)) return text.length;
  // Loaded on first use: setting up Unicode segmentation costs more than most commands do.
  const { default: stringWidth }: typeof import('string-width') = require('string-width');
  return stringWidth(text);
}

/** The characters of a text, as a reader would count them. */
export const graphemesOf = (text: string): string[] =>
  NARROW.test(text) ? text.split('') : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** The longest start of `text` that fits. It holds at least one character, so that wrapping always moves on. */
export function startThatFits(text: string, columns: number): string {
  const head = text.slice(0, Math.max(columns, 1));
  if (NARROW.test(text.slice(0, head.length + 1))) return head;
  let [start, width] = ['', 0];
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, columns * 16 + 16))) {
    width += widthOf(segment);
    if (width > columns && start !== '') break;
    start += segment;
  }
  return start;
}

export const fitted = (text: string, columns: number): string =>
  startThatFits(text, columns).length === text.length ? text : `${startThatFits(text, columns - 1)}…`;

export const padded = (text: string, columns: number): string =>
  text + ' '.repeat(Math.max(columns - widthOf(text), 0));

/**
 * Breaks at spaces where it can, or else after one of `joints`, such as a path's slash.
 * Past `maxLines`, the last line ends in an ellipsis.
 */
export function wrapped(text: string, columns: number, maxLines = Infinity, joints = ''): string[] {
  const lines: string[] = [];
  for (let rest = text; ; ) {
    const start = startThatFits(rest, columns);
    if (start.length === rest.length || lines.length === maxLines - 1) return [...lines, fitted(rest, columns)];
    const space = rest.lastIndexOf(' ', start.length);
    const joint = Math.max(...[...joints].map((mark) => start.lastIndexOf(mark))) + 1;
    const end = space > 0 ? space : joint > start.length / 3 ? joint : start.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(space > 0 ? end + 1 : end);
  }
}
