import { createUnusableError, type JournalEntry } from '../../activity/journal/entry.ts';
import { findHistoryItem, type HistoryItem, readHistory } from '../../activity/journal/history.ts';
import { FailureWithSteps } from '../../audit/next-step.ts';
import type { Inventory } from '../../claude/model.ts';
import { Failure } from '../../system/failure.ts';
import { platformPath } from '../../system/host.ts';
import { isWithin } from '../../system/paths.ts';
import type { Note } from '../plan/note.ts';
import type { Plan } from '../plan/plan.ts';
import { adjustUndoForGit } from './git-state.ts';
import { replay } from './replay.ts';

export type UndoRequest = { readonly action: 'undo'; readonly entry?: string };
export type RecoverRequest = { readonly action: 'recover'; readonly way: 'finish' | 'roll-back' };

export function planUndo(inventory: Inventory, request: UndoRequest): Plan {
  const entry = request.entry === undefined ? findLatestEntryHere(inventory) : findEntry(inventory, request.entry);
  if (entry.state === 'unreadable') throw createUnusableError(entry, entry.problem);
  if (entry.state === 'undone')
    throw new Failure(
      'already-undone',
      `Entry ${entry.id} is undone already. The history has the undo, which can be undone in turn.`,
    );
  return planReversal(inventory, entry);
}

export function planRecovery(inventory: Inventory, { way }: RecoverRequest): Plan {
  for (const entry of readHistory(inventory.host)) {
    if (!entry.isPending) continue;
    if (entry.state === 'unreadable') throw createUnusableError(entry, entry.problem);
    if (way === 'roll-back') return planReversal(inventory, entry);
    return {
      ...replay(inventory, entry, 'after'),
      title: `Finish entry ${entry.id}: ${entry.title}`,
      settles: getSettlement(entry),
    };
  }
  throw new Failure('nothing-to-recover', 'No change was interrupted, so there is nothing to recover.');
}

const getSettlement = ({ id, isPending, changes }: JournalEntry): Plan['settles'] =>
  isPending ? { id, paths: changes.map((change) => change.path) } : undefined;

function planReversal(inventory: Inventory, entry: JournalEntry): Plan {
  const { host } = inventory;
  const reversal = replay(inventory, entry, 'before');
  // An interrupted change leaves files half written, which must not be taken for a stash or a branch switch.
  const plan = entry.isPending ? reversal : adjustUndoForGit(inventory, entry, reversal);
  const { directory } = entry;
  const origin: Note[] = directory === host.directory ? [] : [{ kind: 'made-elsewhere', directory }];
  const title = `${entry.isPending ? 'Roll back' : 'Undo'} entry ${entry.id}: ${entry.title}`;
  return { ...plan, title, notes: [...origin, ...plan.notes], undoes: entry.id, settles: getSettlement(entry) };
}

function findEntry({ host }: Inventory, id: string): HistoryItem {
  const entry = findHistoryItem(host, id);
  if (entry) return entry;
  throw new Failure('unknown-entry', `The journal has no entry "${id}". \`hookrack history\` lists them.`);
}

/** Repeated undo walks backward: it passes over undos, what they undid, and other projects' changes. */
function findLatestEntryHere(inventory: Inventory): HistoryItem {
  let otherProjectEntry: JournalEntry | undefined;
  for (const entry of readHistory(inventory.host)) {
    if (entry.state === 'unreadable') return entry;
    if (entry.state === 'undone' || (entry.undoes && !entry.isPending)) continue;
    if (concernsThisProject(inventory, entry)) return entry;
    otherProjectEntry ??= entry;
  }
  if (!otherProjectEntry) throw new Failure('nothing-to-undo', 'There is nothing to undo.');
  const { id, directory } = otherProjectEntry;
  const message = `There is nothing to undo here. The latest change was made in ${directory}.`;
  throw new FailureWithSteps('nothing-to-undo', message, { kind: 'undo', entry: id, label: 'Take that one back' });
}

function concernsThisProject({ host, files, sources }: Inventory, entry: JournalEntry): boolean {
  const paths = sources.filter(({ role }) => role === 'read').flatMap(({ path }) => [path, files.realPath(path)]);
  const folders = paths.map((path) => platformPath(host).dirname(path));
  const isHere = ({ path, role }: JournalEntry['changes'][number]) =>
    role === 'exclude' || role === 'receipt' || role === 'secret' || folders.some((folder) => isWithin(folder, path));
  return entry.directory === host.directory || entry.changes.every(isHere);
}
