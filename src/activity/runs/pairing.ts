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
  const runs: RunLine[] = [];

  const listLogged = ({ kind, row }: RunLine) => listNearby(loggedByEvent.get(kind.event) ?? [], row.time);
  const isFree = (line: RunLine, other: RunLine) => unpaired.has(other) && isSameFiring(line, other);

  function join(line: RunLine, twin: RunLine): void {
    unpaired.delete(twin);
    runs.push(joinLines(line, twin));
  }

  /** Returns the lines that found no twin. */
  function pairEach(candidates: readonly RunLine[], fits: (line: RunLine, other: RunLine) => boolean): RunLine[] {
    const left: RunLine[] = [];
    for (const line of candidates) {
      const twin = listLogged(line).find((other) => isFree(line, other) && fits(line, other));
      if (twin) join(line, twin);
      else left.push(line);
    }
    return left;
  }

  // The surest pairs come first. Two runs of one hook can take equally long, and then only their endings differ.
  const isSame = (line: RunLine, other: RunLine) => isSameRun(line, other, attribution);
  const named = written.filter(({ kind }) => kind.nameHash !== undefined);
  const unnamed = written.filter(({ kind }) => kind.nameHash === undefined);
  const unlike = pairEach(named, (line, other) => endsAlike(line, other) && isSame(line, other));
  const alone = pairEach(unlike, isSame);
  for (const line of pairEach(unnamed, isSame)) {
    const free = listLogged(line).filter((other) => isFree(line, other));
    const [only, another] = line.kind.outcome === 'blocked' ? listSuspects(line, free) : [];
    if (only && !another) join(line, only);
    else alone.push(another ? { ...line, kind: { ...line.kind, isCountedElsewhere: true } } : line);
  }
  return [...runs, ...alone, ...unpaired];
}

/** A block in JSON names no hook. These are the logged runs that can have printed it. */
function listSuspects(block: RunLine, nearby: readonly RunLine[]): RunLine[] {
  const suspects = nearby.filter(({ kind }) => kind.mayHaveBlocked);
  return suspects.filter(({ row }) => row.time <= block.row.time + CLOCK_SLACK_MS && overlaps(row, suspects[0]?.row));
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
