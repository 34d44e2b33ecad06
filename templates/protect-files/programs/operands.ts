import fs from 'node:fs';
import { attempt } from '../../../src/system/files.ts';
import { expandGlob, hasWildcard } from '../../guard/globs.ts';
import { ABSENT_FILE, resolvePath, type SimulatedProcess } from '../../guard/process.ts';
import type { FileChanges } from '../changes.ts';

export const getDirectory = ({ env }: SimulatedProcess): string => resolvePath(env, '');

/** The interpreter leaves globs as they are. A name such as `[id].tsx` may also be meant as it stands. */
export function expandOperands(process: SimulatedProcess, operands: readonly string[], matchesDot = false): string[] {
  return operands.filter(Boolean).flatMap((operand) => {
    if (!hasWildcard(operand)) return operand;
    const matches = expandGlob(operand, getDirectory(process), { matchesDot });
    const isLiteral = !operand.includes('*') && matches.length === 0;
    return isLiteral || fs.existsSync(resolvePath(process.env, operand)) ? [operand, ...matches] : matches;
  });
}

export const isFile = (file: string) => attempt(() => fs.statSync(file).isFile());

/** Whether the file is there, and the command would run only if it were not. */
export function isSparedByTest({ env }: SimulatedProcess, file: string): boolean {
  const absent = env(ABSENT_FILE);
  return absent !== undefined && absent === resolvePath(env, file) && isFile(absent) === true;
}

export function writeOperands(changes: FileChanges, process: SimulatedProcess, operands: readonly string[]): void {
  for (const file of expandOperands(process, operands)) {
    if (!isSparedByTest(process, file)) changes.write(getDirectory(process), file);
  }
}

export function removeOperands(
  changes: FileChanges,
  process: SimulatedProcess,
  operands: readonly string[],
  isRecursive: boolean,
): void {
  for (const file of expandOperands(process, operands)) {
    if (isRecursive) changes.removeTree(getDirectory(process), file, 'delete');
    else changes.replace(getDirectory(process), file, 'delete');
  }
}
