import fs from 'node:fs';
import path from 'node:path';
import { unique } from '../base/collections.ts';
import { causeOf } from '../base/failure.ts';
import { attempt, type FileState } from '../base/files.ts';
import type { Host } from '../base/host.ts';
import {
  copyPath,
  type EntryFolder,
  type EntryRecord,
  entryFolders,
  JOURNAL_FORMAT_VERSION,
  journalFolder,
  RETAINED_ENTRIES,
  readEntry,
} from '../journal/entry.ts';
import type { Plan } from '../plan/plan.ts';
import { cannotWrite, missingFolders } from './disk.ts';

/** Saves a plan, with both sides of every change, before any of it is written. */
export function openEntry(host: Host, plan: Plan, command: string): EntryFolder & EntryRecord {
  const existing = entryFolders(host);
  const id = String(Number(existing[0]?.id ?? 0) + 1);
  const [draft, pending] = ['draft', `${id}.pending`].map((name) => path.join(journalFolder(host), name)) as [
    string,
    string,
  ];
  const record = recordOf(host, plan, command);
  try {
    fs.rmSync(draft, { recursive: true, force: true });
    fs.mkdirSync(draft, { recursive: true, mode: 0o700 });
    for (const [index, change] of plan.changes.entries()) {
      for (const side of ['before', 'after'] as const) {
        // Only what is about to be overwritten exists nowhere else, and so has to be on the disk first.
        const flush = side === 'before' && change.after !== undefined;
        const state = change[side];
        if (state) fs.writeFileSync(copyPath(draft, index, side), state.bytes, { mode: 0o600, flush });
      }
    }
    fs.writeFileSync(path.join(draft, 'entry.json'), `${JSON.stringify(record, null, 2)}\n`, {
      mode: 0o600,
      flush: true,
    });
    fs.renameSync(draft, pending);
  } catch (error) {
    attempt(() => fs.rmSync(draft, { recursive: true, force: true }));
    throw cannotWrite(`the journal in ${journalFolder(host)}`, `${causeOf(error)}. Nothing was changed`);
  }
  const expired = existing
    .slice(RETAINED_ENTRIES - 1)
    .filter((old) => !old.isPending && !('problem' in readEntry(old)));
  for (const old of expired) attempt(() => discardEntry(old));
  return { ...record, id, path: pending, isPending: true };
}

function recordOf(host: Host, plan: Plan, command: string): EntryRecord {
  const side = (state: FileState | undefined) => state && { mode: state.mode, size: state.bytes.length };
  const written = plan.changes.filter(({ before, role }) => !before && role !== 'receipt').map((change) => change.path);
  const restored = plan.foldersToRestore.map((folder) => path.join(folder.path, 'child'));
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
    })),
    createdFolders: unique([...written, ...restored].flatMap(missingFolders)),
    removedFolders: unique(plan.foldersToPrune).flatMap((folder) => {
      const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
      return stats?.isDirectory() ? [{ path: folder, mode: stats.mode & 0o7777 }] : [];
    }),
  };
}

export function closeEntry(entry: EntryFolder): void {
  fs.renameSync(entry.path, path.join(path.dirname(entry.path), entry.id));
}

/** The rename comes first, so that a crash cannot leave half an entry. */
export function discardEntry(entry: EntryFolder): void {
  const draft = path.join(path.dirname(entry.path), 'discarded');
  fs.rmSync(draft, { recursive: true, force: true });
  fs.renameSync(entry.path, draft);
  fs.rmSync(draft, { recursive: true });
}
