// Tools that switch between providers overwrite the user's settings, and the hooks go with them.
import { type JournalEntry, readEntry } from '../activity/journal/entry.ts';
import { findLastWritten } from '../activity/journal/last-written.ts';
import { readHookEntries } from '../claude/entries.ts';
import { getHandlerKey } from '../claude/merge.ts';
import type { HookEntry, Inventory, Source } from '../claude/model.ts';
import { Document } from '../json/document.ts';
import { attempt, decode, Files, isSameState } from '../system/files.ts';
import { isObject } from '../system/json.ts';

export type Wipe = {
  readonly source: Source;
  /** The change after which the file last had the hooks. */
  readonly entry: JournalEntry;
  readonly lost: readonly HookEntry[];
};

/** Set if every hook is gone that the user's settings had when hookrack last wrote them. */
export function findWipe(inventory: Inventory): Wipe | undefined {
  const { host, files, sources } = inventory;
  const source = sources.find(({ scope, role }) => scope === 'user' && role === 'read');
  // A file that does not load has a finding of its own, and may still hold the hooks.
  if (!source || source.fileError) return undefined;
  const written = findLastWritten(host, source.path);
  const now = files.read(source.path);
  if (!written || now?.bytes.equals(written.bytes)) return undefined;

  const lost = readHookEntries(Document.parse(decode(written.bytes)).root).filter(
    (each) => each.group && !each.misplacement,
  );
  const present = inventory.hooks.filter((hook) => hook.source === source);
  const handlers = new Set(present.map(getEntryKey));
  if (lost.length === 0 || lost.some((each) => handlers.has(getEntryKey(each)))) return undefined;
  // If each has a successor in its place, the commands were edited by hand.
  const triggers = new Set(present.map(getTriggerKey));
  if (lost.every((each) => triggers.has(getTriggerKey(each)))) return undefined;

  // Plans are audited too, and what a plan removes is not wiped.
  const isOnDisk = isSameState(
    now,
    attempt(() => new Files().read(source.path)),
  );
  const entry = readEntry(written.folder);
  return isOnDisk && !('problem' in entry) ? { source, entry, lost } : undefined;
}

const getEntryKey = ({ handler }: HookEntry): string => getHandlerKey(isObject(handler) ? handler : {});

const getTriggerKey = ({ event, matcher }: HookEntry): string => `${event}\0${matcher ?? ''}`;
