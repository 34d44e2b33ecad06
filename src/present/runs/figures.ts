// One hook's record in words. A silent success leaves no line, so nothing here says that a hook did not run.
import { formatAge, formatDuration } from '../../activity/format.ts';
import { readErrorLine } from '../../activity/runs/details.ts';
import type { RunHistory, RunStatistics } from '../../activity/runs/history.ts';
import type { HookRuns } from '../../activity/runs/report.ts';
import { TRACEABLE_EVENTS } from '../../activity/transcripts/scanner.ts';
import { getFiringEvent } from '../../claude/model.ts';
import { formatCount } from '../../system/text.ts';
import { ERROR, paragraph, SUCCESS, WARNING, wrapText } from '../blocks.ts';
import type { Layout } from '../layout.ts';
import { type Badge, type Line, type Span, span } from '../line.ts';

const NO_RUNS: Badge = { symbol: '·', tone: 'muted' };
const MAX_ERROR_LINES = 2;

export const countBadRuns = ({ failed, timedOut }: RunStatistics): number => failed + timedOut;

/** Whether its latest expected run failed or timed out. */
const isFailingNow = (history: RunHistory): boolean =>
  history.countStreak('failed') > 0 || history.countStreak('timed-out') > 0;

export function getRunsBadge(history: RunHistory): Badge {
  if (countBadRuns(history.figures) > 0) return isFailingNow(history) ? ERROR : WARNING;
  return history.figures.recorded > 0 ? SUCCESS : NO_RUNS;
}

/** Those that are failing, then those that have failed, then the costliest. */
export function sortByConcern<Item extends { readonly history: RunHistory }>(items: readonly Item[]): Item[] {
  const ranked = items.map((item) => {
    const { figures } = item.history;
    return {
      item,
      figures,
      isFailing: Number(isFailingNow(item.history)),
      hasFailed: Number(countBadRuns(figures) > 0),
    };
  });
  ranked.sort(
    (a, b) =>
      b.isFailing - a.isFailing ||
      b.hasFailed - a.hasFailed ||
      countBadRuns(b.figures) - countBadRuns(a.figures) ||
      b.figures.totalMs - a.figures.totalMs ||
      b.figures.recorded - a.figures.recorded ||
      b.figures.matched - a.figures.matched,
  );
  return ranked.map(({ item }) => item);
}

/** "17 matched, 8 recorded, 2 failed; last recorded 3 hours ago" */
function describeCounts(history: RunHistory): string {
  const { matched, recorded, failed, blocked, timedOut } = history.figures;
  const counts = { matched, recorded, failed, blocked, 'timed out': timedOut };
  const parts = Object.entries(counts).flatMap(([word, count]) => (count > 0 ? `${formatCount(count)} ${word}` : []));
  const latest = history.findLatestRun();
  return parts.join(', ') + (latest ? `; last recorded ${formatAge(latest.time)}` : '');
}

/** "median 1.2 s, longest 4 s, 14 minutes in all; 8 of 17 runs timed" */
function describeTiming({ matched, recorded, timed, medianMs = 0, maxMs = 0, totalMs }: RunStatistics): string {
  // An event from before the hook was added is a match, but was no run.
  const [total, noun] = matched > recorded ? [matched, 'matches'] : [recorded, 'runs'];
  const coverage = `${formatCount(timed)} of ${formatCount(total)} ${noun} timed`;
  if (timed === 0) return 'not timed';
  const spread = `median ${formatDuration(medianMs)}, longest ${formatDuration(maxMs)}, ${formatDuration(totalMs)} in all`;
  const times = timed === 1 ? `took ${formatDuration(totalMs)}` : spread;
  return timed < total ? `${times}; ${coverage}` : times;
}

/** What can be said of a hook that has no recorded run. */
export function describeSilence({ hook, history }: HookRuns): string {
  const { matched } = history.figures;
  const event = getFiringEvent(hook);
  if (hook.status === 'merged') return 'its runs count for the copy that runs in its place';
  if (matched === 0 && !TRACEABLE_EVENTS.has(event)) return `only \`claude --debug\` records ${event}`;
  // A resumed session leaves no mark of starting.
  if (matched === 0) return event === 'SessionStart' ? 'nothing that was recorded matched it' : 'nothing matched it';
  const isOff = hook.status === 'disabled' || hook.status === 'inactive';
  return `${formatCount(matched)} matched, no run recorded${isOff ? `; it is ${hook.status}` : ''}`;
}

/** The counts, the times and the latest error of something that has recorded runs. */
export function presentFigures(history: RunHistory, layout: Layout): Line[] {
  const failure = history.findLatestRun('failed');
  const exit = failure?.kind.exitCode ? `exit ${failure.kind.exitCode}` : undefined;
  const error = [exit, failure && readErrorLine(failure)].filter(Boolean).join(': ');
  const hasTiming = history.figures.timed > 0 || history.figures.matched > 0;
  return [
    ...paragraph(describeCounts(history), layout),
    ...(hasTiming ? paragraph(describeTiming(history.figures), layout, { tone: 'muted' }) : []),
    ...(error ? wrapText(error, layout, { tone: 'bad', maxLines: MAX_ERROR_LINES }) : []),
  ];
}

/** The one thing to know of a record, for a row of a list. */
export function summarizeRecord(history: RunHistory): Span | undefined {
  const { matched, recorded, failed, timedOut, blocked, medianMs } = history.figures;
  const tone = isFailingNow(history) ? 'bad' : 'warning';
  if (failed > 0) return span(`${formatCount(failed)} failed`, tone);
  if (timedOut > 0) return span(`${formatCount(timedOut)} timed out`, tone);
  if (blocked > 0) return span(`${formatCount(blocked)} blocked`, 'muted');
  if (medianMs !== undefined) return span(`${formatCount(recorded)}× ${formatDuration(medianMs)}`, 'muted');
  if (recorded > 0) return span(`${formatCount(recorded)} recorded`, 'muted');
  return matched > 0 ? span(`${formatCount(matched)} matched`, 'muted') : undefined;
}
