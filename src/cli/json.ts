// What `--json` prints. These shapes are a public interface.

import { listCopies } from '../audit/duplicates/duplicates.ts';
import { formatPlace, getFindingKey } from '../audit/finding.ts';
import type { ProjectFinding } from '../audit/recursive.ts';
import { getShortName } from '../catalogue/name.ts';
import { formatFlag } from '../changes/command-line.ts';
import { isLeftOut } from '../changes/import/notes.ts';
import { formatDiff, shownChanges } from '../changes/plan/diff.ts';
import type { Change, Offer, Plan, Skip } from '../changes/plan/plan.ts';
import { describeStatus } from '../claude/describe.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { maskValue } from '../json/mask.ts';
import { describeFinding } from '../present/finding.ts';
import { joinWithCommands } from '../present/next-steps.ts';
import { describeNotes, describeSkip } from '../present/notes.ts';
import { unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';

export function hookToJson(inventory: Inventory, hook: Hook): object {
  const { id, event, matcher, scope, path, line, status } = hook;
  const name = getShortName(inventory, hook);
  const handler = maskValue(hook.handler);
  const reason = describeStatus(inventory.host, hook);
  const duplicates = listCopies(inventory, hook).map((copy) => copy.id);
  return { id, name, event, matcher, handler, scope, path, line, status, reason, duplicates };
}

export function findingToJson(host: Host, finding: ProjectFinding): object {
  const { code, severity, path, line, column, hooks, repair, project } = finding;
  return {
    code,
    severity,
    message: describeFinding(host, finding),
    path,
    line,
    column,
    hooks: hooks.map((hook) => hook.id),
    fixable: repair !== undefined,
    key: getFindingKey(finding),
    project,
  };
}

export const changesToJson = (changes: readonly Change[]): object[] =>
  shownChanges(changes).map((change) => ({ path: change.path, diff: formatDiff(change) }));

/** An offer that nobody could be asked about becomes a note that names its flag. */
export const describeOffer = ({ question, option, hookId }: Offer): string =>
  `${question} If so, add ${hookId ? `--forced ${hookId}` : formatFlag(option)}.`;

/** The flags that take skipped hooks after all, said once for all of them. */
export function describeOverrides(skipped: readonly Skip[]): string[] {
  const sentence = skipped.some(isLeftOut)
    ? '--force takes the hooks that are left out, and --forced ID just one.'
    : 'To take a hook that stays, add --force. --keep-command takes it without its scripts.';
  return skipped.some(({ override }) => override) ? [sentence] : [];
}

/** The reason for a skip on one line, with the place of the line that is its cause. */
export function describeSkipInFull(host: Host, skip: Skip): string {
  const reason = joinWithCommands(describeSkip(host, skip));
  return skip.source ? `${reason} See ${formatPlace(host, skip.source)}.` : reason;
}

/** `entry` is the journal entry, if the plan was applied. */
export function planToJson(host: Host, plan: Plan, entry: string | undefined): object {
  const notes = describeNotes(host, plan.notes).map(joinWithCommands);
  return {
    applied: entry !== undefined,
    entry,
    changes: changesToJson(plan.changes),
    skipped: plan.skipped.map((skip) => ({
      id: skip.id,
      name: skip.name,
      reason: describeSkipInFull(host, skip),
      project: skip.project?.directory,
      diff: skip.differences?.map(formatDiff).join(''),
    })),
    notes: [...unique(notes), ...plan.offers.map(describeOffer)],
  };
}
