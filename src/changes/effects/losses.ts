import { coversScope } from '../../audit/duplicates/covering.ts';
import { findDuplicate } from '../../audit/duplicates/duplicates.ts';
import { findTemplateUse, listRequiredScripts, listTemplateInstalls } from '../../catalogue/installs.ts';
import { listHookScripts } from '../../claude/command.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { getOrCreate, groupBy, memoizeWeak } from '../../system/collections.ts';
import { type Change, deletesScript } from '../plan/plan.ts';
import { findOverrides } from './overrides.ts';
import { canRun, type Transition } from './transition.ts';
import { findLostSubjects } from './triggers.ts';
import { findWeakening, type Weakening } from './weakening.ts';

/** A way in which a hook that runs would stop, or do less. */
export type Loss = {
  readonly hook: Hook;
  /** The identical copy whose fields are the cause. */
  readonly overriddenBy?: Hook;
} & (
  | Weakening
  /** `successor` is the hook as it is left in the settings, if it is. */
  | { readonly kind: 'stops'; readonly successor?: Hook }
  /** `subjects` are the tools, or the event's other values, for which it fires less or not at all. */
  | { readonly kind: 'narrower'; readonly subjects: readonly string[] }
  /** It runs with a copy's headers, model or the like. */
  | { readonly kind: 'overridden' }
  | { readonly kind: 'loses-script'; readonly script: string }
);

/** What `hooks` lose in a transition. A hook whose work another copy takes over loses nothing. */
export function findLosses(transition: Transition, hooks: readonly Hook[], changes: readonly Change[]): Loss[] {
  const isDeletingScripts = changes.some(deletesScript);
  return hooks.filter(canRun).flatMap((hook) => {
    const loss = findLoss(transition, hook) ?? (isDeletingScripts ? findLostScript(transition, hook) : undefined);
    return loss ?? [];
  });
}

function findLoss(transition: Transition, hook: Hook): Loss | undefined {
  const successors = transition.successors.get(hook) ?? [];
  const own = successors.filter(canRun);
  // The triggers of two events cannot be compared.
  const hasOtherEvent = own.some(({ event }) => event !== hook.event);
  const isUnchanged = own.length === 1 && own[0]?.id === hook.id;
  if (isUnchanged || hasOtherEvent || (own.length > 0 && findLostSubjects(hook.event, hook, own).length === 0))
    return own.map((successor) => findWeakerRun(transition, hook, successor)).find(Boolean);

  const replacements = [...own, ...listReplacementHooks(transition, hook)];
  if (replacements.length === 0) return { kind: 'stops', hook, successor: successors[0] };
  const unweakened = replacements.filter((other) => !findWeakerRun(transition, hook, other));
  const subjects = findLostSubjects(hook.event, hook, unweakened);
  if (subjects.length === 0) return undefined;
  const isOnlyWeaker = findLostSubjects(hook.event, hook, replacements).length === 0;
  if (isOnlyWeaker) return replacements.map((other) => findWeakerRun(transition, hook, other)).find(Boolean);
  return own.length > 0 ? { kind: 'narrower', hook, subjects } : { kind: 'stops', hook, successor: successors[0] };
}

/** Compares the fields that Claude Code really uses, which may be those of an identical later copy. */
function findWeakerRun({ before, after, origins }: Transition, hook: Hook, successor: Hook): Loss | undefined {
  const [oldWinner, winner] = [findOverrides(before).get(hook), findOverrides(after).get(successor)];
  const weakening = findWeakening(oldWinner ?? hook, winner ?? successor);
  if (weakening) return { ...weakening, hook, overriddenBy: winner };
  const isNewlyOverridden = winner && !oldWinner && origins.get(successor) === hook;
  return isNewlyOverridden ? { kind: 'overridden', hook, overriddenBy: winner } : undefined;
}

/** How many survivors a hook is compared with, apart from those with its own matcher and `if`. */
const MAX_REPLACEMENTS = 32;

type Survivors = { readonly first: readonly Hook[]; readonly byTrigger: ReadonlyMap<string, readonly Hook[]> };

const survivorsByCopies = memoizeWeak((_: Transition) => new Map<readonly Hook[], Survivors>());

const getTriggerKey = ({ scope, matcher, fields }: Hook): string => `${scope}\0${matcher}\0${fields.if}`;

/** The other hooks that do the same work afterwards, for the same people. */
function listReplacementHooks(transition: Transition, hook: Hook): Hook[] {
  const copies = findDuplicate(transition.before, hook)?.hooks ?? [];
  const { first, byTrigger } = getOrCreate(survivorsByCopies(transition), copies, () => {
    const survivors = copies.flatMap((copy) => transition.successors.get(copy) ?? []).filter(canRun);
    // A copy with a short `if`, or none, is the likeliest to cover the others.
    survivors.sort((a, b) => String(a.fields.if ?? '').length - String(b.fields.if ?? '').length);
    return { first: survivors.slice(0, MAX_REPLACEMENTS), byTrigger: groupBy(survivors, getTriggerKey) };
  });
  const alike = byTrigger.get(getTriggerKey(hook))?.slice(0, MAX_REPLACEMENTS) ?? [];
  const isInSamePlace = (other: Hook) => other.path === hook.path;
  const reaching = [...alike, ...first].filter(
    (other) => isInSamePlace(other) || coversScope(other.source, hook.source),
  );
  return [...reaching, ...listTemplateHooks(transition, hook).filter(canRun)];
}

/** A new release of a template may share the same work out among other handlers. */
export function listTemplateHooks({ before, after }: Transition, hook: Hook): Hook[] {
  const template = findTemplateUse(before, hook)?.template;
  if (!template) return [];
  const install = listTemplateInstalls(after).find((one) => one.template === template && one.source.path === hook.path);
  return install?.hooks.filter(({ event, status }) => event === hook.event && status !== 'disabled') ?? [];
}

/** The scripts that a hook starts, and for a template also those that they load. */
export function listNeededScripts(inventory: Inventory, hook: Hook): readonly string[] {
  const use = findTemplateUse(inventory, hook);
  return use ? listRequiredScripts(inventory, use, [hook]) : listHookScripts(inventory, hook);
}

function findLostScript({ before, after, successors }: Transition, hook: Hook): Loss | undefined {
  const script = (successors.get(hook) ?? [])
    .filter(canRun)
    .flatMap((successor) => listNeededScripts(after, successor))
    .find((path) => before.files.kind(path) && !after.files.kind(path));
  return script === undefined ? undefined : { kind: 'loses-script', hook, script };
}
