// The format of the facts cache. Facts repeat the same paths and the same few kinds of object thousands of times, so
// each string and each list of keys is stored once. That reads three times as fast as `v8.deserialize`, into a third
// of the memory. JSON would lose sets, and which words of a command are one object.
import { getOrCreate } from '../system/collections.ts';

/** A value is stored as one number: an index or a length, and one of these in its lowest bits. Its items follow it. */
const PRIMITIVE = 0;
const REPEATED = 1;
const ARRAY = 2;
const OBJECT = 3;
const SET = 4;
const TAG_BITS = 3;
const TAG_MASK = (1 << TAG_BITS) - 1;

const WORD_BYTES = Uint32Array.BYTES_PER_ELEMENT;

/** The primitives but for `undefined`, which comes before them, and an object of each kind with no values in it. */
type Tables = [primitives: unknown[], blanks: Record<string, unknown>[], starts: Starts];

/** Where each value starts, by its name. */
type Starts = [name: string, position: number][];

/** For plain objects, arrays, sets, `undefined`, and the primitives that JSON has. There must be no cycle. */
export function pack(values: Iterable<readonly [name: string, value: unknown]>): Buffer {
  const words: number[] = [];
  const primitives = new Map<unknown, number>([[undefined, 0]]);
  const kinds = new Map<string, number>();
  const blanks: Tables[1] = [];
  const finished = new Map<object, number>();
  const write = (tag: number, operand: number) => words.push((operand << TAG_BITS) | tag);

  function findKind(keys: readonly string[]): number {
    return getOrCreate(
      kinds,
      JSON.stringify(keys),
      () => blanks.push(Object.fromEntries(keys.map((key) => [key, null]))) - 1,
    );
  }

  function writeValue(value: unknown): void {
    if (typeof value !== 'object' || value === null) {
      if (!primitives.has(value)) primitives.set(value, primitives.size);
      write(PRIMITIVE, primitives.get(value) ?? 0);
      return;
    }
    const earlier = finished.get(value);
    if (earlier !== undefined) {
      write(REPEATED, earlier);
      return;
    }
    if (Array.isArray(value)) write(ARRAY, value.length);
    else if (value instanceof Set) write(SET, value.size);
    else write(OBJECT, findKind(Object.keys(value)));
    for (const item of Array.isArray(value) || value instanceof Set ? value : Object.values(value)) writeValue(item);
    finished.set(value, finished.size);
  }

  const starts: Starts = [];
  for (const [name, value] of values) {
    starts.push([name, words.length]);
    finished.clear();
    writeValue(value);
  }
  const tables: Tables = [[...primitives.keys()].slice(1), blanks, starts];
  const wordBytes = new Uint8Array(Uint32Array.from(words).buffer);
  return Buffer.concat([
    new Uint8Array(Uint32Array.of(words.length).buffer),
    wordBytes,
    Buffer.from(JSON.stringify(tables)),
  ]);
}

/** Each value is built when it is asked for. */
export function unpack(bytes: Buffer): Map<string, () => unknown> {
  const readWords = (start: number, count: number) =>
    new Uint32Array(new Uint8Array(bytes.subarray(start * WORD_BYTES, (start + count) * WORD_BYTES)).buffer);
  const words = readWords(1, readWords(0, 1)[0] ?? 0);
  const [stored, blanks, starts]: Tables = JSON.parse(bytes.toString('utf8', (1 + words.length) * WORD_BYTES));
  const primitives = [undefined as unknown].concat(stored);
  const keysByKind = blanks.map(Object.keys);
  let finished: unknown[] = [];
  let position = 0;

  function readItems(length: number): unknown[] {
    const items = new Array(length);
    for (let index = 0; index < length; index++) items[index] = readValue();
    return items;
  }

  function readObject(kind: number): object {
    const object = { ...blanks[kind] };
    const keys = keysByKind[kind] ?? [];
    for (let index = 0; index < keys.length; index++) object[keys[index] as string] = readValue();
    return object;
  }

  function readValue(): unknown {
    const word = words[position++] ?? 0;
    const tag = word & TAG_MASK;
    const operand = word >>> TAG_BITS;
    if (tag === PRIMITIVE) return primitives[operand];
    if (tag === REPEATED) return finished[operand];
    const value =
      tag === OBJECT ? readObject(operand) : tag === ARRAY ? readItems(operand) : new Set(readItems(operand));
    finished.push(value);
    return value;
  }

  function readAt(start: number): unknown {
    position = start;
    finished = [];
    return readValue();
  }

  return new Map(starts.map(([name, start]) => [name, () => readAt(start)]));
}
