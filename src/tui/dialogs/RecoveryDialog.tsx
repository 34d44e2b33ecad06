import { useMemo } from 'react';
import { findHistoryItem } from '../../activity/journal/history.ts';
import { paragraph, stack } from '../../present/blocks.ts';
import { presentEntryHeading } from '../../present/history.ts';
import type { Layout } from '../../present/layout.ts';
import { describeInterruption } from '../../present/question.ts';
import { useSession } from '../hooks/use-session.ts';
import { ChangeDialog } from './ChangeDialog.tsx';

const RECOVER = { action: 'recover' } as const;

/** Offers to finish or roll back the journal entry of a change that was cut short. */
export function RecoveryDialog({ entry }: { readonly entry: string }) {
  const { host } = useSession();
  const item = useMemo(() => findHistoryItem(host, entry), [host, entry]);
  const presentIntro = (layout: Layout) =>
    stack([
      paragraph(
        `${describeInterruption(entry)} To decide later, ${layout.nameStep({ kind: 'recover' }, 'instruction')}.`,
        layout,
      ),
      item ? presentEntryHeading(host, item, layout) : [],
    ]);
  return <ChangeDialog intent={RECOVER} presentIntro={presentIntro} />;
}
