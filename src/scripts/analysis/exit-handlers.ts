// Code that runs as the process ends, such as a trap on EXIT, and may change how it ends.
import type { Exit, ExitOverride } from '../facts.ts';
import { looksLikeJson } from '../symbolic.ts';
import type { Analysis } from './analysis.ts';

/** The indexes of the exits that a handler is sure to follow. */
export type ExitRange = { readonly start: number; end?: number; readonly override: ExitOverride };

const mayBlock = ({ code, cause }: Exit): boolean => code === 2 || (code === undefined && cause === 'exit');

/** Follows a handler, and corrects the exits before it. */
export function followExitHandler({ control, facts }: Analysis, handler: () => void, covered?: ExitRange): void {
  const { exits, outputs } = facts;
  const [exitCount, outputCount] = [exits.length, outputs.length];
  let alwaysExits = false;
  const run = () => {
    handler();
    alwaysExits = !control.isRunning;
  };
  control.afterwards(() => control.choose([{ isHandler: true, run }, { run: () => {} }]));

  const own = exits.slice(exitCount).filter(({ isInSubshell }) => !isInSubshell);
  const mayMendCode = own.some(mayBlock);
  const alwaysSucceeds = alwaysExits && own.every(({ code }) => code === 0);
  const { start = exitCount, end = exitCount } = covered ?? {};
  const answers = outputs.flatMap(({ texts }, index) =>
    index >= outputCount && texts.some(looksLikeJson) ? index : [],
  );
  for (const [index, exit] of exits.slice(0, exitCount).entries()) {
    if (!exit.code || exit.isInSubshell) continue;
    const isUndone = alwaysSucceeds && exit.cause === 'exit' && index >= start && index < end;
    exits[index] = {
      ...exit,
      code: mayMendCode && exit.code !== 2 ? undefined : exit.code,
      overriddenBy: isUndone ? covered?.override : exit.overriddenBy,
      printed: [...exit.printed, ...answers],
    };
  }
}

/** Follows a `finally`. An exit in it replaces the code of the exits from `start` on. */
export function followCleanup({ control, facts: { exits } }: Analysis, start: number, cleanup: () => void): void {
  const earlier = exits.slice(start);
  control.afterwards(cleanup);
  if (!exits.slice(start + earlier.length).some(({ cause }) => cause === 'exit')) return;
  for (const [index, exit] of earlier.entries())
    if (exit.code && exit.code !== 2 && !exit.overriddenBy) exits[start + index] = { ...exit, code: undefined };
}
