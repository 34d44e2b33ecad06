import { DUPLICATE_RULES } from '../audit/rules/duplicates/index.ts';
import { loadInventory } from '../claude/inventory.ts';
import type { Inventory } from '../claude/model.ts';
import type { Plan } from '../plan/plan.ts';

const MAX_NOTES = 5;

/** The inventory as it would be after `plan`. */
export const inventoryAfter = ({ host, files }: Inventory, plan: Plan): Inventory =>
  loadInventory(host, files.with(plan.changes));

/** Adds a warning for each duplicate that a hook from the plan would be part of. */
export function withDuplicateNotes(inventory: Inventory, plan: Plan): Plan {
  if (plan.changes.length === 0) return plan;
  const after = inventoryAfter(inventory, plan);
  const old = new Set(inventory.hooks.filter((hook) => hook.status !== 'disabled').map((hook) => hook.id));
  const reports = DUPLICATE_RULES.flatMap((rule) => rule.check(after)).filter(({ hooks }) =>
    hooks.some((hook) => !old.has(hook.id)),
  );
  const notes = reports.slice(0, MAX_NOTES).map(({ message }) => `Afterwards: ${message}`);
  const rest =
    reports.length > MAX_NOTES ? [`\`hookrack audit\` will list ${reports.length - MAX_NOTES} more duplicates.`] : [];
  return { ...plan, notes: [...plan.notes, ...notes, ...rest] };
}
