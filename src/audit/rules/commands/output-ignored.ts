import { EVENT_NAMES } from '../../../claude/events.ts';
import { describeRemark } from '../../../claude/output/describe.ts';
import { STDOUT_IS_CONTEXT, STOP_EVENTS } from '../../../claude/output/event-groups.ts';
import { hasRemark } from '../../../claude/output/outcome.ts';
import type { Output } from '../../../scripts/facts.ts';
import type { Process } from '../../../scripts/processes.ts';
import { looksLikeJson, startsWithHole } from '../../../scripts/symbolic.ts';
import {
  type CommandHook,
  type CommandProblem,
  describeSite,
  eachCommand,
  findFirst,
} from '../../commands/command-hook.ts';
import { findPitfall, listServedEvents } from '../../commands/fact-queries.ts';
import { isInBackground } from '../../commands/failure-effects.ts';
import { findJsonHazard, type JsonHazard } from '../../commands/fragile-json.ts';
import { adviseJson, findIgnoredJson, type IgnoredJson } from '../../commands/ignored-json.ts';
import { analyzeForOwnEvent } from '../../commands/reachable-code.ts';
import { refusesInJson } from '../../commands/refusals.ts';
import {
  followStream,
  getHookResponses,
  interpretSample,
  listExitsAfter,
  listSamples,
  mayExitTwo,
  type ProcessOutput,
} from '../../commands/responses.ts';
import { checkStopAnswer } from '../../commands/stop-answers.ts';
import type { Rule } from '../../finding.ts';
import { findRefusalWithOne } from './guard-exits-1.ts';

const HAZARDS: Readonly<Record<JsonHazard, string>> = {
  'event-text': 'puts text from the event into JSON unescaped. A quote or a line break in it makes the JSON invalid',
  report: "puts a check's output into JSON unescaped. A quote or a line break in it makes the JSON invalid",
  echo: 'prints JSON with an `echo` that turns its \\n into a line break, which makes it invalid',
};
const BUILD_ADVICE = 'Build it with `jq -n`, `json.dumps` or `JSON.stringify`.';

export const outputIgnored: Rule = {
  code: 'output-ignored',
  severities: ['warning', 'hint'],
  summary:
    'JSON output that Claude Code ignores: an invented or misplaced field, other text before it, or text that is not escaped',
  check: eachCommand((command) => {
    // There, all of stdout is taken for a path.
    if (command.hook.event === 'WorktreeCreate') return undefined;
    const { hook, processes } = command;
    return (
      (STOP_EVENTS.has(hook.event) ? checkStopAnswer(command) : checkChangedEvent(command)) ??
      // Many scripts have another form of answer for another event or another agent.
      (checkAnswers(command, processes) && checkAnswers(command, analyzeForOwnEvent(command)))
    );
  }),
};

function checkAnswers(command: CommandHook, processes: readonly Process[]): CommandProblem | undefined {
  const answers = getHookResponses(processes).stdout.filter(
    (printed) => listSamples(printed).length > 0 && !isBeforeExitTwo(printed),
  );
  return (
    checkFields(command, answers) ??
    findFirst(answers, (printed) => checkOtherText(command, printed) ?? checkHazards(command, printed))
  );
}

