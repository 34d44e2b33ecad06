import { describeRemark } from '../../../claude/output/describe.ts';
import { TOP_LEVEL_FIELDS } from '../../../claude/output/fields.ts';
import type { Output, ScriptFacts } from '../../../scripts/facts.ts';
import { getInterpreterLanguage } from '../../../scripts/programs/interpreters.ts';
import { findProgramKind } from '../../../scripts/programs/table.ts';
import { splitAtHoles } from '../../../scripts/symbolic.ts';
import { memoizeWeak } from '../../../system/collections.ts';
import { type CommandHook, type CommandProblem, describeSite, eachCommand } from '../../commands/command-hook.ts';
import { isFullySeen, isSameLine, servesOneEvent } from '../../commands/fact-queries.ts';
import { adviseJson, findIgnoredJson } from '../../commands/ignored-json.ts';
import type { JsonSample } from '../../commands/json-samples.ts';
import { getHookResponses, listSamples, mayPrintJson, type ProcessOutput } from '../../commands/responses.ts';
import { findUnseenWarning, isStdoutSeen } from '../../commands/unseen-warnings.ts';
import type { Rule } from '../../finding.ts';

const BELL = /^(\\a|\\007|\\x07|\p{Cc}(?<!\s))+\s*$/u;

/** Whether a process only looks at things and prints, so that its text is all that it is for. */
const onlyPrints = memoizeWeak(({ files, starts, exits, unknowns, connections, pitfalls }: ScriptFacts): boolean => {
  const isPassive = (name: string, effect: string) => {
    if (name === 'git' || name === 'gh') return effect === 'reads';
    const kind = findProgramKind(name);
    const isFilter = kind?.output === 'same' || (kind?.output === 'changed' && kind.operands === 'read');
    return (
      isFilter ||
      kind?.operands === 'list' ||
      ['jq', 'tr', 'date', 'find'].includes(name) ||
      getInterpreterLanguage(name) !== undefined
    );
  };
  return (
    unknowns.length === 0 &&
    pitfalls.every(({ kind }) => kind !== 'dropped-code') &&
    connections.length === 0 &&
    files.every(({ access }) => access !== 'write') &&
    starts.every(({ name, effect }) => isPassive(name, effect)) &&
    exits.every(
      ({ code, cause, guard }) =>
        code === 0 || cause === 'last-command' || cause === 'error' || guard?.kind === 'handler',
    )
  );
});

const isMessage = ({ texts, guard }: Output): boolean =>
  guard?.kind !== 'handler' &&
  texts.every((text) => BELL.test(text) || /\p{L}{2,} +\p{L}/u.test(splitAtHoles(text).join('')));

const GIT_REPORTS = new Set(['status', 'diff', 'log']);
/** With these, the exit code is the result. */
const GIT_TESTS = new Set(['--quiet', '--check', '--exit-code']);

/** What `git status` and the like print is meant to be read, though its words are not known. */
const isGitReport = ({ process, output }: ProcessOutput): boolean =>
  process.facts.starts.some(
    ({ name, args, file, line, flow }) =>
      name === 'git' &&
      GIT_REPORTS.has(args[0] ?? '') &&
      !args.some((word) => GIT_TESTS.has(word)) &&
      !flow.redirects &&
      !flow.isTolerated &&
      isSameLine({ file, line }, output),
  );

export const outputUnseen: Rule = {
  code: 'output-unseen',
  severities: ['warning', 'hint'],
  summary:
    'A hook that does nothing but print text or a report, on an event or a stream where nobody sees that; a hint for an unseen warning among other work',
  check: eachCommand((command) => {
    const { hook, processes } = command;
    if (hook.event === 'WorktreeCreate') return undefined;
    const isOnlyText = processes.every(({ facts }) => onlyPrints(facts));
    return (isOnlyText && (checkOnlyText(command) ?? checkOnlyReport(command))) || checkWarnings(command);
  }),
};

function checkOnlyText(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  const { event } = hook;
  const { stdout, stderr } = getHookResponses(processes);
  if (stdout.length > 0 && isStdoutSeen(event)) return undefined;
  const onStdout = stdout.find((printed) => isMessage(printed.output) || isGitReport(printed));
  const printed = onStdout ?? stderr.find(({ output }) => isMessage(output));
  if (!printed || !isFullySeen(processes) || mayPrintJson(processes)) return undefined;
  const { output, process } = printed;
  // A library may print for the scripts of many events, so the script that calls it counts.
  const script = { file: process.launch?.program.script ?? output.file };
  if (output.isConditional && !servesOneEvent(command, script) && !servesOneEvent(command, output)) return undefined;
  const isBell = output.texts.every((text) => BELL.test(text));
  const effect = describeRemark(event, { kind: 'unseen', stream: onStdout ? 'stdout' : 'stderr' });
  const adviceForText = isStdoutSeen(event) ? 'Print it to stdout.' : adviseJson(event, 'inform');
  return {
    severity: 'warning',
    message: `${describeSite(command, output)} prints ${isBell ? 'a bell' : 'text'}, and the hook does nothing else. ${effect}`,
    advice: isBell ? 'Print {"terminalSequence": "\\u0007"}.' : adviceForText,
  };
}

/** JSON of the author's own design, with no field that Claude Code has. `output-ignored` has those that pass for one. */
function checkOnlyReport(command: CommandHook): CommandProblem | undefined {
  const { event } = command.hook;
  const { stdout } = getHookResponses(command.processes);
  const isForeign = (sample: JsonSample) =>
    sample.value !== undefined &&
    !sample.isOpen &&
    Object.keys(sample.value).every((key) => !Object.hasOwn(TOP_LEVEL_FIELDS, key)) &&
    !findIgnoredJson(event, sample);
  const isReport = (printed: ProcessOutput) =>
    listSamples(printed).filter(isForeign).length === printed.output.texts.length;
  const output = stdout.find((printed) => isMessage(printed.output))?.output;
  if (!output || !stdout.every(isReport) || !isFullySeen(command.processes) || !servesOneEvent(command, output))
    return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, output)} prints JSON with no field that Claude Code knows, and the hook does nothing else. Nobody sees it.`,
    advice: adviseJson(event, 'inform'),
  };
}

/** A hook that does other work, and only warns about some things. */
function checkWarnings(command: CommandHook): CommandProblem | undefined {
  const { event } = command.hook;
  const warning = findUnseenWarning(command);
  if (!warning) return undefined;
  const effect = describeRemark(event, { kind: 'unseen', stream: warning.stream });
  return {
    severity: 'hint',
    message: `${describeSite(command, warning)} prints a warning, and the hook exits with 0. ${effect}`,
    advice: isStdoutSeen(event) ? 'Print it to stdout.' : adviseJson(event, 'inform'),
  };
}
