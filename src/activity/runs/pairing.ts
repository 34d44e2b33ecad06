// A session with a debug log tells of many runs twice. The log has every command hook's name and time; the transcript
// knows how its output was taken. So the two lines of one run are found, and made one.
import { groupBy } from '../../system/collections.ts';
import type { RunStatus } from '../facts.ts';
import { hasProcess, type RecordRow, unpackDuration } from '../records/block.ts';
import type { RecordKind } from '../records/kinds.ts';
import type { LogFile } from '../transcripts/locate.ts';
import type { Attribution } from './attribution.ts';

export type RunLine = { readonly row: RecordRow; readonly kind: RecordKind; readonly file: LogFile };

/** The two lines are written together, unless the transcript's waits for the other hooks of the event. */
const CLOSE_MS = 2000;
const LONGEST_HOOK_MS = 600_000;
const CLOCK_SLACK_MS = 2;
/** Keeps the search linear. */
const MAX_COMPARISONS = 200;

const BAD_ENDINGS: ReadonlySet<RunStatus | undefined> = new Set(['failed', 'blocked', 'timed-out']);

/** Each run once. */
export function pairRuns(lines: readonly RunLine[], attribution: Attribution): RunLine[] {
  const sorted = lines.toSorted((a, b) => a.row.time - b.row.time);
  const logged = sorted.filter(({ file }) => file.type === 'debug');
  const written = sorted.filter(({ file }) => file.type !== 'debug');
  const loggedByEvent = groupBy(logged, ({ kind }) => kind.event);
  const unpaired = new Set(logged);

  /** The logged runs that this line may be of. */
  function findTwins(line: RunLine): RunLine[] {
    const nearby = listNearby(loggedByEvent.get(line.kind.event) ?? [], line.row.time);
    const isFree = (other: RunLine) => unpaired.has(other) && isSameFiring(line, other);
    const fits = (other: RunLine) => isFree(other) && isSameRun(line, other, attribution);
    const nearest = nearby.find(fits);
    // Calls side by side run one hook several times at once, and only the endings tell those runs apart.
    const isBetter = (other: RunLine) => endsAlike(line, other) && overlaps(other.row, nearest?.row) && fits(other);
    const twin = nearest && !endsAlike(line, nearest) ? (nearby.find(isBetter) ?? nearest) : nearest;
    if (twin) return [twin];
    if (line.kind.nameHash !== undefined || line.kind.outcome !== 'blocked') return [];
    // A block in JSON exits with 0 and names no hook. It is known only if just one can have printed it.
    const suspects = nearby.filter((other) => isFree(other) && other.kind.mayHaveBlocked);
    return suspects.filter(({ row }) => row.time <= line.row.time + CLOCK_SLACK_MS && overlaps(row, suspects[0]?.row));
  }

  // Those that say most go first, so that fewer are left for the others to choose from.
  const runs = written
    .toSorted((a, b) => rankDetail(b) - rankDetail(a))
    .map((line) => {
      const [twin, another] = findTwins(line);
      if (!twin) return line;
      if (another) return { ...line, kind: { ...line.kind, isCountedElsewhere: true } };
      unpaired.delete(twin);
      return joinLines(line, twin);
    });
  return [...runs, ...unpaired];
}

function rankDetail({ kind, row }: RunLine): number {
  if (kind.nameHash === undefined) return 0;
  if (unpackDuration(row.measure) === undefined) return 1;
  // A success could take the line of a failure that took as long, which would then count twice.
  return BAD_ENDINGS.has(kind.outcome) ? 3 : 2;
}

/** A block in JSON exits with 0. */
const endsAlike = ({ kind: written }: RunLine, { kind: logged }: RunLine): boolean =>
  written.outcome === logged.outcome || (written.outcome === 'blocked' && logged.mayHaveBlocked === true);

function overlaps(row: RecordRow, latest: RecordRow | undefined): boolean {
  return latest !== undefined && row.time >= latest.time - (unpackDuration(latest.measure) ?? 0);
}

/** Those up to `time`, the latest first, and then a few later ones. */
function listNearby(lines: readonly RunLine[], time: number): RunLine[] {
  let low = 0;
  let high = lines.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lines[middle]?.row.time ?? 0) <= time + CLOCK_SLACK_MS) low = middle + 1;
    else high = middle;
  }
  const earlier = lines.slice(Math.max(0, low - MAX_COMPARISONS), low).reverse();
  return earlier.concat(lines.slice(low, low + MAX_COMPARISONS / 10));
}

function isSameFiring(written: RunLine, logged: RunLine): boolean {
  const { subject, event } = written.kind;
  if (subject !== undefined && logged.kind.subject !== undefined && subject !== logged.kind.subject) return false;
  const delay = written.row.time - logged.row.time;
  // A forked session copies runs under a new session id. Such a copy is never earlier than the original's log line.
  if (delay < -CLOCK_SLACK_MS) return delay > -CLOSE_MS && written.file.session === logged.file.session;
  if (hasProcess(written.row.measure)) return true;
  const isWrittenLate = event === 'Stop' || written.kind.outcome === 'blocked';
  return delay <= (isWrittenLate ? LONGEST_HOOK_MS : CLOSE_MS);
}

function isSameRun(written: RunLine, logged: RunLine, attribution: Attribution): boolean {
  const { kind, row } = written;
  const isTimed = unpackDuration(row.measure) !== undefined;
  if (hasProcess(row.measure)) return row.measure === logged.row.measure;
  if (isTimed && unpackDuration(logged.row.measure) !== undefined && row.measure !== logged.row.measure) return false;
  if (kind.nameHash === undefined) return kind.outcome === logged.kind.outcome;

  const isPlainSuccess = logged.kind.outcome === 'succeeded' && !logged.kind.mayHaveBlocked;
  if (kind.outcome === 'blocked' && isPlainSuccess && row.time - logged.row.time > CLOSE_MS) return false;
  if (kind.nameHash === logged.kind.nameHash) return true;
  // The transcript has the status message where the log has the command.
  const owners = attribution.findOwners(kind);
  const loggedOwners = attribution.findOwners(logged.kind);
  return owners.length > 0 ? loggedOwners.some((hook) => owners.includes(hook)) : isTimed && loggedOwners.length === 0;
}

/** Takes the name and time from the debug log, and the file position from the transcript if that has the error. */
function joinLines(written: RunLine, logged: RunLine): RunLine {
  const isTranscriptBetter = BAD_ENDINGS.has(written.kind.outcome) || logged.kind.outcome === 'unknown';
  const { outcome, exitCode } = isTranscriptBetter ? written.kind : logged.kind;
  // The log's name may be redacted.
  const { nameHash, prefixLength } =
    logged.kind.prefixLength !== undefined && written.kind.nameHash ? written.kind : logged.kind;
  const kind = {
    ...logged.kind,
    nameHash,
    prefixLength,
    rules: written.kind.rules,
    outcome,
    exitCode,
    mayHaveBlocked: undefined,
  };
  const hasMessage = isTranscriptBetter && (outcome === 'failed' || outcome === 'blocked');
  if (!hasMessage) return { ...logged, kind };
  return { kind, file: written.file, row: { ...logged.row, offset: written.row.offset } };
}
