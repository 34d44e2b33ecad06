import { findDuplicate, listCopies } from '../audit/duplicates/duplicates.ts';
import { formatTimes } from '../audit/duplicates/report.ts';
import type { Finding } from '../audit/finding.ts';
import { findTemplateUse } from '../catalogue/installs.ts';
import { getShortName } from '../catalogue/name.ts';
import { getHookSummary, getParsedCommand } from '../claude/command.ts';
import { describeStatus } from '../claude/describe.ts';
import { findEvent } from '../claude/events.ts';
import type { Hook, Inventory } from '../claude/model.ts';
import { groupBy, unique } from '../system/collections.ts';
import { asString } from '../system/json.ts';
import { joinWords, pluralize, toSafeText } from '../system/text.ts';
import { measureWidth } from '../system/width.ts';
import { bullet, paragraph, wrapText } from './blocks.ts';
import { describeMatcher, listHookFindings, presentHookRow, STATUS_BADGES } from './hook-row.ts';
import type { Layout } from './layout.ts';
import { BLANK, gap, type Line, span, type Tone } from './line.ts';

/** On a wide terminal the scope would be too far from the name. */
const MAX_ROW_WIDTH = 100;
const NAME_WIDTH = { min: 16, max: 28 };
const MAX_COMMAND_LINES = 3;
const MAX_COPIES_NAMED = 3;

export function describeDuplicate(inventory: Inventory, hook: Hook): string | undefined {
  const duplicate = findDuplicate(inventory, hook);
  if (!duplicate) return undefined;
  const named = listCopies(inventory, hook)
    .slice(0, MAX_COPIES_NAMED)
    .map((copy) => `${copy.id} (${copy.scope})`);
  const unnamed = duplicate.hooks.length - 1 - named.length;
  const others = unnamed > 0 ? ` and ${unnamed} more` : '';
  return `duplicate of ${named.join(', ')}${others}: runs ${formatTimes(duplicate.runs)}`;
}

/** What the hook runs, in a few indented lines. */
export const presentCommand = (hook: Hook, layout: Layout, indent: number): Line[] =>
  wrapText(getHookSummary(hook), layout, { lead: [gap(indent)], maxLines: MAX_COMMAND_LINES });

/** For a template, without the part that only finds Node. */
function describeCommand(inventory: Inventory, hook: Hook): string {
  const parsed = findTemplateUse(inventory, hook) && getParsedCommand(inventory, hook);
  const start = parsed?.calls.at(-1)?.program.pos;
  return parsed?.source && start ? `… ${parsed.source.slice(start)}` : getHookSummary(hook);
}

/** Hooks under their events, each with its command and what else there is to know. */
export function presentHookList(
  inventory: Inventory,
  hooks: readonly Hook[],
  findings: readonly Finding[],
  layout: Layout,
): Line[] {
  const sharedReasons = new Set(findSharedCauses(inventory, hooks).map(({ reason }) => reason));
  const nameWidth = hooks
    .map((hook) => measureWidth(getShortName(inventory, hook)))
    .reduce((widest, width) => (width > widest && width <= NAME_WIDTH.max ? width : widest), NAME_WIDTH.min);
  return [...groupBy(hooks, (hook) => hook.event)].flatMap(([event, own]) => [
    ...wrapText(findEvent(event) ? event : `${event} (unknown event)`, layout, { tone: 'strong', maxLines: 1 }),
    ...own.flatMap((hook) => presentListedHook(inventory, hook, findings, { sharedReasons, nameWidth }, layout)),
    BLANK,
  ]);
}

/** The end of a list: each cause that the rows left out, then how many hooks there are, and how many have a fault. */
export function presentListSummary(
  inventory: Inventory,
  hooks: readonly Hook[],
  findings: readonly Finding[],
  layout: Layout,
): Line[] {
  // Why a file is ignored is said in the list of files.
  const unsaid = findSharedCauses(inventory, hooks).filter(({ hook }) => hook.cause?.kind !== 'source-ignored');
  const causes = unsaid.flatMap(({ hook: { status }, count, reason }) => {
    const subject = count === hooks.length ? 'Every hook' : `Each of ${count} hooks`;
    return bullet(STATUS_BADGES[status], `${subject} is ${status}: ${reason}.`, layout);
  });
  const bySeverity = groupBy(hooks, (hook) => listHookFindings(findings, hook)[0]?.severity);
  const faults = (['error', 'warning'] as const).flatMap((severity) => {
    const count = bySeverity.get(severity)?.length ?? 0;
    return count > 0 ? `${count} with ${severity === 'error' ? 'an' : 'a'} ${severity}` : [];
  });
  const total = pluralize(hooks.length, 'hook');
  const advice = `${layout.nameStep({ kind: 'audit' })} says why.`;
  return [
    ...causes,
    ...paragraph(faults.length > 0 ? `${total}, ${joinWords(faults)}. ${advice}` : `${total}.`, layout),
  ];
}

/** The reasons that are said once: those that all hooks of a status, or of an ignored file, have in common. */
function findSharedCauses({ host }: Inventory, hooks: readonly Hook[]) {
  const explained = hooks.filter(({ status }) => status !== 'active' && status !== 'disabled');
  const groups = groupBy(explained, ({ cause, source, status }) =>
    cause?.kind === 'source-ignored' ? source : status,
  );
  return [...groups.values()].flatMap((alike) => {
    const [reason, ...others] = unique(alike.map((hook) => describeStatus(host, hook)));
    const [hook, second] = alike;
    return hook && second && reason && others.length === 0 ? { hook, count: alike.length, reason } : [];
  });
}

function presentListedHook(
  inventory: Inventory,
  hook: Hook,
  findings: readonly Finding[],
  { sharedReasons, nameWidth }: { readonly sharedReasons: ReadonlySet<string>; readonly nameWidth: number },
  layout: Layout,
): Line[] {
  const { id, status } = hook;
  const rowWidth = Math.min(layout.width, MAX_ROW_WIDTH) - id.length - 4;
  const trigger = describeFullTrigger(hook);
  const has = (line: Line, text: string) => line.some((part) => part.text === toSafeText(text));
  const presentRow = (trigger: string) => presentHookRow(inventory, findings, hook, rowWidth, { trigger, nameWidth });
  // A trigger that would be cut gets a line of its own.
  const full = presentRow(trigger);
  const row = trigger === '' || has(full, trigger) ? full : presentRow('');
  const presentIfLeftOut = (text: string, tone: Tone) =>
    text === '' || has(row, text) ? [] : wrapText(text, layout, { lead: [gap(4)], tone, maxLines: MAX_COMMAND_LINES });

  const reason = status === 'disabled' ? undefined : describeStatus(inventory.host, hook);
  const remarks = [reason && !sharedReasons.has(reason) ? reason : undefined, describeDuplicate(inventory, hook)];
  const tone = status === 'active' ? 'warning' : STATUS_BADGES[status].tone;
  const remarkStyle = { lead: [span('    ! ', tone)], tone };
  return [
    [gap(2), ...row, gap(2), span(id, 'muted')],
    ...presentIfLeftOut(trigger, 'accent'),
    ...presentIfLeftOut(describeCommand(inventory, hook), 'muted'),
    ...remarks.flatMap((remark) => (remark ? wrapText(remark, layout, remarkStyle) : [])),
  ];
}

/** Both the matcher and the `if`. */
function describeFullTrigger(hook: Hook): string {
  const [matcher, condition] = [describeMatcher(hook), asString(hook.fields.if)];
  return [matcher === '*' ? '' : matcher, condition ? `if ${condition}` : ''].filter(Boolean).join('  ');
}
