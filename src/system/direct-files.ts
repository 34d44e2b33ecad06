// For installed hooks, which read a few files once: `Files` would add its caches and decoders to their start-up.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from './files.ts';
import { findRepository, type GitContext, type Repository } from './git.ts';
import { parentFolders } from './paths.ts';

/** The folder itself, then each parent up to the root. */
export const folderAndParents = (folder: string): string[] => [folder, ...parentFolders(process, folder)];

const stat = (file: string) => attempt(() => fs.statSync(file, { throwIfNoEntry: false }));

/** The text of a regular file. Anything else, such as a pipe that would never end, counts as absent. */
export const readIfPresent = (file: string): string | undefined =>
  stat(file)?.isFile() ? fs.readFileSync(file, 'utf8') : undefined;

export const realPath = (file: string): string =>
  fs.existsSync(file) ? fs.realpathSync.native(file) : path.resolve(file);

/** Lets the readers in git.ts work straight on this machine's disk. */
export const directGitContext: GitContext = {
  host: process,
  files: { kind: stat, text: readIfPresent, realPath, read: (file) => ({ bytes: fs.readFileSync(file) }) },
};

export const findRepositoryOnDisk = (folder: string): Repository | undefined =>
  findRepository(directGitContext, folder);

/** Where the project is in the worktree that holds `folder`. Claude may enter one, and its project folder stays put. */
export function followIntoWorktree(project: string, folder: string): string {
  if (folder === project) return project;
  const [own, current] = [findRepositoryOnDisk(project), findRepositoryOnDisk(folder)];
  if (!own || !current || own.root === current.root) return project;
  const isSameRepository = realPath(own.commonFolder) === realPath(current.commonFolder);
  return isSameRepository ? path.join(current.root, path.relative(own.root, project)) : project;
}
