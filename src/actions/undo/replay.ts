import { Failure } from '../../base/failure.ts';
import { type FileState, isSameState } from '../../base/files.ts';
import { pathsOf } from '../../base/host.ts';
import { shortPath } from '../../base/paths.ts';
import { templateUseOf } from '../../catalogue/installs.ts';
import { scriptsOf } from '../../claude/command.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Inventory } from '../../claude/model.ts';
import { changesOf, copyName, type Entry } from '../../journal/entry.ts';
import { type Change, EMPTY_PLAN, type Plan } from '../../plan/plan.ts';
import { isUsedElsewhere } from '../install/receipts.ts';
import { Conflict, rebase } from './rebase.ts';

const hasBytesOf = (a: FileState | undefined, b: FileState | undefined): boolean =>
  a && b ? a.bytes.equals(b.bytes) : a === b;

/** The plan that takes the files from wherever they are now to one side of a journal entry. */
export function replay(inventory: Inventory, entry: Entry, side: 'before' | 'after'): Plan {
  const { host, files } = inventory;
  const notes: string[] = [];
  const steps = changesOf(entry).map((change, index) => {
    const wanted = side === 'after' ? change : { ...change, before: change.after, after: change.before };
    const current = files.read(change.path);
    try {
      return {
        ...change,
        before: current,
        after: resultOf(wanted, current, (what) => notes.push(`${shortPath(host, change.path)} ${what}.`)),
      };
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
      const saved =
        wanted.after && change.role !== 'script'
          ? `The saved copy is ${pathsOf(host).join(entry.path, copyName(index, side))}.`
          : `Move it aside and try again; the saved copies are in ${entry.path}.`;
      throw new Failure(
        'undo-conflict',
        `${change.path} has changed since entry ${entry.id}, and ${error.message}. Nothing was changed. ${saved}`,
      );
    }
  });
  // A personal file that lives on must stay out of git.
  const keepsPersonalFile = entry.changes.some(
    (change, index) => !change[side] && change.role !== 'exclude' && change.role !== 'receipt' && steps[index]?.after,
  );
  const ordered = (side === 'before' ? steps.toReversed() : steps).filter(
    (step) => !(keepsPersonalFile && step.role === 'exclude'),
  );
  const changes = withScriptsInUse(
    inventory,
    ordered.filter(({ before, after }) => !isSameState(before, after)),
    notes,
  );
  if (side === 'after')
    return { ...EMPTY_PLAN, changes, notes, foldersToPrune: entry.removedFolders.map((folder) => folder.path) };
  return {
    ...EMPTY_PLAN,
    changes,
    notes,
    foldersToPrune: entry.createdFolders,
    foldersToRestore: entry.removedFolders,
  };
}

function resultOf(change: Change, current: FileState | undefined, note: (what: string) => void): FileState | undefined {
  const { before, after, role } = change;
  if (hasBytesOf(current, before)) {
    // A mode that was changed by hand since then stays.
    return after && current && before?.mode === after.mode ? { ...after, mode: current.mode } : after;
  }
  if (hasBytesOf(current, after)) return current;
  if (role === 'script' && after && current) throw new Conflict('writing it would lose those edits');
  if (role === 'script' && current) note('was edited since, so it stays');
  if (role === 'script') return current ?? after;
  if (role === 'settings') note('has changed since; those changes are kept');
  return rebase(change, current);
}

/** Spares the scripts if a hook that stays has come to use one of them. */
function withScriptsInUse(inventory: Inventory, changes: Change[], notes: string[]): Change[] {
  const isDeletion = (change: Change) => change.role === 'script' && !change.after;
  if (!changes.some(isDeletion)) return changes;
  const next = loadInventory(inventory.host, inventory.files.with(changes.filter((change) => !isDeletion(change))));
  const used = new Set(next.hooks.flatMap((hook) => templateUseOf(next, hook)?.scripts ?? scriptsOf(next, hook)));
  // An install can be what put back a missing script; its hooks were there before it, and are no reason to keep it.
  const touchesSettings = changes.some((change) => change.role === 'settings' || change.role === 'disabled');
  const needed = changes.find(
    (change) => isDeletion(change) && touchesSettings && (used.has(change.path) || isUsedElsewhere(next, change.path)),
  );
  if (!needed) return changes;
  notes.push(`${shortPath(inventory.host, needed.path)} stays, because another hook uses it.`);
  return changes.filter((change) => !isDeletion(change));
}
