import { describeRemark } from '../../../claude/output/describe.ts';
import type { Access } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { findPitfall, isFullySeen, readsField, servesOneEvent } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { adviseJson } from '../../commands/ignored-json.ts';
import { checkRefusalOnStderr, OVERRIDES } from '../../commands/lost-refusals.ts';
import { GUARD_EVENTS, isRefusal, refusesInJson, statesVerdict } from '../../commands/refusals.ts';
import {
  followStream,
  getHookResponses,
  getOutputs,
  listSamples,
  mayExitTwo,
  mayPrintJson,
  type ProcessExit,
} from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';
import { findRefusalWithOne } from './guard-exits-1.ts';

const START_EVENTS = new Set(['SessionStart', 'SubagentStart']);
const LOOKS = new Set<Access>(['read', 'list', 'probe']);

export const blockLost: Rule = {
  code: 'block-lost',
  severities: ['warning'],
  summary:
    "A guard's refusal never arrives: `|| true`, a pipe, a trap or a bare `except` drops it, or its event cannot be blocked",
  check: eachCommand((command) => {
    const { hook, processes } = command;
    if (hook.event === 'PostToolUse') return checkLateGuard(command);
    if (START_EVENTS.has(hook.event)) return checkStartGuard(command);
    const isGuard = GUARD_EVENTS.has(hook.event);
    if ((!isGuard && hook.event !== 'PermissionRequest') || isInBackground(hook)) return undefined;
    const retry = isGuard ? checkRetry(command) : undefined;
    if (retry) return retry;
    const problem = isGuard
      ? (checkWrappers(command) ?? checkReturns(command) ?? checkRedirect(command) ?? checkRefusalOnStderr(command))
      : checkPermissionRequest(command);
    if (!problem || (isGuard && mayExitTwo(processes))) return undefined;
    const mayRefuseInJson = getHookResponses(processes).stdout.some(
      (printed) => refusesInJson(hook.event, printed) || listSamples(printed).some(({ isOpen }) => isOpen),
    );
    return mayRefuseInJson ? undefined : problem;
  }),
};

function findRefusal(command: CommandHook, endings: readonly ProcessExit[], code: number): ProcessExit | undefined {
  return endings.find(
    (ending) => ending.exit.code === code && servesOneEvent(command, ending.exit) && isRefusal(command, ending),
  );
}

function checkWrappers(command: CommandHook): CommandProblem | undefined {
  const { lostEndings } = getHookResponses(command.processes);
  const ending = findRefusal(command, lostEndings, 2) ?? findRefusal(command, lostEndings.filter(statesVerdict), 1);
  if (!ending || command.hook.fields.onFailure === 'block') return undefined;
  const start = `${describeSite(command, ending.exit)} refuses with exit ${ending.exit.code}, but`;
  const { flow } = ending.process.launch ?? {};
  const report = (cause: string, advice: string): CommandProblem => ({
    severity: 'warning',
    message: `${start} ${cause}, so the guard never blocks.`,
    advice: ending.exit.code === 2 ? advice : `${advice} And refuse with exit 2, as exit 1 blocks nothing.`,
  });
  if (ending.exit.overriddenBy) return report(...OVERRIDES[ending.exit.overriddenBy]);
  if (ending.exit.isInSubshell)
    return report(
      'that ends only a subshell, such as a loop after a pipe',
      'Add `|| exit 2` after the subshell or the pipeline.',
    );
  if (flow?.isSilenced)
    return report('"|| true" or a closing "exit 0" turns that into 0', 'Remove that from the command.');
  return report(
    'what starts the script does not pass that code on',
    "Make the script the last command, outside any pipe or `xargs`, or exit with the script's code.",
  );
}

