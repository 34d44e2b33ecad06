/** Control characters, halves of surrogate pairs, and the marks that reorder text. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes, and \p{Cc} is slow to compile
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]/gu;

export const printable = (text: string): string => text.replaceAll('\t', ' ').replace(UNPRINTABLE, '').trim();
