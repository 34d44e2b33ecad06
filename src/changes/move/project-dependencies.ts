// What keeps a hook from working in other projects, or makes it do harm there.
import { getHookResponses, interpretSample, listSamples, type ProcessOutput } from '../../audit/commands/responses.ts';
import { isToolEvent } from '../../claude/events.ts';
import type { Hook } from '../../claude/model.ts';
import { listRefusals } from '../../claude/refusals.ts';
import { isThisMachine } from '../../scripts/analysis/uploads.ts';
import type { FileUse, ScriptFacts, Start } from '../../scripts/facts.ts';
import { isOptionalProcess, type Process } from '../../scripts/processes.ts';
import { findProgramKind } from '../../scripts/programs/table.ts';
import { isFromEvent, showSymbolic } from '../../scripts/symbolic.ts';
import { isWithin } from '../../system/paths.ts';
import { isBlindSpot, isMovedWithHook } from './carried-files.ts';
import type { MoveContext } from './context.ts';
import { checkFileUse, type HookPurpose } from './file-dependencies.ts';
import { findFailuresWithoutFiles } from './missing-file-failures.ts';
import { at, type MoveObstacle } from './obstacles.ts';
import { findUnknownReads } from './unknown-reads.ts';

const GUARDED_EVENTS = new Set(['PreToolUse', 'PermissionRequest', 'UserPromptSubmit']);

export function findProjectDependencies(
  context: MoveContext,
  hook: Hook,
  processes: readonly Process[],
  carried: ReadonlySet<string>,
): MoveObstacle[] {
  const allFacts = processes.map(({ facts }) => facts);
  const purpose = findPurpose(hook, allFacts);
  const ties = processes.flatMap((process) => [
    ...findUsesLeftBehind(context, process, carried).flatMap((use) => checkFileUse(context, use, purpose) ?? []),
    ...process.facts.starts.flatMap((start) => judgeStart(start) ?? []),
    ...findFailuresWithoutFiles(context, process.facts, carried),
    ...findUnknowns(process.facts, carried),
  ]);
  if (purpose === 'guard') ties.push(...findApprovals(hook, processes));
  if (isToolEvent(hook.event) || hook.event === 'UserPromptSubmit') ties.push(...findUploads(allFacts));
  return [...ties, ...findUnknownReads(context, allFacts, carried, purpose === 'guard')];
}

/** Many guards answer "allow" for "no objection". A hook that only approves was written to do that. */
function findApprovals({ event }: Hook, processes: readonly Process[]): MoveObstacle[] {
  const approves = (printed: ProcessOutput) =>
    listSamples(printed).some((sample) => interpretSample(event, sample).effect === 'allows');
  const approval = event === 'UserPromptSubmit' ? undefined : getHookResponses(processes).stdout.find(approves);
  return approval ? [{ kind: 'approves-calls', ...at(approval.output) }] : [];
}

/** A host that one project chose would get the commands, files and prompts of all. A notifier's events have none. */
function findUploads(allFacts: readonly ScriptFacts[]): MoveObstacle[] {
  if (allFacts.every(({ stdinReads }) => stdinReads.length === 0)) return [];
  const upload = allFacts.flatMap(({ uploads }) => uploads).find(({ host }) => !isThisMachine(host));
  return upload ? [{ kind: 'sends-work', host: upload.host, ...at(upload) }] : [];
}

function findPurpose({ event }: Hook, allFacts: readonly ScriptFacts[]): HookPurpose {
  if (GUARDED_EVENTS.has(event) && allFacts.some((facts) => listRefusals(facts).length > 0)) return 'guard';
  const readsCommand = allFacts.some(({ fields }) => fields.some(({ name }) => name === 'tool_input.command'));
  const usesGit = allFacts.some(({ starts }) => starts.some(({ name }) => name === 'git'));
  const writesEvent = allFacts.some(({ written }) => written.some(({ texts }) => texts.some(isFromEvent)));
  return event.includes('ToolUse') && readsCommand && writesEvent && !usesGit ? 'command-log' : 'other';
}

function findUsesLeftBehind(context: MoveContext, process: Process, carried: ReadonlySet<string>): FileUse[] {
  const isCarried = (use: FileUse) =>
    isMovedWithHook(context, use) && (use.anchor === 'self' || [...carried].some((file) => isWithin(use.path, file)));
  const uses = process.facts.files.filter((use) => !isCarried(use));
  return isOptionalProcess(process) ? uses.map((use) => ({ ...use, isOptional: true })) : uses;
}

/** Unknowns in the moved scripts matter for every move, so they are checked with the location dependencies. */
function findUnknowns({ unknowns }: ScriptFacts, carried: ReadonlySet<string>): MoveObstacle[] {
  // Report an unknown library once, and not each of its functions.
  const libraries = unknowns.filter(({ kind }) => kind === 'call').map(({ name }) => `${name}.`);
  return unknowns
    .filter(({ kind, name }) => kind !== 'call' || !libraries.some((library) => name?.startsWith(library)))
    .filter(({ kind, file }) => !isBlindSpot(kind) || !carried.has(file ?? ''))
    .map((unknown) => ({ kind: 'unknown', unknown, ...at(unknown) }));
}

function judgeStart(start: Start): MoveObstacle | undefined {
  const { name, args, effect, directory } = start;
  const isHarmless = effect === 'none' || effect === 'reads' || (effect === 'check' && start.isGuardedByFile);
  const isOutsideProject = directory.anchor === 'home' || directory.anchor === 'temp';
  if (isHarmless || isOutsideProject) return undefined;
  const command = nameCommand(start);
  if (effect === 'changes') return { kind: 'changes-project', command, ...at(start) };
  const isLint = findProgramKind(name)?.operands === 'lint' || args.includes('lint');
  return { kind: 'project-task', command, isLint, ...at(start) };
}

/** The words that say what a command does, such as `git commit` or `npm run lint`. */
function nameCommand({ name, args }: Start): string {
  const operands = args.filter((argument) => !argument.startsWith('-') || name === 'node');
  const words = [name, ...operands.slice(0, args.includes('run') ? 2 : 1)];
  return showSymbolic(words.join(' ')).replace(/ \S*[\u2026/]\S*$/, '');
}
