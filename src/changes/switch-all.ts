// `disable --all` and `enable --all`, which set Claude Code's own `disableAllHooks`.

import { mayExitTwo, mayPrintJson } from '../audit/commands/responses.ts';
import { FailureWithSteps } from '../audit/next-step.ts';
import { findBehaviour } from '../catalogue/behaviour.ts';
import { findTemplateUse } from '../catalogue/installs.ts';
import { nameHook } from '../catalogue/name.ts';
import { analyzeHook } from '../claude/command.ts';
import { findEvent } from '../claude/events.ts';
import type { Hook, Inventory, Source, Switch, WritableScope } from '../claude/model.ts';
import { unique } from '../system/collections.ts';
import { Failure } from '../system/failure.ts';
import { platformPath } from '../system/host.ts';
import { isTrackedAnywhere } from './effects/git-scripts.ts';
import { canRun, loadPlannedState } from './effects/transition.ts';
import { Draft } from './plan/draft.ts';
import type { Note } from './plan/note.ts';
import type { Plan } from './plan/plan.ts';
import { requireDestination } from './plan/targets.ts';
import { noteSharedScope } from './scope-notes.ts';

export type SwitchAllRequest = {
  readonly action: 'disable-all' | 'enable-all';
  /** Local by default. */
  readonly scope?: WritableScope;
};

export type SwitchAllNote =
  /** `guards` are the names of the stopped hooks that could block something. */
  | { readonly kind: 'all-stop'; readonly count: number; readonly guards: readonly string[] }
  | { readonly kind: 'managed-still-run'; readonly count: number }
  | { readonly kind: 'all-start'; readonly count: number }
  | { readonly kind: 'all-off-already' | 'switch-overridden' | 'kept-on'; readonly by: Source }
  | { readonly kind: 'still-off'; readonly by: Switch }
  | { readonly kind: 'not-switched-off'; readonly disabledCount: number };

const KEY = 'disableAllHooks';

export const findDisableAll = ({ switches }: Inventory): Switch | undefined => switches.find(({ key }) => key === KEY);

export function planDisableAll(inventory: Inventory, request: SwitchAllRequest): Plan {
  const { scope = 'local' } = request;
  const source = findDestination(inventory, request);
  const draft = new Draft(inventory);
  draft.settings(source).root.set(KEY, true);
  if (scope === 'local') draft.keepOutOfGit(source.path);
  if (source.settings[KEY] !== true) noteSharedScope(draft, source);
  const plan = draft.finish(`Switch all hooks off, in ${scope} scope`);

  const after = loadPlannedState(inventory, plan);
  const earlier = findDisableAll(inventory);
  if (earlier) return withNotes(plan, [{ kind: 'all-off-already', by: earlier.source }]);
  const override = after.sources.findLast(({ state, settings }) => state === 'loaded' && settings[KEY] === false);
  if (!findDisableAll(after) && override) {
    if (override.scope !== 'managed') return withNotes(plan, [{ kind: 'kept-on', by: override }]);
    const message = `The managed settings in ${override.path} set ${KEY} to false, which no other file overrides.`;
    throw new FailureWithSteps('read-only-scope', message, { kind: 'disable', ids: [], label: 'Switch one hook off' });
  }
  return withNotes(plan, noteAllStopped(inventory, after));
}

/** One note for all the hooks that the switch stops. */
export function noteAllStopped(before: Inventory, after: Inventory): Note[] {
  const running = new Set(after.hooks.filter(canRun).map(({ id }) => id));
  const stopped = before.hooks.filter((hook) => canRun(hook) && !running.has(hook.id));
  const guards = unique(stopped.filter((hook) => mayBlock(before, hook)).map((hook) => nameHook(before, hook)));
  const managed: Note[] = running.size > 0 ? [{ kind: 'managed-still-run', count: running.size }] : [];
  return [{ kind: 'all-stop', count: stopped.length, guards }, ...managed];
}