function checkChangedEvent(command: CommandHook): CommandProblem | undefined {
  const { hook, processes } = command;
  const found = hook.event === 'PreToolUse' && findPitfall(processes, 'prints-changed-event');
  if (!found || mayExitTwo(processes) || followStream(found.process, 'stdout') !== 'stdout') return undefined;
  if (getHookResponses(processes).stdout.some((printed) => listSamples(printed).length > 0)) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, found)} prints the event with a changed tool_input, but the tool runs with the old one.`,
    advice: 'Print {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {...}}}.',
  };
}

/** Exit 2 blocks, whatever was printed. */
function isBeforeExitTwo(printed: ProcessOutput): boolean {
  const exits = listExitsAfter(printed).filter(({ guard }) => guard?.kind !== 'handler');
  return exits.length > 0 && exits.every(({ code }) => code === 2);
}

function checkFields(command: CommandHook, answers: readonly ProcessOutput[]): CommandProblem | undefined {
  const { event, id } = command.hook;
  const losses = answers.flatMap((printed) => listLosses(command, printed).map((lost) => ({ ...lost, ...printed })));
  const loss =
    losses.find(({ intent }) => intent === 'refuse') ?? losses.find(({ intent }) => intent !== 'note') ?? losses[0];
  // Exit 2 in place of that exit 1 makes the guard work.
  if (!loss || (loss.intent === 'refuse' && findRefusalWithOne(command))) return undefined;
  const { remark, intent, output } = loss;
  const isMalformed = remark.kind === 'invalid-json' && remark.issue.kind === 'syntax';
  const effect = intent === 'refuse' && remark.kind !== 'call-still-runs' ? ' So it blocks nothing.' : '';
  return {
    severity: intent === 'note' ? 'hint' : 'warning',
    message: `${describeSite(command, output)} prints JSON that does not work. ${describeRemark(event, remark)}${effect}`,
    advice: isMalformed ? BUILD_ADVICE : adviseJson(event, intent),
    steps: [{ kind: 'test', ids: [id], label: 'Check the result' }],
  };
}

/** What is lost on this event, unless it works on another that the script serves. */
function listLosses(command: CommandHook, printed: ProcessOutput): IgnoredJson[] {
  const { output, process } = printed;
  // A helper that prints may serve other scripts, but what it is given comes from this one.
  const script = { file: process.launch?.program.script ?? output.file };
  return listSamples(printed).flatMap((sample) => {
    const lost = findIgnoredJson(command.hook.event, sample);
    if (!lost || (!sample.value && continuesJson(printed))) return [];
    const isAlwaysPrinted = !output.isConditional && output.texts.length === 1;
    const events = isAlwaysPrinted ? [] : (listServedEvents(command, script) ?? EVENT_NAMES);
    return events.every((event) => findIgnoredJson(event, sample)) ? lost : [];
  });
}

function checkHazards(command: CommandHook, printed: ProcessOutput): CommandProblem | undefined {
  const hazard = findJsonHazard(command, printed);
  if (!hazard) return undefined;
  const effect = refusesInJson(command.hook.event, printed) ? 'it blocks nothing' : 'it is ignored';
  return {
    severity: 'warning',
    message: `${describeSite(command, printed.output)} ${HAZARDS[hazard]}, and then ${effect}.`,
    advice: hazard === 'echo' ? 'Print it with `printf %s`.' : BUILD_ADVICE,
  };
}

/** JSON may be printed piece by piece. */
function continuesJson({ process, output }: ProcessOutput): boolean {
  const earlier = output.precededBy?.flatMap((index) => process.facts.outputs[index]?.texts ?? []) ?? [];
  return earlier.some((text) => /^\s*[{[]/.test(text));
}

const isPlainText = (output: Output | undefined): output is Output =>
  output?.texts.every((text) => text.trim() !== '' && !looksLikeJson(text) && !startsWithHole(text.trim())) === true;

/** Output that is sure to come after the JSON, as when the code forgets to exit. */
function findLaterText(printed: ProcessOutput): Output | undefined {
  const { outputs } = printed.process.facts;
  const start = outputs.indexOf(printed.output);
  const index = outputs.findIndex(
    (later) =>
      (later.precededBy ?? later.mayFollow)?.includes(start) &&
      (later.branch === printed.output.branch || !later.guard) &&
      later.file === printed.output.file &&
      later.line >= printed.output.line + (later.precededBy ? 0 : 1) &&
      (later.texts.every(looksLikeJson) || isPlainText(later)),
  );
  if (index < 0 || index === start) return undefined;
  const exits = listExitsAfter(printed);
  return exits.length > 0 && exits.every((exit) => exit.printed.includes(index)) ? outputs[index] : undefined;
}

function checkOtherText(command: CommandHook, printed: ProcessOutput): CommandProblem | undefined {
  const { hook } = command;
  const earlier = printed.output.precededBy?.map((index) => printed.process.facts.outputs[index]) ?? [];
  // In the background, Claude Code looks for the JSON line by line.
  if (isInBackground(hook)) return undefined;
  const isPreceded = earlier.length > 0 && earlier.every(isPlainText);
  const other = isPreceded ? earlier[0] : findLaterText(printed);
  if (!other) return undefined;
  const matters = listSamples(printed).some((sample) => {
    const outcome = interpretSample(hook.event, sample);
    // Where plain text is context, Claude still reads the JSON as text.
    const isContextLost = hasRemark(outcome, 'context') && !STDOUT_IS_CONTEXT.has(hook.event);
    return ['blocks', 'asks', 'stops'].includes(outcome.effect) || hasRemark(outcome, 'feedback') || isContextLost;
  });
  if (!matters) return undefined;
  return {
    severity: 'warning',
    message: `${describeSite(command, other)} prints ${isPreceded ? 'text before' : 'more after'} the hook's JSON. ${describeRemark(hook.event, { kind: 'stray-json' })}`,
    advice: 'Print nothing to stdout but the JSON. Send other text to stderr.',
  };
}
