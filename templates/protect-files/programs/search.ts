// Programs that choose files by their contents or their names, as in `grep -rl old . | xargs sed -i ...`.
import { attempt } from '../../../src/system/files.ts';
import { readArguments } from '../../guard/arguments.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { isKnown, readAll, type SimulatedProcess, UNKNOWN } from '../../guard/process.ts';
import { printUnknown } from '../../guard/programs/unknown-output.ts';
import { query } from '../../guard/query.ts';
import type { FileChanges } from '../changes.ts';
import { expandOperands, getDirectory } from './operands.ts';

const VALUED_OPTIONS = '-e --regexp --include --exclude --exclude-dir -g --glob -t --type';
const LISTING_OPTIONS = ['-l', '--files-with-matches', '-L', '--files-without-match'];
const NULL_OPTIONS = ['-0', '-Z', '-z', '--null'];
/** With only these, grep, ripgrep and `git grep` start no program and write nothing. Ripgrep's -z would. */
const READING_OPTIONS = new Set([
  ...VALUED_OPTIONS.split(' '),
  ...LISTING_OPTIONS,
  ...'-0 -Z --null -r -R --recursive -i --ignore-case -w -x -E -F --fixed-strings -P -I -s -n --hidden -u'.split(' '),
]);

/** Gives a search that lists files to `search`, which really runs it. Undefined for any other. */
export function predictMatchingFiles(
  changes: FileChanges,
  process: SimulatedProcess,
  search: (args: readonly string[]) => string,
): string | undefined {
  const args = readArguments(process.argv, VALUED_OPTIONS);
  // The three differ in which options take a value, so no value may pass for an option.
  const values = [...args.operands, ...args.all(...VALUED_OPTIONS.split(' '))];
  const onlyReads =
    args.optionNames.every((name) => READING_OPTIONS.has(name)) && !values.some((value) => value.startsWith('-'));
  if (!process.print || !args.has(...LISTING_OPTIONS) || !onlyReads || !process.argv.every(isKnown)) return undefined;
  const directory = getDirectory(process);
  if (!changes.exists(directory, '.')) return undefined;

  const files = args.operands.slice(args.has('-e', '--regexp') ? 0 : 1);
  const words = process.argv.slice(1).flatMap((word) => {
    // A file that a wildcard matches must not become an option.
    const matches = files.includes(word) ? expandOperands(process, [word]).filter((name) => !name.startsWith('-')) : [];
    return matches.length > 0 ? matches : [word];
  });
  const found = (attempt(() => search(words)) ?? '').split(/[\0\n]/).filter(Boolean);
  return [...changes.keepRelevant(directory, found), UNKNOWN].join(args.has(...NULL_OPTIONS) ? '\0' : '\n');
}

/** As a filter, so that `| grep -v lock` takes the lock files out of a list. */
function filterLines(process: SimulatedProcess): void {
  const args = readArguments(process.argv, '-e --regexp -m -A -B -C');
  const patterns = args.has('-e', '--regexp') ? args.all('-e', '--regexp') : args.operands.slice(0, 1);
  const readsFiles = args.operands.length > (args.has('-e', '--regexp') ? 0 : 1) || args.has('-r', '-R');
  const source = patterns.join('|');
  const toExtended = () =>
    source.replace(/\\?[|(){}+?]/g, (token) => (token.length === 2 ? token.slice(1) : `\\${token}`));
  const regExp = attempt(
    () => new RegExp(args.has('-E') || patterns.length > 1 ? source : toExtended(), args.has('-i') ? 'i' : ''),
  );
  if (readsFiles || !regExp || !isKnown(source) || args.has('-c', '-o', '-q')) {
    printUnknown(process);
    return;
  }
  const lines = readAll(process.input).split('\n').filter(Boolean);
  const kept = lines.filter((line) => !isKnown(line) || regExp.test(line.slice(0, 1000)) !== args.has('-v'));
  process.print?.(`${kept.join('\n') || UNKNOWN}\n`);
}

export function createSearchers(changes: FileChanges): [string, ProgramHandler][] {
  const search =
    (name: string, ownOptions: readonly string[], otherwise: ProgramHandler): ProgramHandler =>
    (process) => {
      const run = (args: readonly string[]) =>
        query(name, [...ownOptions, ...args], { cwd: getDirectory(process) }).stdout;
      const files = predictMatchingFiles(changes, process, run);
      if (files === undefined) otherwise(process);
      else process.print?.(`${files}\n`);
    };
  return [
    ['grep', search('grep', [], filterLines)],
    ['rg', search('rg', ['--no-config'], printUnknown)],
  ];
}
