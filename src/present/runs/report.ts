// What `runs` prints.
import { formatDuration } from '../../activity/format.ts';
import { readRunDetails } from '../../activity/runs/details.ts';
import type { RunHistory } from '../../activity/runs/history.ts';
import {
  DEFAULT_DAYS,
  type HookRuns,
  type RemovedHookRuns,
  type RunsReport,
  type UnattributedRuns,
} from '../../activity/runs/report.ts';
import { nameHook } from '../../catalogue/name.ts';
import { unique } from '../../system/collections.ts';
import type { Host } from '../../system/host.ts';
import { shortPath } from '../../system/paths.ts';
import { formatCount, joinWords, localTime, pluralize, truncate } from '../../system/text.ts';
import { bullet, ERROR, NOTE, paragraph, SUCCESS, stack, WARNING } from '../blocks.ts';
import { describeTrigger } from '../hook-row.ts';
import { type Layout, narrowLayout } from '../layout.ts';
import { indentLines, type Line, span, truncateLine } from '../line.ts';
import { countBadRuns, describeSilence, getRunsBadge, presentFigures, sortByConcern } from './figures.ts';
import { presentRunList } from './run.ts';

const MAX_HEADLINES = 3;
const MAX_GONE_SHOWN = 10;
const MAX_UNATTRIBUTED_LISTED = 5;
const MAX_CANDIDATES_NAMED = 4;
const MAX_COMMAND_LENGTH = 200;
const INDENT = 4;

export const GAPS_NOTE =
  'A run that succeeds and prints nothing leaves no line in a transcript, so the runs and totals here are lower bounds. For exact ones, start Claude Code with `claude --debug`.';

/** `host` is the one that hookrack runs in, whichever project a hook is from. */
export type RunsContext = Layout & { readonly host: Host; readonly isEveryProject?: boolean };

const nameRuns = ({ inventory, hook }: HookRuns): string => nameHook(inventory, hook);

const countTimes = (count: number): string => (count === 1 ? 'once' : `${formatCount(count)} times`);

/** "failed on each of its last 212 runs", or "timed out 3 times". */
function describeTrouble(history: RunHistory): string {
  const { failed, timedOut } = history.figures;
  const failures = { verb: 'failed', total: failed, streak: history.countStreak('failed') };
  const timeouts = { verb: 'timed out', total: timedOut, streak: history.countStreak('timed-out') };
  const isAboutTimeouts = timeouts.streak > 0 || (failures.streak === 0 && timedOut > failed);
  const { verb, total, streak } = isAboutTimeouts ? timeouts : failures;
  if (streak === 0) return `${verb} ${countTimes(total)}`;
  const latest = streak === 1 ? 'its last run' : `each of its last ${formatCount(streak)} runs`;
  return `${verb} on ${latest}${total > streak ? `, and ${countTimes(total)} in all` : ''}`;
}

/** A few sentences on what matters most. */
export function presentHeadlines(report: RunsReport, layout: Layout): Line[] {
  const troubled = sortByConcern(report.hooks).filter(({ history }) => countBadRuns(history.figures) > 0);
  const lines = troubled.slice(0, MAX_HEADLINES).flatMap((runs) => {
    return bullet(getRunsBadge(runs.history), `${nameRuns(runs)} ${describeTrouble(runs.history)}.`, layout);
  });
  const sumBadRuns = (items: readonly RemovedHookRuns[]) =>
    items.reduce((sum, { history }) => sum + countBadRuns(history.figures), 0);
  const unnamed = sumBadRuns(report.unattributed);
  if (unnamed > 0)
    lines.push(...bullet(WARNING, `An unidentified hook failed or timed out ${countTimes(unnamed)}.`, layout));
  if (lines.length === 0) {
    const text = sumBadRuns(report.gone) > 0 ? ' for the hooks that you have now' : '';
    lines.push(...bullet(SUCCESS, `No failure or timeout is recorded${text}.`, layout));
  }
  return report.waitMs > 0 ? [...lines, ...bullet(NOTE, describeWait(report), layout)] : lines;
}

