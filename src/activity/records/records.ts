import { attempt } from '../../system/files.ts';
import type { FactSink, FiredEvent, RecordedRun } from '../facts.ts';
import type { LogFile } from '../transcripts/locate.ts';
import { Block, createRow, NO_MEASURE, packMeasure, RECORDS_PER_BLOCK, type RecordRow } from './block.ts';
import { type CacheFile, type FileMark, NewCacheFile, type OpenCache } from './cache-file.ts';
import { KindTable, type RecordKind } from './kinds.ts';

/** Before any time that can be asked for. */
const NEVER = Number.MIN_SAFE_INTEGER;

export type KindFilter = (kind: number) => boolean;

/** The events and runs of one project. Older blocks are in a cache file, and the rest in memory. */
export class Records {
  readonly kinds: KindTable;
  /** By a record's `file`. */
  readonly files: LogFile[] = [];
  readonly #latestTimes: number[];

  readonly #stored: CacheFile | undefined;
  readonly #fullBlocks: Block[] = [];
  /** The block that each kind's next record goes to. */
  readonly #openBlocks: Block[] = [];
  #isStoring: boolean;

  /** It starts with the records of `source`, which is only read. Or it starts empty, and full blocks go to `target`. */
  constructor({ source, target }: { source?: OpenCache; target?: NewCacheFile } = {}) {
    this.kinds = new KindTable(source?.index.kinds);
    this.#latestTimes = [...(source?.index.latestTimes ?? [])];
    this.#stored = source?.file ?? target;
    this.#isStoring = target !== undefined;
  }

  count(isWanted: KindFilter = () => true): number {
    const blocks = [...(this.#stored?.blocks ?? []), ...this.#fullBlocks, ...this.#openBlocks];
    return blocks.reduce((sum, { kind, count }) => (isWanted(kind) ? sum + count : sum), 0);
  }

  /** The files that have a record from this time on. */
  listActiveFiles(since: number): LogFile[] {
    return this.files.filter((_, index) => (this.#latestTimes[index] ?? NEVER) >= since);
  }

  add(kind: number, row: RecordRow): void {
    if (kind >= this.#openBlocks.length || row.file >= this.#latestTimes.length) this.#makeRoom(kind, row.file);
    if (row.time > (this.#latestTimes[row.file] as number)) this.#latestTimes[row.file] = row.time;
    const block = this.#openBlocks[kind] as Block;
    block.add(row);
    if (block.count === RECORDS_PER_BLOCK) this.#flush(block);
  }

  #makeRoom(kind: number, file: number): void {
    while (this.#openBlocks.length <= kind) this.#openBlocks.push(new Block(this.#openBlocks.length));
    while (this.#latestTimes.length <= file) this.#latestTimes.push(NEVER);
  }

  /** Adds the rows of another collection's block, which may have another number there for its kind. */
  addBlock(kind: RecordKind, block: Block, keeps: (row: RecordRow) => boolean = () => true): void {
    const row = createRow();
    // A kind is listed only once it has a row.
    let ownKind: number | undefined;
    for (let index = 0; index < block.count; index++) {
      block.read(index, row);
      if (!keeps(row)) continue;
      ownKind ??= this.kinds.add(kind);
      this.add(ownKind, row);
    }
  }

  /** Takes the facts of the file with this index. */
  createSink(file: number): FactSink {
    return new RecordSink(this, file);
  }

  #flush(block: Block): void {
    this.#isStoring &&= this.#stored?.appendBlock(block) ?? false;
    if (this.#isStoring) {
      block.count = 0;
    } else {
      this.#fullBlocks.push(block);
      this.#openBlocks[block.kind] = new Block(block.kind);
    }
  }

  /** Makes the target the new cache, if every record can be written to it. */
  commit(key: number, marks: readonly FileMark[]): void {
    const target = this.#stored;
    if (!(target instanceof NewCacheFile)) return;
    for (const block of this.#openBlocks) if (block.count > 0) this.#flush(block);
    const index = { key, marks, kinds: this.kinds.kinds, latestTimes: this.#latestTimes };
    if (this.#isStoring) attempt(() => target.commit(index));
  }

  /** Of each kind, the last one first. A block is valid until the next is asked for. */
  *readBlocks(isWanted: KindFilter = () => true): Generator<Block> {
    const inMemory = [...this.#openBlocks, ...this.#fullBlocks.toReversed()];
    yield* inMemory.filter(({ kind, count }) => count > 0 && isWanted(kind));
    const file = this.#stored;
    if (!file) return;
    for (const stored of file.blocks.toReversed()) if (isWanted(stored.kind)) yield file.readBlock(stored);
  }

  close(): void {
    this.#stored?.close();
  }
}

class RecordSink implements FactSink {
  readonly #records: Records;
  readonly #file: number;

  constructor(records: Records, file: number) {
    this.#records = records;
    this.#file = file;
  }

  addEvent(fired: FiredEvent): void {
    const { id, time, offset } = fired;
    const kind = this.#records.kinds.addEvent(fired);
    this.#records.add(kind, { id, time, offset, file: this.#file, measure: NO_MEASURE, waitMs: 0 });
  }

  addRun(run: RecordedRun): void {
    const { id, time, offset, report, waitMs } = run;
    const kind = this.#records.kinds.addRun(run);
    const measure = packMeasure(report.durationMs, report.process);
    this.#records.add(kind, { id, time, offset, file: this.#file, measure, waitMs });
  }
}
