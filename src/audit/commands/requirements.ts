// The files and programs that a hook's command cannot do without.

import { SCRIPT_EXTENSION, SHELL_NAME } from '../../scripts/programs/interpreters.ts';
import type { ParsedCommand, ShellCall, ShellWord } from '../../scripts/shell/model.ts';
import { memoizeWeak, toSet } from '../../system/collections.ts';
import { isWithin, toWindowsPath } from '../../system/paths.ts';
import type { CommandHook } from './command-hook.ts';
import { describeFailure } from './failure-effects.ts';
import { findOnPath, isShDash } from './machine.ts';

export type FileRun = {
  readonly call: ShellCall;
  readonly word: ShellWord;
  readonly path: string;
  /** Whether the system starts the file itself, with no interpreter named. */
  readonly isDirect: boolean;
};

const BUILTINS = toSet(
  `. : [ alias bg break builtin cd command compgen continue declare dirs disown echo eval exec exit export false fg
   getopts hash jobs kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source
   test time times trap true type typeset ulimit umask unalias unset wait`,
);
/** These commands may create files or install programs that later commands need. */
const PROVIDERS = toSet('cp mv ln tee tar unzip install make curl wget tsc esbuild gcc cc rustc chmod');
const PROVIDING_SUBCOMMANDS = toSet('install i ci add sync build compile clone venv get');
/** These may change PATH, or define functions and variables. */
const LOADERS = toSet('. source eval alias zsh');

