import { audit } from '../audit/audit.ts';
import { firesAsOften, reachesAsFar } from '../audit/duplicates/covering.ts';
import { whoLoses } from '../audit/duplicates/report.ts';
import { type Finding, placeOf } from '../audit/finding.ts';
import { unique } from '../base/collections.ts';
import { Failure } from '../base/failure.ts';
import { counted, inWords } from '../base/text.ts';
import { loadInventory } from '../claude/inventory.ts';
import { type Hook, type Inventory, isWritableScope, SCOPES } from '../claude/model.ts';
import { Draft } from '../plan/draft.ts';
import { EMPTY_PLAN, followedBy, type Plan } from '../plan/plan.ts';
import { hookWithId } from './select.ts';

export type FixRequest = {
  readonly action: 'fix';
  /** Of duplicates, the copies to keep: each a scope or a hook's id. */
  readonly keep?: readonly string[];
  readonly ignore?: readonly string[];
  readonly scope?: string;
  /** Only these findings, each as `findingKey` gives it. */
  readonly only?: readonly string[];
};

/** A repair can uncover more to repair, as when a file starts to load; real settings need two or three rounds. */
const MAX_ROUNDS = 8;

/** Names a finding in a way that survives edits elsewhere in its file. */
export const findingKey = ({ code, hooks, path }: Finding): string => `${code}:${hooks[0]?.id ?? path}`;

export const concernsScope = (finding: Finding, scope: string | undefined): boolean =>
  scope === undefined || finding.scope === scope || finding.hooks.some((hook) => hook.scope === scope);

/** Repairs until nothing more can be repaired, as one plan. */
export function planFix(start: Inventory, request: FixRequest): Plan {
  const keep = (request.keep ?? []).map((name) =>
    SCOPES.some((scope) => scope === name) ? name : hookWithId(start, name).id,
  );
  const isWanted = (finding: Finding) =>
    !request.ignore?.includes(finding.code) &&
    concernsScope(finding, request.scope) &&
    (request.only?.includes(findingKey(finding)) ?? true);
  let [plan, inventory, fixed] = [EMPTY_PLAN, start, 0];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const findings = audit(inventory).filter(isWanted);
    // A choice goes first and alone: an automatic repair might remove the very copy that was chosen.
    let draft = new Draft(inventory);
    let count = findings.filter((finding) => attempted(draft, () => keepChosen(draft, finding, keep))).length;
    if (count === 0) {
      draft = new Draft(inventory);
      count = findings.filter(({ repair }) => repair && attempted(draft, () => repair(draft) ?? true)).length;
    }
    const step = draft.finish('');
    plan = followedBy(plan, step);
    if (step.changes.length === 0) break;
    fixed += count;
    inventory = loadInventory(start.host, inventory.files.with(step.changes));
  }
  return { ...plan, title: `Fix ${counted(fixed, 'finding')}` };
}

/** One file that cannot be written does not hold up the repairs in the others. */
function attempted(draft: Draft, repair: () => boolean): boolean {
  try {
    return repair();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    draft.note(`Not fixed: ${error.message}`);
    return false;
  }
}

function keepChosen(draft: Draft, { isChoice, hooks }: Finding, keep: readonly string[]): boolean {
  const kept = isChoice ? hooks.filter((hook) => keep.includes(hook.id) || keep.includes(hook.scope)) : [];
  const isKept = new Set(kept);
  const dropped = kept.length > 0 ? hooks.filter((hook) => !isKept.has(hook) && isWritableScope(hook.scope)) : [];
  for (const hook of dropped) {
    draft.removeHook(hook);
    for (const loss of lossesOf(draft.inventory, kept.slice(0, 16), hook)) draft.note(loss);
  }
  return dropped.length > 0;
}

/** What goes with `dropped` that the kept copies do not make up for. */
export function lossesOf({ host }: Inventory, kept: readonly Hook[], dropped: Hook): string[] {
  const scopes = inWords(unique(kept.map((hook) => hook.scope)));
  return [
    !kept.some((hook) => reachesAsFar(hook.source, dropped.source)) &&
      `With only the ${scopes} copy, ${whoLoses(dropped.scope)} lose the hook.`,
    !kept.some((hook) => firesAsOften(hook, dropped)) &&
      `The copy at ${placeOf(host, dropped)} matches more than the one that stays.`,
  ].filter((loss) => loss !== false);
}
