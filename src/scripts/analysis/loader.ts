// The one way in which an analysis looks at the disk. It notes each look, so that a cached result can be checked.
import type { PlatformPath } from 'node:path';
import { memoizeWeak } from '../../system/collections.ts';
import { attempt, type FileState, type Files } from '../../system/files.ts';

/** Anything longer is a bundle, which nobody wrote by hand. */
export const MAX_SCRIPT_LENGTH = 200_000;

/** Caches, installed packages and other checkouts, which are never part of a hook. */
const FOREIGN_NAMES = new Set(['worktrees', '__pycache__', 'node_modules', '.git', '.venv', 'venv', '.DS_Store']);
const MAX_FOLDER_DEPTH = 6;

type Question = 'kind' | 'text' | 'list' | 'real';

/** A question about a path, and the answer that an analysis relied on. */
export type Dependency = readonly [question: Question, path: string, answer: string];

export function hashText(text: string | Uint8Array): string {
  return process.getBuiltinModule('node:crypto').hash('sha1', text, 'base64url');
}

/** Enough to notice that one text has changed, and it spares loading node:crypto. To tell many apart, use `hashText`. */
export function checksum(text: string | Uint8Array): string {
  return `${text.length}-${process.getBuiltinModule('node:zlib').crc32(text)}`;
}

/** By the file's state, which a plan shares with the disk for each file that it leaves alone. */
const checksumState = memoizeWeak(({ bytes }: FileState) => checksum(bytes));

function checksumFile(files: Files, path: string): string {
  const state = files.kind(path)?.isFile ? attempt(() => files.read(path)) : undefined;
  return state ? checksumState(state) : '';
}

function answer(files: Files, question: Question, path: string): string {
  switch (question) {
    case 'kind':
      return files.kind(path)?.isFile ? 'file' : files.kind(path) ? 'folder' : '';
    case 'text':
      return checksumFile(files, path);
    case 'list':
      return files.list(path).join('/');
    case 'real':
      return files.realPath(path);
  }
}

export const isDependencyUnchanged = (files: Files, [question, path, expected]: Dependency): boolean =>
  answer(files, question, path) === expected;

/** Every file below `folder` that can be part of a hook. */
export function listFilesBelow(
  files: Pick<Files, 'list' | 'kind'>,
  paths: PlatformPath,
  folder: string,
  depth = 0,
): string[] {
  return files.list(folder).flatMap((name) => {
    const path = paths.join(folder, name);
    if (FOREIGN_NAMES.has(name)) return [];
    if (files.kind(path)?.isFile) return [path];
    return depth < MAX_FOLDER_DEPTH ? listFilesBelow(files, paths, path, depth + 1) : [];
  });
}

export class Loader {
  readonly #files: Files;
  readonly #asked: [Question, string][] = [];

  constructor(files: Files) {
    this.#files = files;
  }

  get dependencies(): Dependency[] {
    const distinct = new Map(this.#asked.map((asked) => [asked.join('\0'), asked]));
    return [...distinct.values()].map(([question, path]) => [question, path, answer(this.#files, question, path)]);
  }

  kind(path: string): ReturnType<Files['kind']> {
    this.#asked.push(['kind', path]);
    return this.#files.kind(path);
  }

  isFile(path: string): boolean {
    return this.kind(path)?.isFile === true;
  }

  /** Undefined for a missing or binary file. */
  text(path: string): string | undefined {
    this.#asked.push(['text', path]);
    return this.#files.text(path);
  }

  list(folder: string): readonly string[] {
    this.#asked.push(['list', folder]);
    return this.#files.list(folder);
  }

  realPath(path: string): string {
    this.#asked.push(['real', path]);
    return this.#files.realPath(path);
  }
}
