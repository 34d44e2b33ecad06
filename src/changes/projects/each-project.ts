// Makes one plan of a request's plans in many projects.
import { joinFirstFew } from '../../audit/finding.ts';
import { type Project, withDirectory } from '../../audit/projects.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { DiskContext, Inventory } from '../../claude/model.ts';
import { groupBy, unique } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { type Files, isSameState } from '../../system/files.ts';
import { requirePermission } from '../apply/disk.ts';
import type { Note } from '../plan/note.ts';
import {
  type Change,
  EMPTY_PLAN,
  getWriteOrder,
  type Offer,
  OverridableFailure,
  type Plan,
  type Skip,
} from '../plan/plan.ts';

export type ProjectPlan = { readonly project: Project; readonly plan: Plan; readonly failure?: Failure };

/**
 * Plans in one project after another, each on top of those before it, as projects can share files.
 * A project that refuses is skipped. If all refuse alike, the request is at fault, and that is the error.
 */
export function planEachProject(
  { host, files }: DiskContext,
  projects: readonly Project[],
  planProject: (inventory: Inventory) => Plan,
): ProjectPlan[] {
  let planned = files;
  const plannedPaths = new Set<string>();
  const results = projects.map((project): ProjectPlan => {
    try {
      const plan = planProject(loadInventory(withDirectory(host, project.directory), planned));
      // A file that an earlier project has planned was checked then, and may not be on the disk yet.
      const unchecked = plan.changes.filter(({ path }) => !plannedPaths.has(files.realPath(path)));
      requirePermission(unchecked, files);
      for (const { path } of plan.changes) plannedPaths.add(files.realPath(path));
      if (plan.changes.length > 0) planned = planned.with(plan.changes);
      return { project, plan };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return { project, plan: planSkipping(project, error), failure: error };
    }
  });
  const first = results[0]?.failure;
  const isAboutHooks = first instanceof OverridableFailure && first.skipped.length > 0;
  if (first && !isAboutHooks && results.every(({ failure }) => failure?.message === first.message)) throw first;
  return results;
}

function planSkipping({ name }: Project, failure: Failure): Plan {
  const { skipped = [], override } = failure instanceof OverridableFailure ? failure : {};
  if (skipped.length > 0) return { ...EMPTY_PLAN, skipped };
  const skip = { id: name, name, reason: { kind: 'project-refused', failure } } as const;
  return { ...EMPTY_PLAN, skipped: [skip], offers: override ? [override] : [] };
}

/** The plans as one, without a title. What adds, in any project, is written before what removes, in any project. */
export function mergePlans(files: Files, results: readonly ProjectPlan[]): Plan {
  const plans = results.map(({ plan }) => plan);
  // Every project gets the same script, so one start tells enough.
  const checked = results.find(({ plan }) => plan.startChecks.length > 0 && plan.changes.length > 0);
  return {
    ...EMPTY_PLAN,
    changes: mergeChanges(files, plans),
    notes: results.flatMap(({ project, plan }) =>
      plan.notes.map((note): Note => ({ kind: 'in-project', ...project, note })),
    ),
    skipped: mergeSkips(results),
    offers: mergeOffers(results),
    foldersToPrune: unique(plans.flatMap((plan) => plan.foldersToPrune)),
    startChecks: checked?.plan.startChecks ?? [],
    startDirectory: checked?.project.directory,
  };
}

function mergeChanges(files: Files, plans: readonly Plan[]): Change[] {
  const steps = groupBy(
    plans.flatMap((plan) => plan.changes),
    ({ path }) => files.realPath(path),
  );
  return Array.from(steps.values(), (same) => ({
    ...(same[0] as Change),
    after: same.at(-1)?.after,
    gainsHooks: same.some((change) => change.gainsHooks),
  }))
    .filter(({ before, after }) => !isSameState(before, after))
    .sort((a, b) => getWriteOrder(a) - getWriteOrder(b));
}

/** A hook has the same id in every project, so one yes overrides all its skips. The question names them. */
function mergeSkips(results: readonly ProjectPlan[]): Skip[] {
  const skips = results.flatMap(({ project, plan }) => plan.skipped.map((skip) => ({ ...skip, project })));
  const byOverride = groupBy(skips, ({ override }) => override?.hookId);
  const places = new Map(
    Array.from(byOverride, ([id, same]) => [id, joinFirstFew(unique(same.map(({ project }) => project.name)))]),
  );
  return skips.map(({ override, ...skip }) => ({
    ...skip,
    override: override && { ...override, question: `In ${places.get(override.hookId)}: ${override.question}` },
  }));
}

/** A question is asked once, for all the projects that have it. */
function mergeOffers(results: readonly ProjectPlan[]): Offer[] {
  const offers = results.flatMap(({ project, plan }) => plan.offers.map((offer) => ({ project, offer })));
  return Array.from(groupBy(offers, ({ offer }) => offer.question).values(), (same) => {
    const offer = same[0]?.offer as Offer;
    return { ...offer, question: `In ${joinFirstFew(same.map(({ project }) => project.name))}: ${offer.question}` };
  });
}
