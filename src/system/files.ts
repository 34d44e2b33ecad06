import fs from 'node:fs';
import path from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { getOrCreate, memoizeWeak } from './collections.ts';
import { describeError, errorCode, Failure } from './failure.ts';
import { Overlay } from './overlay.ts';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;

export type FileState = { readonly bytes: Buffer; readonly mode: number };
export type FileKind = {
  readonly isFile: boolean;
  readonly isDirectory: boolean;
  readonly mode: number;
  readonly size: number;
};

const MAY_IGNORE_CASE = process.platform === 'darwin' || process.platform === 'win32';
const NEW_FOLDER: FileKind = { isFile: false, isDirectory: true, mode: 0o755, size: 0 };

/** What has been seen of the disk itself. Views with different overlays share it. */
type Disk = {
  readonly kinds: Map<string, FileKind | undefined>;
  readonly links: Set<string>;
  readonly states: Map<string, FileState | undefined>;
  readonly realPaths: Map<string, string>;
  readonly listings: Map<string, readonly string[]>;
};

export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes, 'utf-8');

/** Undefined for a binary file. */
const decodeText = /* @__PURE__ */ memoizeWeak(({ bytes }: FileState) => {
  const text = decode(bytes);
  return text.includes('\0') ? undefined : text;
});

export const newFileMode = (): number => 0o644 & ~process.umask();

/** Windows keeps only whether a file is read-only. */
const KEPT_MODE_BITS = process.platform === 'win32' ? 0o200 : 0o7777;

export const isSameState = (a: FileState | undefined, b: FileState | undefined): boolean =>
  a && b ? ((a.mode ^ b.mode) & KEPT_MODE_BITS) === 0 && a.bytes.equals(b.bytes) : a === b;

export type UnreadableKind = 'dangling-link' | 'directory' | 'special-file' | 'too-large' | 'system-error';

/** A file that is there but cannot be read. `because` completes "... because". */
export class Unreadable extends Failure {
  readonly kind: UnreadableKind;
  readonly because: string;

  constructor(file: string, kind: UnreadableKind, because: string) {
    super('unreadable-file', `Cannot read ${file}, because ${because}.`);
    this.kind = kind;
    this.because = because;
  }
}

/** As `path.join` for a normalised folder, without going through all of it again. */
function joinName(folder: string, name: string): string {
  const mayBeRoot = '/\\:.'.includes(folder.slice(-1));
  return mayBeRoot || name === '.' || name === '..' ? path.join(folder, name) : folder + path.sep + name;
}

/**
 * A view of the disk that looks at each path once, so that one operation sees one state.
 * `overlay` stands in for some files, to see what a plan would lead to before anything is written.
 */
export class Files {
  readonly #overlay: Overlay<FileState>;
  readonly #disk: Disk;
  readonly #texts = new Map<string, string | undefined>();
  readonly #listings = new Map<string, readonly string[]>();

  constructor(
    overlay = new Overlay<FileState>(),
    disk: Disk = { kinds: new Map(), links: new Set(), states: new Map(), realPaths: new Map(), listings: new Map() },
  ) {
    this.#overlay = overlay;
    this.#disk = disk;
  }

