// Programs that delete, copy, move and link files, or change the modes in a folder.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../../src/system/files.ts';
import { compilePathGlob } from '../../../src/system/glob.ts';
import { type Arguments, readArguments } from '../../guard/arguments.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { resolvePath, type SimulatedProcess } from '../../guard/process.ts';
import type { FileChanges } from '../changes.ts';
import { isCertificate } from '../protection.ts';
import { expandOperands, getDirectory, isFile, isSparedByTest, removeOperands, writeOperands } from './operands.ts';

export type CopyOperands = { readonly source: string; readonly destination: string };

const TARGET_OPTIONS = '-t --target-directory -S --suffix';
const RSYNC_OPTIONS = '-e --rsh -f --filter --exclude --include --exclude-from --files-from --chmod --port';
const REMOTE_PATH = /^[^/]{2,}:/;
/** The `cp` of macOS takes a folder with a slash at its end for its contents. */
const COPIES_CONTENTS = process.platform === 'darwin';

/** Pairs each source with the path that it gets. A folder as the target takes the sources under their own names. */
export function listTransfers(
  changes: FileChanges,
  process: SimulatedProcess,
  sources: readonly string[],
  target: string,
): CopyOperands[] {
  const isIntoFolder = sources.length > 1 || target.endsWith('/') || changes.isFolder(getDirectory(process), target);
  return sources.map((source) => ({
    source,
    destination: isIntoFolder ? `${target}/${path.basename(source)}` : target,
  }));
}

function readTransfers(changes: FileChanges, process: SimulatedProcess, args: Arguments): CopyOperands[] {
  const folder = args.last('-t', '--target-directory');
  if (folder !== undefined)
    return listTransfers(changes, process, expandOperands(process, args.operands), `${folder}/`);
  const sources = expandOperands(process, args.operands.slice(0, -1));
  const last = args.operands.at(-1) ?? '';
  const target = expandOperands(process, [last]).at(-1) ?? last;
  if (args.has('-T', '--no-target-directory')) return sources.map((source) => ({ source, destination: target }));
  return listTransfers(changes, process, sources, target);
}

/** With `-n`, a file that is there already is left alone. */
function dropSkipped(process: SimulatedProcess, args: Arguments, transfers: readonly CopyOperands[]): CopyOperands[] {
  const keepsExisting = args.has('-n', '--no-clobber') || args.last('--update') === 'none';
  const isKept = (file: string) =>
    keepsExisting ? isFile(resolvePath(process.env, file)) : isSparedByTest(process, file);
  return transfers.filter(({ destination }) => !isKept(destination));
}

/** A new .pem file counts as a key, unless it is known to be a certificate. */
function isNewCertificate(
  changes: FileChanges,
  { env }: SimulatedProcess,
  { source, destination }: CopyOperands,
): boolean {
  const file = resolvePath(env, destination);
  const isNewKey = !fs.existsSync(file) && changes.protection.isInGroup(file, '@keys');
  return isNewKey && isCertificate(resolvePath(env, source));
}

export function copyFiles(changes: FileChanges, process: SimulatedProcess, transfers: readonly CopyOperands[]): void {
  for (const { source, destination } of transfers) {
    if (!isNewCertificate(changes, process, { source, destination })) changes.write(getDirectory(process), destination);
    changes.overwriteTree(getDirectory(process), source, destination);
  }
}

export function moveFiles(changes: FileChanges, process: SimulatedProcess, transfers: readonly CopyOperands[]): void {
  for (const { source, destination } of transfers) {
    changes.removeTree(getDirectory(process), source, 'move');
    if (!isNewCertificate(changes, process, { source, destination }))
      changes.replace(getDirectory(process), destination);
  }
}