export function planEnableAll(inventory: Inventory, request: SwitchAllRequest): Plan {
  const { scope = 'local' } = request;
  const title = `Switch all hooks on, in ${scope} scope`;
  const cleared = clearSwitch(inventory, scope).finish(title);
  const remaining = findDisableAll(loadPlannedState(inventory, cleared));
  if (remaining?.source.scope === 'managed' && cleared.changes.length === 0) {
    const message = `The managed settings in ${remaining.source.path} switch all hooks off.`;
    throw new Failure('read-only-scope', `${message} Only your administrator can change that.`);
  }
  // Only a false in the local settings overrides a true in the user's or the project's.
  const isOverriding = remaining && remaining.source.scope !== 'managed' && scope === 'local';
  const plan = isOverriding ? overrideSwitch(inventory, request, remaining).finish(title) : cleared;
  return withNotes(plan, noteStarts(inventory, loadPlannedState(inventory, plan), plan));
}

/** Local settings that git tracks are shared, so they are written only with an explicit scope. */
function findDestination(inventory: Inventory, { scope }: SwitchAllRequest): Source {
  const source = requireDestination(inventory, scope ?? 'local');
  if (scope || !isTrackedAnywhere(inventory, source.path)) return source;
  const message = `Git tracks ${source.path}, so the change could reach your team.`;
  throw new Failure('not-shareable', message, 'Add --scope local to write it all the same.');
}

function clearSwitch(inventory: Inventory, scope: WritableScope): Draft {
  const draft = new Draft(inventory);
  const isSetting = (source: Source) =>
    source.scope === scope && source.role === 'read' && source.settings[KEY] === true;
  for (const source of inventory.sources.filter(isSetting)) {
    const { root } = draft.settings(source);
    root.set(KEY, undefined);
    noteSharedScope(draft, source);
    const isOnlyForSwitch = scope === 'local' && root.children.length === 0 && !inventory.files.isLink(source.path);
    if (!isOnlyForSwitch || isTrackedAnywhere(inventory, source.path)) continue;
    draft.write(source.path, undefined, 'settings');
    draft.foldersToPrune.push(platformPath(inventory.host).dirname(source.path));
  }
  return draft;
}

function overrideSwitch(inventory: Inventory, request: SwitchAllRequest, { source: by }: Switch): Draft {
  const draft = new Draft(inventory);
  const source = findDestination(inventory, request);
  draft.settings(source).root.set(KEY, false);
  draft.keepOutOfGit(source.path);
  draft.note({ kind: 'switch-overridden', by });
  return draft;
}

function noteStarts(before: Inventory, after: Inventory, { changes }: Plan): Note[] {
  const count = after.hooks.filter(canRun).length - before.hooks.filter(canRun).length;
  const stillOff = after.switches.map((by): Note => ({ kind: 'still-off', by }));
  if (count > 0) return [{ kind: 'all-start', count }, ...stillOff];
  if (changes.length > 0 || stillOff.length > 0) return stillOff;
  const disabledCount = before.hooks.filter(({ status }) => status === 'disabled').length;
  return [{ kind: 'not-switched-off', disabledCount }];
}

function mayBlock(inventory: Inventory, hook: Hook): boolean {
  const { event, fields } = hook;
  const isWaitedFor = fields.async !== true;
  if (!isWaitedFor || (event !== 'PermissionRequest' && findEvent(event)?.blocks === undefined)) return false;
  const role = findTemplateUse(inventory, hook)?.template.role;
  if (role) return role === 'guard' || role === 'checker';
  if (fields.type !== 'command') return true;
  const processes = analyzeHook(inventory, hook)?.processes;
  return !processes || mayExitTwo(processes) || mayPrintJson(processes) || findBehaviour(inventory, hook).hasUnknowns;
}

const withNotes = (plan: Plan, notes: readonly Note[]): Plan => ({ ...plan, notes: [...notes, ...plan.notes] });
