import fs from 'node:fs';
import path from 'node:path';
import { getOrCreate } from '../../system/collections.ts';
import { attempt } from '../../system/files.ts';
import { cacheFolder, type Host } from '../../system/host.ts';
import { copyName, type EntryRecord, readEntryText } from './entry.ts';
import { type EntryFolder, listEntryFolders } from './folders.ts';

/** A settings file as hookrack last wrote it. */
export type LastWritten = { readonly folder: EntryFolder; readonly bytes: Buffer };

/** What a search found that began at the entry `from`. `time` tells that entry from one of a journal that was deleted. */
type Search = { readonly file: string; readonly from: string; readonly time: number; readonly found?: string };

/** A search of more entries than this is cached. */
const MAX_UNCACHED_READS = 20;

/** A finished entry never changes, so an answer holds until there is a newer one. */
const answers = new Map<string, LastWritten | undefined>();

/** Undefined if the journal has no copy of the file, or a change is under way. */
export function findLastWritten(host: Host, file: string): LastWritten | undefined {
  const folders = listEntryFolders(host);
  const [newest] = folders;
  if (!newest || newest.isPending) return undefined;
  return getOrCreate(answers, `${newest.path}\0${file}`, () => {
    const folder = findLatestMention(host, folders, file);
    return folder && attempt(() => readCopy(folder, file));
  });
}

function findLatestMention(host: Host, folders: readonly EntryFolder[], file: string): EntryFolder | undefined {
  const cacheFile = path.join(cacheFolder(host), 'journal-search.json');
  const cached = attempt((): Search => JSON.parse(fs.readFileSync(cacheFile, 'utf8')));
  const getTime = (folder: EntryFolder) => attempt(() => fs.statSync(folder.path).mtimeMs) ?? 0;
  const wasSearchedFrom = (folder: EntryFolder) =>
    cached?.from === folder.id && cached.file === file && cached.time === getTime(folder);
  // Most entries are about other files, and a search of their text is far quicker than checking their shape.
  const mentionsFile = (folder: EntryFolder) => attempt(() => readEntryText(folder).includes(JSON.stringify(file)));

  const index = folders.findIndex((folder) => wasSearchedFrom(folder) || mentionsFile(folder));
  const [newest, last] = [folders[0], folders[index]];
  const found = last && wasSearchedFrom(last) ? folders.find(({ id }) => id === cached?.found) : last;
  if (newest && (last ? index : folders.length) > MAX_UNCACHED_READS) {
    const search: Search = { file, from: newest.id, time: getTime(newest), found: found?.id };
    attempt(() => {
      fs.mkdirSync(path.dirname(cacheFile), { recursive: true, mode: 0o700 });
      fs.writeFileSync(cacheFile, JSON.stringify(search), { mode: 0o600 });
    });
  }
  return found;
}

/** Every audit comes here, so checking the entry's shape, which takes longer than the rest, is left to `readEntry`. */
function readCopy(folder: EntryFolder, file: string): LastWritten | undefined {
  const { changes }: EntryRecord = JSON.parse(readEntryText(folder));
  const index = changes.findIndex((change) => change.path === file);
  const bytes = fs.readFileSync(path.join(folder.path, copyName(index, 'after')));
  return bytes.length === changes[index]?.after?.size ? { folder, bytes } : undefined;
}
