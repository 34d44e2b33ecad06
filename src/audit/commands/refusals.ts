// Tells an exit that blocks on purpose from one that reports an error in the hook, by the code before it.
import { STOP_EVENTS } from '../../claude/output/event-groups.ts';
import { hasRemark } from '../../claude/output/outcome.ts';
import type { Exit, Reach, Site } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { showSymbolic } from '../../scripts/symbolic.ts';
import { withoutColours } from './colours.ts';
import type { CommandHook } from './command-hook.ts';
import { isSameLine, listRegisteredEvents, servesOneEvent } from './fact-queries.ts';
import { analyzeForOrdinaryInput, analyzeForOtherEvent, analyzeForOwnEvent } from './reachable-code.ts';
import {
  getHookResponses,
  getOutputs,
  interpretSample,
  listSamples,
  type ProcessExit,
  type ProcessOutput,
} from './responses.ts';

/** A message that opens with its verdict is a refusal, whatever reason follows. */
const VERDICT =
  /(^|"\s*:\s*")[^a-z\n]{0,20}?(\[[^\]\n]*\]:? *)?(block(ed)?|den(y|ied)|refus(ed|ing)|rejected|forbidden)\b/im;
/** A headline may end with it instead: "Phase 2: edit blocked". */
const CLOSING_VERDICT = /(?<!\b(not|never|be|if) )(?<![\w-])blocked[.!]?$/im;
const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|refus\w+|reject(ed|ing|s)|forbidden|not (allowed|permitted)|prohibited|dangerous|protected)\b/i;
const MERE_WARNING = /(?<!\d )warn|advisory|non-?blocking|not block|\u26a0/i;
const MEANT_TO_PASS = /warn|non-?blocking|(not|n't|without) block|to (the )?user/i;
const OWN_TROUBLE =
  /not (found|installed|available)|required|missing|usage|unknown (option|arg)|invalid (json|input)|permission denied|(not|n't|(failed|unable) to) (parse|load|read|create|find)\b|\bno (input|command|data)\b/i;
const GUARD_NAME = /(^|[\\/._-])(guard|block|protect|deny|prevent|forbid)([._-][^\\/]*)?$/i;
const MAX_MESSAGES = 20;
/** These are alike on every event. */
const SHARED_FIELDS = new Set(['cwd', 'session_id', 'transcript_path']);

/** What the code prints just before it exits. */
function getMessage(ending: ProcessExit): string {
  const outputs = getOutputs(ending, ending.exit.printedInBranch).slice(-MAX_MESSAGES);
  return withoutColours(outputs.flatMap(({ texts }) => texts.map(showSymbolic)).join('\n'));
}

/** An exception that says "Blocked" or the like, thrown when the input matches a pattern. */
export const throwsRefusal = ({ exit: { thrown = '', guard } }: ProcessExit): boolean =>
  guard?.pattern !== undefined && (isVerdict(thrown) || REFUSAL.test(thrown)) && !isAboutOwnTrouble(thrown);

export const isVerdict = (message: string): boolean =>
  VERDICT.test(message) || CLOSING_VERDICT.test(message) || /(?<!NOT )\bBLOCKED\b/.test(message);

export const statesVerdict = (ending: ProcessExit): boolean => isVerdict(getMessage(ending));

/** Whether the message says that some check has failed. */
export const reportsFailure = (ending: ProcessExit): boolean =>
  /\bfail(ed|s|ing|ures?)\b(?! to)/i.test(getMessage(ending)) && !isOwnTrouble(ending);

export const isAboutOwnTrouble = (message: string): boolean => OWN_TROUBLE.test(message);

const reportsError = (message: string): boolean => /error|fail|cannot|could not|unable|unsupported/i.test(message);

export function isOwnTrouble(ending: ProcessExit): boolean {
  const { guard, cause } = ending.exit;
  const followsFailure = cause === 'error' || guard?.kind === 'handler' || Boolean(guard?.missing.length);
  return followsFailure || isAboutOwnTrouble(getMessage(ending));
}

/** Whether its message or its comment says that it only warns. */
export const isMeantToPass = (ending: ProcessExit): boolean =>
  MERE_WARNING.test(getMessage(ending)) || MEANT_TO_PASS.test(ending.exit.comment ?? '');

export function isRefusal(command: CommandHook, ending: ProcessExit): boolean {
  const { exit } = ending;
  const message = getMessage(ending);
  if (isVerdict(message)) return true;
  if (isMeantToPass(ending) || isOwnTrouble(ending)) return false;
  if (REFUSAL.test(message) || exit.guard?.pattern !== undefined) return true;
  // Without a message, a failed step looks just the same.
  if (exit.guard && !message) return false;
  // What a guard objects to may be a state, such as the branch, of which the event says nothing.
  if (exit.guard && GUARD_NAME.test(exit.file ?? '') && !reportsError(message)) return true;
  return exit.file === undefined && !exit.isConditional ? true : dependsOnMatch(command, exit);
}

/** Whether an ordinary event never gets there. */
function dependsOnMatch(command: CommandHook, exit: Exit): boolean {
  const isSame = (other: Exit) => isSameLine(other, exit) && other.code === exit.code;
  return !analyzeForOrdinaryInput(command).some(
    ({ facts }) =>
      facts.exits.some(isSame) ||
      facts.pitfalls.some((pitfall) => pitfall.kind === 'dropped-code' && isSame(pitfall.exit)),
  );
}

/** Whether Claude Code takes this output for a block, or after a tool call for an objection. */
export function refusesInJson(event: string, printed: ProcessOutput): boolean {
  return listSamples(printed).some((sample) => {
    const outcome = interpretSample(event, sample);
    return outcome.effect === 'blocks' || hasRemark(outcome, 'feedback');
  });
}

export function listBlocks(event: string, processes: readonly Process[]): (Site & Reach)[] {
  const { endings, stdout } = getHookResponses(processes);
  const isUsageError = (ending: ProcessExit) => /usage|unknown (option|arg)/i.test(getMessage(ending));
  return [
    ...stdout.filter((printed) => refusesInJson(event, printed)).map(({ output }) => output),
    ...endings.filter((ending) => ending.exit.code === 2 && !isUsageError(ending)).map(({ exit }) => exit),
  ];
}

/** A place where the hook is known to block, and that is not meant for another event. */
export function findBlock(command: CommandHook): Site | undefined {
  const { event } = command.hook;
  const sites = listBlocks(event, command.processes);
  const certain = sites.find((site) => !site.isConditional || servesOneEvent(command, site));
  if (certain || sites.length === 0) return certain;
  return listBlocks(event, analyzeForOwnEvent(command)).find((site) => !mayBeForOtherEvent(command, site));
}

/** Whether a script that has several hooks asks for its event in a way that was not worked out. */
function mayBeForOtherEvent(command: CommandHook, site: Site): boolean {
  const { event } = command.hook;
  const isAlike = (other: string) => other === event || (STOP_EVENTS.has(other) && STOP_EVENTS.has(event));
  const other = listRegisteredEvents(command, site).find((each) => !isAlike(each));
  const mayAsk = analyzeForOwnEvent(command).some(
    ({ facts }) => facts.eventEscapes.length > 0 || facts.fields.some(({ name }) => !SHARED_FIELDS.has(name)),
  );
  if (other === undefined || !mayAsk) return false;
  return listBlocks(event, analyzeForOtherEvent(command, other)).some((block) => isSameLine(block, site));
}

/** The events on which a hook is asked before something is done. */
export const GUARD_EVENTS: ReadonlySet<string> = new Set([
  'PreToolUse',
  'PreSkillShellCommand',
  'UserPromptSubmit',
  'UserPromptExpansion',
]);
