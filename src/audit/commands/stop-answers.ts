// Answers on Stop that are meant to keep Claude working, and let it stop.
import type { JsonObject } from '../../system/json.ts';
import { type CommandHook, type CommandProblem, describeSite, findFirst } from './command-hook.ts';
import { servesOneEvent } from './fact-queries.ts';
import { getHookResponses, listSamples, mayExitTwo } from './responses.ts';

const INSTRUCTION =
  /(^|\bplease |\byou must )(run|fix|write|finish|complete|continue|keep|update|commit) |\bbefore (you )?(stop|finish)/i;

function isMeantToBlock({ continue: goesOn, reason, stopReason = reason }: JsonObject = {}): boolean {
  return typeof goesOn === 'boolean' && typeof stopReason === 'string' && INSTRUCTION.test(stopReason);
}

export function checkStopAnswer(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  const { stdout } = getHookResponses(processes);
  const found = findFirst(stdout, (printed) => {
    const answer = listSamples(printed).find(({ value }) => isMeantToBlock(value))?.value;
    return answer && { answer, site: printed.output };
  });
  if (!found || mayExitTwo(processes) || !servesOneEvent(command, found.site)) return undefined;
  const mayBlock = stdout
    .flatMap(listSamples)
    .some(({ isOpen, value }) => isOpen || (value?.decision === 'block' && value.continue !== false));
  if (mayBlock) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found.site)} answers "continue": ${found.answer.continue} with an instruction, but Claude stops, and never reads it.`,
    advice: 'Print {"decision": "block", "reason": "..."}, without "continue".',
  };
}
