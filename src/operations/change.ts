import { commandLineOf } from '../actions/command-line.ts';
import { planFor, type Request } from '../actions/request.ts';
import type { Host } from '../base/host.ts';
import { loadInventory } from '../claude/inventory.ts';
import type { Inventory } from '../claude/model.ts';
import { entryFolders } from '../journal/entry.ts';
import type { Plan } from '../plan/plan.ts';
import { applyPlan, type Outcome } from '../store/apply.ts';
import { requirePermission } from '../store/disk.ts';
import { isLocked } from '../store/lock.ts';

export { hasWork } from '../store/apply.ts';

export const PICKUP_NOTICE = 'Claude Code picks this up within seconds. Check /hooks, and restart it if it has not.';

/** The plan for a request, or a refusal before anyone is asked to agree to it. */
export function preview(inventory: Inventory, request: Request): Plan {
  const plan = planFor(inventory, request);
  requirePermission(plan.changes);
  return plan;
}

/** Applies a plan that `preview` made. With `isBlanket`, also whatever it has become if the files changed since. */
export function commit(host: Host, request: Request, plan: Plan, isBlanket = false): Promise<Outcome> {
  const replan = () => preview(loadInventory(host), request);
  return applyPlan(host, { plan, replan, isBlanket, command: commandLineOf(request) });
}

/** The id of a change that was cut short, if there is one. `recover` settles it. */
export function interruptedEntry(host: Host): string | undefined {
  const isPending = () => entryFolders(host).find((folder) => folder.isPending)?.id;
  // A change that another hookrack is making right now is pending too, and may end between the two looks.
  return isPending() && !isLocked(host) ? isPending() : undefined;
}
