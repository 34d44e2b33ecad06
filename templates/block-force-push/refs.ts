// What the repository on disk holds.
import fs from 'node:fs';
import { findRepositoryOnDisk } from '../../src/system/direct-files.ts';
import { askGit } from '../guard/git/ask.ts';
import { isKnown, resolvePath, type SimulatedProcess } from '../guard/process.ts';

export const HEADS = 'refs/heads/';

/** Tells repositories and worktrees apart. Undefined for a folder that is unknown or that the command has yet to make. */
export function findGitFolder({ env }: SimulatedProcess): string | undefined {
  const named = env('GIT_DIR');
  const folder = resolvePath(env, named ?? '');
  if (!isKnown(folder) || !fs.existsSync(folder)) return undefined;
  return named ? folder : (findRepositoryOnDisk(folder)?.gitFolder ?? folder);
}

const toBranchName = (output: string): string | undefined =>
  output.startsWith(HEADS) ? output.slice(HEADS.length).trim() : undefined;

type LocalBranch = {
  readonly name: string;
  readonly isCurrent: boolean;
  /** Set if it is only another name for that branch, as `master` may be for `main`. */
  readonly target: string | undefined;
};

/** One question serves for all branches, so the front script can ask it ahead. */
function listLocalBranches({ env }: SimulatedProcess): LocalBranch[] {
  const output = askGit(env, ['for-each-ref', '--format=%(HEAD) %(refname) %(symref)', '--', 'refs/heads']);
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [ref = '', target = ''] = line.slice(2).split(' ');
      return { name: ref.slice(HEADS.length), isCurrent: line.startsWith('*'), target: toBranchName(target) };
    });
}

export const findLocalBranch = (process: SimulatedProcess, name: string): LocalBranch | undefined =>
  listLocalBranches(process).find((branch) => branch.name === name);

/** Undefined if HEAD is detached. A branch is not listed before its first commit. */
export const findCurrentBranch = (process: SimulatedProcess): string | undefined =>
  listLocalBranches(process).find(({ isCurrent }) => isCurrent)?.name ??
  toBranchName(askGit(process.env, ['symbolic-ref', '--quiet', '--', 'HEAD']));

export const findPreviousBranch = ({ env }: SimulatedProcess): string | undefined =>
  toBranchName(askGit(env, ['rev-parse', '--symbolic-full-name', '@{-1}']));

/** The full names of the refs below `prefix`, such as `refs/heads`. */
export const listRefs = ({ env }: SimulatedProcess, prefix: string): string[] =>
  askGit(env, ['for-each-ref', '--format=%(refname)', '--', prefix]).split('\n').filter(Boolean);
