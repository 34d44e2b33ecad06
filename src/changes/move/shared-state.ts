// Hooks that leave files for each other beside their scripts work only as long as they stay together.
import { listOwnProcesses } from '../../catalogue/installs.ts';
import { type Hook, type Inventory, isLive } from '../../claude/model.ts';
import type { FileUse } from '../../scripts/facts.ts';
import { isWithin } from '../../system/paths.ts';
import { isLocated } from './context.ts';
import { at, type MoveObstacle } from './obstacles.ts';
import type { Relocation } from './relocate.ts';

/** A hook that probes or lists a path before writing it is not reading another hook's files. */
function findReads(uses: readonly FileUse[]): FileUse[] {
  const isOwnOutput = (use: FileUse) =>
    use.access !== 'read' && uses.some((other) => other.access === 'write' && other.path === use.path);
  return uses.filter((use) => ['read', 'probe', 'list', 'load'].includes(use.access) && !isOwnOutput(use));
}

const overlaps = (a: FileUse, b: FileUse): boolean =>
  (a.path === b.path && a.isComputed === b.isComputed) ||
  (a.isComputed && isWithin(a.path, b.path) && a.path !== b.path) ||
  (b.isComputed && isWithin(b.path, a.path) && a.path !== b.path);

/** The moving hooks that write what a staying one reads, or the reverse. */
export function findSharedState(inventory: Inventory, moved: ReadonlyMap<Hook, Relocation>): Map<Hook, MoveObstacle> {
  const found = new Map<Hook, MoveObstacle>();
  const withFiles = [...moved].filter(([, { state, files }]) => state.length > 0 || files.length > 0);
  if (withFiles.length === 0) return found;
  const staying = inventory.hooks.filter((hook) => isLive(hook) && !moved.has(hook) && hook.fields.type === 'command');
  for (const other of staying) {
    const all = listOwnProcesses(inventory, other).flatMap(({ facts }) => facts.files);
    const uses = all.filter((use) => isLocated(use) && /[\\/](\.claude|hooks)[\\/]/.test(use.path));
    const [reads, writes] = [findReads(uses), uses.filter(({ access }) => access === 'write')];
    for (const [hook, { state, files }] of withFiles) {
      if (found.has(hook)) continue;
      const shared =
        state.find((use) => use.access === 'write' && reads.some((read) => overlaps(use, read))) ??
        findReads(state).find((use) => writes.some((write) => overlaps(use, write)));
      // A copy that goes along would never see the later writes.
      const copied = files.find(({ from }) => writes.some(({ path, isComputed }) => !isComputed && path === from));
      if (shared) found.set(hook, { kind: 'shared-state', path: shared.path, other, ...at(shared) });
      else if (copied) found.set(hook, { kind: 'shared-state', path: copied.from, other });
    }
  }
  return found;
}
