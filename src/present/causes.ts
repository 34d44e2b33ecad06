// Findings that have one cause are shown as one entry with its places.
import type { Finding } from '../audit/finding.ts';
import type { NextStep } from '../audit/next-step.ts';
import type { Hook } from '../claude/model.ts';
import { groupBy, unique } from '../system/collections.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { pluralize } from '../system/text.ts';
import { measureWidth } from '../system/width.ts';
import { paragraph, wrapText } from './blocks.ts';
import { presentFinding } from './finding.ts';
import { type Layout, narrowLayout } from './layout.ts';
import { BLANK, gap, indentLines, type Line, span, truncateLine } from './line.ts';

export type Cause = {
  /** The one that is shown in full. Its steps also cover the others that say the same. */
  readonly first: Finding;
  readonly findings: readonly Finding[];
};

export type NameHook = (hook: Hook) => string;

/** A rule's findings with up to this many different faults get an entry for each. With more, they share one. */
const MAX_SEPARATE_FAULTS = 3;
/** Up to this many places get a row each. Beyond that, those of one hook name share a row. */
const MAX_ROWS = 6;
const MAX_BRIEF_ROWS = 3;
/** With the summary, a report in full stays within 100 lines. */
const MAX_FULL_LINES = 96;
const MAX_REPEATED_WORDS = 4;
const MAX_LINES_IN_ROW = 3;
/** More than fit in a row. */
const MAX_LINE_NUMBERS = 100;

/** In the order of each cause's first finding. */
export function groupByCause(findings: readonly Finding[]): Cause[] {
  // Each duplicate asks for a choice of its own, unless it can simply be repaired.
  const getKind = (finding: Finding) =>
    finding.isChoice && !finding.repair ? finding : `${finding.code} ${finding.severity} ${Boolean(finding.repair)}`;
  return [...groupBy(findings, getKind).values()].flatMap((alike) => {
    const byFault = [...groupBy(alike, getFaultKey).values()];
    const groups = byFault.length > MAX_SEPARATE_FAULTS ? [alike] : byFault;
    return groups.map((group) => ({ first: mergeSteps(group), findings: group }));
  });
}

/** A message starts with the fault. What follows from it may differ from one event to the next. */
const getFaultKey = ({ message, advice }: Finding): string => `${splitSentences(message)[0]} ${advice}`;

function mergeSteps(group: readonly Finding[]): Finding {
  const first = group[0] as Finding;
  const same = group.filter((finding) => getFaultKey(finding) === getFaultKey(first));
  if (same.length === 1) return first;
  const steps = same.flatMap((finding) => finding.steps ?? []);
  const merge = (step: NextStep): NextStep => {
    const takesSeveral = step.kind !== 'test' && step.kind !== 'show' && step.kind !== 'runs';
    if (!('ids' in step) || !takesSeveral) return step;
    return {
      ...step,
      ids: unique(steps.flatMap((other) => (other.kind === step.kind && 'ids' in other ? other.ids : []))),
    };
  };
  return { ...first, steps: first.steps?.map(merge) };
}

/** The entries of a report. If they would be too long in full, they are brief: no source lines, and fewer rows. */
export function presentCauses(host: Host, findings: readonly Finding[], nameHook: NameHook, layout: Layout): Line[] {
  const causes = groupByCause(findings);
  const full: Line[] = [];
  for (const cause of causes) {
    full.push(...presentCause(host, cause, nameHook, layout, false));
    if (full.length > MAX_FULL_LINES) return causes.flatMap((each) => presentCause(host, each, nameHook, layout, true));
  }
  return full;
}

function presentCause(host: Host, cause: Cause, nameHook: NameHook, layout: Layout, isBrief: boolean): Line[] {
  const count = cause.findings.length;
  const subject = count === 1 ? nameSubject(cause.first, nameHook) : pluralize(count, 'place');
  const places = count === 1 ? [] : presentPlaces(host, cause, nameHook, narrowLayout(layout, 4), isBrief);
  return [...presentFinding(host, cause.first, layout, { subject, isBrief }), ...indentLines(places, 4), BLANK];
}

