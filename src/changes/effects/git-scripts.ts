// A script that git does not track is shared by every branch and stash, while the settings that name it are not.

import type { Inventory } from '../../claude/model.ts';
import { getOrCreate } from '../../system/collections.ts';
import { isTracked } from '../../system/git.ts';
import { findGitActivity, findRepositoryOfFile, isContentInIndex, readModifiedTime } from '../../system/git-history.ts';
import { platformPath } from '../../system/host.ts';
import { isWithin } from '../../system/paths.ts';
import { ownsScript, readReceipts } from '../install/receipts.ts';
import { Draft } from '../plan/draft.ts';
import { limitNotes, type Note } from '../plan/note.ts';
import { deletesScript, type Plan } from '../plan/plan.ts';
import { listNeededScripts } from './losses.ts';

/** Takes out of a plan the deletion of each script that a hook in a stash or on another branch may run. */
export function keepScriptsForGit(inventory: Inventory, plan: Plan): Plan {
  const deleted = new Set(plan.changes.filter(deletesScript).map(({ path }) => path));
  const untracked = new Set([...deleted].filter((script) => !isTrackedAnywhere(inventory, script)));
  if (untracked.size === 0) return plan;

  const needed = [...findNeededByHooks(inventory, untracked), ...findNeededByStashedInstalls(inventory, untracked)];
  // What lies beside a script may be loaded by it.
  const folders = [...new Set(needed.map((script) => platformPath(inventory.host).dirname(script)))];
  const kept = new Set([...untracked].filter((script) => folders.some((folder) => isWithin(folder, script))));
  if (kept.size === 0) return plan;
  const notes = [...kept].map((path): Note => ({ kind: 'script-stays', path, because: 'in-git' }));
  return {
    ...plan,
    changes: plan.changes.filter(({ path }) => !kept.has(path)),
    notes: [...plan.notes, ...limitNotes(notes, 'kept-scripts')],
  };
}

export function isTrackedAnywhere(inventory: Inventory, file: string): boolean {
  const repository = findRepositoryOfFile(inventory, file);
  return repository !== undefined && isTracked(inventory, repository, inventory.files.realPath(file)) === true;
}

function findNeededByHooks(inventory: Inventory, scripts: ReadonlySet<string>): string[] {
  const scriptsByFile = new Map<string, string[]>();
  for (const hook of inventory.hooks) {
    const used = listNeededScripts(inventory, hook).filter((script) => scripts.has(script));
    if (used.length > 0) getOrCreate(scriptsByFile, hook.path, () => []).push(...used);
  }
  return [...scriptsByFile].flatMap(([settings, used]) => (mayBeInGit(inventory, settings, used) ? used : []));
}

/** Whether git may hold a version of `settings` from the time since `scripts` were written. */
function mayBeInGit(inventory: Inventory, settings: string, scripts: readonly string[]): boolean {
  const { files } = inventory;
  const repository = findRepositoryOfFile(inventory, settings);
  if (!repository || isTracked(inventory, repository, files.realPath(settings)) === false) return false;
  const { hasStash, hasCommit } = findGitActivity(inventory, repository, Math.min(...scripts.map(readModifiedTime)));
  const content = files.read(settings)?.bytes;
  return hasStash || hasCommit || (content !== undefined && isContentInIndex(inventory, repository, content));
}

/** `git stash --all` takes local settings away whole, and only the receipt tells what they ran. */
function findNeededByStashedInstalls(inventory: Inventory, scripts: ReadonlySet<string>): string[] {
  const absent = inventory.sources.filter(({ scope, state }) => scope === 'local' && state === 'absent');
  return absent.flatMap(({ path }) => {
    const repository = findRepositoryOfFile(inventory, path);
    if (!repository) return [];
    const isStashedSince = (time: number) => findGitActivity(inventory, repository, time).hasStash;
    if (!isStashedSince(0)) return [];
    const candidates = [...scripts].filter((script) => isStashedSince(readModifiedTime(script)));
    const receipts = candidates.length > 0 ? readReceipts(new Draft(inventory)) : [];
    return candidates.filter((script) => receipts.some((one) => one.settings === path && ownsScript(one, script)));
  });
}