function describeWait({ waitMs, hooks }: RunsReport): string {
  const [costliest] = hooks.toSorted((a, b) => b.history.figures.totalMs - a.history.figures.totalMs);
  const cost = costliest?.history.figures.totalMs ?? 0;
  const blame = costliest && cost > waitMs / 2 ? `, mostly for ${nameRuns(costliest)}` : '';
  return `Hooks kept you waiting at least ${formatDuration(waitMs)}${blame}.`;
}

/** "12 sessions in this project since 2027-01-02 09:30, 1 with a debug log" */
export function describeCoverage({ sessions, debugSessions, since }: RunsReport, isEveryProject = false): string {
  const everywhere = sessions === 0 ? 'in any project' : 'in all projects';
  const place = isEveryProject ? everywhere : 'in this project';
  const count = sessions === 0 ? 'No session' : `${formatCount(sessions)} ${sessions === 1 ? 'session' : 'sessions'}`;
  const logs = debugSessions > 0 ? `, ${formatCount(debugSessions)} with a debug log` : '';
  return `${count} ${place} since ${localTime(since.toISOString()).slice(0, -3)}${logs}`;
}

function presentUnreadable({ unreadable }: RunsReport, context: RunsContext): Line[] {
  const [first] = unreadable;
  if (first === undefined) return [];
  const others = unreadable.length > 1 ? ` and ${pluralize(unreadable.length - 1, 'other file')}` : '';
  return bullet(ERROR, `${shortPath(context.host, first)}${others} could not be read.`, context);
}

function presentGaps(report: RunsReport, context: RunsContext): Line[] {
  const isExact = report.debugSessions === report.sessions;
  const note = isExact ? 'While a debug log was on, every run of a command hook was recorded.' : GAPS_NOTE;
  return [...presentUnreadable(report, context), ...paragraph(note, context, { tone: 'muted' })];
}

function presentTitle(runs: HookRuns, context: RunsContext): Line {
  const { hook, history } = runs;
  const { symbol, tone } = getRunsBadge(history);
  const { owner } = hook.source;
  const place =
    context.isEveryProject && owner ? shortPath({ ...context.host, directory: context.host.home }, owner) : hook.scope;
  const title = [
    span(`${symbol} `, tone),
    span(nameRuns(runs), 'strong'),
    span(`  ${hook.id}  ${place}  `, 'muted'),
    span(`${hook.event} ${describeTrigger(hook)}`.trimEnd()),
  ];
  return truncateLine(title, context.width);
}

const presentIndented = (history: RunHistory, layout: Layout): Line[] =>
  indentLines(presentFigures(history, narrowLayout(layout, INDENT)), INDENT);

/** A hook's figures, or else why it has none. */
function presentRecord(runs: HookRuns, layout: Layout): Line[] {
  if (runs.history.figures.recorded > 0) return presentFigures(runs.history, layout);
  return paragraph(describeSilence(runs), layout, { tone: 'muted' });
}

const presentHookRuns = (runs: HookRuns, context: RunsContext): Line[] => [
  presentTitle(runs, context),
  ...indentLines(presentRecord(runs, narrowLayout(context, INDENT)), INDENT),
];

/** The command, or the status message, under which it ran. It is not masked. */
export function readGoneName({ history }: RemovedHookRuns): string {
  const latest = history.findLatestRun();
  return (latest && readRunDetails(latest).name) ?? '(its transcript cannot be read)';
}

function presentGone(gone: readonly RemovedHookRuns[], layout: Layout): Line[] {
  const shown = sortByConcern(gone).slice(0, MAX_GONE_SHOWN);
  const rest = gone.length - shown.length;
  const lines = shown.flatMap((runs) => [
    truncateLine(
      [span(`  ${runs.event}  `), span(truncate(readGoneName(runs), MAX_COMMAND_LENGTH), 'strong')],
      layout.width,
    ),
    ...presentIndented(runs.history, layout),
  ]);
  return rest > 0 ? [...lines, [span(`  … and ${rest} more, which --json lists`, 'muted')]] : lines;
}

