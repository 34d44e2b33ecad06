// Wildcard patterns. A library such as picomatch takes 3 ms to load, which is a tenth of an installed hook's time.

const GLOB_TOKEN = /\\.|\*\*\/|\*+|\[[!^]?[^\]/]+\]|./gs;
const TEXT_WILDCARDS = new Map([
  ['*', '.*'],
  ['**', '.*'],
  ['**/', '.*/'],
  ['?', '.'],
]);
const PATH_WILDCARDS = new Map([
  ['*', '[^/]*'],
  ['**', '.*'],
  ['**/', '(?:.*/)?'],
  ['?', '[^/]'],
  ['{', '(?:'],
  [',', '|'],
  ['}', ')'],
]);

export const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/**
 * A glob as the source of a regular expression, without anchors. For `text`, as in the shell's `case`, a star matches
 * anything. For a `path` it stops at a slash, two stars do not, and braces hold alternatives.
 */
export function globToRegExpSource(glob: string, subject: 'path' | 'text'): string {
  const wildcards = subject === 'path' ? PATH_WILDCARDS : TEXT_WILDCARDS;
  return glob.replace(/\*{3,}/g, '**').replace(GLOB_TOKEN, (token) => {
    const isCharacterClass = token.length > 2 && token.startsWith('[');
    if (isCharacterClass) return token.replace(/^\[!/, '[^');
    return wildcards.get(token) ?? escapeRegExp(token.replace(/^\\(?=.)/, ''));
  });
}

/**
 * Compiles a list such as `src/*.{js,ts},*.md,!dist`, in which `!` excludes. Throws on unbalanced braces.
 * The result takes a path relative to the project, with forward slashes.
 */
export function compileGlobList(list: string): (file: string) => boolean {
  const patterns = splitGlobList(list);
  const included = patterns.filter((pattern) => !pattern.startsWith('!')).map(compilePathGlob);
  const excluded = patterns.filter((pattern) => pattern.startsWith('!')).map((each) => compilePathGlob(each.slice(1)));
  return (file) => {
    const matches = (pattern: RegExp) => pattern.test(file);
    return (included.length === 0 || included.some(matches)) && !excluded.some(matches);
  };
}

/** An escape, a brace, a comma, or a space between two patterns, as in `*.js *.ts`. */
const LIST_TOKEN = /\\.|[{},]|\s(?=\S*[*!])(?<=\*\S*\s)|\s(?=[*!])/g;

export function splitGlobList(list: string): string[] {
  let depth = 0;
  const separated = list.replace(LIST_TOKEN, (token) => {
    if (token === '{') depth++;
    if (token === '}') depth--;
    const isSeparator = depth === 0 && /^[,\s]$/.test(token);
    return isSeparator ? '\0' : token;
  });
  return separated.split('\0').flatMap((pattern) => pattern.trim() || []);
}

/** As in .gitignore, a pattern without a slash matches in any folder, and a folder stands for everything in it. */
export function compilePathGlob(pattern: string): RegExp {
  const isAnchored = pattern.slice(0, -1).includes('/');
  const endsInWildcard = /\*[^/]*$/.test(pattern);
  const parents = isAnchored ? '' : '(?:.*/)?';
  const name = globToRegExpSource(pattern.replace(/^\.?\/|\/$/g, ''), 'path');
  const contents = endsInWildcard ? '' : '(?:/.*)?';
  return new RegExp(`^${parents}${name}${contents}$`, 's');
}

/** The literal text between two stars. `overlap` is how many characters it may share with the piece before it. */
export type GlobSegment = { readonly text: string; readonly overlap: number };

/** Whether `text` is these pieces with anything between them. Each takes its earliest place, so nothing backtracks. */
export function matchesPieces([first, ...pieces]: readonly GlobSegment[], text: string): boolean {
  const last = pieces.pop();
  if (!first || !text.startsWith(first.text)) return false;
  let position = first.text.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece.text, position - piece.overlap);
    if (found < 0) return false;
    position = found + piece.text.length;
  }
  if (!last) return position === text.length;
  return text.endsWith(last.text) && text.length - last.text.length >= position - last.overlap;
}

/** The same for pieces that do not overlap. */
export function matchesInOrder(text: string, texts: readonly string[]): boolean {
  const pieces = texts.map((piece) => ({ text: piece, overlap: 0 }));
  return matchesPieces(pieces, text);
}

/** For a pattern whose only special character is `*`. It is safe for patterns from any repository. */
export function matchesStars(pattern: string, text: string): boolean {
  return matchesInOrder(text, pattern.split('*'));
}
