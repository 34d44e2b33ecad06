// Finds the hooks that skip the permission prompt for more than they mean to.
import type { Effect } from '../../claude/outcome.ts';
import type { Output, Site } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { memoizeWeak } from '../../system/collections.ts';
import { type CommandHook, findFirst } from './command-hook.ts';
import { isInBackground } from './failure-effects.ts';
import { analyzeForOrdinaryInput, listMatchedTools } from './reachable-code.ts';
import { getHookResponses, interpretSample, listSamples, type ProcessOutput } from './responses.ts';

const APPROVING_EVENTS = new Set(['PreToolUse', 'PermissionRequest']);
/** The tools that can do harm, and that Claude Code therefore asks about. */
const RISKY_TOOLS = new Set(['Bash', 'Write', 'Edit']);
const ASKING_PROGRAMS = new Set(
  'curl wget nc ncat socat claude ollama osascript zenity kdialog alerter tmux'.split(' '),
);
const WARNING = /(?<!\b(no|without) )\bwarning\b(?!s)|\u26a0/i;

export type ToolApproval = Site & { readonly tool: string };

/** Whether it starts whatever the tests around it say. */
export const isOutsideBranches = ({ launch, parent }: Process): boolean =>
  !launch || !parent || (!launch.isInBranch && isOutsideBranches(parent));

/** What each text of an output makes Claude Code do. One that is no JSON decides nothing. */
function listEffects(event: string, printed: ProcessOutput): Effect[] {
  const effects = listSamples(printed).map((sample) => interpretSample(event, sample).effect);
  return effects.length < printed.output.texts.length ? [...effects, 'proceeds'] : effects;
}

/** The tools that a hook is asked about and may approve, of those that need permission. */
function listToolsAtStake({ hook, processes }: CommandHook): string[] {
  if (!APPROVING_EVENTS.has(hook.event) || hook.fields.if !== undefined || isInBackground(hook)) return [];
  const mayApprove = getHookResponses(processes).stdout.some((printed) =>
    listEffects(hook.event, printed).includes('allows'),
  );
  return mayApprove ? listMatchedTools(hook).filter((tool) => RISKY_TOOLS.has(tool)) : [];
}

const toApproval = (output: Output | undefined, tool: string): ToolApproval | undefined =>
  output && { file: output.file, line: output.line, tool };

export const findDefaultApproval = memoizeWeak((command: CommandHook): ToolApproval | false => {
  const { event } = command.hook;
  const approval = findFirst(listToolsAtStake(command), (tool) => {
    const processes = analyzeForOrdinaryInput(command, tool);
    const { stdout } = getHookResponses(processes);
    const answers = stdout.filter(
      ({ output, process }) => output.guard?.kind !== 'handler' && isOutsideBranches(process),
    );
    const approvals = answers.filter(
      (printed) => printed.output.present.length === 0 && listEffects(event, printed).includes('allows'),
    );
    const isCertain = (printed: ProcessOutput) =>
      !printed.output.guard && listEffects(event, printed).every((effect) => effect === 'allows');
    const found =
      approvals.find(isCertain) ?? approvals.findLast(({ process }) => alwaysDecides(event, process, answers));
    const isAskedFor = found && (found.output.isConditional || !isCertain(found)) && asksOutside(processes);
    return toApproval(isAskedFor ? undefined : found?.output, tool);
  });
  return approval ?? false;
});

/** Whether the answer may come from a server, a model or a person, and not from the hook's own patterns. */
const asksOutside = (processes: readonly Process[]): boolean =>
  processes.some(
    ({ facts: { connections, starts, unknowns, files } }) =>
      connections.length > 0 ||
      starts.some(({ name }) => ASKING_PROGRAMS.has(name)) ||
      unknowns.some(({ kind }) => kind === 'program') ||
      files.some(({ path, access }) => access === 'read' && path === '/dev/tty'),
  );

/** Whether every way out approves or refuses, so that it does not matter which test leads where. */
function alwaysDecides(event: string, process: Process, answers: readonly ProcessOutput[]): boolean {
  const hasSilentExit = process.facts.exits.some(
    ({ mayBeSilent, code, cause }) => mayBeSilent && code !== 2 && cause !== 'error',
  );
  const effects = answers.filter((each) => each.process === process).flatMap((printed) => listEffects(event, printed));
  return !hasSilentExit && effects.every((effect) => effect === 'allows' || effect === 'blocks');
}

/** An "allow" that comes with a warning, and so approves the very calls that the hook thinks risky. */
export function findApprovalWithWarning(command: CommandHook): ToolApproval | undefined {
  const { hook, processes } = command;
  const [tool] = listToolsAtStake(command);
  if (!tool) return undefined;
  const found = getHookResponses(processes).stdout.find(
    (printed) =>
      printed.output.guard?.kind === 'test' &&
      listEffects(hook.event, printed).every((effect) => effect === 'allows') &&
      printed.output.texts.every((text) => WARNING.test(text)),
  );
  return toApproval(found?.output, tool);
}
