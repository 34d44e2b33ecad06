// Finds a warning that a hook prints as plain text before it exits with 0, where nobody sees it.
import { interpretRun } from '../../claude/outcome.ts';
import { hasRemark } from '../../claude/output/outcome.ts';
import type { Exit, Output, Reach, ScriptFacts, Site } from '../../scripts/facts.ts';
import { looksLikeJson, showSymbolic, startsWithHole } from '../../scripts/symbolic.ts';
import { memoizeBounded, memoizeWeak } from '../../system/collections.ts';
import { withoutColours } from './colours.ts';
import type { CommandHook } from './command-hook.ts';
import { isFullySeen, servesOneEvent } from './fact-queries.ts';
import { isInBackground } from './failure-effects.ts';
import { isAboutOwnTrouble } from './refusals.ts';
import { getHookResponses, interpretSample, listSamples, mayPrintJson, type ProcessOutput } from './responses.ts';

export type UnseenWarning = Site & { readonly stream: Output['stream'] };

/** On these, a hook judges what Claude or the person is doing. On others, its warnings are about its own work. */
const JUDGING_EVENTS = new Set(['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'Stop']);
/** The word may follow the hook's name in brackets, or be the end of a label, as in "Test reminder:". */
const WARNING =
  /^\W*(\[[^\]\n]*)?\W*\b(warn(ing)?|caution|reminder)\b|^\W*\w+ (warning|reminder|advisory)[:\]]|\u26a0/i;
/** The same as a label in other languages. Their words for a hook's own trouble are not known, so it must follow a match. */
const FOREIGN_WARNING =
  /^\W*(aviso|advertencia|attention|attenzione|achtung|warnung|uwaga|внимание|警告|注意|경고|주의)\s*[:：!\]]/i;
const OWN_FAILURE = /\b(could ?n.t|cannot|can't|unable to|failed to|skip\w*|unavailable|timed out)\b/i;

export const isStdoutSeen = memoizeBounded((event) => {
  const { remarks } = interpretRun(event, {}, { exitCode: 0, stdout: 'text', stderr: '', timedOut: false });
  return remarks.every(({ kind }) => kind !== 'unseen');
});

/** One about the hook's own trouble is for the debug log. */
function isWarning({ guard, isConditional, texts }: Output): boolean {
  // After early returns, a line is conditional without being in a branch.
  const followsTest = guard ? guard.kind === 'test' && guard.missing.length === 0 : isConditional;
  if (!followsTest) return false;
  return texts.map(withoutColours).every((text) => {
    const isLabelled = WARNING.test(text) || (guard?.isAboutInput && FOREIGN_WARNING.test(text));
    if (!isLabelled || looksLikeJson(text)) return false;
    const [message = ''] = showSymbolic(text).trim().split('\n');
    return guard?.isAboutInput || !(isAboutOwnTrouble(message) || OWN_FAILURE.test(message));
  });
}

/** A later refusal may act on a flag that was set beside the warning, unless it has a match of its own. */
const hasOwnCause = ({ guard }: Reach): boolean => guard?.pattern !== undefined || guard?.kind === 'handler';

/** The warnings after which a process exits with 0. */
const listPassingWarnings = memoizeWeak(({ outputs, exits }: ScriptFacts) =>
  outputs.filter((output, index) => {
    if (!isWarning(output)) return false;
    const following = exits.filter(({ printed }) => printed.includes(index));
    const passes = ({ code, cause }: Exit) => code === 0 || cause === 'last-command';
    const isSeparate = (exit: Exit) => hasOwnCause(exit) && !exit.printedInBranch.includes(index);
    return following.some(passes) && following.every((exit) => passes(exit) || isSeparate(exit));
  }),
);

export function findUnseenWarning(command: CommandHook): UnseenWarning | undefined {
  const { hook, processes } = command;
  if (!JUDGING_EVENTS.has(hook.event) || isInBackground(hook)) return undefined;
  if (processes.every(({ facts }) => listPassingWarnings(facts).length === 0)) return undefined;
  const { stdout, stderr } = getHookResponses(processes);
  const warning = [...(isStdoutSeen(hook.event) ? [] : stdout), ...stderr].find(
    (printed) =>
      listPassingWarnings(printed.process.facts).includes(printed.output) &&
      (isFullySeen(processes) || exitsAtOnce(printed)) &&
      servesOneEvent(command, printed.output) &&
      !mayBeRepeated(command, printed),
  );
  return warning && { ...warning.output, stream: stdout.includes(warning) ? 'stdout' : 'stderr' };
}

function exitsAtOnce({ process: { facts }, output }: ProcessOutput): boolean {
  const index = facts.outputs.indexOf(output);
  return facts.exits.some(({ code, guard, printedInBranch }) => code === 0 && guard && printedInBranch.includes(index));
}

function mayFollowFrom(warning: ProcessOutput, { process, output }: ProcessOutput): boolean {
  if (process !== warning.process || output.branch === warning.output.branch) return true;
  const { outputs } = process.facts;
  return outputs.indexOf(output) > outputs.indexOf(warning.output) && !hasOwnCause(output);
}

/** Whether other output may say the same where it is heard. A refusal in another branch is about something else. */
function mayBeRepeated({ hook: { event }, processes }: CommandHook, warning: ProcessOutput): boolean {
  const { stdout } = getHookResponses(processes);
  if (isStdoutSeen(event) && stdout.length > 0) return true;
  if (!mayPrintJson(processes)) return false;
  const answers = stdout.filter(({ output }) =>
    output.texts.some((text) => startsWithHole(text.trim()) || looksLikeJson(text)),
  );
  const isUnrelated = (printed: ProcessOutput) => {
    const samples = listSamples(printed);
    if (mayFollowFrom(warning, printed) || samples.length < printed.output.texts.length) return false;
    return samples.every((sample) => {
      const outcome = interpretSample(event, sample);
      return !sample.isOpen && !hasRemark(outcome, 'context') && !hasRemark(outcome, 'shown');
    });
  };
  return answers.length === 0 || !answers.every(isUnrelated);
}
