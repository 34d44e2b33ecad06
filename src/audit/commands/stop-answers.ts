// Answers on Stop that are meant to keep Claude working, and let it stop.
import type { JsonObject } from '../../system/json.ts';
import { type CommandHook, type CommandProblem, describeSite, findFirst } from './command-hook.ts';
import { readsField, servesOneEvent } from './fact-queries.ts';
import { refusesInJson } from './refusals.ts';
import { getHookResponses, listSamples, mayExitTwo } from './responses.ts';

const INSTRUCTION = /\b(please|you must|before (you )?(stop|finish))|^(run|fix|write|finish|continue|keep) /i;

export function checkStopAnswer(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  const { stdout } = getHookResponses(processes);
  const isMeantToBlock = (answer: JsonObject = {}) => {
    const { reason, stopReason = reason } = answer;
    if (typeof answer.continue !== 'boolean' || typeof stopReason !== 'string') return false;
    // Only a hook that keeps Claude working has a loop to guard against.
    return (
      INSTRUCTION.test(stopReason) && (!answer.continue || readsField(processes, 'stop_hook_active') || Boolean(reason))
    );
  };
  const found = findFirst(stdout, (printed) => {
    const answer = listSamples(printed).find(({ value }) => isMeantToBlock(value))?.value;
    return answer && { answer, site: printed.output };
  });
  if (!found || mayExitTwo(processes) || !servesOneEvent(command, found.site)) return undefined;
  const mayBlock = stdout.some(
    (printed) =>
      listSamples(printed).some(({ isOpen }) => isOpen) ||
      (printed.output !== found.site && refusesInJson(hook.event, printed)) ||
      listSamples(printed).some(({ value }) => value?.decision === 'block' && value.continue !== false),
  );
  if (mayBlock) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found.site)} answers "continue": ${found.answer.continue} with an instruction, but Claude stops, and never reads it.`,
    advice: 'Print {"decision": "block", "reason": "..."}, without "continue".',
  };
}
