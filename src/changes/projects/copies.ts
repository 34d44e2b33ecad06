// Tells which projects have the same hook. Scripts are compared by content, and commands by what they do.
import { duplicateKey } from '../../audit/duplicates/duplicate-key.ts';
import type { Project } from '../../audit/projects.ts';
import { getShortName } from '../../catalogue/name.ts';
import { analyzeHook } from '../../claude/command.ts';
import { getRunOptions } from '../../claude/merge.ts';
import type { Hook, Inventory, Source } from '../../claude/model.ts';
import type { ScriptFacts } from '../../scripts/facts.ts';
import { groupBy, memoizeWeak } from '../../system/collections.ts';
import { canonical } from '../../system/json.ts';
import { isWithin, parentFolders, pathWithin } from '../../system/paths.ts';
import { Relocator } from '../move/relocate.ts';
import type { MovedFile } from '../move/rewrite-paths.ts';
import { getScopeSource } from '../plan/targets.ts';

/** `place` pairs it with another copy's file. It starts from the hook's folder, unless it matters where that is. */
export type CopiedFile = MovedFile & { readonly place: string };

/** One project's hooks of one name, on one event. There are several if it runs the script for several matchers. */
export type Copy = {
  readonly project: Project;
  readonly inventory: Inventory;
  readonly name: string;
  readonly event: string;
  readonly hooks: readonly Hook[];
  /** The hooks and their files as they would be in user scope, free of project paths, so that they can be compared. */
  readonly arrivals: readonly Hook[];
  readonly files: readonly CopiedFile[];
  /** Equal for copies whose settings do the same. */
  readonly settingsKey: string;
};

/** The copies of a hook in all projects. Those in one version are equal, and the commonest version is first. */
export type SharedHook = {
  readonly name: string;
  readonly event: string;
  readonly versions: readonly (readonly Copy[])[];
};

/** Leaves out what a project gets from the user, a parent folder or a plugin. */
export const isProjectHook = ({ host }: Inventory, { scope, source }: Hook): boolean =>
  (scope === 'project' || scope === 'local') && source.role === 'read' && source.owner === host.directory;

/** A project's settings files that Claude Code ignores. They may hold copies too. */
export const findBrokenSources = ({ host, sources }: Inventory): Source[] =>
  sources.filter(({ owner, role, fileError }) => owner === host.directory && role === 'read' && fileError);

const getRelocator = memoizeWeak(
  (inventory: Inventory) => new Relocator(inventory, getScopeSource(inventory, 'user'), 'user'),
);

export function findCopies(project: Project, inventory: Inventory, hooks: readonly Hook[]): Copy[] {
  const source = getScopeSource(inventory, 'user');
  const byName = groupBy(hooks, (hook) => `${hook.event}\0${getShortName(inventory, hook)}`);
  return Array.from(byName.values(), (named) => {
    const first = named[0] as Hook;
    const relocations = named.map((hook) => getRelocator(inventory).relocate(hook, false));
    const arrivals = named.map((hook, index) => ({
      ...hook,
      source,
      fields: { ...hook.fields, ...relocations[index]?.changed },
    }));
    const files = new Map(relocations.flatMap((relocation) => relocation.files.map((file) => [file.to, file])));
    return {
      project,
      inventory,
      name: getShortName(inventory, first),
      event: first.event,
      hooks: named,
      arrivals,
      files: placeFiles(inventory, named, [...files.values()]),
      settingsKey: getSettingsKey(inventory, arrivals),
    };
  });
}

export function getSettingsKey(inventory: Inventory, hooks: readonly Hook[]): string {
  const getKey = (hook: Hook) =>
    canonical([hook.matcher || '*', hook.fields.if ?? '', getRunOptions(hook.fields), duplicateKey(inventory, hook)]);
  return [...new Set(hooks.map(getKey))].sort().join('\0');
}

const getVersionKey = ({ settingsKey, files }: Copy): string =>
  [settingsKey, ...files.flatMap(({ place, state }) => [place, state.bytes.toString('latin1')])].join('\0');

/** Files that keep to their own folder do the same in any other, such as the one that an import gave them. */
function placeFiles(inventory: Inventory, hooks: readonly Hook[], files: readonly MovedFile[]): CopiedFile[] {
  const holdsAll = (folder: string) => files.every(({ from }) => isWithin(folder, from));
  const folder = files[0] && parentFolders(inventory.host, files[0].from).find(holdsAll);
  const processes = hooks.flatMap((hook) => analyzeHook(inventory, hook)?.processes ?? []);
  const isSelfContained = folder !== undefined && processes.every(({ facts }) => keepsToFolder(facts, folder));
  return files
    .map((file) => ({ ...file, place: (isSelfContained && pathWithin(folder, file.from)) || file.to }))
    .sort((a, b) => (a.place < b.place ? -1 : 1));
}

/** Whether all that a script finds from its own place lies in `folder`. */
function keepsToFolder({ unknowns, ownPlace, files }: ScriptFacts, folder: string): boolean {
  const isFollowed = unknowns.every(({ kind }) => kind === 'call' || kind === 'program');
  return isFollowed && [...ownPlace, ...files].every(({ anchor, path }) => anchor !== 'self' || isWithin(folder, path));
}

export function groupCopies(copies: readonly Copy[]): SharedHook[] {
  return Array.from(groupBy(copies, ({ event, name }) => `${event}\0${name}`).values(), (named) => {
    const { name, event } = named[0] as Copy;
    return { name, event, versions: [...groupBy(named, getVersionKey).values()].sort((a, b) => b.length - a.length) };
  });
}
