// One hook in one line, for `list` and the UI.
import { findDuplicate } from '../audit/duplicates/duplicates.ts';
import type { Finding } from '../audit/finding.ts';
import { getShortName } from '../catalogue/name.ts';
import { type Hook, type Inventory, STATUS_SYMBOLS, type Status } from '../claude/model.ts';
import { getOrCreate, memoizeWeak } from '../system/collections.ts';
import { asString } from '../system/json.ts';
import { SEVERITY_BADGES } from './finding.ts';
import { type Badge, fitLine, gap, justifyLine, type Line, measureLine, type Span, span } from './line.ts';

/** Undefined while the audit runs. */
type Findings = readonly Finding[] | undefined;

export const STATUS_BADGES: Readonly<Record<Status, Badge>> = {
  active: { symbol: STATUS_SYMBOLS.active, tone: 'good' },
  merged: { symbol: STATUS_SYMBOLS.merged, tone: 'warning' },
  disabled: { symbol: STATUS_SYMBOLS.disabled, tone: 'muted' },
  conditional: { symbol: STATUS_SYMBOLS.conditional, tone: 'accent' },
  inactive: { symbol: STATUS_SYMBOLS.inactive, tone: 'bad' },
};

/** Less of a trigger than this says nothing. */
const MIN_TRIGGER_WIDTH = 6;
const MIN_WIDTH_FOR_STATE_AND_RECORD = 64;
const SCOPE_WIDTH = 'project'.length;

/** `*` stands for no matcher, which matches everything. */
export const describeMatcher = ({ matcher }: Hook): string => (asString(matcher) ?? JSON.stringify(matcher)) || '*';

/** What narrows a hook, in a word: its `if`, or else its matcher. Empty if it fires on every occurrence. */
export function describeTrigger(hook: Hook): string {
  const trigger = asString(hook.fields.if) || describeMatcher(hook);
  return trigger === '*' ? '' : trigger;
}

const indexFindings = memoizeWeak((findings: readonly Finding[]) => {
  const byHook = new Map<Hook, Finding[]>();
  const firstErrorByPath = new Map<string, Finding[]>();
  for (const finding of findings) {
    for (const hook of finding.hooks) getOrCreate(byHook, hook, () => []).push(finding);
    if (finding.severity === 'error') getOrCreate(firstErrorByPath, finding.path, () => [finding]);
  }
  return { byHook, firstErrorByPath };
});

/** The most severe first. A hook that has none of its own, in a file that is ignored, has the file's first error. */
export function listHookFindings(findings: Findings, hook: Hook): readonly Finding[] {
  if (!findings) return [];
  const { byHook, firstErrorByPath } = indexFindings(findings);
  return byHook.get(hook) ?? (hook.source.fileError && firstErrorByPath.get(hook.path)) ?? [];
}

/** The one thing to know about a hook at a glance. One that simply runs needs no word. */
function summarizeHook(inventory: Inventory, findings: Findings, hook: Hook): Badge & { readonly word: string } {
  const { status } = hook;
  const severity = listHookFindings(findings, hook)[0]?.severity;
  const isTroubled = severity === 'error' || severity === 'warning';
  const showsFault = isTroubled && status === 'conditional';
  if (status !== 'active' && !showsFault) return { ...STATUS_BADGES[status], word: status };
  const summary = isTroubled ? { ...SEVERITY_BADGES[severity], word: severity } : { ...STATUS_BADGES.active, word: '' };
  const runs = findings && findDuplicate(inventory, hook)?.runs;
  return runs && severity !== 'error' ? { ...summary, word: `runs ×${runs}` } : summary;
}

type RowOptions = {
  readonly trigger?: string;
  /** A word on its past runs. */
  readonly record?: Span;
  /** The same for every row of a list, so that the triggers start in one column unless a name needs the room. */
  readonly nameWidth: number;
};

/** The name comes first and is cut last: the trigger gets only the room that is left. */
export function presentHookRow(
  inventory: Inventory,
  findings: Findings,
  hook: Hook,
  width: number,
  options: RowOptions,
): Line {
  const { symbol, tone, word } = summarizeHook(inventory, findings, hook);
  const isDisabled = hook.status === 'disabled';
  const name = [span(`${symbol} `, tone), span(getShortName(inventory, hook), isDisabled ? 'muted' : 'plain')];
  const record = options.record ? [options.record, gap(2)] : [];
  const state = word ? [span(` ${word}  `, tone)] : [];
  // The symbol already tells a severity, so in a narrow row the record takes that word's place.
  const prefersRecord = record.length > 0 && (word === '' || word === 'error' || word === 'warning');
  const narrow = prefersRecord ? record : state;
  const end = [
    ...(width >= MIN_WIDTH_FOR_STATE_AND_RECORD ? [...state, ...record] : narrow),
    span(hook.scope.padEnd(SCOPE_WIDTH), 'muted'),
  ];
  const trigger = span(options.trigger ?? describeTrigger(hook), isDisabled ? 'muted' : 'accent');
  const nameWidth = Math.max(measureLine(name), options.nameWidth + 2) + 2;
  const triggerRoom = width - nameWidth - measureLine(end) - 1;
  const showsTrigger = triggerRoom >= Math.min(trigger.text.length, MIN_TRIGGER_WIDTH);
  return justifyLine(showsTrigger ? [...fitLine(name, nameWidth), trigger] : name, end, width);
}
