import type { CaseResult } from '../../app/testing/cases.ts';
import type { EventResult, EventTest, LeftOutHook, TestedHook } from '../../app/testing/event-test.ts';
import { describeEvent } from '../../app/testing/preview.ts';
import type { TestSubject } from '../../app/testing/subject.ts';
import { joinFirstFew } from '../../audit/finding.ts';
import { truncateName } from '../../catalogue/name.ts';
import { getHookSummary } from '../../claude/command.ts';
import { unique } from '../../system/collections.ts';
import { pluralize, truncate } from '../../system/text.ts';
import { ERROR, labelled, paragraph, SUCCESS, stack, wrapText } from '../blocks.ts';
import { type Layout, narrowLayout } from '../layout.ts';
import { gap, indentLines, type Line, span } from '../line.ts';
import { presentInput, presentSentences, presentStreams, presentWarnings } from './hook-test.ts';
import { formatMilliseconds, presentVerdict, VERDICT_WIDTH } from './verdict.ts';

const MAX_SKIPPED_SHOWN = 5;
const MAX_REASON_LENGTH = 300;
const RACE = 'The hooks disagree, and the first to answer a permission request wins. Next time it may be another.';

/** The hooks that a test would run, each with its whole command. */
export function presentSubjects(subjects: readonly TestSubject[], layout: Layout): Line[] {
  return subjects.flatMap(({ hook, fields }) =>
    labelled(hook?.scope ?? '', getHookSummary({ fields, handler: fields }), layout),
  );
}

export function presentEventPreview(test: EventTest, layout: Layout): Line[] {
  const { event, payload, subjects, untested } = test;
  return [
    ...labelled('event', describeEvent(event, payload), layout),
    ...presentSubjects(subjects, layout),
    ...presentUntested(untested, layout),
    ...(subjects.length + untested.length === 0 ? [[span('No hook would run.')]] : []),
  ];
}

/** The combined verdict, and then each hook's own. */
export function presentEventResult(test: EventTest, result: EventResult, layout: Layout, maxLines: number): Line[] {
  const { event, payload, untested, skipped } = test;
  const { verdict, runs, isRace, milliseconds } = result;
  const failures = runs.filter((run) => run.hasFailed).length;
  const counts = [
    runs.length > 0 ? `${pluralize(runs.length, 'hook')}, ${formatMilliseconds(milliseconds)}` : 'no hook ran',
    ...(failures > 0 && verdict !== 'fail' ? [`${failures} failed`] : []),
  ];
  return stack([
    [
      [presentVerdict(verdict), span(nameDeciders(result)), span(`  (${counts.join(', ')})`, 'muted')],
      ...wrapText(describeEvent(event, payload), layout, { maxLines: 3 }),
      ...presentWarnings(isRace ? [RACE] : [], layout),
    ],
    runs.flatMap((run) => presentRun(run, layout, maxLines)),
    presentUntested(untested, layout),
    runs.length === 0 ? presentSkipped(skipped, layout) : [],
    failures > 0 ? presentInput(payload, layout) : [],
  ]);
}

function nameDeciders({ verdict, deciding }: EventResult): string {
  const names = joinFirstFew(unique(deciding.map(({ subject }) => truncateName(subject.name))));
  if (names === '' || verdict === 'fail') return '';
  return verdict === 'ask' ? `, because of ${names}` : ` by ${names}`;
}

function presentRun(run: TestedHook, layout: Layout, maxLines: number): Line[] {
  const { subject, verdict, milliseconds, hasFailed, isSilent } = run;
  const inner = narrowLayout(layout, 4);
  const heading = [
    gap(2),
    presentVerdict(verdict, VERDICT_WIDTH),
    span(` ${formatMilliseconds(milliseconds).padStart(7)}  `),
    span(truncateName(subject.name), 'strong'),
    span(`  ${subject.hook?.scope} ${subject.hook?.id}`, 'muted'),
  ];
  const sentences = isSilent ? [] : presentSentences(run, inner, maxLines);
  return [heading, ...indentLines([...sentences, ...(hasFailed ? presentStreams(run, inner, maxLines) : [])], 4)];
}

const presentUntested = (untested: readonly LeftOutHook[], layout: Layout): Line[] =>
  presentWarnings(
    untested.map(
      ({ subject, reason }) => `Not run, and it could change the verdict: ${truncateName(subject.name)} (${reason}).`,
    ),
    layout,
  );

function presentSkipped(skipped: readonly LeftOutHook[], layout: Layout): Line[] {
  const texts = unique(skipped.map(({ subject, reason }) => `${truncateName(subject.name)} does not fire: ${reason}.`));
  const rest = texts.length - MAX_SKIPPED_SHOWN;
  const shown = [...texts.slice(0, MAX_SKIPPED_SHOWN), ...(rest > 0 ? [`… and ${rest} more`] : [])];
  return shown.flatMap((text) => paragraph(text, layout, { tone: 'muted' }));
}

/** One line for a case. Under a miss, and under a pass with a failed hook, it says what happened. */
export function presentCase({ testCase, test, result, hasPassed }: CaseResult, layout: Layout): Line[] {
  const { name, event, tool, command, file, value, expect, line } = testCase;
  const { symbol, tone } = hasPassed ? SUCCESS : ERROR;
  const input = [event, tool, command ?? file ?? value].filter((part) => part !== undefined).join(' ');
  const miss = hasPassed ? '' : `  (expected ${expect}, line ${line})`;
  const lead = [span(`${symbol} `, tone), presentVerdict(result.verdict, VERDICT_WIDTH), gap(2)];

  const inner = narrowLayout(layout, 4);
  const telling = result.runs.filter((run) => run.hasFailed || !hasPassed);
  const describeRun = ({ subject, reason = 'It has no objection.' }: TestedHook) =>
    `${truncateName(subject.name)}: ${truncate(reason, MAX_REASON_LENGTH)}`;
  const details = [
    ...telling.flatMap((run) => paragraph(describeRun(run), inner)),
    ...presentWarnings(result.isRace ? [RACE] : [], inner),
    ...(result.verdict === 'block' ? [] : presentUntested(test.untested, inner)),
    ...(!hasPassed && result.runs.length === 0 ? [[span('No hook ran.')], ...presentSkipped(test.skipped, inner)] : []),
  ];
  return [...paragraph((name ?? input) + miss, layout, { lead }), ...indentLines(details, 4)];
}

export function presentCaseTotals(passed: number, total: number): Line {
  if (passed === total) return [span(total > 1 ? `All ${total} cases passed.` : 'The case passed.', 'good')];
  return [span(`${total - passed} of ${pluralize(total, 'case')} missed.`, 'bad')];
}