/** A path that the shell will not expand as its author meant. Other rules report these. */
export function isMisspelled({ text, value = '', path = '/' }: ShellWord): boolean {
  if (/^~|\$\{?(HOME|CLAUDE_\w+)|\{\}/.test(value)) return true;
  const hasBackslash = /\\[\w.]/.test(text);
  if (path.startsWith('/')) return hasBackslash;
  // On Windows, backslashes are right wherever the shell leaves them.
  return (hasBackslash && !value.includes('\\')) || /%\w+%|\$env:/i.test(text);
}

function findFileRuns(calls: readonly ShellCall[]): FileRun[] {
  const uses: FileRun[] = [];
  for (const call of calls) {
    const { program, script, wrapping } = call;
    if (wrapping.some(({ text }) => /^(-[CD]|--chdir|-S)/.test(text))) continue;
    for (const word of script && script !== program ? [program, script] : [program]) {
      const { path, value } = word;
      const isDirect = word === program;
      const isFile =
        value !== undefined &&
        (/[\\/]/.test(value) || (!isDirect && (call.name === 'go' || SCRIPT_EXTENSION.test(value))));
      if (path && isFile && !isMisspelled(word)) uses.push({ call, word, path, isDirect });
    }
  }
  return uses;
}

const mayProvideFiles = ({ name, args }: ShellCall): boolean =>
  PROVIDERS.has(name) || args.some(({ text }, index) => index < 3 && PROVIDING_SUBCOMMANDS.has(text));

const mayLoadCode = ({ name, args }: ShellCall): boolean =>
  LOADERS.has(name) || (SHELL_NAME.test(name) && /^-(\w*[li]|-login)/.test(args[0]?.text ?? ''));

const isTest = ({ name }: ShellCall): boolean => name === '[' || name === 'test';

/** In `python3 x.py || python x.py`, each try needs the same file. */
function findLastTries(calls: readonly ShellCall[]): FileRun[] {
  const runs = findFileRuns(calls);
  const isFirstTry = ({ call: { flow } }: FileRun) => !flow.isConditional && flow.isTolerated && flow.isChained;
  const tried = new Set(runs.filter(isFirstTry).map(({ path }) => path));
  const retries = runs.filter(({ call: { flow }, path }) => tried.has(path) && flow.isConditional && !flow.isTolerated);
  // Without the file the first try is sure to fail, so the last is always reached.
  return retries.map((run) => ({ ...run, call: { ...run.call, flow: { ...run.call.flow, isConditional: false } } }));
}

const getRequirements = memoizeWeak(({ calls, writes }: ParsedCommand) => {
  const provider = calls.findIndex(mayProvideFiles);
  const certain = provider < 0 ? calls : calls.slice(0, provider + 1);
  const required = certain.filter(({ flow }) => !flow.isConditional && !flow.isTolerated);
  const written = writes.length > 0 ? new Set(writes.map(({ path }) => path)) : undefined;
  // A variable may get its value only if a test has found the file.
  const hasTest = calls.some(isTest);
  const isNeeded = ({ word, path }: FileRun) => !written?.has(path) && !(word.isIndirect && hasTest);
  const files = findFileRuns(calls);
  const certainFiles =
    required.length === calls.length ? files : [...findFileRuns(required), ...findLastTries(certain)];
  const requiredFiles = certainFiles.filter(isNeeded);
  return { files, required, requiredFiles, mayChangeEnvironment: calls.some(mayLoadCode) };
});

/** The files that some code runs, as far as their paths are known. */
export const listFileRuns = (reading: ParsedCommand): readonly FileRun[] => getRequirements(reading).files;

/** The calls that are always reached, that are expected to work, and that nothing before them may have set up. */
export const listRequiredCalls = (reading: ParsedCommand): readonly ShellCall[] => getRequirements(reading).required;

export const listRequiredFiles = (reading: ParsedCommand): readonly FileRun[] => getRequirements(reading).requiredFiles;

/** The files whose failure `|| true` hides, where nothing tests for them and nothing else is tried. */
export function listSilencedFiles(reading: ParsedCommand): readonly FileRun[] {
  const { calls, writes } = reading;
  // A file that is only sourced is often meant to be optional.
  const silenced = listFileRuns(reading).filter(
    ({ call: { flow, name } }) => flow.isSilenced && !flow.isConditional && !LOADERS.has(name),
  );
  if (silenced.length === 0 || calls.some((call) => mayProvideFiles(call) || isTest(call))) return [];
  return silenced.filter(({ path }) => !writes.some((word) => word.path === path));
}

export const mayChangeEnvironment = (reading: ParsedCommand): boolean => getRequirements(reading).mayChangeEnvironment;

/** The names that the code looks up on the PATH that it was given. */
export function listPrograms(reading: ParsedCommand, calls: readonly ShellCall[]): { call: ShellCall; name: string }[] {
  if (mayChangeEnvironment(reading) || reading.assigned.has('PATH')) return [];
  return calls.flatMap((call) => {
    if (call.script === call.program && call.wrapping.length === 0) return [];
    if (call.wrapping.some(({ text }) => /^(PATH=|sudo$|doas$|busybox$|-[SPc]$)/.test(text))) return [];
    return [...call.wrapping.slice(0, 1), call.program].flatMap((word) => {
      const name = word.value ?? '';
      const isOwn =
        (reading.source !== undefined || word.within) && (BUILTINS.has(name) || reading.functions.has(name));
      return /^\w[\w.+:-]*$/.test(name) && !isOwn && !isMisspelled(word) ? { call, name } : [];
    });
  });
}

export function isAbsent({ inventory, hook }: CommandHook, { call, word, path, isDirect }: FileRun): boolean {
  const { host, files } = inventory;
  if (files.kind(path)) return false;
  const isWindows = host.platform === 'win32';
  // Git Bash has a file tree of its own, though with no home folders in it.
  if (isWindows && /^\/(?!Users\/|home\/)/.test(toWindowsPath(word.value ?? ''))) return false;
  if (isDirect) return !(isWindows && ['.exe', '.cmd'].some((suffix) => files.kind(path + suffix)));
  if (/^(node|tsx|ts-node|bun)/.test(call.name)) {
    return !['.js', '.ts'].some((suffix) => files.kind(path + suffix) || files.kind(path.replace(/\.js$/, suffix)));
  }
  // Shells also look on PATH.
  return !(
    /^(bash|\.|source)$/.test(call.name) &&
    !word.value?.includes('/') &&
    findOnPath(inventory, hook.source, word.value ?? '')
  );
}

/** What follows when the file is not there, as a sentence with a space before it. */
export function describeAbsence(
  { inventory, hook }: CommandHook,
  { call, isDirect }: Pick<FileRun, 'call' | 'isDirect'>,
): string {
  const exitsTwo =
    /^(python[\d.]*|py|perl|uv|dash)$/.test(call.name) || (/^(sh|\.)$/.test(call.name) && isShDash(inventory));
  const starts =
    call.name === '.' || call.program.value?.includes('/') || findOnPath(inventory, hook.source, call.name);
  return describeFailure({ inventory, hook }, call, exitsTwo && !isDirect && starts ? 2 : 127, 'No such file');
}

/** Whether a hook loads in every project, so that `$CLAUDE_PROJECT_DIR` varies. */
export const isEverywhere = ({ inventory, hook }: Pick<CommandHook, 'inventory' | 'hook'>): boolean =>
  hook.scope === 'skill' || hook.scope === 'agent'
    ? !isWithin(inventory.repository?.root ?? inventory.host.directory, hook.path)
    : hook.scope !== 'project' && hook.scope !== 'local';

export const isFromProject = ({ word }: FileRun): boolean => word.anchor === 'project' || word.anchor === 'cwd';

/** The first of these files that is not there and that `concerns` accepts, leaving out what other rules report. */
export const findAbsentFile = (
  command: CommandHook,
  uses: readonly FileRun[],
  concerns: (use: FileRun) => unknown,
): FileRun | undefined =>
  uses.find(
    (use) =>
      isAbsent(command, use) &&
      !(isFromProject(use) && isEverywhere(command)) &&
      concerns(use) &&
      !findSplitPath(command, use),
  );

/** The words that a literal path with spaces was split into, if together they name a file. */
export function findSplitPath(
  { inventory, reading }: CommandHook,
  { call, word, path }: FileRun,
): ShellWord[] | undefined {
  if (!reading?.source || inventory.files.kind(path)?.isFile) return undefined;
  const start = call.args.indexOf(word) + 1;
  const rest = call.args.slice(start, start + 4);
  const count = rest.findIndex(
    (_, index) => inventory.files.kind([path, ...rest.slice(0, index + 1).map(({ value }) => value)].join(' '))?.isFile,
  );
  return count < 0 ? undefined : [word, ...rest.slice(0, count + 1)];
}
