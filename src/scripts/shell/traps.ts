// Code that `trap` sets aside, to run later or never.
import { ALWAYS, type Condition } from '../analysis/conditions.ts';
import { followExitHandler } from '../analysis/exit-handlers.ts';
import type { Value } from '../analysis/values.ts';
import { argumentText } from '../programs/invocation.ts';
import { asChoice, STRAIGHT } from './flow.ts';
import { runCode } from './nested.ts';
import type { Shell } from './shell.ts';

export function trap(shell: Shell, args: readonly Value[]): Condition {
  const { control, facts } = shell.analysis;
  const [code] = args;
  const isOnExit = args.some((signal) => /^(EXIT|0)$/i.test(argumentText(signal)));
  const isOnError = args.some((signal) => argumentText(signal) === 'ERR');
  const isOwn = isOnExit && shell.subshellDepth === 0;
  if (isOwn) for (const { covered } of shell.traps) if (covered) covered.end ??= facts.exits.length;
  const covered = isOwn && !control.path ? { start: facts.exits.length, override: 'trap' as const } : undefined;
  if (code && !['', '-'].includes(argumentText(code))) shell.traps.push({ code, isOnExit, isOnError, covered });
  return ALWAYS;
}

export function runTraps(shell: Shell): void {
  const { analysis } = shell;
  const { control } = analysis;
  for (const { code, isOnExit, covered } of [...shell.traps]) {
    const run = () => void shell.withFlow(asChoice(STRAIGHT), () => runCode(shell, code));
    if (isOnExit) followExitHandler(analysis, run, covered);
    else control.afterwards(() => control.choose([{ isHandler: true, run }, { run: () => {} }]));
  }
}
