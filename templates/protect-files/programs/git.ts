// Git's commands that change the files that they name. What it does to a whole tree, as in a merge, is its own business.
import path from 'node:path';
import { readArguments } from '../../guard/arguments.ts';
import { askGit } from '../../guard/git/ask.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { isKnown, type SimulatedProcess, UNKNOWN } from '../../guard/process.ts';
import type { FileChanges } from '../changes.ts';
import { listTransfers, moveFiles } from './copy.ts';
import { listPatchedFiles } from './edit.ts';
import { expandOperands, getDirectory, removeOperands, writeOperands } from './operands.ts';
import { predictMatchingFiles } from './search.ts';

/** Reading the index would start the program that the first setting names. */
const SAFE_SETTINGS = ['-c', 'core.fsmonitor=', '-c', 'core.quotePath=false'];
const NAMES_OWN_FOLDER = /^rev-parse --(git-dir|absolute-git-dir|git-common-dir|git-path [\w./-]+)$/;
const CLEAN_FLAGS = new Set(['-d', '-x', '-X', '-f', '--force']);

function remove(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv);
  if (args.has('--cached', '-n', '--dry-run')) return;
  removeOperands(changes, process, args.operands, args.has('-r'));
  // In git's own patterns, a star also matches in subfolders.
  const patterns = args.operands.filter((operand) => operand.includes('*'));
  if (patterns.length > 0) removeOperands(changes, process, listTrackedFiles(changes, process, patterns), false);
}

function listTrackedFiles(changes: FileChanges, process: SimulatedProcess, patterns: readonly string[]): string[] {
  const directory = getDirectory(process);
  if (!changes.exists(directory, '.')) return [];
  const files = askGit(process.env, [...SAFE_SETTINGS, 'ls-files', '-z', '--', ...patterns]).split('\0');
  return changes.keepRelevant(directory, files.filter(Boolean));
}

/** The files that git names, as in `git ls-files '*.json' | xargs sed -i ...`. */
export function predictFiles(changes: FileChanges, process: SimulatedProcess): string[] | undefined {
  const { argv, env } = process;
  if (argv[0] === 'grep') {
    const files = predictMatchingFiles(changes, process, (args) => askGit(env, [...SAFE_SETTINGS, 'grep', ...args]));
    return files === undefined ? undefined : [files];
  }
  if (NAMES_OWN_FOLDER.test(argv.join(' ')) && changes.exists(getDirectory(process), '.')) {
    return [askGit(env, argv).trim() || UNKNOWN];
  }
  const args = readArguments(argv);
  if (argv[0] !== 'ls-files' || args.optionNames.some((name) => name !== '-z')) return undefined;
  return [[...listTrackedFiles(changes, process, args.operands), UNKNOWN].join(args.has('-z') ? '\0' : '\n')];
}

function move(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv);
  if (args.has('-n', '--dry-run')) return;
  const sources = expandOperands(process, args.operands.slice(0, -1));
  moveFiles(changes, process, listTransfers(changes, process, sources, args.operands.at(-1) ?? ''));
}

/** A committed lock file is its package manager's work, and taking one back is how a conflict in it is settled. */
function restore(changes: FileChanges, process: SimulatedProcess, files: readonly string[]): void {
  const directory = getDirectory(process);
  for (const file of expandOperands(process, files)) {
    const [place = ''] = changes.links.follow(directory, file);
    if (!changes.protection.isInGroup(place, '@locks')) changes.replace(directory, file);
  }
}

function listCheckedOutFiles(changes: FileChanges, process: SimulatedProcess): readonly string[] {
  const args = readArguments(process.argv, '-b -B --orphan');
  if (args.afterDashes) return args.afterDashes;
  // A name that is no file is a branch or a commit.
  return args.has('-b', '-B') ? [] : args.operands.filter((name) => changes.exists(getDirectory(process), name));
}

function listRestoredFiles({ argv }: SimulatedProcess): readonly string[] {
  const args = readArguments(argv, '-s --source');
  return args.has('-S', '--staged') && !args.has('-W', '--worktree') ? [] : args.operands;
}

/** Git's own dry run says what would go. */
function clean(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv, '-e --exclude');
  const directory = getDirectory(process);
  if (args.has('-n', '--dry-run') || !changes.exists(directory, '.') || !args.operands.every(isKnown)) return;
  const listing = askGit(process.env, [
    ...SAFE_SETTINGS,
    'clean',
    '--dry-run',
    ...args.optionNames.filter((name) => CLEAN_FLAGS.has(name)),
    ...args.all('-e', '--exclude').map((pattern) => `--exclude=${pattern}`),
    '--',
    ...args.operands,
  ]);
  for (const [, file = ''] of listing.matchAll(/^Would remove "?(.*?)\/?"?$/gm)) {
    changes.removeTree(directory, path.normalize(file), 'delete');
  }
}

/** `--all` takes the ignored files away as well, and those are in no commit. */
function stash(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv, '-m --message');
  const verb = process.argv[1] ?? '';
  const isSaving = verb === 'push' || verb === 'save' || verb.startsWith('-');
  if (!isSaving || !args.has('-a', '--all')) return;
  const paths = verb === 'push' ? args.operands.slice(1) : (args.afterDashes ?? []);
  clean(changes, { ...process, argv: ['clean', '-dX', '--', ...(paths.length > 0 ? paths : [':/'])] });
}

function apply(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv, '-p -C --exclude --include --directory');
  if (args.has('--check', '--stat', '--numstat', '--cached', '--exclude', '--include')) return;
  const patches = args.operands.length > 0 ? args.operands : ['-'];
  writeOperands(
    changes,
    process,
    patches.flatMap((patch) => listPatchedFiles(process, patch)),
  );
}

export function createGitCommands(changes: FileChanges): Map<string, ProgramHandler> {
  return new Map<string, ProgramHandler>([
    ['rm', (process) => remove(changes, process)],
    ['mv', (process) => move(changes, process)],
    ['checkout', (process) => restore(changes, process, listCheckedOutFiles(changes, process))],
    ['restore', (process) => restore(changes, process, listRestoredFiles(process))],
    ['clean', (process) => clean(changes, process)],
    ['stash', (process) => stash(changes, process)],
    ['apply', (process) => apply(changes, process)],
  ]);
}
