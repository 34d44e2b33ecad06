import fs from 'node:fs';
import path from 'node:path';
import { remembered } from '../base/collections.ts';
import { attempt } from '../base/files.ts';
import type { Inventory } from '../claude/model.ts';
import { journalFolder } from '../journal/folders.ts';

/** A save is often several writes. */
const SETTLE_MS = 80;
/** File times come from a coarser clock than `Date.now()`. */
const CLOCK_SLACK_MS = 20;

/**
 * Calls back once something changes that the inventory was made from, or the journal does. It costs nothing while it
 * waits. `readAt` is when the reading began, so that no change is missed in between. Returns a function that stops it.
 */
export function watchInventory(inventory: Inventory, readAt: number, onChange: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const changed = () => {
    timer ??= setTimeout(onChange, SETTLE_MS);
  };
  const watchers = [...foldersOf(inventory)].map(([folder, names]) =>
    attempt(() =>
      fs
        .watch(folder, (_, name) => (name === null || names.has(name) || names.has(ANY)) && changed())
        .on('error', changed),
    ),
  );
  const isFresh = ({ path: file }: { readonly path: string }) => {
    const time = attempt(() => fs.statSync(file, { throwIfNoEntry: false }))?.ctimeMs ?? 0;
    return time > readAt - CLOCK_SLACK_MS && time < Date.now() + CLOCK_SLACK_MS;
  };
  if (inventory.sources.some(isFresh)) changed();
  return () => {
    clearTimeout(timer);
    for (const watcher of watchers) watcher?.close();
  };
}

const ANY = '/';

/** Folders, because editors replace files, each with the names that matter in it. */
function foldersOf({ host, files, sources }: Inventory): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  const add = (folder: string, name: string) => remembered(folders, folder, () => new Set()).add(name);
  const isThere = new Map<string, boolean>();
  const exists = (folder: string) => remembered(isThere, folder, () => fs.existsSync(folder));
  const follow = (file: string) => {
    const folder = path.dirname(file);
    if (folder === file) return;
    const isKnown = isThere.has(folder);
    if (exists(folder)) add(folder, path.basename(file));
    // A folder may itself be made, replaced or removed.
    if (!isKnown) follow(folder);
  };
  const listed = [...files.listed, journalFolder(host)];
  for (const file of [...files.visited, ...listed, ...sources.map((source) => files.realPath(source.path))])
    follow(file);
  for (const folder of listed.filter(exists)) add(folder, ANY);
  return folders;
}
