import { auditWithRules } from '../../audit/audit.ts';
import { nameHook, nameHooks } from '../../catalogue/name.ts';
import { getHookSummary } from '../../claude/command.ts';
import { getHookIdentity } from '../../claude/ids.ts';
import { type Hook, type Inventory, isWritableScope, type Source } from '../../claude/model.ts';
import type { Site } from '../../scripts/facts.ts';
import { getOrCreate, groupBy, unique } from '../../system/collections.ts';
import { asText } from '../../system/json.ts';
import { capitalize, joinWords } from '../../system/text.ts';
import { withDuplicateNotes } from '../effects/notes.ts';
import { loadPlannedState } from '../effects/transition.ts';
import { removeHooksAndInstalls } from '../install/remove-install.ts';
import { Draft } from '../plan/draft.ts';
import { type Offer, OverridableFailure, type Plan, type Skip } from '../plan/plan.ts';
import { getScopeSource, requireDestination } from '../plan/targets.ts';
import { noteSwitches } from '../scope-notes.ts';
import { selectHooks } from '../select.ts';
import { getObstacleSeverity, type MoveObstacle } from './obstacles.ts';
import { removeUnusedOriginals } from './originals.ts';
import { Relocator } from './relocate.ts';
import { chooseHooks, findPairedHooks, type MoveRequest, noteUnreadHooks } from './selection.ts';
import { findSharedState } from './shared-state.ts';
import { Transfer } from './transfer.ts';

/** What may be a newer Claude Code's is not called broken. */
const TOLERATED_ERRORS = new Set(['unknown-event', 'unknown-type']);

type Held = Map<Hook, MoveObstacle[]>;
type CleanUp = (draft: Draft, transfer: Transfer) => void;

export function planMove(inventory: Inventory, request: MoveRequest): Plan {
  const chosen = chooseHooks(inventory, request);
  if (chosen.length === 0) return planNothing(new Draft(inventory), request);
  return withDuplicateNotes(inventory, planChosen(inventory, request, chosen, removeOriginals));
}

/** The hooks that a move would leave. It spares the search of the whole project that deleting the originals takes. */
export function listStayingHooks(inventory: Inventory, request: MoveRequest): readonly Skip[] {
  return planChosen(inventory, request, chooseHooks(inventory, request)).skipped;
}

function planChosen(inventory: Inventory, request: MoveRequest, chosen: readonly Hook[], cleanUp?: CleanUp): Plan {
  const partners = request.ids?.length ? findPairedHooks(inventory, chosen) : [];
  const hooks = request.withPair ? [...chosen, ...partners] : chosen;
  const isChosen = (hook: Hook) => hooks.includes(hook);
  const forced = selectHooks(inventory, request.forced ?? [], { prefer: isChosen }).map(({ id }) => id);
  const destination = requireDestination(inventory, request.to);
  const relocator = new Relocator(inventory, destination, request.to);

  // Some obstacles show only in the plan as a whole. The hooks that have them are held back, and it is made again.
  const held: Held = new Map();
  for (;;) {
    const draft = new Draft(inventory);
    if (!request.withPair && partners.length > 0) draft.offers.push(offerPartners(inventory, request, partners));
    const transfer = new Transfer(draft, { ...request, forced }, destination, hooks, relocator);
    for (const hook of hooks) {
      const obstacles = transfer.bring(hook, held.get(hook) ?? []);
      if (obstacles.length > 0) draft.skipped.push(toSkip(inventory, request, hook, obstacles));
    }
    if (transfer.moved.size === 0 && request.ids?.length)
      throw new OverridableFailure('cannot-move', 'Nothing was changed.', undefined, draft.skipped);
    if (request.action === 'move' && hold(held, findSharedState(inventory, transfer.moved))) continue;
    const plan = finishPlan(draft, request, transfer, destination, cleanUp);
    if (request.to === 'local' || !hold(held, findErrors(inventory, plan, transfer, destination))) return plan;
  }
}

/** Says whether any of the obstacles is new. */
function hold(held: Held, found: ReadonlyMap<Hook, MoveObstacle>): boolean {
  const fresh = [...found].filter(([hook, { kind }]) => !held.get(hook)?.some((known) => known.kind === kind));
  for (const [hook, obstacle] of fresh) getOrCreate(held, hook, () => []).push(obstacle);
  return fresh.length > 0;
}

