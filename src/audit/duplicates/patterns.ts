/** The fixed text around the wildcards of an `if` pattern such as `git push *` or `src/**` or `*.php`. */
type Shape = {
  readonly pattern: string;
  readonly start: string;
  readonly end: string;
  readonly inner: readonly string[];
  readonly isExact: boolean;
};

function shapeOf(pattern: string): Shape {
  const [start = '', ...inner] = pattern.replace(/:\*$/, ' *').replace(/^\.\//, '').replaceAll('**/', '*').split(/\*+/);
  const end = inner.pop();
  return { pattern, start, inner, end: end ?? start, isExact: end === undefined };
}

function shapeCovers(wide: Shape, narrow: Shape): boolean {
  if (wide.isExact) return narrow.isExact && wide.start === narrow.start;
  const fixed = [narrow.start, ...narrow.inner, narrow.end];
  // `git *` matches a bare `git` too.
  const start = narrow.isExact ? `${narrow.start} ` : narrow.start;
  const hasInner = wide.inner.every((part) => fixed.some((text) => text.includes(part)));
  return start.startsWith(wide.start) && narrow.end.endsWith(wide.end) && hasInner;
}

/** Whether `wide` matches all that `narrow` does. In a path, one `*` stops at a slash, so there only equals count. */
export function patternCovers(wide: string, narrow: string): boolean {
  const isPath = /[/]/.test(wide) || narrow.startsWith('/') || narrow.startsWith('~');
  return (
    wide === narrow || (!isPath && shapeOf(wide).inner.length === 0 && shapeCovers(shapeOf(wide), shapeOf(narrow)))
  );
}

/** How many patterns each one is compared with. */
const MAX_RIVALS = 32;

/** Groups patterns so that each falls in with a wider one that takes it in, if there is one. */
export function overlappingPatterns(patterns: readonly string[]): string[][] {
  const fixedLength = (shape: Shape) => shape.pattern.replaceAll('*', '').length;
  const groups: { readonly widest: Shape; readonly members: string[] }[] = [];
  for (const shape of patterns.map(shapeOf).sort((a, b) => fixedLength(a) - fixedLength(b))) {
    const group = groups.slice(0, MAX_RIVALS).find(({ widest }) => shapeCovers(widest, shape));
    if (group) group.members.push(shape.pattern);
    else groups.push({ widest: shape, members: [shape.pattern] });
  }
  return groups.map((group) => group.members);
}
