import { type CommandHook, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { servesOneEvent } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { GUARD_EVENTS, isRefusal, refusesInJson, statesVerdict, throwsRefusal } from '../../commands/refusals.ts';
import {
  followStream,
  getHookResponses,
  getOutputs,
  interpretSample,
  listSamples,
  mayExitTwo,
  type ProcessExit,
} from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';

export const guardExitsOne: Rule = {
  code: 'guard-exits-1',
  severities: ['warning'],
  summary: 'A guard that refuses with exit 1, `return 1` or an exception, which blocks nothing',
  check: eachCommand((command) => {
    const ending = findRefusalWithOne(command);
    if (!ending) return undefined;
    return {
      severity: 'warning',
      message: `${describeSite(command, ending.exit)} refuses with ${ending.exit.thrown ? 'an exception, and so with ' : ''}exit 1, which does not block: Claude Code goes ahead, and Claude is not told.`,
      advice: 'Use exit 2, with the reason on stderr.',
    };
  }),
};

export function findRefusalWithOne(command: CommandHook): ProcessExit | undefined {
  const { hook, processes } = command;
  if (!GUARD_EVENTS.has(hook.event) || hook.fields.onFailure === 'block' || isInBackground(hook)) return undefined;
  const { endings, stdout } = getHookResponses(processes);
  const candidates = endings.filter((ending) => ending.exit.code === 1 && !answersInJson(hook.event, ending));
  if (candidates.length === 0) return undefined;
  // Someone who blocks properly elsewhere most likely means this one to pass, unless its message says otherwise.
  const knowsHowToBlock = mayExitTwo(processes) || stdout.some((printed) => refusesInJson(hook.event, printed));
  return candidates.find(
    (ending) =>
      statesVerdict(ending) ||
      (!knowsHowToBlock &&
        servesOneEvent(command, ending.exit) &&
        (throwsRefusal(ending) || isRefusal(command, ending))),
  );
}

/** Valid JSON decides, whatever the exit code. */
function answersInJson(event: string, ending: ProcessExit): boolean {
  const { process, exit } = ending;
  const outputs = getOutputs(ending, exit.printed).filter(({ stream }) => followStream(process, stream) === 'stdout');
  const samples = outputs.flatMap((output) => listSamples({ process, output }));
  return samples.some(
    (sample) => sample.isOpen || ['blocks', 'asks', 'stops'].includes(interpretSample(event, sample).effect),
  );
}