export function describeCandidates({ candidates }: UnattributedRuns): string {
  const names = unique([...candidates].map(nameRuns));
  if (names.length === 0) return '';
  return names.length > MAX_CANDIDATES_NAMED ? `one of ${candidates.size} hooks` : `perhaps ${joinWords(names, 'or')}`;
}

/** `limit` is how many runs of each to list. A run's message often shows whose it was. */
function presentUnattributed(unattributed: readonly UnattributedRuns[], layout: Layout, limit = 0): Line[] {
  return sortByConcern(unattributed).flatMap((runs) => [
    truncateLine([span(`  ${runs.event}`), span(`  ${describeCandidates(runs)}`.trimEnd(), 'muted')], layout.width),
    ...presentIndented(runs.history, layout),
    ...indentLines(presentRunList(runs.history.listLatestRuns(limit), narrowLayout(layout, INDENT)), INDENT),
  ]);
}

const presentSection = (title: string, lines: readonly Line[]): Line[] =>
  lines.length > 0 ? [[span(title, 'heading')], ...lines] : [];

const UNATTRIBUTED_TITLE = 'Unattributed: the record does not say which hook';

function presentNoSessions(report: RunsReport, context: RunsContext): Line[] {
  const hint = context.isEveryProject ? '' : ' `hookrack runs --all` looks in every project.';
  const text = `${describeCoverage(report, context.isEveryProject)}. Runs are read from Claude Code's transcripts.${hint}`;
  return [...presentUnreadable(report, context), ...paragraph(text, context)];
}

export function presentRunsReport(report: RunsReport, context: RunsContext): Line[] {
  if (report.sessions === 0) return presentNoSessions(report, context);
  return stack([
    presentHeadlines(report, context),
    paragraph(describeCoverage(report, context.isEveryProject), context, { tone: 'heading' }),
    sortByConcern(report.hooks).flatMap((runs) => presentHookRuns(runs, context)),
    presentSection('Gone from the settings', presentGone(report.gone, context)),
    presentSection(UNATTRIBUTED_TITLE, presentUnattributed(report.unattributed, context)),
    presentGaps(report, context),
  ]);
}

/** The unattributed runs that may be one of these hooks'. */
export const listPossibleRuns = (report: RunsReport, hooks: readonly HookRuns[]): UnattributedRuns[] =>
  report.unattributed.filter(({ candidates }) => hooks.some((runs) => candidates.has(runs)));

/** Some hooks, each with its latest runs. */
export function presentHookReport(
  report: RunsReport,
  hooks: readonly HookRuns[],
  limit: number,
  context: RunsContext,
): Line[] {
  if (hooks.length === 0) return paragraph('No hook fits that scope and event.', context);
  if (report.sessions === 0) return presentNoSessions(report, context);
  const possible = listPossibleRuns(report, hooks);
  return stack([
    paragraph(describeCoverage(report, context.isEveryProject), context, { tone: 'heading' }),
    ...hooks.flatMap((runs) => [
      presentHookRuns(runs, context),
      presentRunList(runs.history.listLatestRuns(limit), context),
    ]),
    presentSection(
      UNATTRIBUTED_TITLE,
      presentUnattributed(possible, context, Math.min(limit, MAX_UNATTRIBUTED_LISTED)),
    ),
    presentGaps(report, context),
  ]);
}

/** A hook's record under a heading, for `show` and the UI. Empty if there is no session to tell of. */
export function presentRecordBlock(report: RunsReport, runs: HookRuns | undefined, layout: Layout): Line[] {
  if (!runs || report.sessions === 0) return [];
  const tallies = listPossibleRuns(report, [runs]).flatMap(({ history }) => history.runs);
  const count = tallies.reduce((sum, tally) => sum + tally.count, 0);
  const possible = `${pluralize(count, 'unattributed run')} may be its own`;
  return [
    [span(`Runs in the last ${DEFAULT_DAYS} days`, 'accent')],
    ...presentRecord(runs, layout),
    ...(count > 0 ? paragraph(possible, layout, { tone: 'muted' }) : []),
  ];
}
