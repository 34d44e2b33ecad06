import type { Line, Tone } from './line.ts';

export const RESET = '\x1b[0m';
// biome-ignore lint/suspicious/noControlCharactersInRegex: a style code starts with one
export const STYLE_CODE = /(\x1b\[[\d;]*m)/g;

// Only the terminal's own palette and no backgrounds, so that both light and dark themes stay readable.
const COLOURED: Readonly<Record<Tone, string>> = {
  plain: '0',
  muted: '0;2',
  strong: '0;1',
  good: '0;32',
  warning: '0;33',
  bad: '0;31',
  accent: '0;36',
  heading: '0;1;36',
  selected: '0;7',
};
const COLOURLESS = { ...COLOURED, good: '0', warning: '0', bad: '0', accent: '0', heading: '0;1' };
const CODES = process.env.NO_COLOR ? COLOURLESS : COLOURED;

export function painted(line: Line): string {
  let [row, current] = ['', CODES.plain];
  for (const { text, tone } of line) {
    if (text === '') continue;
    row += CODES[tone] === current ? text : `\x1b[${CODES[tone]}m${text}`;
    current = CODES[tone];
  }
  return current === CODES.plain ? row : row + RESET;
}

export const unpainted = (text: string): string => (text.length > 1 ? text.replace(STYLE_CODE, '') : text);
