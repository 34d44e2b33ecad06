const TOKEN = /\\.|\*\*\/|\*\*|\[[^\]/]+\]|./gsu;
const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
const BRACES: Readonly<Record<string, string>> = { '{': '(?:', ',': '|', '}': ')' };

/**
 * Patterns have commas between them, and `!` in front excludes. One without a slash matches a name in any folder.
 * The result takes a path relative to the project, with forward slashes. Throws on unbalanced braces.
 */
export function globMatcher(list: string): (file: string) => boolean {
  const patterns = split(list);
  const wanted = patterns.filter((pattern) => !pattern.startsWith('!')).map(compile);
  const excluded = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => compile(pattern.slice(1)));
  return (file) =>
    (wanted.length === 0 || wanted.some((each) => each.test(file))) && !excluded.some((each) => each.test(file));
}

/** A space separates too where a pattern plainly begins after it, as in `*.js *.ts`. */
function split(list: string): string[] {
  let depth = 0;
  const separated = list.replace(/\\.|[{},]|\s(?=\S*[*!])(?<=\*\S*\s)|\s(?=[*!])/g, (token) => {
    if (token === '{') depth++;
    if (token === '}') depth--;
    return depth === 0 && /^[,\s]$/.test(token) ? '\0' : token;
  });
  return separated.split('\0').flatMap((pattern) => pattern.trim() || []);
}

function compile(pattern: string): RegExp {
  const isAnchored = pattern.slice(0, -1).includes('/');
  const body = pattern.replace(/^\.?\/|\/$/g, '').replace(TOKEN, (token) => {
    if (token.length > 2 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    return WILDCARDS[token] ?? BRACES[token] ?? token.replace(/^\\(?=.)/, '').replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
  });
  // Naming a folder names everything in it.
  const below = /\*[^/]*$/.test(pattern) ? '' : '(?:/.*)?';
  return new RegExp(`^${isAnchored ? '' : '(?:.*/)?'}${body}${below}$`, 's');
}