/** A hook that the audit calls broken in its new place is not spread to other projects or people. */
function findErrors(
  inventory: Inventory,
  plan: Plan,
  { arrivals }: Transfer,
  destination: Source,
): Map<Hook, MoveObstacle> {
  const errors = new Map<Hook, MoveObstacle>();
  if (arrivals.size === 0) return errors;
  const after = loadPlannedState(inventory, plan);
  const hooks = after.hooks.filter((hook) => hook.path === destination.path && arrivals.has(getHookIdentity(hook)));
  const findings = auditWithRules({ ...after, hooks }, ({ severities }) => severities.includes('error'));
  for (const finding of findings) {
    const [arrival] = finding.hooks;
    if (finding.severity !== 'error' || !arrival || TOLERATED_ERRORS.has(finding.code)) continue;
    for (const hook of arrivals.get(getHookIdentity(arrival)) ?? [])
      if (!errors.has(hook)) errors.set(hook, { kind: 'audit-error', finding });
  }
  return errors;
}

function toSkip(inventory: Inventory, { action }: MoveRequest, hook: Hook, obstacles: readonly MoveObstacle[]): Skip {
  const gravest = obstacles[0] as MoveObstacle;
  const gravity = getObstacleSeverity(gravest);
  const name = nameHook(inventory, hook);
  const question = `${capitalize(action)} ${name} anyway, with its scripts?`;
  const override: Offer = { option: 'force', hookId: hook.id, question, isAskedUnprompted: gravity === 'unsure' };
  return {
    id: hook.id,
    name,
    reason: { kind: 'hook-stays', action, obstacles },
    override: gravity === 'refused' ? undefined : override,
    source: gravest.site && findLine(inventory, hook, gravest.site),
  };
}

function findLine({ files }: Inventory, hook: Hook, { file, line }: Site): Skip['source'] {
  const text = (file === undefined ? getHookSummary(hook) : files.text(file))?.split('\n')[line - 1];
  return text === undefined
    ? undefined
    : { path: file ?? hook.path, line: file === undefined ? hook.line : line, text };
}

function offerPartners(inventory: Inventory, { action }: MoveRequest, partners: readonly Hook[]): Offer {
  const names = partners.map(
    (hook) => `${nameHook(inventory, hook)} (${hook.id}, ${asText(hook.fields.if ?? (hook.matcher || hook.event))})`,
  );
  return {
    option: 'withPair',
    question: `${capitalize(action)} ${joinWords(names)} too, since they work together?`,
  };
}

function planNothing(draft: Draft, request: MoveRequest): Plan {
  const { from, event, action } = request;
  const source = from && isWritableScope(from) ? getScopeSource(draft.inventory, from) : undefined;
  // A file that cannot be read may well hold hooks, so opening it for editing refuses.
  if (source?.fileError) draft.settings(source);
  draft.note({ kind: 'no-hooks-to-move', from, event });
  noteUnreadHooks(draft, request);
  return draft.finish(`${capitalize(action)} no hooks`);
}

function finishPlan(
  draft: Draft,
  { action, to }: MoveRequest,
  transfer: Transfer,
  destination: Source,
  cleanUp?: CleanUp,
): Plan {
  const moved = [...transfer.moved.keys()];
  const relocations = [...transfer.moved.values()];
  const names = unique(relocations.flatMap(({ variables }) => variables));
  const paths = unique(
    relocations.flatMap(({ state }) => state.filter(({ access }) => access === 'write').map(({ to }) => to)),
  );
  if (names.length > 0) draft.note({ kind: 'reads-project-variables', names });
  if (paths.length > 0 && to !== 'project') draft.note({ kind: 'state-moves', paths });
  if (action === 'move') {
    removeSourceHooks(draft, transfer);
    cleanUp?.(draft, transfer);
  }
  for (const [from, hooks] of groupBy(moved, (hook) => hook.source)) {
    const isCovered = hooks.every((hook) => transfer.covered.has(hook));
    draft.note({ kind: 'gains-and-loses', action, from, to, count: hooks.length, isCovered });
  }
  noteSwitches(draft, destination);
  return draft.finish(`${capitalize(action)} ${nameHooks(draft.inventory, moved)} to ${to} scope`);
}

function removeSourceHooks(draft: Draft, { moved, superseded }: Transfer): void {
  removeHooksAndInstalls(draft, new Set([...moved.keys(), ...superseded]));
  // An edited template script has gone along, so there is no question of deleting it with its edits.
  draft.offers.splice(0, Infinity, ...draft.offers.filter((offer) => offer.option !== 'force'));
  if (superseded.size > 0) draft.note({ kind: 'copies-go-too', copies: [...superseded] });
}

function removeOriginals(draft: Draft, { moved, files, superseded }: Transfer): void {
  const stillUsed = new Set(
    [...moved.values()]
      .filter(({ obstacles }) => obstacles.length > 0)
      .flatMap((relocation) => relocation.files.map(({ from }) => from)),
  );
  removeUnusedOriginals(draft, {
    groups: unique(moved.values()).map((relocation) => relocation.files.map(({ from }) => from)),
    arrivals: new Set(Array.from(files.values(), ({ to }) => to)),
    gone: new Set([...moved.keys(), ...superseded]),
    stillUsed,
  });
}
