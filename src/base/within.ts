import { type Host, pathsOf } from './host.ts';

/** Whether `file` is `folder` or lies below it, going by their spelling alone. */
export function isWithin(folder: string, file: string, host: Pick<Host, 'platform'>): boolean {
  const { relative, isAbsolute, sep } = pathsOf(host);
  const route = relative(folder, file);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
