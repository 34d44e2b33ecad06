import type { HookTest } from '../../app/testing/hook-test.ts';
import type { PreviewRow } from '../../app/testing/preview.ts';
import type { TestResult } from '../../app/testing/result.ts';
import { truncateName } from '../../catalogue/name.ts';
import type { JsonObject } from '../../system/json.ts';
import { toSafeLines, truncate } from '../../system/text.ts';
import { bullet, labelled, moreLines, NOTE, paragraph, stack, WARNING } from '../blocks.ts';
import type { Layout } from '../layout.ts';
import { indentLines, type Line, span } from '../line.ts';
import { formatMilliseconds, presentVerdict } from './verdict.ts';

const MAX_LINE_LENGTH = 2000;
const LABEL_COLUMNS = 9;

/** What a test would run or send. */
export function presentTestPreview({ preview, notes }: HookTest, layout: Layout): Line[] {
  return [...presentRows(preview, layout), ...presentWarnings(notes, layout)];
}

/** The verdict, what it means, and then the run with up to `maxLines` of each stream. */
export function presentTestResult(test: HookTest, result: TestResult, layout: Layout, maxLines: number): Line[] {
  const { subject, notes, preview, payload, wouldFire } = test;
  const caveat = wouldFire ? '' : ', if Claude Code ran it';
  const isInputShown = subject.fields.type === 'http';
  // A self-test is no event, so there is nothing to allow.
  const isPassedSelfTest = test.causesWhenUnseen !== undefined && result.verdict === 'allow';
  const verdict = isPassedSelfTest ? span('Passed', 'good') : presentVerdict(result.verdict);
  return stack([
    [
      [verdict, span(caveat), span(`  (${truncateName(subject.name)})`, 'muted')],
      ...presentSentences(result, layout, maxLines),
      ...presentWarnings(notes, layout),
    ],
    [
      ...presentRows(preview, layout),
      ...(result.hasFailed && !isInputShown && !test.causesWhenUnseen ? presentInput(payload, layout) : []),
      ...presentEnding(result, layout),
      ...presentStreams(result, layout, maxLines),
    ],
  ]);
}

export function presentSentences({ sentences }: TestResult, layout: Layout, maxLines: number): Line[] {
  return sentences.flatMap(({ text, isWarning }) =>
    isWarning ? presentWarnings([text], layout) : presentText(text, maxLines, (line) => paragraph(line, layout)),
  );
}

export function presentStreams(
  { stdout, stderr, isCut, httpStatus }: TestResult,
  layout: Layout,
  maxLines: number,
): Line[] {
  const presentStream = (label: string, text: string) =>
    presentText(text, maxLines, (line, index) => labelled(index === 0 ? label : '', line, layout));
  return [
    ...presentStream(httpStatus === undefined ? 'stdout' : 'response', stdout),
    ...presentStream('stderr', stderr),
    ...(isCut ? [[span('Only the first megabyte of the output was read.', 'muted')]] : []),
  ];
}

export const presentInput = (payload: JsonObject, layout: Layout): Line[] =>
  labelled('input', truncate(JSON.stringify(payload), MAX_LINE_LENGTH), layout);

export const presentWarnings = (texts: readonly string[], layout: Layout): Line[] =>
  texts.flatMap((text) => bullet(WARNING, text, layout, { tone: 'warning' }));

/** Why a notification that was sent may not have been seen. */
export function presentUnseenCauses(causes: readonly string[], layout: Layout): Line[] {
  if (causes.length === 0) return [];
  const heading = paragraph('If it did not appear, the usual causes here are:', layout);
  return [...heading, ...causes.flatMap((cause) => bullet(NOTE, cause, layout))];
}

const presentRows = (rows: readonly PreviewRow[], layout: Layout): Line[] =>
  rows.flatMap(({ label, text }) => labelled(label, text, layout));

function presentEnding({ httpStatus, exitCode, timedOut, milliseconds }: TestResult, layout: Layout): Line[] {
  const ending = timedOut ? 'timed out' : (httpStatus ?? exitCode ?? 'none');
  return labelled(httpStatus ? 'status' : 'exit', `${ending}, after ${formatMilliseconds(milliseconds)}`, layout);
}

function presentText(text: string, maxLines: number, presentLine: (line: string, index: number) => Line[]): Line[] {
  const lines = text.trim() ? toSafeLines(text) : [];
  const shown = lines.slice(0, maxLines).map((line) => truncate(line, MAX_LINE_LENGTH));
  return [...shown.flatMap(presentLine), ...indentLines(moreLines(lines.length - maxLines), LABEL_COLUMNS)];
}
