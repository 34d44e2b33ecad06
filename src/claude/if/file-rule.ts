import path from 'node:path';
import ignore from 'ignore';
import { matchesWildcard } from './wildcard.ts';

export type Places = { readonly cwd: string; readonly projectDirectory: string; readonly home: string };

/** Claude Code compares Windows paths in the form `/c/Users/me`. */
const slashed = (file: string): string =>
  /^[a-z]:[\\/]/i.test(file) ? `/${file.charAt(0).toLowerCase()}${file.slice(2).replaceAll('\\', '/')}` : file;

function anchor(pattern: string, places: Places): { root: string; rest: string } {
  if (pattern.startsWith('//')) return { root: '/', rest: pattern.slice(1) };
  if (pattern.startsWith('~/')) return { root: places.home, rest: pattern.slice(1) };
  if (pattern.startsWith('/')) return { root: places.projectDirectory, rest: pattern };
  return { root: places.cwd, rest: pattern.replace(/^\.\//, '') };
}

/** `src/**` is read as `/src`, so it also matches a file of that name. */
function gitignoreLine(pattern: string): string {
  const line = pattern.replace(/\/{2,}/g, '/');
  if (!line.endsWith('/**')) return line;
  const folder = line.slice(0, -3);
  if (folder === '') return '/**';
  return folder.includes('/') || folder === '**' ? folder : `/${folder}`;
}

/** The time to match grows with the power of a pattern's `**` parts. */
export const couldRunAway = (pattern: string): boolean => pattern.length > 4096 || pattern.split('**').length > 5;

export function matchesFile(pattern: string, file: string, places: Places): boolean {
  const absolute = path.posix.resolve(
    slashed(places.cwd),
    slashed(file).replace(/^~(?=\/|$)/, () => slashed(places.home)),
  );
  // A pattern that opens with a star is also tried as plain wildcard text, which reaches outside the project.
  if (pattern.startsWith('*') && matchesWildcard(pattern, absolute)) return true;
  const { root, rest } = anchor(pattern, places);
  const relative = path.posix.relative(slashed(root), absolute);
  return (
    ignore.isPathValid(relative) &&
    ignore()
      .add([gitignoreLine(rest)])
      .ignores(relative)
  );
}
