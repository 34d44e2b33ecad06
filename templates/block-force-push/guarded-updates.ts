import { matchesBranch } from '../../src/system/branch-list.ts';
import { isKnown, type SimulatedProcess } from '../guard/process.ts';
import type { BranchTracker } from './branch-tracker.ts';
import { listUpdates, type Update } from './destinations.ts';
import type { HarmfulPush } from './push.ts';
import type { PushArguments } from './push-arguments.ts';
import { findLocalBranch, HEADS } from './refs.ts';

/** The ways in which this push may rewrite or delete one of `branches`. An unknown destination may be any of them. */
export function findGuardedUpdates(
  process: SimulatedProcess,
  push: PushArguments,
  tracker: BranchTracker,
  branches: readonly string[],
): HarmfulPush[] {
  return listUpdates(process, push, tracker).flatMap((update): HarmfulPush[] => {
    const { branch, action, cause } = update;
    if (action === 'prune') return findPruned(process, update, branches);
    if (isKnown(branch) && !matchesBranch(branches, branch)) return [];
    if (action === 'delete') return [{ kind: 'deletion', cause, branch }];
    if (action === 'force') return [{ kind: 'force', cause, branch }];
    if (push.flags.has('force')) return [{ kind: 'force', cause: '--force', branch }];
    return hasLease(push, branch) ? [{ kind: 'lease', cause: '--force-with-lease', branch }] : [];
  });
}

function hasLease({ leases }: PushArguments, branch: string): boolean {
  const names = [branch, `heads/${branch}`, HEADS + branch];
  return leases.some((ref) => ref === '' || names.includes(ref) || !isKnown(ref) || !isKnown(branch));
}

/** Pruning deletes the remote branches that have no local one, and the remote's are not known. */
function findPruned(process: SimulatedProcess, update: Update, branches: readonly string[]): HarmfulPush[] {
  const { branch: pattern, cause, keepsNames } = update;
  const [start = ''] = pattern.split('*');
  const isAtRisk = (guarded: string) => {
    const [guardedStart = '', rest] = guarded.split('*');
    if (!isKnown(pattern)) return true;
    if (rest !== undefined) return guardedStart.startsWith(start) || start.startsWith(guardedStart);
    const isKeptByLocalBranch = keepsNames && findLocalBranch(process, guarded) !== undefined;
    return matchesBranch([pattern], guarded) && !isKeptByLocalBranch;
  };
  return branches.filter(isAtRisk).map((branch) => ({ kind: 'deletion', cause, branch }));
}
