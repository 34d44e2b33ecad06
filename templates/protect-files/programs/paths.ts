// Programs that print a path, as in `rm "$(realpath settings)"`.
import os from 'node:os';
import path from 'node:path';
import { readArguments } from '../../guard/arguments.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { isKnown, type SimulatedProcess, toNativePath, UNKNOWN } from '../../guard/process.ts';
import { printUnknown } from '../../guard/programs/unknown-output.ts';
import type { FileChanges } from '../changes.ts';
import { getDirectory } from './operands.ts';

function printFolder({ argv, print }: SimulatedProcess): void {
  print?.(`${path.dirname(toNativePath(argv.at(-1) ?? ''))}\n`);
}

function printName(process: SimulatedProcess): void {
  const { operands, optionNames } = readArguments(process.argv);
  const [file = UNKNOWN, suffix] = operands;
  if (optionNames.length > 0 || !isKnown(file)) printUnknown(process);
  else process.print?.(`${path.basename(file, suffix)}\n`);
}

/** `resolves` lists the options with which the program follows every link. Without any, it always does. */
function printTarget(changes: FileChanges, process: SimulatedProcess, resolves: readonly string[]): void {
  const args = readArguments(process.argv);
  const isPlain = args.optionNames.every((name) => resolves.includes(name));
  const [file = UNKNOWN] = args.operands;
  if (!isPlain || !isKnown(file) || (resolves.length > 0 && !args.has(...resolves))) printUnknown(process);
  else process.print?.(`${changes.links.follow(getDirectory(process), toNativePath(file)).at(-1)}\n`);
}

export const createPathPrinters = (changes: FileChanges): [string, ProgramHandler][] => [
  ['dirname', printFolder],
  ['basename', printName],
  ['realpath', (process) => printTarget(changes, process, [])],
  ['readlink', (process) => printTarget(changes, process, ['-f', '-e', '-m'])],
  ['mktemp', ({ print }) => print?.(`${path.join(os.tmpdir(), UNKNOWN)}\n`)],
];
