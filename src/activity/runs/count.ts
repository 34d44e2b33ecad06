// Goes through a project's records, and counts each event and run once.
import { getOrCreate } from '../../system/collections.ts';
import { type Block, createRow, type RecordRow } from '../records/block.ts';
import { IdSet } from '../records/id-set.ts';
import type { RecordKind } from '../records/kinds.ts';
import type { Records } from '../records/records.ts';
import type { Steps } from '../steps.ts';
import type { LogFile } from '../transcripts/locate.ts';
import type { Attribution } from './attribution.ts';
import { pairRuns, type RunLine } from './pairing.ts';
import { Tally } from './tally.ts';

const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export type Counts = {
  readonly tallies: readonly Tally[];
  readonly sessions: number;
  /** Those of them whose debug log has runs. */
  readonly debugSessions: number;
  /** How long Claude Code waited for hooks, by `getDayNumber`. */
  readonly waitByDay: ReadonlyMap<number, number>;
};

const zoneOffsetMs = (): number => new Date().getTimezoneOffset() * 60_000;

/** Days since 1970, in today's time zone. */
export const getDayNumber = (time: number, offsetMs = zoneOffsetMs()): number => Math.floor((time - offsetMs) / DAY_MS);

/** Sessions with a debug log come before the others, so that a run is paired even if a fork has a copy of it. */
const STAGES = ['debug-log', 'has-debug-log', 'other'] as const;
type Stage = (typeof STAGES)[number];

function listStages(files: readonly LogFile[]): Stage[] {
  const logged = new Set(files.filter(({ type }) => type === 'debug').map(({ session }) => session));
  return files.map(({ type, session }) => {
    if (type === 'debug') return 'debug-log';
    return logged.has(session) ? 'has-debug-log' : 'other';
  });
}

export function* countRecords(records: Records, since: number, attribution: Attribution): Steps<Counts> {
  const { files, kinds } = records;
  const tallies = new Map<number, Tally>();
  const getTally = (kind: number) => getOrCreate(tallies, kind, () => new Tally(kinds.kinds[kind] as RecordKind));
  const waitByDay = new Map<number, number>();
  const offsetMs = zoneOffsetMs();

  function count(tally: Tally, row: RecordRow, file: LogFile): void {
    tally.add(row, file);
    if (row.waitMs === 0) return;
    const day = getDayNumber(row.time, offsetMs);
    waitByDay.set(day, (waitByDay.get(day) ?? 0) + row.waitMs);
  }

  // Most events match no hook.
  const wantedKinds = kinds.kinds.map((kind) => kind.type === 'run' || attribution.listMatching(kind).length > 0);
  const isWanted = (kind: number) => wantedKinds[kind] === true;
  const seen = new IdSet(records.count(isWanted));
  const loggedHours = new Set<number>();
  const unpaired: RunLine[] = [];
  const row = createRow();

  /** Keeps a run for pairing, if a debug log may have it too. Only these runs take memory. */
  function holdRun(kind: RecordKind, file: LogFile): boolean {
    const hour = Math.floor(row.time / HOUR_MS);
    if (file.type === 'debug') for (const near of [hour - 1, hour, hour + 1]) loggedHours.add(near);
    return kind.type === 'run' && loggedHours.has(hour) && unpaired.push({ row: { ...row }, kind, file }) > 0;
  }

  function countRows(block: Block, selected: Uint16Array, mayBeLogged: boolean): void {
    const tally = getTally(block.kind);
    for (let position = 0; position < selected.length; position++) {
      block.read(selected[position] as number, row);
      const file = files[row.file] as LogFile;
      if (!mayBeLogged || !holdRun(tally.kind, file)) count(tally, row, file);
    }
  }

  const stages = listStages(files);
  for (const stage of STAGES.filter((stage) => stages.includes(stage))) {
    const wantedFiles = new Uint8Array(stages.map((other) => Number(other === stage)));
    for (const block of records.readBlocks(isWanted)) {
      countRows(block, block.select(since, wantedFiles, seen), stage !== 'other');
      yield 1;
    }
  }
  for (const line of pairRuns(unpaired, attribution)) count(getTally(kinds.add(line.kind)), line.row, line.file);

  const active = records.listActiveFiles(since).filter(({ session }) => session !== undefined);
  return {
    tallies: [...tallies.values()].filter(({ count }) => count > 0),
    sessions: new Set(active.map(({ session }) => session)).size,
    debugSessions: active.filter(({ type }) => type === 'debug').length,
    waitByDay,
  };
}
