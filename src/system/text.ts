import { maskSecrets } from './secrets/mask.ts';

// Controls, line separators, and the marks that reorder or hide text.
const HIDDEN = /[\p{Cc}\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]/gu;
const SHORT: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that a terminal shows as text, with its secrets left in. For text that is being edited, or is masked already. */
export const escapeControls = (text: string): string =>
  text.replace(HIDDEN, (character) => SHORT[character] ?? unicodeEscape(character));

/** One line that is safe to show, whatever it came from: secrets are masked, and control characters are escaped. */
export const toSafeText = (text: string): string => escapeControls(maskSecrets(text));

/** The lines of a file or of a program's output, each safe to show. */
export const toSafeLines = (text: string): string[] =>
  maskSecrets(text)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => escapeControls(line.replaceAll('\t', '  ')));

/** JSON that is safe to print: `JSON.stringify` leaves secrets, C1 controls and bidi marks as they are. */
export function toSafeJson(value: unknown): string {
  const json = JSON.stringify(value, (_, item) => (typeof item === 'string' ? maskSecrets(item) : item), 2);
  return json.replace(new RegExp(`(?!\n)${HIDDEN.source}`, 'gu'), unicodeEscape);
}

/** "43,656". `toLocaleString` would take longer to load than the rest of a command takes to run. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const pluralize = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;

/** "a, b and c" */
export function joinWords(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Shortens text for showing. It masks first, because half a secret would not be found later. */
export function truncate(text: string, length: number): string {
  const masked = maskSecrets(text);
  return masked.length <= length ? masked : `${masked.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export type Splice = { readonly pos: number; readonly end: number; readonly text: string };

/** Applies replacements to `text`. One that overlaps an earlier one is left out. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.pos - b.pos)) {
    if (splice.pos < done) continue;
    result += text.slice(done, splice.pos) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done);
}

/** An ISO time as `2027-01-31 14:05:09`, in this machine's time zone. */
export function localTime(iso: string): string {
  const time = new Date(iso);
  if (Number.isNaN(time.getTime())) return toSafeText(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}
