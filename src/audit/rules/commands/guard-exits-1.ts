import type { Process } from '../../../scripts/processes.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { findPitfall, servesOneEvent } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { GUARD_EVENTS, isRefusal, refusesInJson, statesVerdict, throwsRefusal } from '../../commands/refusals.ts';
import {
  followStream,
  getHookResponses,
  getOutputs,
  interpretSample,
  listSamples,
  mayExitTwo,
  mayPrintJson,
  type ProcessExit,
  passesExitCode,
} from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';

export const guardExitsOne: Rule = {
  code: 'guard-exits-1',
  severities: ['warning'],
  summary: 'A guard that refuses with any code but 2, `return 1`, an exception or a failed test, which blocks nothing',
  check: eachCommand((command) => {
    const ending = findRefusalWithOne(command);
    if (!ending) return checkClosingTest(command);
    return {
      severity: 'warning',
      message: `${describeSite(command, ending.exit)} refuses with ${ending.exit.thrown ? 'an exception, and so with ' : ''}exit ${ending.exit.code}, which does not block: Claude Code goes ahead, and Claude is not told.`,
      advice: 'Use exit 2, with the reason on stderr.',
    };
  }),
};

const mustExitTwo = ({ hook }: CommandHook): boolean =>
  GUARD_EVENTS.has(hook.event) && hook.fields.onFailure !== 'block' && !isInBackground(hook);

/** `! grep -q PATTERN` as the last command. */
function checkClosingTest(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  if (!mustExitTwo(command)) return undefined;
  const test = findPitfall(
    processes,
    'closing-test',
    ({ process }) => passesExitCode(process) && !process.launch?.flow.isChained,
  );
  if (!test || mayExitTwo(processes) || mayPrintJson(processes) || !servesOneEvent(command, { file: test.file }))
    return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, test)} leaves the exit code to a test. A test that fails is exit 1, which does not block.`,
    advice: 'Add `|| { echo "the reason" >&2; exit 2; }` after it.',
  };
}

/** Whether a script that starts this one looks at its code, and can block by itself. */
function mayBeTranslated({ launch, parent }: Process): boolean {
  if (!launch || !parent) return false;
  return (!launch.flow.isFinal && parent.facts.exits.some(({ code }) => code === 2)) || mayBeTranslated(parent);
}

export function findRefusalWithOne(command: CommandHook): ProcessExit | undefined {
  const { hook, processes } = command;
  if (!mustExitTwo(command)) return undefined;
  const { endings, stdout } = getHookResponses(processes);
  const candidates = endings.filter(
    (ending) =>
      ending.exit.code &&
      ending.exit.code !== 2 &&
      !answersInJson(hook.event, ending) &&
      !mayBeTranslated(ending.process),
  );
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