function link(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv, TARGET_OPTIONS);
  const directory = getDirectory(process);
  const hasOnlySource = args.operands.length === 1 && !args.has('-t', '--target-directory');
  const transfers = hasOnlySource
    ? listTransfers(changes, process, args.operands, './')
    : readTransfers(changes, process, args);
  for (const { source, destination } of transfers) {
    changes.replace(directory, destination);
    const isRelativeToLink = args.has('-s', '--symbolic') && !args.has('-r', '--relative');
    const [place = ''] = changes.links.follow(directory, destination);
    changes.links.add(place, isRelativeToLink ? source : resolvePath(process.env, source));
  }
}

function rsync(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv, RSYNC_OPTIONS);
  const target = args.operands.at(-1) ?? '';
  if (args.operands.length < 2 || REMOTE_PATH.test(target) || args.has('-n', '--dry-run')) return;
  const excludes = args.all('--exclude').flatMap((pattern) => attempt(() => compilePathGlob(pattern)) ?? []);
  const isExcluded = (relative: string) => excludes.some((pattern) => pattern.test(relative));
  const directory = getDirectory(process);
  for (const transfer of listTransfers(changes, process, expandOperands(process, args.operands.slice(0, -1)), target)) {
    const { source } = transfer;
    if (isExcluded(path.basename(source))) continue;
    // With a slash at its end, a folder stands for its contents.
    const destination = source.endsWith('/') ? target : transfer.destination;
    changes.write(directory, destination);
    changes.overwriteTree(directory, source, destination, isExcluded);
    if (args.has('--remove-source-files')) changes.removeTree(directory, source, 'move', isExcluded);
    const deletes = args.optionNames.some((name) => name.startsWith('--del'));
    if (deletes) changes.removeTree(directory, `${destination}/`, 'delete', isExcluded);
  }
}

/** The first operand is a mode or an owner. A mode such as `-x` looks like an option, so it may be missing. */
function changeModes(changes: FileChanges, process: SimulatedProcess): void {
  const files = process.argv.slice(1).filter((word) => !word.startsWith('-'));
  writeOperands(changes, process, files);
  if (!readArguments(process.argv).has('-R', '--recursive')) return;
  for (const file of expandOperands(process, files)) changes.removeTree(getDirectory(process), file, 'change');
}

export function createCopiers(changes: FileChanges): [string, ProgramHandler][] {
  const remove: ProgramHandler = (process) => {
    const args = readArguments(process.argv);
    removeOperands(changes, process, args.operands, args.has('-r', '-R', '--recursive'));
  };
  const removeAll: ProgramHandler = (process) =>
    removeOperands(changes, process, readArguments(process.argv).operands, true);
  const copy =
    (valued: string): ProgramHandler =>
    (process) => {
      const args = readArguments(process.argv, valued);
      const transfers = readTransfers(changes, process, args).filter(
        ({ destination }) => !REMOTE_PATH.test(destination),
      );
      copyFiles(changes, process, dropSkipped(process, args, transfers));
      if (!COPIES_CONTENTS || args.has('-n')) return;
      for (const { source } of transfers.filter((each) => each.source.endsWith('/'))) {
        changes.overwriteTree(getDirectory(process), source, args.operands.at(-1) ?? '');
      }
    };
  const move: ProgramHandler = (process) => {
    const args = readArguments(process.argv, TARGET_OPTIONS);
    moveFiles(changes, process, dropSkipped(process, args, readTransfers(changes, process, args)));
  };
  const shred: ProgramHandler = (process) =>
    writeOperands(changes, process, readArguments(process.argv, '-n -s').operands);
  return [
    ['rm', remove],
    ['unlink', remove],
    ...['rimraf', 'trash', 'trash-put', 'del', 'erase', 'rd'].map((name): [string, ProgramHandler] => [
      name,
      removeAll,
    ]),
    ['shred', shred],
    ['chmod', (process) => changeModes(changes, process)],
    ['chown', (process) => changeModes(changes, process)],
    ['cp', copy(TARGET_OPTIONS)],
    ['install', copy(`${TARGET_OPTIONS} -m --mode -o --owner -g --group`)],
    ['scp', copy('-i -o -P -F -J -l -c')],
    ['mv', move],
    ['ln', (process) => link(changes, process)],
    ['rsync', (process) => rsync(changes, process)],
  ];
}
