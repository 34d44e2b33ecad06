// Works out a hook's handler and files at the destination, and any obstacles.
import { scriptFolder, startFields } from '../../catalogue/handlers.ts';
import { findTemplateUse, getInstallState, type TemplateUse } from '../../catalogue/installs.ts';
import { analyzeHandler, getExecForm } from '../../claude/command.ts';
import type { Hook, Inventory, Source, WritableScope } from '../../claude/model.ts';
import type { FileUse } from '../../scripts/facts.ts';
import type { Process } from '../../scripts/processes.ts';
import { getOrCreate, groupBy, once } from '../../system/collections.ts';
import { attempt } from '../../system/files.ts';
import { asString, type JsonObject } from '../../system/json.ts';
import { findCarriedFiles } from './carried-files.ts';
import {
  createMoveContext,
  findRoot,
  followsProject,
  getArrivalPath,
  type MoveContext,
  withScriptFolder,
} from './context.ts';
import { findLocationDependencies } from './location-dependencies.ts';
import { findManifestsToCarry, findModuleTies } from './module-types.ts';
import type { MoveObstacle } from './obstacles.ts';
import { findProjectDependencies } from './project-dependencies.ts';
import { editFile, editHandler, type MovedFile, planEdits } from './rewrite-paths.ts';
import { findSharingObstacles } from './sharing.ts';
import { findReadsBesideScripts } from './unknown-reads.ts';
import { findProjectVariables, findVariableDependencies } from './variable-dependencies.ts';
import { compareProcesses } from './verify.ts';

export type Relocation = {
  /** The fields of the handler that change. */
  readonly changed: JsonObject;
  readonly files: readonly MovedFile[];
  readonly obstacles: readonly MoveObstacle[];
  /** What the hook's scripts read and write beside themselves that does not go along, and where that will be. */
  readonly state: readonly (FileUse & { readonly to: string })[];
  /** The variables that it reads and that other projects may not set. */
  readonly variables: readonly string[];
};

export const UNCHANGED: Relocation = { changed: {}, files: [], obstacles: [], state: [], variables: [] };

/** The relocation of any hook with one command. Most of the work does not depend on its event and matcher. */
type CommandRelocation = (hook: Hook) => Relocation;

const MAX_FILES = 2_000;

/** Relocates hooks toward one destination, each command once. */
export class Relocator {
  readonly #create: (source: Source) => MoveContext;
  readonly #contexts = new Map<Source, MoveContext>();
  readonly #commands = new Map<string, CommandRelocation>();

  constructor(inventory: Inventory, destination: Source, to: WritableScope) {
    this.#create = (source) => createMoveContext(inventory, source, destination, to);
  }

