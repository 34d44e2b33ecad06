import type { Host } from '../../system/host.ts';
import { type DamagedEntry, type JournalEntry, readEntry } from './entry.ts';
import { listEntryFolders } from './folders.ts';

export type HistoryItem =
  | (JournalEntry & { readonly state: 'applied' | 'undone' | 'interrupted' })
  | (DamagedEntry & { readonly state: 'unreadable' });

/** The journal, newest first. Entries are read as they are asked for. */
export function* readHistory(host: Host): Generator<HistoryItem> {
  // An undo is always newer than what it undoes, so one pass backward settles which are in effect.
  const undone = new Set<string>();
  for (const folder of listEntryFolders(host)) {
    const entry = readEntry(folder);
    if ('problem' in entry) {
      yield { ...entry, state: 'unreadable' };
      continue;
    }
    const state = entry.isPending ? 'interrupted' : undone.has(entry.id) ? 'undone' : 'applied';
    if (state === 'applied' && entry.undoes) undone.add(entry.undoes);
    yield { ...entry, state };
  }
}

export function findHistoryItem(host: Host, id: string): HistoryItem | undefined {
  for (const item of readHistory(host)) if (item.id === id) return item;
  return undefined;
}

/** The readable entries that are newer than `entry`, newest first. */
export function listLaterEntries(host: Host, entry: JournalEntry): (JournalEntry & Pick<HistoryItem, 'state'>)[] {
  const later = [];
  for (const item of readHistory(host)) {
    if (item.id === entry.id) break;
    if (item.state !== 'unreadable') later.push(item);
  }
  return later;
}

/** Whether no entry but this one has changed a settings file. */
export function isFirstSettingsChange(host: Host, id: string): boolean {
  for (const item of readHistory(host)) {
    const changesSettings = item.state !== 'unreadable' && item.changes.some(({ role }) => role === 'settings');
    if (changesSettings && item.id !== id) return false;
  }
  return true;
}
