import type { Payload } from '../runtime/invocation.ts';
import { printable } from '../runtime/text.ts';
import { limitedSteps } from './limits.ts';
import { runPowerShell } from './powershell/interpret.ts';
import { type ForcePush, type Machine, UNKNOWN, withVariables } from './process.ts';
import { start } from './programs/start.ts';
import { withoutIngredients } from './programs/unknown-output.ts';
import { runShell } from './shell/interpret.ts';

const HAND_OVER = 'If history really must be rewritten, stop and ask the user to run the push themselves.';

/** What to tell Claude if the command must not run. */
export function objectionTo(payload: Payload, allowsLease: boolean): string | undefined {
  const command = payload.tool_input?.command ?? '';
  const machine: Machine = {
    files: new Map(),
    configChanges: [],
    forcePushes: [],
    step: limitedSteps(),
    start,
    runShell,
    runPowerShell,
  };
  const env = withVariables((name) => process.env[name], new Map([['PWD', payload.cwd ?? process.cwd()]]));
  const run = payload.tool_name === 'PowerShell' ? runPowerShell : runShell;

  let doubt: string | undefined;
  try {
    run(command, { argv: ['bash'], env, input: { text: '' }, machine });
  } catch (error) {
    doubt = withoutJudging(command, error);
  }
  const push = machine.forcePushes.find(({ isLease }) => !(isLease && allowsLease));
  return push ? explain(push, allowsLease) : doubt;
}

function explain({ cause }: ForcePush, allowsLease: boolean): string {
  const shown = printable(withoutIngredients(cause).replaceAll(UNKNOWN, '...')).slice(0, 200);
  return [
    `Blocked: this command would force-push (${shown}), which can destroy commits on the remote. None of it was run.`,
    'Push without forcing. If that is rejected, fetch, merge or rebase onto the remote branch, and push again; or push to a new branch.',
    allowsLease
      ? 'To replace your own commits, use --force-with-lease, without --force or a + refspec.'
      : `--force-with-lease is blocked too. ${HAND_OVER}`,
  ].join('\n');
}

function withoutJudging(command: string, error: unknown): string | undefined {
  const unquoted = command.replace(/\\\n|[\\'"`]/g, '');
  if (!/git/i.test(unquoted) || !/push/i.test(unquoted)) return undefined;
  const cause = error instanceof Error ? error.message : String(error);
  return [
    `Blocked: block-force-push cannot tell whether this is a force push, because ${cause}.`,
    'Run the push as a simple command of its own. If that is blocked too, tell the user.',
  ].join('\n');
}
