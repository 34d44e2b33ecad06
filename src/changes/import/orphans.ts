// Removes what an earlier import wrote if the origin no longer has it.
import { listOwnProcesses } from '../../catalogue/installs.ts';
import { nameHook } from '../../catalogue/name.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { isWithin } from '../../system/paths.ts';
import { removeHooksAndInstalls } from '../install/remove-install.ts';
import type { Draft } from '../plan/draft.ts';
import type { EarlierImport } from './earlier-import.ts';

/** Removes the hooks that the origin no longer has, apart from those that were edited here. */
export function removeOrphans(draft: Draft, orphans: readonly EarlierImport[]): EarlierImport[] {
  const unedited = orphans.filter(({ isEdited }) => !isEdited);
  removeHooksAndInstalls(draft, new Set(unedited.map(({ resident }) => resident)));
  for (const { resident, isEdited } of orphans) {
    draft.note({
      kind: 'gone-from-origin',
      name: nameHook(draft.inventory, resident),
      id: resident.id,
      isKept: isEdited,
    });
  }
  return unedited;
}

/** Whether a hook that stays uses a file. */
export function createUseCheck(inventory: Inventory, gone: readonly EarlierImport[]): (path: string) => boolean {
  const goneHooks = new Set(gone.map(({ resident }) => resident));
  const staying = inventory.hooks.filter((hook) => !goneHooks.has(hook));
  const uses = (hook: Hook, path: string) =>
    listOwnProcesses(inventory, hook).some(({ facts }) =>
      facts.files.some(
        (use) => use.path === path || (use.anchor === 'self' && use.isComputed && isWithin(use.path, path)),
      ),
    );
  return (path) => staying.some((hook) => uses(hook, path));
}
