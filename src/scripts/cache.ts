// Keeps the facts and fingerprints of commands and scripts between runs, in one private file for each project.
// It can be deleted at any time.
import fs from 'node:fs';
import path from 'node:path';
import { BUILD_ID } from '../system/build-id.ts';
import { removeOldCaches } from '../system/cache-files.ts';
import { attempt, type Files } from '../system/files.ts';
import { checksum, type Dependency, isDependencyUnchanged } from './analysis/loader.ts';
import { pack, unpack } from './packing.ts';

export type Entry<Result = unknown> = readonly [result: Result, dependencies: readonly Dependency[]];

/** Room for entries that this run has not used, such as those of a plan or of another branch. */
const SPARE_ENTRIES = 200;

const formatHeader = (body: Uint8Array): string => `${BUILD_ID} ${checksum(body)}`;

export class FactsCache {
  static readonly #unsaved = new Set<FactsCache>();
  readonly #file: string;
  readonly #used = new Map<string, Entry>();
  #stored: ReadonlyMap<string, () => unknown> | undefined;

  constructor(cacheFolder: string, projectDirectory: string) {
    this.#file = path.join(cacheFolder, 'scripts', checksum(projectDirectory));
  }

  /**
   * The stored result, if every file that it came from still has the same content. Otherwise a new one, which is
   * stored unless `isSecret` says otherwise.
   */
  get<Result>(files: Files, key: string, analyze: () => Entry<Result>, isSecret?: () => boolean): Result {
    // One run may ask the same about the disk and about a plan. With one place for both, each would replace the other.
    const plannedKey = `planned ${key}`;
    const known = this.#find(files, key) ?? this.#find(files, plannedKey);
    if (known) return known[0] as Result;
    const entry = analyze();
    if (!isSecret?.()) this.#add(files.isPlanned ? plannedKey : key, entry);
    return entry[0];
  }

  #find(files: Files, key: string): Entry | undefined {
    const isCurrent = (entry: Entry | undefined): entry is Entry =>
      entry?.[1].every((dependency) => isDependencyUnchanged(files, dependency)) === true;
    const used = this.#used.get(key);
    if (isCurrent(used)) return used;
    this.#stored ??= attempt(() => this.#read()) ?? new Map();
    const stored = this.#stored.get(key)?.() as Entry | undefined;
    if (!isCurrent(stored)) return undefined;
    this.#used.set(key, stored);
    return stored;
  }

  #add(key: string, entry: Entry): void {
    this.#used.set(key, entry);
    // Once, at the end: the UI analyses in many small steps, and a save after each would hold up its frames.
    if (FactsCache.#unsaved.size === 0) process.prependOnceListener('beforeExit', FactsCache.#saveAll);
    FactsCache.#unsaved.add(this);
  }

  static #saveAll(): void {
    // Without a cache, as on a read-only disk, everything is the same but slower.
    for (const cache of FactsCache.#unsaved) attempt(() => cache.#save());
    FactsCache.#unsaved.clear();
  }

  /** The first line tells a damaged file, or one from another build. */
  #read(): Map<string, () => unknown> | undefined {
    const bytes = fs.readFileSync(this.#file);
    const headerEnd = bytes.indexOf('\n');
    const body = bytes.subarray(headerEnd + 1);
    const isIntact = bytes.toString('latin1', 0, headerEnd) === formatHeader(body);
    return isIntact ? unpack(body) : undefined;
  }

  #save(): void {
    const stored = [...(this.#stored ?? [])];
    const unused = stored.filter(([key]) => !this.#used.has(key));
    // It does not shrink, since a command that looks at one hook must not throw out what `audit` needs.
    const capacity = Math.max(stored.length, this.#used.size + SPARE_ENTRIES);
    const kept = unused.slice(0, capacity - this.#used.size).map(([key, read]) => [key, read()] as const);
    const body = pack([...this.#used, ...kept]);
    fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(this.#file, Buffer.concat([Buffer.from(`${formatHeader(body)}\n`), body]), { mode: 0o600 });
    if (stored.length === 0) removeOldCaches(path.dirname(this.#file));
  }
}
