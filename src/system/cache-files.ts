// Deletes files from the folders of hookrack's cache.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from './files.ts';

/** A project whose file has not changed for this long may be gone. Claude Code keeps transcripts as long. */
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;
const MAX_TEMPORARY_AGE_MS = 3600 * 1000;

export const removeCache = (file: string): void => attempt(() => fs.unlinkSync(file));

/** So that a run over many projects goes through the folder only once. */
const sweptFolders = new Set<string>();

export function removeOldCaches(folder: string): void {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  for (const name of fs.readdirSync(folder)) {
    const file = path.join(folder, name);
    const age = Date.now() - (attempt(() => fs.statSync(file).mtimeMs) ?? Date.now());
    if (age > (name.endsWith('.tmp') ? MAX_TEMPORARY_AGE_MS : MAX_AGE_MS)) removeCache(file);
  }
}
