// Refusals that a guard's own code undoes, or sends where Claude Code does not look.
import type { ExitOverride } from '../../scripts/facts.ts';
import { type CommandHook, type CommandProblem, describeSite } from './command-hook.ts';
import { servesOneEvent } from './fact-queries.ts';
import { refusesInJson } from './refusals.ts';
import { getHookResponses, listExitsAfter } from './responses.ts';

/** `cause` completes "refuses with exit 2, but ...". */
export const OVERRIDES: Readonly<Record<ExitOverride, readonly [cause: string, advice: string]>> = {
  except: ['the `except` around it catches that too', 'Write `except Exception:`, which lets sys.exit through.'],
  finally: ['the `finally` around it then exits with 0', 'Exit after the `try` statement, not in `finally`.'],
  exit: ['`process.exit(0)` replaces that code', 'Call `process.exit()` without a code.'],
  trap: ['the trap on EXIT then exits with 0', 'Set the trap on ERR, or take `exit 0` out of it.'],
};

export function checkRefusalOnStderr(command: CommandHook): CommandProblem | undefined {
  const found = getHookResponses(command.processes).stderr.find(
    (printed) =>
      refusesInJson(command.hook.event, printed) &&
      listExitsAfter(printed).every(({ code }) => code !== 1) &&
      servesOneEvent(command, printed.output),
  );
  if (!found) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found.output)} prints its refusal to stderr, but Claude Code reads JSON only from stdout, so the guard never blocks.`,
    advice: 'Print it to stdout.',
  };
}
