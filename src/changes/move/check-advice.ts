// The audit comes before `move` in the order of layers, so its advice to move a hook is checked here.
import type { Finding } from '../../audit/finding.ts';
import type { NextStep } from '../../audit/next-step.ts';
import { withDirectory } from '../../audit/projects.ts';
import { loadInventory } from '../../claude/inventory.ts';
import type { Inventory } from '../../claude/model.ts';
import { groupBy } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import type { Host } from '../../system/host.ts';
import { listStayingHooks } from './move.ts';

/** Leaves out each hint whose advice is a move to user scope that `move` would not make. */
export function dropRefusedMoves(inventory: Inventory, findings: readonly Finding[]): readonly Finding[] {
  // A move from many projects also names the hooks of the others.
  const known = new Set(inventory.hooks.map(({ id }) => id));
  const listIds = (finding: Finding) => findAdvisedMove(finding)?.ids.filter((id) => known.has(id)) ?? [];
  const advised = findings.flatMap(listIds);
  if (advised.length === 0) return findings;
  const refused = findRefused(inventory, advised);
  return findings.filter((finding) => !listIds(finding).some((id) => refused.has(id)));
}

/** The same for the hints of a recursive audit that advise a move from many projects. The first stands for all. */
export function dropRefusedMovesBelow<Kept extends Finding>(host: Host, findings: readonly Kept[]): Kept[] {
  const byProject = groupBy(findings, (finding) =>
    findAdvisedMove(finding)?.recursive ? finding.hooks[0]?.source.owner : undefined,
  );
  const kept = [...byProject].flatMap(([directory, own]) =>
    directory === undefined ? own : dropRefusedMoves(loadInventory(withDirectory(host, directory)), own),
  );
  const isKept = new Set(kept);
  return findings.filter((finding) => isKept.has(finding));
}

function findRefused(inventory: Inventory, ids: readonly string[]): Set<string> {
  try {
    return new Set(listStayingHooks(inventory, { action: 'move', ids, to: 'user' }).map(({ id }) => id));
  } catch (error) {
    if (error instanceof Failure) return new Set(ids);
    throw error;
  }
}

function findAdvisedMove({ severity, steps = [] }: Finding): Extract<NextStep, { to: unknown }> | undefined {
  const [step] = steps;
  const isOnlyAdvice = severity === 'hint' && steps.length === 1;
  return isOnlyAdvice && step?.kind === 'move' && step.to === 'user' ? step : undefined;
}
