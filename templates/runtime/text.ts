/** Control characters, halves of surrogate pairs, and the marks that reorder text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes, and \p{Cc} is slow to compile
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replaceAll('\t', ' ').replace(UNPRINTABLE, '').trim();

/** Colours and cursor moves, links and titles, and any other control character but a tab or a line feed. */
const TERMINAL_ESCAPES =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b\(B|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** A program's output as a terminal would show it: no colours, and of a progress line only its last state. */
export const removeTerminalEscapes = (output: string): string =>
  output
    .split('\n')
    .map((line) => (line.trimEnd().split('\r').at(-1) ?? '').replace(TERMINAL_ESCAPES, ''))
    .join('\n');
