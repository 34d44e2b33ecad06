// A short text that changes when the project's files do, whichever tool changed them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findRepositoryOnDisk } from '../../src/system/direct-files.ts';
import { attempt } from '../../src/system/files.ts';
import { findProgram } from '../../src/system/find-program.ts';
import type { Fingerprint } from '../runtime/turn-records.ts';
import { hashLines } from './hash.ts';

export const MAX_FILES_WITHOUT_GIT = 20_000;
/** Past this much of changed and new files, size and time stand in for the content. */
const MAX_BYTES_TO_READ = 32 * 2 ** 20;
const GIT_TIMEOUT_MS = 10_000;
const SUBMODULE_MODE = '160000';
const SHA256_RECORD = /^H \d+ \w{64} /;

/** Claude Code's own bookkeeping: approvals, locks, and the checkouts of other sessions. */
const NOT_WORK = /(?:^|\/)\.claude\/(?:settings\.local\.json$|worktrees\/|[^/]+\.lock$)/;
/** What git would have been told to ignore. */
const GENERATED_FOLDERS = new Set([
  '.git',
  '.hg',
  '.jj',
  '.mypy_cache',
  '.pytest_cache',
  '.ruff_cache',
  '.svn',
  '.venv',
  '__pycache__',
  'node_modules',
  'target',
  'venv',
]);

type UnindexedFile = { readonly name: string; readonly stats: fs.Stats; readonly algorithm: string };
/** Git's records of the files that are as its index has them, and the other files. */
type Listing = { readonly indexed: readonly string[]; readonly unindexed: readonly UnindexedFile[] };
type Budget = { bytesLeft: number };

/**
 * In git, each file counts with the id that git has or would give its content. So staging and committing change
 * nothing, and neither does an edit that is taken back. Undefined if there is no git, and too much to walk.
 */
export function takeFingerprint(directory: string, earlier?: Fingerprint): Fingerprint | undefined {
  const listing = listWithGit(directory, '');
  if (!listing) {
    const lines = listByWalking(directory);
    return lines && { content: hashLines(lines) };
  }
  const indexedHash = hashLines(listing.indexed);
  const statLines = listing.unindexed.map(({ name, stats }) => `${name} ${describeStats(stats)} ${stats.ctimeMs}`);
  const stats = hashLines(statLines, indexedHash);
  if (stats === earlier?.stats) return earlier;

  const budget = { bytesLeft: MAX_BYTES_TO_READ };
  const contentLines = listing.unindexed.flatMap((file) => {
    const id = attempt(() => identify(directory, file, budget));
    return id ? `H ${id} 0\t${file.name}` : [];
  });
  return { content: hashLines(contentLines, indexedHash), stats };
}

/** The files that git does not ignore. `prefix` leads to a submodule or a nested repository. Writes nothing. */
function listWithGit(directory: string, prefix: string): Listing | undefined {
  const records = runLsFiles(path.join(directory, prefix));
  // A folder that its repository ignores lists nothing.
  if (!records?.length) return undefined;
  const work = records.filter((record) => !(record.includes('.claude/') && NOT_WORK.test(readName(record))));
  const toRead = new Set(work.filter((record) => !isUnchangedFile(record)).map(readName));
  const algorithm = records.some((record) => SHA256_RECORD.test(record)) ? 'sha256' : 'sha1';
  // A changed file is listed twice, once as the index has it.
  const indexed = work.filter((record) => isUnchangedFile(record) && !toRead.has(readName(record)));
  const others = [...toRead].flatMap((name) => listUnindexed(directory, prefix + name, algorithm) ?? []);
  return {
    indexed: [
      ...(prefix ? indexed.map((record) => record.replace('\t', () => `\t${prefix}`)) : indexed),
      ...others.flatMap((other) => other.indexed),
    ],
    unindexed: others.flatMap((other) => other.unindexed),
  };
}

/** Undefined if the file is gone, or is a submodule that is not checked out. */
function listUnindexed(directory: string, name: string, algorithm: string): Listing | undefined {
  const stats = attempt(() => fs.lstatSync(path.join(directory, name)));
  if (!stats?.isDirectory()) return stats && { indexed: [], unindexed: [{ name, stats, algorithm }] };
  return fs.existsSync(path.join(directory, name, '.git')) ? listWithGit(directory, `${name}/`) : undefined;
}

/** A record is "TAG MODE ID STAGE\tPATH", or "? PATH" if untracked. A nested repository's path ends in a slash. */
const readName = (record: string): string =>
  record.startsWith('?') ? record.slice(2).replace(/\/$/, '') : record.slice(record.indexOf('\t') + 1);

/** The tag S marks a file that a sparse checkout leaves out. */
const isUnchangedFile = (record: string): boolean =>
  (record.startsWith('H') || record.startsWith('S')) && !record.startsWith(SUBMODULE_MODE, 2);

function runLsFiles(directory: string): string[] | undefined {
  const git = findRepositoryOnDisk(directory) && findProgram('git', process);
  if (!git) return undefined;
  const args = ['ls-files', '-z', '-t', '--stage', '--modified', '--others', '--exclude-standard'];
  // core.fsmonitor names a program, which a repository must not get to run by this way.
  const { status, stdout } = spawnSync(git, ['-c', 'core.fsmonitor=false', ...args], {
    cwd: directory,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: 2 ** 29,
    timeout: GIT_TIMEOUT_MS,
    windowsHide: true,
  });
  return status === 0 ? stdout.split('\0').slice(0, -1) : undefined;
}

/** Throws if the file is gone. */
function identify(directory: string, { name, stats, algorithm }: UnindexedFile, budget: Budget): string {
  const file = path.join(directory, name);
  if (stats.isSymbolicLink()) return `120000 ${hashBlob(fs.readlinkSync(file, 'buffer'), algorithm)}`;
  if (!stats.isFile() || stats.size > budget.bytesLeft) return describeStats(stats);
  budget.bytesLeft -= stats.size;
  return `${stats.mode & 0o100 ? '100755' : '100644'} ${hashBlob(fs.readFileSync(file), algorithm)}`;
}

function hashBlob(bytes: Buffer, algorithm: string): string {
  // Slow to load, and most Stops and prompts do not need it.
  const { createHash }: typeof import('node:crypto') = require('node:crypto');
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

const describeStats = ({ mode, size, mtimeMs }: fs.Stats): string => `${mode} ${size} ${mtimeMs}`;

function listByWalking(directory: string): string[] | undefined {
  const lines: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of attempt(() => fs.readdirSync(path.join(directory, folder), { withFileTypes: true })) ?? []) {
      const name = `${folder}${entry.name}${entry.isDirectory() ? '/' : ''}`;
      if (GENERATED_FOLDERS.has(entry.name) || NOT_WORK.test(name)) continue;
      if (entry.isDirectory()) folders.push(name);
      else lines.push(`${name} ${attempt(() => describeStats(fs.lstatSync(path.join(directory, name))))}`);
      if (lines.length + folders.length > MAX_FILES_WITHOUT_GIT) return undefined;
    }
  }
  return lines;
}
