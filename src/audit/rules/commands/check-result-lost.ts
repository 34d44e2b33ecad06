import { FINISHING_EVENTS, STOP_EVENTS } from '../../../claude/output/event-groups.ts';
import type { ScriptFacts, Start } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { classifyCheck, type ProgramCheck } from '../../../scripts/programs/checks.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { getLanguage, servesOneEvent } from '../../commands/fact-queries.ts';
import { isMeantToPass, isOwnTrouble, reportsFailure, statesVerdict } from '../../commands/refusals.ts';
import {
  decidesExitCode,
  followStream,
  getHookResponses,
  getOutputs,
  mayExitTwo,
  mayPrintJson,
  type ProcessExit,
} from '../../commands/responses.ts';
import type { Rule } from '../../finding.ts';
import { findRefusalWithOne } from './guard-exits-1.ts';

type CheckRun = { readonly start: Start; readonly check: ProgramCheck; readonly process: Process };

const listChecks = memoizeWeak((facts: ScriptFacts) =>
  facts.starts.flatMap((start) => {
    const check = classifyCheck(start) ?? classifyFixer(facts, start);
    return check ? { start, check } : [];
  }),
);

/** A linter that fixes is a check too, if the script goes on to fail for what it could not fix. */
function classifyFixer({ starts, exits }: ScriptFacts, start: Start): ProgramCheck | undefined {
  const { name, args, file, line } = start;
  if (!args.includes('--fix')) return undefined;
  const isNextStep = (exitLine: number) =>
    exitLine >= line && !starts.some((other) => other.file === file && other.line > line && other.line <= exitLine);
  const failsAfter = exits.some(
    (exit) => exit.code === 1 && exit.cause === 'exit' && exit.guard && exit.file === file && isNextStep(exit.line),
  );
  return failsAfter ? classifyCheck({ name, args: args.filter((word) => word !== '--fix') }) : undefined;
}

export const checkResultLost: Rule = {
  code: 'check-result-lost',
  severities: ['warning', 'hint'],
  summary:
    'Tests or a linter whose failure never reaches Claude, as with a bare `npm test` on Stop; a hint where the result may be meant only for you',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    const isChecking = hook.event === 'PostToolUse' || hook.event === 'PreToolUse' || FINISHING_EVENTS.has(hook.event);
    if (!isChecking || (hook.fields.onFailure === 'block' && !FINISHING_EVENTS.has(hook.event))) return undefined;
    const runs = processes.flatMap((process) => listChecks(process.facts).map((found) => ({ ...found, process })));
    if (runs.length === 0) return checkVerdict(command);
    if (mayExitTwo(processes) || runs.some(mayBeHeard) || mayPrintJson(processes) || findRefusalWithOne(command))
      return undefined;
    const run = runs.find(({ process, start }) => decidesExitCode(process, start.flow)) ?? runs[0];
    return run && servesOneEvent(command, run.start) ? reportCheck(command, run) : undefined;
  }),
};

/** Some tools fail with exit 2 by themselves. */
function mayBeHeard({ process, start: { flow }, check }: CheckRun): boolean {
  if (!check.mayExitTwo || !decidesExitCode(process, flow)) return false;
  return !check.reportsOnStdout || followStream(process, flow.redirects?.stdout ?? 'stdout') === 'stderr';
}

function reportCheck(command: CommandHook, { process, start, check }: CheckRun): CommandProblem {
  const { event } = command.hook;
  const isFinal = decidesExitCode(process, start.flow);
  const failure = getHookResponses(command.processes).endings.find(
    ({ exit }) => exit.code === 1 && exit.cause === 'exit' && exit.file === start.file && exit.line >= start.line,
  );
  const isMeantToCount = failure
    ? !isMeantToPass(failure)
    : isFinal && (check.kind === 'tests' || event === 'PreToolUse');
  const exitsOne = failure !== undefined || (isFinal && !check.mayExitTwo);
  const outcome = exitsOne ? `A failure exits 1, which ${describeExitOne(event)}` : 'Claude never learns what it finds';
  const limit = STOP_EVENTS.has(event) ? '. Exit 0 first if .stop_hook_active is true' : '';
  const isShell = getLanguage(process) === 'shell';
  const example = isShell ? `: \`${check.command} >&2 || exit 2\`` : '';
  return {
    severity: isMeantToCount ? 'warning' : 'hint',
    message: `${describeSite(command, start)} runs \`${check.command}\`. ${outcome}: on ${event} only exit 2 with stderr, or JSON, reaches Claude.`,
    advice: `${isMeantToCount ? 'When it fails' : 'If Claude should act on a failure'}, print its output to stderr and exit 2${example}${limit}.`,
  };
}

function describeExitOne(event: string): string {
  if (FINISHING_EVENTS.has(event)) return 'neither keeps Claude working nor tells it';
  return event === 'PreToolUse' ? 'neither blocks nor tells Claude' : 'Claude is not told of';
}

/** In whatever language: with exit 1, not even the person sees stdout. */
function explainsOnStdout(ending: ProcessExit): boolean {
  const { guard, cause, printedInBranch } = ending.exit;
  const outputs = getOutputs(ending, printedInBranch);
  const isOnStdout =
    outputs.length > 0 && outputs.every(({ stream }) => followStream(ending.process, stream) === 'stdout');
  return cause === 'exit' && guard?.kind === 'test' && isOnStdout && !isOwnTrouble(ending);
}

/** A script's own check, which says "Blocked" or "failed" and exits 1. Before a tool call, that is `guard-exits-1`. */
function checkVerdict(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  if (hook.event === 'PreToolUse') return undefined;
  const failures = getHookResponses(processes).endings.filter(({ exit }) => exit.code === 1);
  const refusal = failures.find(statesVerdict);
  const ending =
    refusal ?? failures.find((each) => (reportsFailure(each) && !mayExitTwo(processes)) || explainsOnStdout(each));
  if (!ending || mayPrintJson(processes) || !servesOneEvent(command, ending.exit)) return undefined;
  return {
    severity: refusal ? 'warning' : 'hint',
    message: `${describeSite(command, ending.exit)} ${refusal ? 'objects' : 'reports a failure'} with exit 1, which Claude is not told of: on ${hook.event} only exit 2 with stderr, or JSON, reaches Claude.`,
    advice: `${refusal ? 'Use' : 'If Claude should act on it, use'} exit 2, with the reason on stderr.`,
  };
}