  with(changes: readonly { readonly path: string; readonly after: FileState | undefined }[]): Files {
    const changed = changes.map((change) => [this.realPath(change.path), change.after] as const);
    return new Files(this.#overlay.with(new Map(changed)), this.#disk);
  }

  /** Whether this shows what a plan would lead to, and not the disk as it is. */
  get isPlanned(): boolean {
    return !this.#overlay.isEmpty;
  }

  /** Every path that was looked at, which is what a watcher has to follow. */
  get visited(): string[] {
    return [...new Set([...this.#disk.kinds.keys(), ...this.#disk.states.keys(), ...this.#disk.listings.keys()])];
  }

  /** The folders among those whose content was listed. */
  get listed(): string[] {
    return [...this.#disk.listings.keys()];
  }

  /** What is at `file`, following symlinks. */
  kind(file: string): FileKind | undefined {
    if (!this.#isOverlaid(file))
      return this.#kindOnDisk(file) ?? (this.#addedNames(file).length > 0 ? NEW_FOLDER : undefined);
    const state = this.read(file);
    return state && { isFile: true, isDirectory: false, mode: state.mode, size: state.bytes.length };
  }

  /** Undefined if the file is absent. Throws `Unreadable` for anything but a regular file within the size limit. */
  read(file: string): FileState | undefined {
    if (this.#isOverlaid(file)) return this.#overlay.get(this.realPath(file));
    return getOrCreate(this.#disk.states, file, () => {
      const kind = this.#kindOnDisk(file);
      const bytes = kind?.isFile && kind.size <= MAX_FILE_BYTES && attempt(() => fs.readFileSync(file));
      return bytes ? { bytes, mode: kind.mode } : readState(file);
    });
  }

  /** For files that are only consulted: undefined if there is no text to read, for whatever reason. */
  text(file: string): string | undefined {
    return getOrCreate(this.#texts, file, () => {
      const state = this.kind(file)?.isFile ? attempt(() => this.read(file)) : undefined;
      return state && decodeText(state);
    });
  }

  /** Resolves symlinks in as much of the path as exists, and gives each name in the case that it has on disk. */
  realPath(file: string): string {
    return getOrCreate(this.#disk.realPaths, file, () => {
      const mayDiffer = this.isLink(file) || (MAY_IGNORE_CASE && this.#kindOnDisk(file) !== undefined);
      const target = mayDiffer ? attempt(() => fs.realpathSync.native(file)) : undefined;
      const parent = path.dirname(file);
      return target ?? (parent === file ? file : joinName(this.realPath(parent), path.basename(file)));
    });
  }

  isLink(file: string): boolean {
    this.#kindOnDisk(file);
    return this.#disk.links.has(file);
  }

  /** The names in a folder, sorted. */
  list(folder: string): readonly string[] {
    const onDisk = getOrCreate(this.#disk.listings, folder, () =>
      this.#kindOnDisk(folder)?.isDirectory ? (attempt(() => fs.readdirSync(folder).sort()) ?? []) : [],
    );
    if (this.#overlay.isEmpty) return onDisk;
    return getOrCreate(this.#listings, folder, () => {
      const remaining = onDisk.filter((name) => !this.#isOverlaid(path.join(folder, name)));
      return [...new Set([...remaining, ...this.#addedNames(folder)])].sort();
    });
  }

  /** The files of the overlay in a folder, and the folders that lead to them. */
  #addedNames(folder: string): string[] {
    return this.#overlay.isEmpty ? [] : this.#overlay.list(this.realPath(folder));
  }

  #kindOnDisk(file: string): FileKind | undefined {
    return getOrCreate(this.#disk.kinds, file, () => {
      let stats = attempt(() => fs.lstatSync(file, { throwIfNoEntry: false }));
      if (stats?.isSymbolicLink()) {
        this.#disk.links.add(file);
        stats = attempt(() => fs.statSync(file, { throwIfNoEntry: false }));
      }
      return (
        stats && {
          isFile: stats.isFile(),
          isDirectory: stats.isDirectory(),
          mode: stats.mode & 0o7777,
          size: stats.size,
        }
      );
    });
  }

  #isOverlaid(file: string): boolean {
    return !this.#overlay.isEmpty && this.#overlay.has(this.realPath(file));
  }
}

/** Undefined in place of an error, for questions where "cannot tell" and "no" lead to the same thing. */
export function attempt<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Reads the disk as it is now. See `Files.read`. */
export function readState(file: string): FileState | undefined {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) {
      if (!fs.lstatSync(file, { throwIfNoEntry: false })) return undefined;
      throw new Unreadable(file, 'dangling-link', `it is a symlink to ${fs.readlinkSync(file)}, which does not exist`);
    }
    if (stats.isDirectory()) throw new Unreadable(file, 'directory', 'it is a directory');
    // Opening a FIFO would wait for ever.
    if (!stats.isFile())
      throw new Unreadable(
        file,
        'special-file',
        `it is ${stats.isFIFO() ? 'a FIFO' : 'a device or socket'}, not a regular file`,
      );
    if (stats.size > MAX_FILE_BYTES) throw new Unreadable(file, 'too-large', 'it is larger than the limit of 8 MB');
    return { bytes: fs.readFileSync(file), mode: stats.mode & 0o7777 };
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw new Unreadable(file, 'system-error', describeError(error));
  }
}
