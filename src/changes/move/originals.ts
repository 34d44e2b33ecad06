// Deletes the originals of scripts that have moved, unless anything that stays may still need them.
import { findProjectsBelow, withDirectory } from '../../audit/projects.ts';
import { listOwnProcesses } from '../../catalogue/installs.ts';
import { getHookSummary } from '../../claude/command.ts';
import { userFolder } from '../../claude/locations.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { listFilesBelow } from '../../scripts/analysis/loader.ts';
import { groupBy, unique } from '../../system/collections.ts';
import { attempt, readState } from '../../system/files.ts';
import { findRepository } from '../../system/git.ts';
import { listTrackedFiles } from '../../system/git-index.ts';
import { platformPath } from '../../system/host.ts';
import { isWithin, parentFolders } from '../../system/paths.ts';
import type { Draft } from '../plan/draft.ts';
import { isLocated } from './context.ts';
import { MentionFinder } from './mentions.ts';
import type { KeepReason } from './notes.ts';

/** Reaches a workspace's repositories and a monorepo's packages. */
const NESTED_PROJECT_DEPTH = 2;
const MAX_FILES_SEARCHED = 30_000;
const IN_CLAUDE_FOLDER = /[\\/]\.claude[\\/]/;

export type MovedOriginals = {
  /** The files that each moved hook has taken along, its main script first. */
  readonly groups: readonly (readonly string[])[];
  readonly arrivals: ReadonlySet<string>;
  readonly gone: ReadonlySet<Hook>;
  /** The files of forced hooks, which may still look for them in the old place. */
  readonly stillUsed: ReadonlySet<string>;
};

export function removeUnusedOriginals(draft: Draft, departures: MovedOriginals): void {
  const { host } = draft.inventory;
  const originals = unique(departures.groups.flat());
  const kept = findKept(draft.inventory, originals, departures);
  for (const path of originals.filter((each) => !kept.has(each))) {
    draft.write(path, undefined);
    draft.foldersToPrune.push(...parentFolders(host, path).filter((folder) => IN_CLAUDE_FOLDER.test(folder)));
  }
  const getReasonKey = (because: KeepReason) =>
    because.kind === 'named' ? because.by : because.kind === 'used' ? because.by.id : because.kind;
  for (const entries of groupBy(kept, ([, because]) => getReasonKey(because)).values()) {
    const [[, because] = []] = entries;
    if (because) draft.note({ kind: 'originals-kept', paths: entries.map(([path]) => path), because });
  }
}

function findKept(
  inventory: Inventory,
  originals: readonly string[],
  { groups, arrivals, gone, stillUsed }: MovedOriginals,
): Map<string, KeepReason> {
  const { host, files } = inventory;
  const kept = new Map<string, KeepReason>();
  const keep = (path: string, because: KeepReason) => {
    if (kept.has(path)) return;
    kept.set(path, because);
    for (const [main, ...needed] of groups) if (main === path) for (const other of needed) keep(other, because);
  };
  const personal = [userFolder(host), platformPath(host).join(host.home, '.claude')];
  for (const path of originals) {
    if (personal.some((folder) => isWithin(folder, path))) keep(path, { kind: 'personal' });
    else if (files.realPath(path) !== path) keep(path, { kind: 'linked' });
    else if (!IN_CLAUDE_FOLDER.test(path)) keep(path, { kind: 'outside-claude' });
    else if (stillUsed.has(path)) keep(path, { kind: 'forced' });
  }
  const candidates = originals.filter((path) => !kept.has(path));
  if (candidates.length === 0) return kept;

  const staying = inventory.hooks.filter((hook) => !gone.has(hook));
  const finder = new MentionFinder(platformPath(host), candidates);
  for (const hook of staying)
    for (const path of findUsedBy(inventory, hook, candidates, finder)) keep(path, { kind: 'used', by: hook });
  for (const { path: by, settings } of inventory.sources) {
    for (const path of finder.namedIn(JSON.stringify({ ...settings, hooks: undefined }), by))
      keep(path, { kind: 'named', by });
  }

  const skipped = new Set([
    ...originals,
    ...arrivals,
    ...inventory.sources.flatMap((source) => [source.path, source.disabled?.path]),
  ]);
  const others = listProjectFiles(inventory, candidates)?.filter((path) => !skipped.has(path));
  if (!others) for (const path of candidates) keep(path, { kind: 'too-many-files' });
  const search = (by: string) => {
    const state = files.kind(by)?.isFile ? attempt(() => readState(by)) : undefined;
    // Decoding pictures and sounds as UTF-8 would take most of the search.
    const text = state?.bytes.toString(state.bytes.includes(0) ? 'latin1' : 'utf8') ?? '';
    for (const path of finder.namedIn(text, by)) if (path !== by) keep(path, kept.get(by) ?? { kind: 'named', by });
    if (files.isLink(by) && candidates.includes(files.realPath(by))) keep(files.realPath(by), { kind: 'named', by });
  };
  for (const path of others ?? []) if (kept.size < originals.length) search(path);
  // An original that stays names files too. The loop also reaches those that it adds.
  for (const path of kept.keys()) search(path);
  return kept;
}

/** What a staying hook runs or reads. Where its scripts are not all understood, the search by name covers them. */
function findUsedBy(inventory: Inventory, hook: Hook, candidates: readonly string[], finder: MentionFinder): string[] {
  const { files } = inventory;
  const processes = hook.fields.type === 'command' ? listOwnProcesses(inventory, hook) : [];
  const uses = processes.flatMap(({ facts }) => facts.files.filter(isLocated));
  const picked = uses.filter(
    (use) => IN_CLAUDE_FOLDER.test(use.path) && use.access !== 'write' && (use.isComputed || use.access === 'read'),
  );
  const used = new Set(uses.map(({ path }) => files.realPath(path)));
  const isUnderstood = processes[0]?.facts.unknowns.length === 0;
  return [
    ...candidates.filter((path) => used.has(path) || picked.some((use) => isWithin(use.path, path))),
    ...(isUnderstood ? [] : finder.namedIn(getHookSummary(hook), hook.path)),
  ];
}

/** The tracked files, and the untracked ones where scripts are usually named. Undefined if there are too many. */
function listProjectFiles(inventory: Inventory, originals: readonly string[]): string[] | undefined {
  const { host, files } = inventory;
  const paths = platformPath(host);
  const projects = unique([
    host.directory,
    ...originals.map((path) => path.replace(/[\\/]\.claude[\\/](?!.*[\\/]\.claude[\\/]).*/s, '')),
  ]);
  const lists = projects.map((project) => {
    const repository = findRepository(inventory, project);
    const tracked = repository
      ? listTrackedFiles(repository)?.map((name) => paths.join(repository.root, name))
      : listFilesBelow(files, paths, project);
    const nested = findProjectsBelow(withDirectory(host, project), files, { depth: NESTED_PROJECT_DEPTH });
    return tracked?.concat(
      files.list(project).map((name) => paths.join(project, name)),
      listFilesBelow(files, paths, paths.join(project, '.claude')),
      nested.flatMap((folder) =>
        ['settings.json', 'settings.local.json'].map((name) => paths.join(folder, '.claude', name)),
      ),
    );
  });
  const all = unique(lists.flatMap((list) => list ?? []));
  return lists.includes(undefined) || all.length > MAX_FILES_SEARCHED ? undefined : all;
}
