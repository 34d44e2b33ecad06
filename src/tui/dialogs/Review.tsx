import { useMemo } from 'react';
import { hasWork } from '../../app/change.ts';
import { type Answers, answerOffer } from '../../app/change-flow.ts';
import { getOfferKey, includesOffer, type Proposal } from '../../app/proposal.ts';
import { isLeftOut } from '../../changes/import/notes.ts';
import type { Offer } from '../../changes/plan/plan.ts';
import { bullet, ERROR, stack, wrapText } from '../../present/blocks.ts';
import { presentDiff } from '../../present/diff.ts';
import { type Layout, narrowLayout } from '../../present/layout.ts';
import { type Line, plainText, span } from '../../present/line.ts';
import { presentRemarks } from '../../present/plan.ts';
import { introduceSkip, presentSkip } from '../../present/skips.ts';
import { KeyBar } from '../components/KeyBar.tsx';
import { useApplyChange } from '../hooks/use-apply-change.tsx';
import { useDialogRoom } from '../hooks/use-dialog-room.ts';
import { useScroll } from '../hooks/use-scroll.ts';
import { KEY_TABLE } from '../key-table.ts';
import { bindKeys } from '../keys.ts';
import { explainError } from '../present-or-explain.ts';
import { Dialog } from './Dialog.tsx';

type Props = {
  readonly proposal: Proposal;
  readonly answers: Answers;
  onAnswer(answers: Answers): void;
  onCancel(): void;
};

type Checkbox = { readonly offer: Offer; readonly isTicked: boolean };

const MAX_CHECKBOXES = KEY_TABLE.review.bindings.answer.keys.length;

/** A plan's notes, options and diff, or why there is no plan. Nothing is written whose diff was not on the screen. */
export function Review({ proposal, answers, onAnswer, onCancel }: Props) {
  const { plan } = proposal;
  const applyChange = useApplyChange();
  const room = useDialogRoom(plan?.changes.length ? 120 : 76);
  const checkboxes = useMemo(() => listCheckboxes(proposal, answers), [proposal, answers]);
  const { lines, firstChange, lastToShow, text } = useMemo(
    () => presentProposal(proposal, checkboxes, room.layout),
    [proposal, checkboxes, room.layout],
  );
  const scroll = useScroll(lines.length, room.rows);
  const isDiffBelow = lastToShow >= scroll.top + room.rows;
  const canApply = plan !== undefined && hasWork(plan);

  function toggle(key: string): void {
    const checkbox = checkboxes[Number(key) - 1];
    if (checkbox) onAnswer(answerOffer(answers, checkbox.offer, !checkbox.isTicked));
  }

  function showMore(): void {
    const isFirstBelow = firstChange >= scroll.top + room.rows;
    scroll.scrollBy(isFirstBelow ? firstChange - (room.rows >> 1) - scroll.top : Math.max(room.rows - 1, 1));
  }

  const own = bindKeys('review', {
    apply: canApply && !isDiffBelow ? { confirm: () => applyChange(proposal, plan) } : undefined,
    showDiff: canApply && isDiffBelow ? showMore : undefined,
    answer: checkboxes.length > 0 ? toggle : undefined,
    cancel: canApply ? onCancel : undefined,
  });
  const title = canApply ? `${plan.title}?` : 'Nothing to change';
  return (
    <>
      <Dialog
        room={room}
        title={plan ? title : 'Not done'}
        titleTone={plan ? 'heading' : 'bad'}
        lines={lines}
        top={scroll.top}
      />
      <KeyBar bindings={[...own, ...bindKeys('pager', { close: onCancel }), ...scroll.bindings]} subject={text} />
    </>
  );
}

/** In a fixed order, so that ticking one leaves the numbers as they were. A plan no longer makes an accepted offer. */
function listCheckboxes({ offers }: Proposal, { accepted }: Answers): Checkbox[] {
  const open = offers.filter((offer) => !includesOffer(accepted, offer));
  const hadOwnQuestion = ({ hookId, isAskedUnprompted }: Offer) => hookId !== undefined && isAskedUnprompted;
  return [...accepted, ...open]
    .filter((offer) => !hadOwnQuestion(offer))
    .sort((a, b) => (getOfferKey(a) < getOfferKey(b) ? -1 : 1))
    .slice(0, MAX_CHECKBOXES)
    .map((offer) => ({ offer, isTicked: accepted.includes(offer) }));
}

/** What must be read before agreeing comes first, as a long diff would push it out of sight. */
function presentProposal(proposal: Proposal, checkboxes: readonly Checkbox[], layout: Layout) {
  const { host } = proposal.inventory;
  const options = checkboxes.flatMap(({ offer, isTicked }, index) => {
    const lead = [span(`${index + 1} `, 'heading'), span(isTicked ? '[x] ' : '[ ] ')];
    return wrapText(offer.question, layout, { lead });
  });
  const diff = proposal.plan ? presentDiff(host, proposal.plan.changes, layout) : [];
  // The border cuts a long title, whose end may name the scope.
  const title =
    proposal.plan && diff.length > 0
      ? wrapText(`${proposal.plan.title}?`, narrowLayout(layout, 2), { tone: 'strong' })
      : [];
  const all = stack([title.length > 1 ? title : [], presentReasons(proposal, layout), options, diff]);
  const lines: Line[] = all.length > 0 ? all : [[span('The files are that way already.')]];
  const changeInDiff = diff.findIndex(([first]) => first?.tone === 'good' || first?.tone === 'bad');
  // A file that comes or goes whole has only its name and a summary.
  const firstChange = diff.length === 0 ? 0 : lines.length - diff.length + Math.max(changeInDiff, 1);
  // Pasted commands come from a stranger, so each of them has to be seen.
  const { request } = proposal;
  const isPasted = request.action === 'import' && 'text' in request.source;
  const lastWords = isPasted
    ? lines.findLastIndex((line) => line[0]?.tone === 'good' && /\w/.test(plainText(line)))
    : 0;
  return { lines, firstChange, lastToShow: Math.max(firstChange, lastWords), text: lines.map(plainText).join('\n') };
}

function presentReasons({ inventory: { host }, plan, refusal, skipped }: Proposal, layout: Layout): Line[] {
  if (plan) return presentRemarks(host, plan, layout);
  if (skipped.length === 0) return bullet(ERROR, explainError(refusal), layout);
  return skipped.flatMap((skip) =>
    presentSkip(host, skip, layout, isLeftOut(skip) ? introduceSkip(skip) : `${skip.name} stays where it is. `),
  );
}
