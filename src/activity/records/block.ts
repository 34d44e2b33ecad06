// Events and runs are kept as rows of numbers in blocks, so that millions of them need no objects. A block has rows
// of one kind, so those that no hook is about need not be read.
import type { IdSet } from './id-set.ts';

/** A row is three doubles, three integers and padding. */
export const RECORD_BYTES = 40;
export const RECORDS_PER_BLOCK = 4096;
/** Most kinds have few records. */
const FIRST_CAPACITY = 32;

const DOUBLES = RECORD_BYTES / 8;
const INTEGERS = RECORD_BYTES / 4;
export const NO_MEASURE = -1;

export type RecordRow = {
  id: number;
  time: number;
  /** Where the line starts in its file. */
  offset: number;
  /** An index into the list of files. */
  file: number;
  /** See `packMeasure`. */
  measure: number;
  waitMs: number;
};

/** The fractions make V8 hold these fields as doubles from the start. */
export const createRow = (): RecordRow => ({ id: 0.5, time: 0.5, offset: 0.5, file: 0, measure: 0, waitMs: 0 });

/** A run has a duration, or in the background a process number, or neither. They share one column. */
export function packMeasure(durationMs: number | undefined, process: number | undefined): number {
  return durationMs ?? (process === undefined ? NO_MEASURE : NO_MEASURE - 1 - process);
}

export const unpackDuration = (measure: number): number | undefined => (measure >= 0 ? measure : undefined);
export const hasProcess = (measure: number): boolean => measure < NO_MEASURE;

export class Block {
  /** An index into the list of kinds. */
  readonly kind: number;
  count: number;
  #doubles: Float64Array;
  #integers: Int32Array;

  /** `memory` has `count` rows already. */
  constructor(kind: number, count = 0, memory: ArrayBufferLike = new ArrayBuffer(FIRST_CAPACITY * RECORD_BYTES)) {
    this.kind = kind;
    this.count = count;
    this.#doubles = new Float64Array(memory);
    this.#integers = new Int32Array(memory);
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.#doubles.buffer, 0, this.count * RECORD_BYTES);
  }

  add(row: RecordRow): void {
    const doubles = this.count * DOUBLES;
    const integers = this.count * INTEGERS;
    if (doubles === this.#doubles.length) this.#grow();
    this.#doubles[doubles] = row.id;
    this.#doubles[doubles + 1] = row.time;
    this.#doubles[doubles + 2] = row.offset;
    this.#integers[integers + 6] = row.file;
    this.#integers[integers + 7] = row.measure;
    this.#integers[integers + 8] = row.waitMs;
    this.count++;
  }

  #grow(): void {
    const integers = new Int32Array(this.#integers.length * 2);
    integers.set(this.#integers);
    this.#integers = integers;
    this.#doubles = new Float64Array(integers.buffer);
  }

  /**
   * The indexes of the rows from `since` on, the last first, whose file is flagged and whose id is new to `seen`.
   * V8 compiles a loop as small as this one at once.
   */
  select(since: number, wantedFiles: Uint8Array, seen: IdSet): Uint16Array {
    const doubles = this.#doubles;
    const integers = this.#integers;
    const selected = new Uint16Array(this.count);
    let length = 0;
    for (let index = this.count - 1; index >= 0; index--) {
      const isInSpan = (doubles[index * DOUBLES + 1] as number) >= since;
      const isWanted = isInSpan && wantedFiles[integers[index * INTEGERS + 6] as number] === 1;
      if (isWanted && seen.add(doubles[index * DOUBLES] as number)) selected[length++] = index;
    }
    return selected.subarray(0, length);
  }

  /** Fills `row`, so that one object serves for all. */
  read(index: number, row: RecordRow): void {
    const doubles = index * DOUBLES;
    const integers = index * INTEGERS;
    row.id = this.#doubles[doubles] ?? 0;
    row.time = this.#doubles[doubles + 1] ?? 0;
    row.offset = this.#doubles[doubles + 2] ?? 0;
    row.file = this.#integers[integers + 6] ?? 0;
    row.measure = this.#integers[integers + 7] ?? 0;
    row.waitMs = this.#integers[integers + 8] ?? 0;
  }
}
