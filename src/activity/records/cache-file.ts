// A cache file is for one project: blocks of records, then an index in JSON, then the index's length and checksum.
// It is replaced whole, so several processes can use it at once. It holds numbers, paths and names of tools.
import fs from 'node:fs';
import path from 'node:path';
import { BUILD_ID } from '../../system/build-id.ts';
import { removeCache, removeOldCaches } from '../../system/cache-files.ts';
import { attempt } from '../../system/files.ts';
import { cacheFolder, type Host } from '../../system/host.ts';
import { crc32, hashText } from '../facts.ts';
import { Block, RECORD_BYTES, RECORDS_PER_BLOCK } from './block.ts';
import type { RecordKind } from './kinds.ts';
import type { ScanResult } from './scan-file.ts';

const TRAILER_BYTES = 8;

/** How far a transcript or debug log has been read. */
export type FileMark = ScanResult & {
  /** Its path below the user's Claude Code folder. */
  readonly name: string;
  readonly size: number;
  readonly modified: number;
};

export type CacheIndex = {
  /** All that the records depend on, apart from the files. */
  readonly key: number;
  readonly marks: readonly FileMark[];
  readonly kinds: readonly RecordKind[];
  /** The time of each file's latest record. */
  readonly latestTimes: readonly number[];
  readonly blocks: readonly StoredBlock[];
};

export type OpenCache = { readonly file: CacheFile; readonly index: CacheIndex };

export type StoredBlock = {
  readonly kind: number;
  readonly count: number;
  readonly position: number;
  readonly checksum: number;
};

export class DamagedCache extends Error {}

/** `all` has the project's transcripts in full, and `recent` the ends that the audit reads. */
export function getCachePath(host: Host, extent: 'all' | 'recent'): string {
  const project = hashText(`${host.env.CLAUDE_CONFIG_DIR}\0${host.directory}`).toString(36);
  return path.join(cacheFolder(host), 'runs', `${project}.${extent}`);
}

export const getCacheKey = (host: Host, ...inputs: readonly unknown[]): number =>
  hashText(JSON.stringify([BUILD_ID, host.home, host.directory, inputs]));

/** An open cache file. It stays readable even if another process replaces it. */
export class CacheFile {
  readonly descriptor: number;
  readonly blocks: StoredBlock[];
  #memory: ArrayBuffer | undefined;

  constructor(descriptor: number, blocks: readonly StoredBlock[]) {
    this.descriptor = descriptor;
    this.blocks = [...blocks];
  }

  /** The bytes of all blocks. */
  get size(): number {
    const last = this.blocks.at(-1);
    return last ? last.position + last.count * RECORD_BYTES : 0;
  }

  /** The block is valid until the next is read. */
  readBlock({ kind, count, position, checksum }: StoredBlock): Block {
    this.#memory ??= new ArrayBuffer(RECORDS_PER_BLOCK * RECORD_BYTES);
    const block = new Block(kind, count, this.#memory);
    const { bytes } = block;
    const length = attempt(() => fs.readSync(this.descriptor, bytes, 0, bytes.length, position));
    if (length !== bytes.length || crc32(bytes) !== checksum) throw new DamagedCache();
    return block;
  }

  /** False if it cannot be written, as on a full disk. */
  appendBlock({ kind, count, bytes }: Block): boolean {
    const isWritten = attempt(() => fs.writeSync(this.descriptor, bytes)) === bytes.length;
    if (isWritten) this.blocks.push({ kind, count, position: this.size, checksum: crc32(bytes) });
    return isWritten;
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }
}

/** Undefined if there is none, if it is damaged, or if it was made with another key. */
export function openCache(file: string, key: number): OpenCache | undefined {
  // Opening a FIFO would wait for ever.
  const descriptor = attempt(() => fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK));
  if (descriptor === undefined) return undefined;
  const index = attempt(() => readIndex(descriptor));
  if (index?.key === key) return { file: new CacheFile(descriptor, index.blocks), index };
  fs.closeSync(descriptor);
  return undefined;
}

function readIndex(descriptor: number): CacheIndex | undefined {
  const indexEnd = fs.fstatSync(descriptor).size - TRAILER_BYTES;
  const trailer = Buffer.alloc(TRAILER_BYTES);
  fs.readSync(descriptor, trailer, 0, TRAILER_BYTES, Math.max(indexEnd, 0));
  const length = trailer.readUInt32LE(0);
  if (length > indexEnd) return undefined;
  const bytes = Buffer.allocUnsafe(length);
  fs.readSync(descriptor, bytes, 0, length, indexEnd - length);
  return crc32(bytes) === trailer.readUInt32LE(4) ? JSON.parse(bytes.toString()) : undefined;
}

/** A cache file that is being written, under a temporary name. */
export class NewCacheFile extends CacheFile {
  readonly #path: string;
  readonly #temporaryPath: string;

  /** Throws if the cache folder cannot be written. */
  constructor(file: string) {
    const temporaryPath = `${file}.${Math.random().toString(36).slice(2)}.tmp`;
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    super(fs.openSync(temporaryPath, 'wx+', 0o600), []);
    this.#path = file;
    this.#temporaryPath = temporaryPath;
  }

  commit(index: Omit<CacheIndex, 'blocks'>): void {
    const bytes = Buffer.from(JSON.stringify({ ...index, blocks: this.blocks }));
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeUInt32LE(bytes.length, 0);
    trailer.writeUInt32LE(crc32(bytes), 4);
    fs.writeFileSync(this.descriptor, Buffer.concat([bytes, trailer]));
    fs.renameSync(this.#temporaryPath, this.#path);
    removeOldCaches(path.dirname(this.#path));
  }

  override close(): void {
    super.close();
    removeCache(this.#temporaryPath);
  }
}
