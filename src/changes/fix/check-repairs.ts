import { audit, auditHook } from '../../audit/audit.ts';
import { type Finding, type FindingFilter, isSelected } from '../../audit/finding.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { getOrCreate, memoizeWeak } from '../../system/collections.ts';
import { dropRefusedMoves } from '../move/check-advice.ts';
import type { WithheldReason } from './harms.ts';
import { type FixResult, repairAll } from './repair-all.ts';
import { getFileKey, getKey, listKeys, startFix } from './state.ts';

/** It has a `repair` only if `--fix` would make it. `withheld` says why one that its rule offers is not made. */
export type CheckedFinding = Finding & { readonly withheld?: WithheldReason };

/**
 * The rules for duplicates remove a copy only if another does all that it does, which is what the trial compares.
 * So where those are the only repairs, large settings are spared a second load and audit. `--fix` always makes them.
 */
const MAX_HOOKS_TO_TRY_REMOVALS = 200;

const checkedByFilter = memoizeWeak((_: Inventory) => new Map<string, readonly CheckedFinding[]>());

/**
 * The audit's findings, with no promise that `--fix` or `move` would not keep. It plans them to find out, so it takes longer
 * than `audit` where there is something to repair. Findings that `filter` leaves out are not checked.
 */
export function checkRepairs(inventory: Inventory, { scope, ignore }: FindingFilter = {}): readonly CheckedFinding[] {
  return getOrCreate(checkedByFilter(inventory), JSON.stringify([scope, ignore]), () => {
    const findings = audit(inventory);
    const repairable = findings.filter((finding) => finding.repair && isSelected(finding, { scope, ignore }));
    const isLarge = inventory.hooks.length > MAX_HOOKS_TO_TRY_REMOVALS;
    const needsTrial = repairable.some((finding) => !(isLarge && finding.isChoice));
    const checked = needsTrial ? markWithheld(inventory, repairAll(inventory, { scope, ignore })) : findings;
    return dropRefusedMoves(inventory, checked);
  });
}

/** The same for one hook. The others are audited only if it has a repair to try. */
export function checkHookRepairs(inventory: Inventory, hook: Hook): readonly CheckedFinding[] {
  const { open } = auditHook(inventory, hook);
  if (!open.some((finding) => finding.repair)) return dropRefusedMoves(inventory, open);
  return checkRepairs(inventory).filter((finding) => finding.hooks.includes(hook));
}

/** The findings of `inventory`, without the repairs that the fix withheld. */
export function markWithheld(inventory: Inventory, { end, withheld }: FixResult): CheckedFinding[] {
  const left = new Map<string, Finding>();
  for (const finding of audit(end.inventory)) {
    for (const key of listKeys(end, finding)) left.set(key, finding);
    if (finding.detail !== undefined) left.set(getFileKey(finding), finding);
  }
  const start = startFix(inventory);
  return audit(inventory).map((finding) => {
    if (!finding.repair) return finding;
    const key = getKey(start, finding);
    const remaining = left.get(key);
    const reason = remaining && withheld.get(remaining);
    // A duplicate can lose its spare copies, through this repair or another, and still need a choice.
    const hasFewerHooks = remaining !== undefined && remaining.hooks.length < finding.hooks.length;
    const isRepaired = !remaining || (!reason && (hasFewerHooks || end.repaired.has(key)));
    return isRepaired ? finding : { ...finding, repair: undefined, withheld: reason };
  });
}
