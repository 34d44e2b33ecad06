import { type Host, pathsOf } from './host.ts';

/** `file` relative to `folder`, with forward slashes, or undefined if it lies outside. */
export function pathWithin(folder: string, file: string): string | undefined {
  if (!file.startsWith(folder)) return undefined;
  const rest = file.slice(folder.length);
  const isBelow = rest === '' || /^[\\/]/.test(rest) || /[\\/]$/.test(folder);
  return isBelow ? rest.replaceAll('\\', '/').replace(/^\//, '') : undefined;
}

export const isWithin = (folder: string, file: string): boolean => pathWithin(folder, file) !== undefined;

/** The folders above `file`, nearest first. */
export function ancestorsOf(host: Pick<Host, 'platform'>, file: string): string[] {
  const parent = pathsOf(host).dirname(file);
  return parent === file ? [] : [parent, ...ancestorsOf(host, parent)];
}

/** A path as people would type it from the start directory. */
export function shortPath(host: Host, file: string): string {
  const inHome = pathWithin(host.home, file);
  const here = pathWithin(host.directory, file);
  if (inHome !== undefined && (here === undefined || isWithin(host.directory, host.home))) {
    return inHome ? `~/${inHome}` : '~';
  }
  return here || file;
}
