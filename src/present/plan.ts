import type { Plan } from '../changes/plan/plan.ts';
import { unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { bullet, NOTE } from './blocks.ts';
import type { Layout } from './layout.ts';
import type { Line } from './line.ts';
import { joinWithSteps } from './next-steps.ts';
import { describeNotes } from './notes.ts';
import { presentSkips } from './skips.ts';

export const PICKUP_NOTICE = 'Claude Code picks this up within seconds. If /hooks disagrees, restart it.';
/** Claude Code does not read the list of accepted findings. */
export const isPickedUp = ({ changes }: Plan): boolean => changes.some(({ role }) => role !== 'acceptances');

export const PLAN_CHANGED = 'The files changed in the meantime, and so did the plan.';

/** What must be read before agreeing: the hooks that stay, and the notes. */
export function presentRemarks(host: Host, { skipped, notes }: Plan, layout: Layout): Line[] {
  const sentences = unique(describeNotes(host, notes).map((note) => joinWithSteps(note, layout)));
  return [...presentSkips(host, skipped, layout), ...sentences.flatMap((sentence) => bullet(NOTE, sentence, layout))];
}

/** How to take back the journal entry that `plan` made. */
export function describeUndo(plan: Plan, entry: string, layout: Pick<Layout, 'nameStep'>): string {
  // A plain undo passes over undos, and would go further back.
  return `${layout.nameStep({ kind: 'undo', entry: plan.undoes ? entry : undefined })} undoes it.`;
}