  /** With `isForced`, every file that the hook might need is moved too. */
  relocate(hook: Hook, isForced: boolean): Relocation {
    const { source, fields } = hook;
    const context = getOrCreate(this.#contexts, source, () => this.#create(source));
    const key = JSON.stringify([source.path, fields.type, fields.command, fields.args, fields.shell, isForced]);
    return getOrCreate(this.#commands, key, () => relocateCommand(context, hook, isForced))(hook);
  }
}

export const relocate = (context: MoveContext, hook: Hook, isForced: boolean): Relocation =>
  relocateCommand(context, hook, isForced)(hook);

function relocateCommand(outer: MoveContext, example: Hook, isForced: boolean): CommandRelocation {
  const { inventory } = outer;
  const { fields } = example;
  const use = findTemplateUse(inventory, example);
  if (use) return (hook) => relocateTemplate(outer, hook, use);
  const processes = fields.type === 'command' ? analyzeHandler(inventory, outer.before, fields)?.processes : undefined;
  if (!processes) return () => UNCHANGED;

  const started =
    processes[0]?.facts.files.filter(
      (each) =>
        (each.access === 'run' || each.access === 'load') && followsProject(each) && inventory.files.kind(each.path),
    ) ?? [];
  const context = started.reduce((sofar, { path }) => withScriptFolder(sofar, path, isForced), outer);
  const facts = processes.map((process) => process.facts);
  const carried = findCarriedFiles(context, facts, isForced);
  if (carried.size > MAX_FILES) return refuse({ kind: 'too-many-files', limit: MAX_FILES });
  for (const manifest of findManifestsToCarry(context, processes, carried)) carried.add(manifest);

  const edits = planEdits(context, facts, carried);
  const editsByFile = groupBy(edits, ({ file }) => file);
  const files: MovedFile[] = [];
  for (const from of carried) {
    const state = attempt(() => inventory.files.read(from));
    if (!state) return refuse({ kind: 'unreadable-file', path: from });
    const own = editsByFile.get(from) ?? [];
    files.push({ from, to: getArrivalPath(context, from), state: editFile(state, own), edits: own });
  }
  const { command, args } = editHandler(fields, getExecForm(fields), edits);
  const changed = { command, args };
  const variables = context.leavesProject ? findProjectVariables(context) : new Set<string>();
  const findTiesToPlace = once(() => [
    ...findLocationDependencies(context, processes, carried),
    ...findReadsBesideScripts(context, facts, carried),
    ...findVariableDependencies(processes, variables),
  ]);
  const findArrivalObstacles = once(() => [
    ...(context.to === 'project' ? findSharingObstacles(context, processes, files) : []),
    ...(files.length > 0 ? checkResult(context, processes, { ...fields, ...changed }, files) : []),
  ]);
  const isState = (each: FileUse) =>
    each.anchor === 'self' &&
    findRoot(context, each.path) &&
    carried.has(each.file ?? '') &&
    (each.access === 'write' || !inventory.files.kind(each.path));
  const state = facts
    .flatMap((each) => each.files.filter(isState))
    .map((each) => ({ ...each, to: getArrivalPath(context, each.path) }));
  const names = facts.flatMap((each) => each.variables.map(({ name }) => name)).filter((name) => variables.has(name));

  const relocateForEvent = (hook: Hook): Relocation => {
    const findObstacles = once(() => [
      ...findTiesToPlace(),
      ...(context.leavesProject ? findProjectDependencies(context, hook, processes, carried) : []),
      ...findArrivalObstacles(),
    ]);
    return {
      changed,
      files,
      state,
      variables: names,
      // This analyses the scripts again in their new place, which a mere comparison of copies does not need.
      get obstacles() {
        return findObstacles();
      },
    };
  };
  const byEvent = new Map<string, Relocation>();
  return (hook) => getOrCreate(byEvent, hook.event, () => relocateForEvent(hook));
}

function refuse(obstacle: MoveObstacle): CommandRelocation {
  return () => ({ ...UNCHANGED, obstacles: [obstacle] });
}

function checkResult(
  context: MoveContext,
  processes: readonly Process[],
  handler: JsonObject,
  moved: readonly MovedFile[],
): MoveObstacle[] {
  const { host, files } = context.inventory;
  const carried = new Set(moved.map(({ from }) => from));
  const after = files.with(moved.map(({ to, state }) => ({ path: to, after: state })));
  const arrived = analyzeHandler({ host, files: after }, context.after, handler)?.processes ?? [];
  return [
    ...findModuleTies(context, processes, carried, after),
    ...compareProcesses(
      context,
      processes.map(({ facts }) => facts),
      arrived.map(({ facts }) => facts),
      carried,
    ),
  ];
}

/** A script that was edited goes along as it is. Otherwise the destination gets the current one. */
function relocateTemplate({ inventory, to, before }: MoveContext, hook: Hook, use: TemplateUse): Relocation {
  const { join, basename } = before.paths;
  const changed = {
    args: undefined,
    ...startFields(inventory.host, use.template, to, use.options, { matcher: asString(hook.matcher) }),
  };
  const edited = getInstallState(inventory, use) === 'edited' ? use.scripts : [];
  const files = edited.flatMap((from): MovedFile[] => {
    const state = inventory.files.read(from);
    const place = join(scriptFolder(inventory.host, to), basename(from));
    return state && place !== from ? [{ from, to: place, state, edits: [] }] : [];
  });
  return { ...UNCHANGED, changed, files };
}
