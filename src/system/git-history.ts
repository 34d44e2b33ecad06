// What git has recorded lately, read from its files. Stashes and commits can hold versions that the disk does not.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from './files.ts';
import { findRepository, type GitContext, type Repository } from './git.ts';

/** What has happened in a checkout since some moment. */
export type GitActivity = {
  /** A stash was made, and is still there. */
  readonly hasStash: boolean;
  readonly hasCommit: boolean;
  readonly hasCheckout: boolean;
};

/** The repository that holds a file, or what it links to. */
export const findRepositoryOfFile = (context: GitContext, file: string): Repository | undefined =>
  findRepository(context, path.dirname(context.files.realPath(file)));

/** The branch that is checked out, or the commit if there is none. */
export const readBranch = ({ files }: GitContext, { gitFolder }: Repository): string | undefined =>
  files
    .text(path.join(gitFolder, 'HEAD'))
    ?.trim()
    .replace(/^ref: refs\/heads\//, '');

export const readModifiedTime = (file: string): number =>
  attempt(() => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs) ?? 0;

/** `since` is in milliseconds. Where git's logs cannot be read, a write to them counts as everything. */
export function findGitActivity(context: GitContext, repository: Repository, since: number): GitActivity {
  const { gitFolder, commonFolder } = repository;
  if (readModifiedTime(path.join(commonFolder, 'reftable', 'tables.list')) > since)
    return { hasStash: true, hasCommit: true, hasCheckout: true };
  const stashes = readReflog(context, path.join(commonFolder, 'logs', 'refs', 'stash'), since);
  const moves = readReflog(context, path.join(gitFolder, 'logs', 'HEAD'), since);
  return {
    hasStash: stashes?.length !== 0,
    hasCommit: moves?.some((action) => action !== 'checkout' && action !== 'reset') ?? true,
    hasCheckout: moves?.includes('checkout') ?? true,
  };
}

/** `OLD NEW Name <mail> 1700000000 +0100<TAB>commit: subject` */
const REFLOG_LINE = /> (\d+) [+-]\d+(?:\t(\w*).*)?$/gm;

/** The first word of each entry since a moment, such as `commit` or `checkout`. */
function readReflog({ files }: GitContext, file: string, since: number): string[] | undefined {
  if (readModifiedTime(file) <= since) return [];
  const text = files.text(file);
  if (text === undefined) return undefined;
  const recent = [...text.matchAll(REFLOG_LINE)].filter(([, seconds]) => Number(seconds) >= Math.floor(since / 1000));
  return recent.map(([, , action = '']) => action);
}

/** Whether git's index holds just this content, for any path. It then is staged or committed. */
export function isContentInIndex({ files }: GitContext, { gitFolder }: Repository, content: Buffer): boolean {
  const index = attempt(() => files.read(path.join(gitFolder, 'index')))?.bytes;
  if (!index) return false;
  // Loaded here, as it takes longer than most commands have to spare.
  const { createHash } = process.getBuiltinModule('node:crypto');
  return index.includes(createHash('sha1').update(`blob ${content.length}\0`).update(content).digest());
}
