// The runs of the Activity view.
import type { FeedItem } from '../../activity/runs/feed.ts';
import type { RemovedHookRuns } from '../../activity/runs/report.ts';
import { findScriptName, nameHook } from '../../catalogue/name.ts';
import { getHookSummary } from '../../claude/command.ts';
import { memoizeWeak } from '../../system/collections.ts';
import { maskSecrets } from '../../system/secrets/mask.ts';
import { toSafeText, truncate } from '../../system/text.ts';
import { padToWidth } from '../../system/width.ts';
import { labelled, stack, wrapText } from '../blocks.ts';
import type { Layout } from '../layout.ts';
import { justifyLine, type Line, span } from '../line.ts';
import { presentFigures } from './figures.ts';
import { describeCandidates, readGoneName } from './report.ts';
import { formatRunDuration, formatRunTime, presentMessage, presentRunOutcome, readMessage } from './run.ts';

const MAX_COMMAND_LENGTH = 500;
const MAX_COMMAND_LINES = 3;
const NAME_WIDTH = 12;
const DURATION_WIDTH = 6;
const MIN_WIDTH_FOR_OUTCOME_AND_DURATION = 56;

const readGoneCommand = memoizeWeak((owner: RemovedHookRuns) => truncate(readGoneName(owner), MAX_COMMAND_LENGTH));

export function nameFeedItem({ type, owner }: FeedItem): string {
  if (type === 'hook') return nameHook(owner.inventory, owner.hook);
  if (type !== 'gone') return 'unattributed';
  const command = maskSecrets(readGoneCommand(owner));
  return findScriptName(command) ?? command;
}

/** "PreToolUse Bash" */
export const describeFiredEvent = ({ run: { kind } }: FeedItem): string =>
  `${kind.event} ${kind.subject ?? ''}`.trimEnd();

export function presentFeedRow(item: FeedItem, width: number): Line {
  const { run } = item;
  const start = [
    span(`${formatRunTime(run).slice(11)} `, 'muted'),
    span(padToWidth(toSafeText(nameFeedItem(item)), NAME_WIDTH), item.type === 'hook' ? 'plain' : 'muted'),
    span(` ${run.kind.subject ?? run.kind.event}`, 'accent'),
  ];
  const isPlain = run.kind.outcome === 'succeeded' || run.kind.outcome === 'unknown';
  const outcome = isPlain ? [] : [presentRunOutcome(run, false)];
  const duration = span(`  ${formatRunDuration(run).padStart(DURATION_WIDTH)}`, 'muted');
  // In a narrow list, an outcome takes the place of the duration, which the details have.
  const hasRoomForBoth = width >= MIN_WIDTH_FOR_OUTCOME_AND_DURATION;
  return justifyLine(start, isPlain || hasRoomForBoth ? [...outcome, duration] : outcome, width);
}

function describeOwner({ type, owner }: FeedItem): string {
  if (type === 'hook') return `${owner.hook.id} (${owner.hook.scope})`;
  return type === 'gone' ? 'gone from the settings' : describeCandidates(owner) || 'not named';
}

function findCommand({ type, owner }: FeedItem): string {
  if (type === 'hook') return getHookSummary(owner.hook);
  return type === 'gone' ? readGoneCommand(owner) : 'The record does not say which hook this was.';
}

export function presentFeedItem(item: FeedItem, layout: Layout): Line[] {
  const { run } = item;
  const message = readMessage(run);
  return stack([
    wrapText(findCommand(item), layout, { tone: 'strong', maxLines: MAX_COMMAND_LINES }),
    message ? presentMessage(message, layout) : [],
    [
      ...labelled('ended', formatRunTime(run), layout),
      ...labelled('took', formatRunDuration(run) || 'not recorded', layout),
      ...labelled('hook', describeOwner(item), layout),
      ...(run.file.session ? labelled('session', run.file.session, layout) : []),
    ],
    [[span('All its runs', 'accent')], ...presentFigures(item.owner.history, layout)],
  ]);
}