/** In `python3 guard.py || python guard.py` a refusal counts as a failure, and the second run gets no event. */
function checkRetry(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  const first = processes.find(({ launch }) => launch?.sharesStdin && launch.flow.isChained && launch.flow.isTolerated);
  const script = first?.launch?.program.script;
  if (!script || hook.fields.onFailure === 'block' || !isFullySeen(processes)) return undefined;
  const { endings, lostEndings } = getHookResponses(processes);
  const needsEvent = ({ process, exit }: ProcessExit) =>
    process.launch?.program.script === script &&
    process.launch.sharesStdin &&
    exit.guard?.kind === 'test' &&
    exit.guard.pattern !== undefined;
  const blocks = endings.filter(({ exit }) => exit.code === 2);
  const lost = lostEndings.find(({ process, exit }) => process === first && exit.code === 2);
  if (!lost || blocks.length === 0 || !blocks.every(needsEvent) || mayPrintJson(processes)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, lost.exit)} refuses with exit 2, but "||" then runs the script again. That run finds stdin empty, so the guard does not block.`,
    advice: 'Choose the interpreter first, as with `command -v`, and run the script once.',
  };
}

function checkReturns(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  const dropped = findPitfall(processes, 'dropped-code', ({ process, exit }) => {
    // A helper may return a number that is no exit code. It counts as one only after a printed message.
    const ending = { process, exit };
    return getOutputs(ending, exit.printedInBranch).length > 0 && isRefusal(command, ending);
  });
  if (!dropped || findRefusalWithOne(command)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, dropped.exit)} refuses by returning ${dropped.exit.code}, but that does not become the exit code, so the guard never blocks.`,
    advice: 'Exit with 2 there, with the reason on stderr.',
  };
}

function checkRedirect(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  // The file may be printed later.
  if (getHookResponses(processes).stdout.length > 0) return undefined;
  const redirected = processes.filter((process) => followStream(process, 'stdout') === 'elsewhere');
  const refusal = findFirst(redirected, (process) =>
    process.facts.outputs.find(
      (output) => output.stream === 'stdout' && refusesInJson(hook.event, { process, output }),
    ),
  );
  if (!refusal) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, refusal)} refuses in JSON, but the script's stdout is redirected, so the guard never blocks.`,
    advice: 'Remove the redirection. To keep a copy, use `| tee -a FILE`.',
  };
}

function checkStartGuard(command: CommandHook): CommandProblem | undefined {
  const { endings } = getHookResponses(command.processes);
  const ending = endings.find((each) => each.exit.code === 2 && statesVerdict(each));
  if (!ending || !servesOneEvent(command, ending.exit)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, ending.exit)} refuses with exit 2, but ${command.hook.event} cannot be blocked, so Claude goes ahead.`,
    advice: 'Move the hook to UserPromptSubmit or PreToolUse.',
  };
}

function checkPermissionRequest(command: CommandHook): CommandProblem | undefined {
  const { event } = command.hook;
  const ending = findRefusal(command, getHookResponses(command.processes).endings, 2);
  if (!ending) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, ending.exit)} refuses with exit 2. ${describeRemark(event, { kind: 'exit-2-ignored' })}`,
    advice: adviseJson(event, 'refuse'),
  };
}

/** What a command has done shows in its output, but also in git and in the project's files. */
const mayLookAtResult = (processes: readonly Process[]): boolean =>
  readsField(processes, 'tool_response') ||
  processes.some(
    ({ facts: { starts, files } }) =>
      starts.some(({ effect }) => effect !== 'none') ||
      files.some(({ access, anchor }) => LOOKS.has(access) && anchor !== 'self'),
  );

/** A hook that says "Blocked" about the command itself, and does not look at what came of it. */
function checkLateGuard(command: CommandHook): CommandProblem | undefined {
  const { processes } = command;
  const judgesCommand = readsField(processes, 'tool_input.command') && !mayLookAtResult(processes);
  const ending =
    judgesCommand && getHookResponses(processes).endings.find((each) => each.exit.code === 2 && statesVerdict(each));
  if (!ending || !servesOneEvent(command, ending.exit)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, ending.exit)} refuses a command, but on PostToolUse it has already run, so nothing is blocked.`,
    advice: 'Move the hook to PreToolUse.',
  };
}
