import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { Failure } from '../../system/failure.ts';
import { attempt, type FileState } from '../../system/files.ts';
import { isObject } from '../../system/json.ts';
import type { EntryFolder } from './folders.ts';
import { readPackedScripts } from './packed-scripts.ts';
import { unseal } from './sealing.ts';

export const JOURNAL_FORMAT_VERSION = 2;
/** Older entries are deleted. */
export const RETAINED_ENTRIES = 500;

const schema = () => {
  const side = z.optional(z.object({ mode: z.number(), size: z.number() }));
  const role = z.enum(['settings', 'disabled', 'script', 'exclude', 'receipt', 'secret', 'acceptances']);
  return z.object({
    version: z.literal([1, JOURNAL_FORMAT_VERSION]),
    time: z.string(),
    title: z.string(),
    command: z.string(),
    directory: z.string(),
    undoes: z.optional(z.string()),
    changes: z.array(z.object({ path: z.string(), role, before: side, after: side, branch: z.optional(z.string()) })),
    createdFolders: z.array(z.string()),
    removedFolders: z.array(z.object({ path: z.string(), mode: z.number() })),
  });
};
let entrySchema: ReturnType<typeof schema> | undefined;

/** The content of `entry.json`. */
export type EntryRecord = z.infer<ReturnType<typeof schema>>;

type FileRole = EntryRecord['changes'][number]['role'];

/** One file of an entry, with its saved bytes. */
export type SavedChange = {
  readonly path: string;
  readonly role: FileRole;
  readonly before: FileState | undefined;
  readonly after: FileState | undefined;
};

export type JournalEntry = EntryFolder & EntryRecord;
export type DamagedEntry = EntryFolder & { readonly problem: string };

/** The name of an entry's copy of one side of one change. */
export const copyName = (index: number, side: 'before' | 'after'): string => `${index}.${side}`;

export const readEntryText = (folder: EntryFolder): string =>
  fs.readFileSync(path.join(folder.path, 'entry.json'), 'utf8');

export function readEntry(folder: EntryFolder): JournalEntry | DamagedEntry {
  const value = attempt((): unknown => JSON.parse(readEntryText(folder)));
  entrySchema ??= schema();
  const { data } = entrySchema.safeParse(value);
  if (data) return { ...folder, ...data };
  const version = isObject(value) ? Number(value.version) : 0;
  const isNewer = version > JOURNAL_FORMAT_VERSION;
  return {
    ...folder,
    problem: isNewer ? `a newer hookrack wrote it (format ${version}); upgrade hookrack to use it` : 'it is damaged',
  };
}

export const createUnusableError = ({ id, path: folder }: EntryFolder, problem: string): Failure =>
  new Failure('journal-entry', `Journal entry ${id} was left alone, because ${problem}. Its files are in ${folder}.`);

/** An entry's changes, with the saved bytes. */
export function readEntryChanges(entry: JournalEntry): SavedChange[] {
  const packed = attempt(() => readPackedScripts(entry.path));
  const read = (role: FileRole, name: string) => {
    if (role === 'script') return packed?.get(name);
    const bytes = fs.readFileSync(path.join(entry.path, name));
    return role === 'secret' ? unseal(path.dirname(entry.path), bytes) : bytes;
  };
  return entry.changes.map((change, index) => {
    const saved = (side: 'before' | 'after') => {
      const record = change[side];
      const bytes = record && attempt(() => read(change.role, copyName(index, side)));
      if (record && bytes?.length !== record.size)
        throw createUnusableError(entry, 'a saved copy in it is missing or damaged');
      return record && bytes && { bytes, mode: record.mode };
    };
    return { path: change.path, role: change.role, before: saved('before'), after: saved('after') };
  });
}
