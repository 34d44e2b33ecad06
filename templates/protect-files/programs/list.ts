// Programs that choose the files for another one, as in `find . -name '*.json' | xargs sed -i ...`.
import path from 'node:path';
import { attempt } from '../../../src/system/files.ts';
import { readArguments } from '../../guard/arguments.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { type SimulatedProcess, UNKNOWN } from '../../guard/process.ts';
import { printUnknown } from '../../guard/programs/unknown-output.ts';
import { FIND_ACTIONS, find as findWithUnknownFiles, startCommand } from '../../guard/programs/xargs-and-find.ts';
import { query } from '../../guard/query.ts';
import type { FileChanges } from '../changes.ts';
import { expandOperands, getDirectory } from './operands.ts';

const FIND_FLAGS = new Set(
  '( ) ! -not -a -and -o -or -prune -empty -depth -xdev -mount -true -false -executable'.split(' '),
);
const FIND_TESTS =
  /^-(i?name|i?path|i?wholename|i?regex|regextype|x?type|m(ax|in)depth|[acm](time|min)|newer(mt)?|size|perm|user|group)$/;
const FIND_PRINTS = new Set(['-print', '-print0']);
const ALWAYS = ['-name', '*'];

/** One part of find's expression. A test is real find's to judge, and an action never reaches it. */
type Term = { readonly kind: 'test' | 'print' | 'delete' | 'exec'; readonly words: readonly string[] };

/** Undefined if the expression holds anything that is not known to be one of these. */
function readTerms(words: readonly string[]): Term[] | undefined {
  const terms: Term[] = [];
  for (let index = 0; index < words.length; index += terms.at(-1)?.words.length ?? 1) {
    const word = words[index] ?? '';
    if (FIND_FLAGS.has(word)) terms.push({ kind: 'test', words: [word] });
    else if (FIND_TESTS.test(word)) terms.push({ kind: 'test', words: [word, words[index + 1] ?? ''] });
    else if (FIND_PRINTS.has(word)) terms.push({ kind: 'print', words: [word] });
    else if (word === '-delete') terms.push({ kind: 'delete', words: [word] });
    else if (FIND_ACTIONS.has(word)) {
      const end = words.findIndex(
        (each, at) => at > index && (each === ';' || (each === '+' && words[at - 1] === '{}')),
      );
      if (end < 0) return undefined;
      terms.push({ kind: 'exec', words: words.slice(index, end + 1) });
    } else return undefined;
  }
  return terms;
}

/** Runs the real find with a print in place of `action`. Whether another command succeeds is unknown, so it is taken to fail. */
function listMatches(
  process: SimulatedProcess,
  folders: readonly string[],
  terms: readonly Term[],
  action?: Term,
): string[] {
  const expression = terms.flatMap((term) => {
    if (term === action) return ['-print0'];
    if (term.kind === 'test') return term.words;
    return term.kind === 'exec' && term.words.at(-1) === ';' ? ['!', ...ALWAYS] : ALWAYS;
  });
  const whole = action ? expression : ['(', ...ALWAYS, ...expression, ')', '-print0'];
  const output = attempt(() => query('find', [...folders, ...whole], { cwd: getDirectory(process) }).stdout);
  return output?.split('\0').slice(0, -1) ?? [];
}

function find(changes: FileChanges, process: SimulatedProcess): void {
  const linkOption = /^-[HLP]$/.test(process.argv[1] ?? '') ? process.argv.slice(1, 2) : [];
  const args = process.argv.slice(1 + linkOption.length);
  const split = args.findIndex((word) => /^(-|[(!]$)/.test(word));
  const given = split < 0 ? args : args.slice(0, split);
  const folders = given.length > 0 ? expandOperands(process, given) : ['.'];
  const terms = readTerms(args.slice(given.length));
  // A file called -delete must not become part of the expression.
  if (!terms || folders.length === 0 || folders.some((folder) => /^(-|[(!]$)/.test(folder))) {
    findWithUnknownFiles(process);
    return;
  }
  const directory = getDirectory(process);
  const listRelevant = (action?: Term) =>
    changes.keepRelevant(directory, listMatches(process, [...linkOption, ...folders], terms, action));
  const actions = terms.filter(({ kind }) => kind !== 'test');
  for (const action of actions.filter(({ kind }) => kind !== 'print')) {
    const [, ...command] = action.words.slice(0, -1);
    if (action.kind === 'exec' && READ_ONLY.has(command[0] ?? '')) continue;
    for (const file of listRelevant(action)) {
      if (changes.first) return;
      if (action.kind === 'delete') changes.replace(directory, file, 'delete');
      else
        startCommand(
          process,
          command.map((word) => word.replaceAll('{}', () => file)),
        );
    }
    if (action.kind === 'exec')
      startCommand(
        process,
        command.map((word) => word.replaceAll('{}', UNKNOWN)),
      );
  }
  const print = actions.find(({ kind }) => kind === 'print');
  if (!process.print || (actions.length > 0 && !print)) return;
  const end = print?.words[0] === '-print0' ? '\0' : '\n';
  process.print([...listRelevant(print), UNKNOWN].join(end) + end);
}

/** What find most often starts. For these there is no need to search. */
const READ_ONLY = new Set(['cat', 'echo', 'file', 'grep', 'head', 'ls', 'stat', 'tail', 'wc']);

/** Only a plain list of names is followed. */
function ls(changes: FileChanges, process: SimulatedProcess): void {
  const args = readArguments(process.argv);
  if (!process.print || args.has('-l', '-R')) {
    printUnknown(process);
    return;
  }
  const listNames = (file: string) => {
    if (args.has('-d') || !changes.isFolder(getDirectory(process), file)) return [file];
    return expandOperands(process, [`${file}/*`], args.has('-a', '-A')).map((child) => path.basename(child));
  };
  const files = args.operands.length > 0 ? expandOperands(process, args.operands) : ['.'];
  process.print([...changes.keepRelevant(getDirectory(process), files.flatMap(listNames)), UNKNOWN, ''].join('\n'));
}

export function createListers(changes: FileChanges): [string, ProgramHandler][] {
  return [
    ['find', (process) => find(changes, process)],
    ['ls', (process) => ls(changes, process)],
  ];
}
