import fs from 'node:fs';
import path from 'node:path';
import {
  copyName,
  type EntryRecord,
  JOURNAL_FORMAT_VERSION,
  RETAINED_ENTRIES,
  readEntry,
} from '../../activity/journal/entry.ts';
import { type EntryFolder, journalFolder, listEntryFolders } from '../../activity/journal/folders.ts';
import { PACKED_FILE, packScripts } from '../../activity/journal/packed-scripts.ts';
import { seal } from '../../activity/journal/sealing.ts';
import type { DiskContext } from '../../claude/model.ts';
import { unique } from '../../system/collections.ts';
import { describeError } from '../../system/failure.ts';
import { attempt, type FileState, Files } from '../../system/files.ts';
import { findRepositoryOfFile, readBranch } from '../../system/git-history.ts';
import type { Host } from '../../system/host.ts';
import { holdsHooks, type Plan } from '../plan/plan.ts';
import { cannotWrite, listMissingFolders } from './disk.ts';
import { removeWhenFree, renameWhenFree } from './windows-drives.ts';

/** Saves a plan, with both sides of every change, before any of it is written. */
export function openEntry(host: Host, plan: Plan, command: string): EntryFolder & EntryRecord {
  const existing = listEntryFolders(host);
  const id = String(Number(existing[0]?.id ?? 0) + 1);
  const draft = path.join(journalFolder(host), 'draft');
  const pending = path.join(journalFolder(host), `${id}.pending`);
  const record = createRecord(host, plan, command);
  try {
    removeWhenFree(draft);
    fs.mkdirSync(draft, { recursive: true, mode: 0o700 });
    const files = listEntryFiles(host, plan, record);
    for (const [name, content] of files) fs.writeFileSync(path.join(draft, name), content, { mode: 0o600 });
    // Only the old contents must reach the disk first: the new ones can be planned again.
    for (const name of files.keys()) if (!name.endsWith('.after')) flushFile(path.join(draft, name));
    renameWhenFree(draft, pending);
  } catch (error) {
    attempt(() => removeWhenFree(draft));
    throw cannotWrite(`the journal in ${journalFolder(host)}`, `${describeError(error)}. Nothing was changed`);
  }
  const expired = existing
    .slice(RETAINED_ENTRIES - 1)
    .filter((old) => !old.isPending && !('problem' in readEntry(old)));
  for (const old of expired) attempt(() => discardEntry(old));
  return { ...record, id, path: pending, isPending: true };
}

/** Many files are flushed faster once all are written than each as it is written. */
function flushFile(file: string): void {
  const descriptor = fs.openSync(file, 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function listEntryFiles(host: Host, { changes }: Plan, record: EntryRecord): Map<string, Buffer | string> {
  const files = new Map<string, Buffer | string>([['entry.json', `${JSON.stringify(record, null, 2)}\n`]]);
  const scripts = new Map<string, Buffer>();
  for (const [index, change] of changes.entries()) {
    for (const side of ['before', 'after'] as const) {
      const bytes = change[side]?.bytes;
      if (bytes && change.role === 'script') scripts.set(copyName(index, side), bytes);
      else if (bytes && change.role === 'secret') files.set(copyName(index, side), seal(journalFolder(host), bytes));
      else if (bytes) files.set(copyName(index, side), bytes);
    }
  }
  return scripts.size > 0 ? files.set(PACKED_FILE, packScripts(scripts)) : files;
}

function createRecord(host: Host, plan: Plan, command: string): EntryRecord {
  const side = (state: FileState | undefined) => state && { mode: state.mode, size: state.bytes.length };
  const written = plan.changes
    .filter(({ before, role }) => !before && role !== 'receipt')
    .map((change) => path.dirname(change.path));
  const restored = plan.foldersToRestore.map((folder) => folder.path);
  const place = { host, files: new Files() };
  return {
    version: JOURNAL_FORMAT_VERSION,
    time: new Date().toISOString(),
    title: plan.title,
    command,
    directory: host.directory,
    undoes: plan.undoes,
    changes: plan.changes.map((change) => ({
      path: change.path,
      role: change.role,
      before: side(change.before),
      after: side(change.after),
      branch: holdsHooks(change) ? findBranch(place, change.path) : undefined,
    })),
    createdFolders: unique(unique([...written, ...restored]).flatMap(listMissingFolders)),
    removedFolders: unique(plan.foldersToPrune).flatMap((folder) => {
      const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
      return stats?.isDirectory() ? [{ path: folder, mode: stats.mode & 0o7777 }] : [];
    }),
  };
}

/** An undo on another branch may not be able to put a hook back where it is needed. */
function findBranch(context: DiskContext, file: string): string | undefined {
  const repository = findRepositoryOfFile(context, file);
  return repository && readBranch(context, repository);
}

export function closeEntry(entry: EntryFolder): void {
  renameWhenFree(entry.path, path.join(path.dirname(entry.path), entry.id));
}

/** The rename comes first, so that a crash cannot leave half an entry. */
export function discardEntry(entry: EntryFolder): void {
  const draft = path.join(path.dirname(entry.path), 'discarded');
  removeWhenFree(draft);
  renameWhenFree(entry.path, draft);
  removeWhenFree(draft);
}
