import fs from 'node:fs';
import path from 'node:path';
import { describeError, Failure } from '../../system/failure.ts';
import { attempt, type FileState, Files, isSameState, readState } from '../../system/files.ts';
import type { Change } from '../plan/plan.ts';
import { removeWhenFree, retryWhileInUse, setModeIfSupported } from './windows-drives.ts';

/** Someone else wrote a file after the plan had read it. */
export class FileChanged extends Failure {
  constructor(file: string) {
    super('file-changed', `${file} changed after hookrack read it, so it was not overwritten. Try again.`);
  }
}

export const cannotWrite = (file: string, because: string): Failure =>
  new Failure('cannot-write', `Cannot write ${file}, because ${because}.`);

export function requireUnchanged({ path: file, before }: Change): void {
  if (!isSameState(readState(file), before)) throw new FileChanged(file);
}

/** Finds out before the first write whether all of them are allowed. `files` only resolves symlinks. */
export function requirePermission(changes: readonly Change[], files = new Files()): void {
  const allowed = new Set<string>();
  for (const { path: file, before } of changes) {
    const real = before ? files.realPath(file) : path.join(files.realPath(path.dirname(file)), path.basename(file));
    const where = real === file ? 'it' : `it leads to ${real}, which`;
    // A rename would replace a read-only file without complaint.
    if (before && isReadOnly(real, before.mode)) throw cannotWrite(file, `${where} is read-only`);
    if (allowed.has(path.dirname(real))) continue;
    allowed.add(path.dirname(real));
    const folder = path.dirname(listMissingFolders(path.dirname(real)).at(-1) ?? real);
    // Not from the cache: another process may have made the folder a moment ago.
    const kind = new Files().kind(folder);
    if (!kind) throw cannotWrite(file, `${folder} is a symlink that leads nowhere`);
    if (!kind.isDirectory) throw cannotWrite(file, `${folder} is a file, not a folder`);
    if (isReadOnly(folder, kind.mode)) throw cannotWrite(file, `the folder ${folder} is read-only`);
  }
}

/** The mode counts for root too, who could write anyway: it says what the owner wants. */
const isReadOnly = (file: string, mode: number): boolean =>
  (mode & 0o222) === 0 || !attempt(() => fs.accessSync(file, fs.constants.W_OK) ?? true);

/** The folders that must be made for `folder` to exist, innermost first. */
export function listMissingFolders(folder: string): string[] {
  const exists = attempt(() => fs.lstatSync(folder, { throwIfNoEntry: false })) !== undefined;
  return exists || path.dirname(folder) === folder ? [] : [folder, ...listMissingFolders(path.dirname(folder))];
}

const temporaryPath = (real: string): string => path.join(path.dirname(real), `.${path.basename(real)}.hookrack-tmp`);

/** Removes what a write that was killed may have left beside `file`. */
export function removeTemporary(file: string): void {
  fs.rmSync(temporaryPath(new Files().realPath(file)), { force: true });
}

/**
 * Makes one change, whole or not at all. A symlink stays, and its target is written.
 * Returns the change as it was made: not every drive keeps the mode that was asked for.
 */
export function writeChange(change: Change): Change {
  try {
    if (change.after) return { ...change, after: replaceFile(change, change.after) };
    whileUnchanged(change, () => fs.unlinkSync(change.path));
    return change;
  } catch (error) {
    throw error instanceof Failure ? error : cannotWrite(change.path, describeError(error));
  }
}

/** Compares as late as possible, and again after each wait, since Claude Code writes these files without a lock. */
function whileUnchanged(change: Change, action: () => void): void {
  retryWhileInUse(() => {
    requireUnchanged(change);
    action();
  });
}

function replaceFile(change: Change, { bytes, mode }: FileState): FileState {
  const isModeOnly = change.before?.bytes.equals(bytes) === true;
  const setMode = isModeOnly ? fs.chmodSync : setModeIfSupported;
  const folder = path.dirname(change.path);
  if (!fs.existsSync(folder)) fs.mkdirSync(folder, { recursive: true, mode: change.role === 'secret' ? 0o700 : 0o777 });
  const real = change.before ? fs.realpathSync.native(change.path) : change.path;
  const stats = change.before && fs.statSync(real);
  const temporary = temporaryPath(real);
  try {
    if (fs.lstatSync(temporary, { throwIfNoEntry: false })) fs.unlinkSync(temporary);
    // Flushing takes a millisecond or more. A new script overwrites nothing, and the journal has flushed its copy.
    const flush = change.before !== undefined || change.role !== 'script';
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600, flush });
    if (stats) attempt(() => fs.chownSync(temporary, stats.uid, stats.gid));
    setMode(temporary, mode);
    const written = { bytes, mode: fs.statSync(temporary).mode & 0o7777 };
    if (!stats || stats.nlink === 1) whileUnchanged(change, () => fs.renameSync(temporary, real));
    else {
      // A rename would break the file's other hard links, so it is written in place. The temporary copy proved that it fits.
      removeWhenFree(temporary);
      whileUnchanged(change, () => fs.writeFileSync(real, bytes, { flag: 'r+', flush: true }));
      fs.truncateSync(real, bytes.length);
      setMode(real, mode);
    }
    return written;
  } catch (error) {
    attempt(() => removeWhenFree(temporary));
    throw error;
  }
}

/** Removes those of the folders that are empty, innermost first. */
export function pruneFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) attempt(() => fs.rmdirSync(folder));
}