/** The hook that a finding is about. One about a whole file has none. */
function nameSubject({ hooks, isChoice }: Finding, nameHook: NameHook): string {
  const [hook] = hooks;
  return hook && (hooks.length === 1 || isChoice) ? nameHook(hook) : '';
}

/** Rows such as `.claude/settings.json:9, 22  guard.sh`, each with what its message has that the first one lacks. */
export function presentPlaces(host: Host, cause: Cause, nameHook: NameHook, layout: Layout, isBrief = false): Line[] {
  const { first, findings } = cause;
  const getRowKey = (finding: Finding) => {
    if (isBrief) return finding.message;
    return findings.length <= MAX_ROWS ? finding : `${nameSubject(finding, nameHook)}\0${finding.message}`;
  };
  const rows = [...groupBy(findings, getRowKey).values()];
  const shown = rows.slice(0, isBrief ? MAX_BRIEF_ROWS : MAX_ROWS);
  const lines = shown.flatMap((row) => {
    const places = listPlaces(host, row);
    const name = findShared(row.map((finding) => nameSubject(finding, nameHook)));
    const event = name && findShared(row.map(({ hooks }) => hooks[0]?.event));
    const label = [places, name, event].filter(Boolean).join('  ');
    const remark = findRemark(row[0]?.message ?? '', first.message, label);
    if (!remark) return wrapText(label, layout, { maxLines: MAX_LINES_IN_ROW });
    if (!layout.wrapsProse) return [[span(label), gap(2), span(remark, 'muted')]];
    // When room is short, the differing text is kept and the hook's name is cut.
    const start = measureWidth(`${label}  ${remark}`) <= layout.width ? label : places;
    return [truncateLine([span(start), gap(2), span(remark, 'muted')], layout.width)];
  });
  const rest = rows.slice(shown.length).flat();
  if (rest.length === 0) return lines;
  const more = `and ${rest.length} more: ${listPlaces(host, rest)}`;
  return [...lines, ...paragraph(more, layout, { maxLines: MAX_LINES_IN_ROW })];
}

const findShared = (values: readonly (string | undefined)[]) => (unique(values).length === 1 ? values[0] : undefined);

/** Whether `sentence` repeats `known`, but for the name of a file that `label` shows already. */
function repeatsForOtherFile(sentence: string, known: string, label: string): boolean {
  const [words, knownWords] = [sentence.split(' '), known.split(' ')];
  const shownNames = label.split(/[\s:/\\]+/);
  const isShownFile = (word: string) => /[/\\]/.test(word) && shownNames.includes(word.replace(/^.*[/\\]|[.,]$/g, ''));
  return (
    words.length === knownWords.length && words.every((word, index) => word === knownWords[index] || isShownFile(word))
  );
}

/** The sentences of `message` that `said` and the row's `label` lack, without a long start that both have. */
function findRemark(message: string, said: string, label: string): string {
  const known = splitSentences(said);
  const isSaid = (sentence: string) =>
    said.includes(sentence.replace(/\.$/, '')) || known.some((other) => repeatsForOtherFile(sentence, other, label));
  const own = splitSentences(message).filter((sentence) => !isSaid(sentence));
  const words = own.join(' ').split(' ');
  const countCommon = (sentence: string) => sentence.split(' ').findIndex((word, index) => word !== words[index]);
  const common = Math.max(...known.map(countCommon));
  return common > MAX_REPEATED_WORDS && common < words.length ? `…${words.slice(common - 1).join(' ')}` : own.join(' ');
}

const splitSentences = (text: string): string[] => text.split(/(?<=\.) /);

function listPlaces(host: Host, findings: readonly Finding[]): string {
  const byFile = groupBy(findings.slice(0, MAX_LINE_NUMBERS), ({ path }) => path);
  const places = [...byFile].map(
    ([path, own]) => `${shortPath(host, path)}:${unique(own.map(({ line }) => line)).join(', ')}`,
  );
  return places.join(', ') + (findings.length > MAX_LINE_NUMBERS ? ', …' : '');
}
