import { memoizeBounded, once } from './collections.ts';

/** Latin, Greek and Cyrillic letters and the symbols that hookrack draws with, all one column wide. */
const SIMPLE =
  '\\x20-\\x7e\\xa1-\\xac\\xae-\\u02af\\u0386-\\u0482\\u2010-\\u2027\\u2190-\\u2193\\u2500-\\u259f●○◐≡✗✓▸‹›';
const NARROW = new RegExp(`^[${SIMPLE}]*$`);
/** A run of other characters, with the one before it, which an accent may belong to. */
const COMPLEX_RUN = new RegExp(`([${SIMPLE}]?[^${SIMPLE}]+)`);
/** Most terminals give these letters and vowel signs of Asian scripts a cell each, even inside one syllable. */
const OWN_CELL = '(?=[\\u0900-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff])[\\p{Lo}\\p{Mc}]';

/** Whether every terminal gives each character one column. */
export const isNarrow = (text: string): boolean => NARROW.test(text);

/** Chinese, Japanese and Korean letters, and the emoji that are not joined from several. Each takes two columns. */
const getWidePattern = once(
  () =>
    new RegExp(
      '[\\u3000-\\u3029\\u3041-\\u3096\\u30a0-\\u30ff\\u4e00-\\u9fff\\uac00-\\ud7a3\\uff01-\\uff60]' +
        '|(?![\\p{Regional_Indicator}\\p{Emoji_Modifier}])\\p{Emoji_Presentation}|[\\u2600-\\u27bf](?<=\\p{Emoji})\\ufe0f',
      'gu',
    ),
);

/** The width of text that has only narrow and plainly wide characters, which needs no Unicode segmentation. */
export function measurePlainText(text: string): number | undefined {
  if (NARROW.test(text)) return text.length;
  const widened = text.replace(getWidePattern(), '  ');
  return NARROW.test(widened) ? widened.length : undefined;
}

// Both of these load on first use, since setting up Unicode segmentation costs more than most commands do.
// Their results are kept, because the UI asks about the same text for every frame.
let segmenter: Intl.Segmenter | undefined;

const measureComplexRun = memoizeBounded((run) => {
  const plainWidth = measurePlainText(run);
  if (plainWidth !== undefined) return plainWidth;
  const stringWidth: typeof import('string-width') = require('string-width');
  return stringWidth.default(run.replace(new RegExp(OWN_CELL, 'gu'), 'x'));
});

const splitComplexRun = memoizeBounded((run): string[] => {
  if (measurePlainText(run) !== undefined) return run.match(/.\ufe0f?/gu) ?? [];
  segmenter ??= new Intl.Segmenter();
  const beforeOwnCell = new RegExp(`(?=${OWN_CELL})`, 'u');
  return [...segmenter.segment(run)].flatMap(({ segment }) => segment.split(beforeOwnCell));
});

/** Splitting at `COMPLEX_RUN` puts those runs at the odd places. */
const isComplexRun = (index: number): boolean => index % 2 === 1;

/** The columns that a line of visible text takes. */
export function measureWidth(text: string): number {
  if (NARROW.test(text)) return text.length;
  const runs = text.split(COMPLEX_RUN);
  return runs.reduce((sum, run, index) => sum + (isComplexRun(index) ? measureComplexRun(run) : run.length), 0);
}

/** The characters of a text, as a terminal would count them. */
export function splitGraphemes(text: string): string[] {
  if (NARROW.test(text)) return text.split('');
  return text.split(COMPLEX_RUN).flatMap((run, index) => (isComplexRun(index) ? splitComplexRun(run) : run.split('')));
}

/** The longest start of `text` that fits. It holds at least one character, so that wrapping always moves on. */
export function sliceToWidth(text: string, columns: number): string {
  const head = text.slice(0, Math.max(columns, 1));
  if (NARROW.test(text.slice(0, head.length + 1))) return head;
  let [start, width] = ['', 0];
  for (const segment of splitGraphemes(text.slice(0, columns * 16 + 16))) {
    width += measureWidth(segment);
    if (width > columns && start !== '') break;
    start += segment;
  }
  return start;
}

export const truncateToWidth = (text: string, columns: number): string =>
  sliceToWidth(text, columns).length === text.length ? text : `${sliceToWidth(text, columns - 1)}…`;

export const padToWidth = (text: string, columns: number): string =>
  text + ' '.repeat(Math.max(columns - measureWidth(text), 0));

/**
 * Breaks at spaces where it can, or else after one of `joints`, such as a path's slash.
 * Past `maxLines`, the last line ends in an ellipsis.
 */
export function wrapped(text: string, columns: number, maxLines = Infinity, joints = ''): string[] {
  const lines: string[] = [];
  for (let rest = text; ; ) {
    const start = sliceToWidth(rest, columns);
    if (start.length === rest.length || lines.length === maxLines - 1)
      return [...lines, truncateToWidth(rest, columns)];
    const space = rest.lastIndexOf(' ', start.length);
    const joint = Math.max(...[...joints].map((mark) => start.lastIndexOf(mark))) + 1;
    const end = space > 0 ? space : joint > start.length / 3 ? joint : start.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(space > 0 ? end + 1 : end);
  }
}
