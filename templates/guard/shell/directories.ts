import fs from 'node:fs';
import { hasWildcard } from '../globs.ts';
import { inDirectory, isKnown, UNKNOWN } from '../process.ts';
import type { ShellState } from './state.ts';

const STACK = 'directory stack';
/** Set after `set -e`, and in a condition: what follows a failure there may not run. */
export const FAILURE_IS_HANDLED = 'failure is handled';

export function changeDirectory(state: ShellState, folder: string | undefined): void {
  const { env } = state.process([]);
  state.set('OLDPWD', state.get('PWD'));
  state.set('PWD', [inDirectory(env, folder)('PWD') ?? UNKNOWN]);
}

export function pushDirectory(state: ShellState, folder: string | undefined): void {
  state.set(STACK, [...(state.get('PWD') ?? []), ...(state.get(STACK) ?? [])]);
  changeDirectory(state, folder);
}

export function popDirectory(state: ShellState): void {
  const [top, ...rest] = state.get(STACK) ?? [];
  state.set(STACK, rest);
  changeDirectory(state, top);
}

/** After `cd absent; rm *`, the shell is still where it was. Call this when a statement has ended. */
export function undoFailedChange(state: ShellState): void {
  const [folder] = state.get('PWD') ?? [];
  const earlier = state.get('OLDPWD');
  if (!folder || !earlier || state.simulation.hasStartedProgram || state.get(FAILURE_IS_HANDLED)) return;
  if (isKnown(folder) && !hasWildcard(folder) && !fs.existsSync(folder)) state.set('PWD', earlier);
}
