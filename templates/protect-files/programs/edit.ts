// Programs that write to the files that their arguments name.
import { readIfPresent } from '../../../src/system/direct-files.ts';
import { readArguments } from '../../guard/arguments.ts';
import type { ProgramHandler } from '../../guard/guard.ts';
import { isKnown, readFile, resolvePath, type SimulatedProcess } from '../../guard/process.ts';
import { awk, filter, sed, tee } from '../../guard/programs/text.ts';
import { printUnknown } from '../../guard/programs/unknown-output.ts';
import type { FileChanges } from '../changes.ts';
import { writeOperands } from './operands.ts';

/** The files that a program writes. */
type ListFiles = (process: SimulatedProcess) => readonly string[];

const operands =
  (valued = ''): ListFiles =>
  ({ argv }) =>
    readArguments(argv, valued).operands;

const optionValues =
  (options: string): ListFiles =>
  ({ argv }) =>
    readArguments(argv, options).all(...options.split(' '));

const listSedFiles: ListFiles = ({ argv }) => {
  // A backup suffix is attached to -i. On macOS it is the next argument, usually empty.
  const words = argv.filter(Boolean).map((word) => word.replace(/^(-[nErsuz]*i).+/s, '$1'));
  const args = readArguments(words, '-e --expression -f --file -l');
  if (!args.has('-i', '-I', '--in-place')) return [];
  return args.operands.slice(args.has('-e', '--expression', '-f', '--file') ? 0 : 1);
};

/** For perl and ruby. */
const listInterpreterFiles: ListFiles = ({ argv }) => {
  const words = argv.map((word) => word.replace(/^(-[\dalnpsw]*i).+/s, '$1'));
  const args = readArguments(words, '-e -E -I -M -m -r');
  return args.has('-i') ? args.operands.slice(args.has('-e', '-E') ? 0 : 1) : [];
};

const listAwkFiles: ListFiles = ({ argv }) => {
  const args = readArguments(argv, '-i --include -f -v -F');
  return args.all('-i', '--include').includes('inplace') ? args.operands.slice(args.has('-f') ? 0 : 1) : [];
};

const listYqFiles: ListFiles = ({ argv }) => {
  const args = readArguments(argv);
  return args.has('-i', '--inplace', '--in-place') ? args.operands.slice(-1) : [];
};

/** These replace a file by its compressed form. */
const listCompressedFiles: ListFiles = ({ argv }) => {
  const args = readArguments(argv);
  return args.has('-k', '--keep', '-c', '--stdout', '-l', '-t') ? [] : args.operands;
};

/** Only the members that the command names. Its first word is options even without a dash. */
const listExtractedFiles: ListFiles = ({ argv: [name = '', first = '', ...rest] }) => {
  const words = [name, first.replace(/^(?!-)/, '-'), ...rest];
  const args = readArguments(words, '-f --file -C --directory --exclude -X -T --strip-components');
  const writesMembers = args.has('-x', '--extract') && !args.has('-O', '--to-stdout', '-k', '--skip-old-files');
  const folder = args.last('-C', '--directory') ?? '.';
  return writesMembers ? args.operands.map((member) => `${folder}/${member}`) : [];
};

const listKeygenFiles: ListFiles = ({ argv }) => {
  const args = readArguments(argv, '-f -t -b -C -N -P -F -R -E -m -Y -n');
  return args.has('-y', '-l', '-e', '-B', '-F', '-L', '-Y') ? [] : args.all('-f');
};

/** `-out` also takes certificates and requests, so it counts only where it makes a key. */
const listOpensslFiles: ListFiles = ({ argv }) => {
  const makesKey = /^(genrsa|genpkey|ecparam|rsa|pkey|pkcs8|rand)$/.test(argv[1] ?? '') && !argv.includes('-pubout');
  return argv.filter((_, index) => argv[index - 1] === '-keyout' || (makesKey && argv[index - 1] === '-out'));
};

/** The files that a unified diff changes. The diff may come from the command itself, or be on disk. */
export function listPatchedFiles(process: SimulatedProcess, patchFile: string): string[] {
  const simulated = readFile(process, patchFile);
  const diff = isKnown(simulated) ? simulated : (readIfPresent(resolvePath(process.env, patchFile)) ?? simulated);
  return Array.from(diff.matchAll(/^--- (?:a\/)?([^\t\r\n]+).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]+)/gm)).flatMap((match) =>
    match.slice(1),
  );
}

const listPatchFiles: ListFiles = (process) => {
  const args = readArguments(process.argv, '-p -i --input -o --output -r -d');
  if (args.has('--dry-run')) return [];
  const named = args.last('-o', '--output') ?? args.operands[0];
  return named === undefined ? listPatchedFiles(process, args.last('-i', '--input') ?? '-') : [named];
};

/** Each has the names of the programs, the files that they write, and what they print if that is known. */
const EDITORS: readonly (readonly [string, ListFiles, ProgramHandler?])[] = [
  ['tee', operands(), tee],
  ['sponge dos2unix unix2dos', operands()],
  ['truncate', operands('-s --size -r --reference')],
  ['touch', operands('-d --date -t -r --reference')],
  ['ed ex vi vim nvim nano', operands('-c -u -S --cmd')],
  ['sed gsed', listSedFiles, sed],
  ['perl ruby', listInterpreterFiles],
  ['awk gawk', listAwkFiles, awk],
  ['yq', listYqFiles],
  ['sd', (process) => operands()(process).slice(2)],
  ['dd', ({ argv }) => argv.flatMap((word) => /^of=(.*)/s.exec(word)?.[1] ?? [])],
  ['sort', optionValues('-o --output'), filter],
  ['curl', optionValues('-o --output')],
  ['wget', optionValues('-O --output-document')],
  ['gzip bzip2 xz', listCompressedFiles],
  ['tar', listExtractedFiles],
  ['ssh-keygen', listKeygenFiles],
  ['openssl', listOpensslFiles],
  ['patch', listPatchFiles],
];

export function createEditors(changes: FileChanges): [string, ProgramHandler][] {
  return EDITORS.flatMap(([names, listFiles, print = printUnknown]) => {
    const program: ProgramHandler = (process) => {
      writeOperands(changes, process, listFiles(process));
      print(process);
    };
    return names.split(' ').map((name): [string, ProgramHandler] => [name, program]);
  });
}
