import { formatPlace } from '../audit/finding.ts';
import { getShortName, nameHook } from '../catalogue/name.ts';
import { describeFiring, type ExplainVerdict, type Explanation } from '../claude/explain.ts';
import { describeFiringReason } from '../claude/firing-reasons.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { pluralize } from '../system/text.ts';
import { paragraph, wrapText } from './blocks.ts';
import { presentCommand } from './hook-list.ts';
import { describeMatcher, describeTrigger } from './hook-row.ts';
import type { Layout } from './layout.ts';
import { type Badge, BLANK, gap, type Line, type Span, span, truncateLine } from './line.ts';

const VERDICT_BADGES: Readonly<Record<ExplainVerdict, Badge>> = {
  runs: { symbol: '●', tone: 'good' },
  maybe: { symbol: '◐', tone: 'warning' },
  skipped: { symbol: '○', tone: 'muted' },
};
const VERDICT_ORDER = Object.keys(VERDICT_BADGES);
/** As many as a screen can show. */
const MAX_BRIEF_HOOKS = 30;

/** When one hook fires. */
export function presentFiring(inventory: Inventory, hook: Hook, layout: Layout): Line[] {
  return [
    [
      span(`${nameHook(inventory, hook)}  ${hook.id}  ${hook.event}`, 'strong'),
      span(`  ${formatPlace(inventory.host, hook)}`),
    ],
    ...presentCommand(hook, layout, 2),
    ...paragraph(describeFiring(inventory, hook), layout, { lead: [gap(2)] }),
  ];
}

/** What becomes of each hook of an event, and why. */
export function presentExplanations(
  inventory: Inventory,
  explanations: readonly Explanation[],
  layout: Layout,
): Line[] {
  const lines = explanations.flatMap(({ hook, verdict, reason }) => {
    const { tone } = VERDICT_BADGES[verdict];
    const heading = [
      gap(2),
      presentVerdict(verdict),
      span(`  ${hook.id}  ${hook.scope.padEnd(9)}`, 'muted'),
      span(nameHook(inventory, hook), 'strong'),
      span(`  ${describeMatcher(hook)}`, 'accent'),
    ];
    return [
      truncateLine(heading, layout.width),
      ...presentCommand(hook, layout, 6),
      ...paragraph(describeFiringReason(inventory.host, reason), layout, { lead: [span('      > ', tone)], tone }),
    ];
  });
  return [...lines, BLANK, [span(summarizeExplanations(explanations))]];
}

/** The same in less room: the total, and then the hooks by name, those that run first. */
export function presentBriefExplanations(
  inventory: Inventory,
  explanations: readonly Explanation[],
  layout: Layout,
): Line[] {
  const sorted = explanations.toSorted((a, b) => VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict));
  const lines = sorted.slice(0, MAX_BRIEF_HOOKS).flatMap(({ hook, verdict, reason }) => [
    [
      presentVerdict(verdict),
      span(` ${hook.scope.padEnd(8)}${getShortName(inventory, hook)}  `),
      span(describeTrigger(hook), 'accent'),
    ],
    ...wrapText(describeFiringReason(inventory.host, reason), layout, {
      lead: [gap(10)],
      tone: 'muted',
      maxLines: 4,
    }),
  ]);
  return [[span(summarizeExplanations(explanations), 'strong')], ...lines];
}

function presentVerdict(verdict: ExplainVerdict): Span {
  const { symbol, tone } = VERDICT_BADGES[verdict];
  return span(`${symbol} ${verdict.padEnd(7)}`, tone);
}

function summarizeExplanations(explanations: readonly Explanation[]): string {
  if (explanations.length === 0) return 'This event has no hooks.';
  const count = (wanted: ExplainVerdict) => explanations.filter(({ verdict }) => verdict === wanted).length;
  const total = pluralize(explanations.length, 'hook');
  if (count('runs') === 0 && count('maybe') > 0) return `${count('maybe')} of ${total} might run.`;
  const maybes = count('maybe') > 0 ? ` ${count('maybe')} more might.` : '';
  return `${count('runs')} of ${total} would run.${maybes}`;
}
