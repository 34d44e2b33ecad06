import path from 'node:path';
import { getOrCreate } from './collections.ts';

/** Undefined stands for a deleted file. */
type States<State> = ReadonlyMap<string, State | undefined>;

/** A layer this small is copied rather than shared. */
const MIN_SHARED_SIZE = 32;

/**
 * Planned files, by path. An overlay shares the large layers of the one that it was made from, so that laying
 * thousands of plans over each other does not copy all the earlier ones each time.
 */
export class Overlay<State> {
  readonly #states: States<State>;
  readonly #below: Overlay<State> | undefined;
  #names: Map<string, Set<string>> | undefined;

  constructor(states: States<State> = new Map(), below?: Overlay<State>) {
    this.#states = states;
    this.#below = below;
  }

  get isEmpty(): boolean {
    return this.#states.size === 0 && !this.#below;
  }

  with(states: States<State>): Overlay<State> {
    const isMuchLarger = this.#states.size >= Math.max(MIN_SHARED_SIZE, 2 * states.size);
    // A lower layer would go on listing a file that this one deletes.
    if (isMuchLarger && ![...states].some(([file, state]) => !state && this.get(file)))
      return new Overlay(states, this);
    const merged = new Map([...this.#states, ...states]);
    return this.#below ? this.#below.with(merged) : new Overlay(merged);
  }

  has(file: string): boolean {
    return this.#states.has(file) || (this.#below?.has(file) ?? false);
  }

  get(file: string): State | undefined {
    return this.#states.has(file) ? this.#states.get(file) : this.#below?.get(file);
  }

  /** The overlay's files in a folder, and the folders there that lead to its files. */
  list(folder: string): string[] {
    this.#names ??= this.#indexNames();
    return [...(this.#below?.list(folder) ?? []), ...(this.#names.get(folder) ?? [])];
  }

  #indexNames(): Map<string, Set<string>> {
    const names = new Map<string, Set<string>>();
    for (const [file, state] of this.#states) {
      for (let child = file; state && path.dirname(child) !== child; child = path.dirname(child)) {
        const folder = path.dirname(child);
        const isIndexedAbove = names.has(folder);
        getOrCreate(names, folder, () => new Set()).add(path.basename(child));
        if (isIndexedAbove) break;
      }
    }
    return names;
  }
}
