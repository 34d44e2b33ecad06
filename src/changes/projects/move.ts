// A move in many projects. Into user scope, the equal copies become one hook, and the others stay.
import { type Project, withDirectory } from '../../audit/projects.ts';
import { getShortName, truncateName } from '../../catalogue/name.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Hook, Inventory } from '../../claude/model.ts';
import { getOrCreate, unique } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { formatSuggestion } from '../../system/suggestions.ts';
import { findCoveringHook } from '../move/covering-hook.ts';
import type { MoveRequest } from '../move/selection.ts';
import { EMPTY_PLAN, type Plan, type Skip } from '../plan/plan.ts';
import { matchHooks, resolveEventName } from '../select.ts';
import { type Copy, findBrokenSources, findCopies, groupCopies, isProjectHook, type SharedHook } from './copies.ts';
import { listDifferences, type Reference, toReference, toUserReference } from './differences.ts';
import { type ProjectPlan, planEachProject } from './each-project.ts';

import type { ComparedVersion } from './note.ts';

type Found = { readonly project: Project; readonly inventory: Inventory; readonly hooks: readonly Hook[] };

export function moveInProjects(
  start: Inventory,
  projects: readonly Project[],
  request: MoveRequest,
  planProject: (inventory: Inventory, request: MoveRequest) => Plan,
): ProjectPlan[] {
  const found = findChosenHooks(start, projects, request);
  const copies =
    request.to === 'user' ? found.flatMap((each) => findCopies(each.project, each.inventory, each.hooks)) : [];
  const staying = new Map(groupCopies(copies).flatMap(findStayingCopies));
  const moving = new Map<string, Set<string>>();
  for (const { project, hooks } of found) {
    for (const hook of hooks)
      if (!staying.has(hook)) getOrCreate(moving, project.directory, () => new Set()).add(hook.id);
  }

  const movers = projects.filter(({ directory }) => moving.has(directory));
  const moves = planEachProject(start, movers, (inventory) => {
    // A file that two projects share by a link has lost its hooks in the first.
    const ids = inventory.hooks.map(({ id }) => id).filter((id) => moving.get(inventory.host.directory)?.has(id));
    return ids.length > 0 ? planProject(inventory, { ...request, ids }) : EMPTY_PLAN;
  });
  const stays = found.map(({ project, inventory, hooks }) => {
    const skipped = [
      ...unique(hooks.flatMap((hook) => staying.get(hook) ?? [])),
      ...skipUnreadable(project, inventory),
    ];
    return { project, plan: { ...EMPTY_PLAN, skipped } };
  });
  return [...moves, ...stays];
}

/** A name stands for every hook that has it. A name that no project has is an error. */
function findChosenHooks({ host, files }: Inventory, projects: readonly Project[], request: MoveRequest): Found[] {
  const { ids: texts = [], from, to } = request;
  if (texts.length === 0 && !from) throw new Failure('usage', 'Name the hooks to move, or all of a scope with --from.');
  if (from === to) throw new Failure('usage', `--from and --to are both ${to}.`);
  const event = request.event === undefined ? undefined : resolveEventName(request.event);
  const unmatched = new Set(texts);
  const found = projects.map((project) => {
    const inventory = loadInventory(withDirectory(host, project.directory), files);
    const isMovable = (hook: Hook) =>
      isProjectHook(inventory, hook) &&
      hook.status !== 'disabled' &&
      hook.scope !== to &&
      (from ?? hook.scope) === hook.scope &&
      (event ?? hook.event) === hook.event;
    const movable = { ...inventory, hooks: inventory.hooks.filter(isMovable) };
    const named = texts.flatMap((text) => {
      const matches = matchHooks(movable, text);
      if (matches.length > 0) unmatched.delete(text);
      return matches;
    });
    return { project, inventory, hooks: texts.length > 0 ? unique(named) : movable.hooks };
  });
  const [missing] = unmatched;
  if (missing === undefined) return found;
  const names = unique(found.flatMap(({ inventory }) => inventory.hooks.map((hook) => getShortName(inventory, hook))));
  const hint =
    formatSuggestion(
      missing,
      names.filter((name) => name !== missing),
    ) || ' `hookrack list --recursive` shows the hooks.';
  throw new Failure('unknown-id', `No project below ${host.directory} has a hook "${missing}" to move.${hint}`);
}

function skipUnreadable({ name }: Project, inventory: Inventory): Skip[] {
  const unparsed = findBrokenSources(inventory).filter((source) =>
    inventory.hooks.every((hook) => hook.source !== source),
  );
  return unparsed.map((source) => ({ id: name, name, reason: { kind: 'project-unreadable', source } }));
}

/** The version that goes is the one that the user has already, or else the one that most projects have. */
function findStayingCopies({ name, event, versions }: SharedHook): [Hook, Skip][] {
  const [commonest = [], second] = versions;
  const model = commonest[0] as Copy;
  const listUserHooks = ({ inventory }: Copy) =>
    inventory.hooks.filter(
      (hook) =>
        hook.scope === 'user' &&
        hook.source.role === 'read' &&
        hook.event === event &&
        getShortName(inventory, hook) === name,
    );
  if (listUserHooks(model).length > 0) {
    const different = versions.filter(([copy]) => copy && !isCoveredBy(copy, listUserHooks(copy))).flat();
    return different.flatMap((copy) => skipCopy(copy, { kind: 'user' }, toUserReference(copy, listUserHooks(copy))));
  }
  const isTie = second?.length === commonest.length;
  const unlike: ComparedVersion = {
    kind: isTie ? 'tie' : 'most',
    projects: commonest.map(({ project }) => project.name),
  };
  return versions
    .slice(isTie ? 0 : 1)
    .flat()
    .flatMap((copy) =>
      skipCopy(copy, commonest.includes(copy) ? { kind: 'first-of-tie' } : unlike, toReference(model)),
    );
}

function isCoveredBy(copy: Copy, userHooks: readonly Hook[]): boolean {
  const { files } = toUserReference(copy, userHooks);
  const hasSameFiles = copy.files.every(({ place, state }) => files.get(place)?.state?.bytes.equals(state.bytes));
  const isCovered = (hook: Hook, index: number) =>
    [hook, copy.arrivals[index] ?? hook].some((spelling) => findCoveringHook(copy.inventory, userHooks, spelling));
  return hasSameFiles && copy.hooks.every(isCovered);
}

function skipCopy(copy: Copy, unlike: ComparedVersion, reference: Reference): [Hook, Skip][] {
  const skip: Skip = {
    id: copy.hooks[0]?.id ?? '',
    name: truncateName(copy.name),
    reason: { kind: 'copy-differs', unlike },
    differences: listDifferences(reference, copy),
  };
  return copy.hooks.map((hook) => [hook, skip]);
}
