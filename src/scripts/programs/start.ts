// Works out what starting a program does: takes off wrappers and runners, then looks the program up.
import { type Analysis, UNSET } from '../analysis/analysis.ts';
import { MAYBE } from '../analysis/conditions.ts';
import { changeDirectory, findFiles, useFile } from '../analysis/file-uses.ts';
import { forgetQuotes, mapText, toStrings, toTexts, trim } from '../analysis/text.ts';
import { text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { locate } from '../context.ts';
import { lastOption, programName, readWrapping } from '../shell/wrappers.ts';
import { hasHole, isLiteral, showSymbolic, startsWithHole, VARIABLE } from '../symbolic.ts';
import { findCode, getInterpreterForFile, getInterpreterLanguage } from './interpreters.ts';
import { argumentText, type Invocation, type InvocationResult } from './invocation.ts';
import { launchCode, launchScript } from './launch.ts';
import { recordStart } from './record.ts';
import { findRunner, type PackageRunner } from './runners.ts';
import { runTool } from './tools.ts';

const UNKNOWN_RESULT: InvocationResult = { output: UNKNOWN, status: MAYBE };
const WINDOWS_INTERPRETERS = new Map([
  ['.ps1', ['pwsh']],
  ['.cmd', ['cmd', '/c']],
  ['.bat', ['cmd', '/c']],
]);
const MAX_WRAPPING = 40;

export function startProgram(analysis: Analysis, invocation: Invocation): InvocationResult {
  const [program, ...args] = invocation.argv;
  if (!program || (invocation.wrapping?.length ?? 0) > MAX_WRAPPING) return { status: MAYBE };
  const choices = toTexts(program).filter((choice) => choice.text !== '');
  // A variable with a default is taken for its default. A value that the user sets is not checked.
  const named = choices.length > 1 ? choices.filter((choice) => !choice.text.startsWith(VARIABLE)) : choices;
  const results = named.map((choice) => startOne(analysis, { ...invocation, argv: [[choice], ...args] }));
  const [only] = results;
  if (only && results.length === 1) return only;
  return { output: union(...results.map(({ output }) => output ?? UNKNOWN)), status: MAYBE };
}

function startOne(analysis: Analysis, invocation: Invocation): InvocationResult {
  const words = invocation.argv.map(argumentText);
  const [program = UNSET, ...args] = invocation.argv;
  const word = (words[0] ?? '').replaceAll(analysis.context.paths.sep, '/');
  const isScopedPackage = word.startsWith('@') && invocation.wrapping !== undefined;
  if (word.includes('/') && !isScopedPackage && !isInstalledProgram(analysis, word))
    return startFile(analysis, invocation);
  const [name = '', version] = programName(word).split(/(?<=.)@(?=[^@]*$)/);
  if (hasHole(name) || startsWithHole(word)) {
    analysis.computedCode(program);
    return UNKNOWN_RESULT;
  }
  if (word.includes('/') && !isScopedPackage) useFile(analysis, 'run', program, invocation.isOptional);
  const own = word.includes('/') ? undefined : findOnOwnPath(analysis, invocation, word);
  if (own) return startFile(analysis, { ...invocation, argv: [own, ...args] });

  const wrapping = readWrapping(words.map((each) => (isLiteral(each) || /^\w+=/.test(each) ? each : undefined)));
  if (wrapping && wrapping.index < words.length) {
    const env = new Map(invocation.env);
    for (const argument of invocation.argv.slice(1, wrapping.index)) {
      const variable = /^(\w+)=/.exec(argumentText(argument))?.[1];
      if (variable)
        env.set(
          variable,
          mapText(argument, (assignment) => assignment.slice(variable.length + 1)),
        );
    }
    if (name === 'flock') useFile(analysis, 'write', invocation.argv[wrapping.index - 1] ?? []);
    if (lastOption(wrapping, '-C', '--chdir', '-S', '--split-string') !== undefined) analysis.unknown('program', name);
    const inner = { ...unwrap(invocation, wrapping.index), env };
    return startProgram(
      analysis,
      name === 'xargs' ? withInputAsArguments(analysis, inner, lastOption(wrapping, '-I', '-J')) : inner,
    );
  }
  const runner = findRunner(name, words.slice(1));
  if (runner) return startThroughRunner(analysis, invocation, name, runner);

  const origin = isTask(name, words[1]) ? undefined : findCode(name, words.slice(1));
  if (!origin)
    return runTool(analysis, { ...invocation, version }, name, (argv) =>
      startProgram(analysis, { ...invocation, argv }),
    );
  recordStart(analysis, { ...invocation, version }, name, 'none');
  if (origin.kind === 'none') return UNKNOWN_RESULT;
  const operand = args[origin.index];
  if (origin.kind === 'script') return launchScript(analysis, invocation, name, origin.index);
  if (origin.kind === 'module' && operand && isToolModule(analysis, operand))
    return startProgram(analysis, unwrap(invocation, origin.index + 1));
  return launchCode(analysis, invocation, name, origin);
}

/** Looks for a program in the folders that the hook itself has put on PATH. */
function findOnOwnPath(analysis: Analysis, { env }: Invocation, name: string): Value | undefined {
  const searchPath = env?.get('PATH') ?? analysis.variable('PATH').value;
  if (searchPath === UNSET) return undefined;
  const folders = toStrings(searchPath).flatMap((path) => path.split(':'));
  for (const folder of folders.filter((each) => each !== '' && !startsWithHole(each))) {
    const [path = ''] = analysis.absolute(`${folder}/${name}`);
    const { anchor } = locate(analysis.context, path);
    if (anchor === 'absolute' || isInstalledProgram(analysis, path)) continue;
    if (findFiles(analysis, path).length > 0) return text(path);
    // Another project may have a program of this name there.
    if (anchor === 'project' || anchor === 'cwd') useFile(analysis, 'run', text(path), true);
  }
  return undefined;
}

/** `bun test` and `deno fmt` run no script. */
function isTask(name: string, operand = ''): boolean {
  return name === 'node'
    ? operand === '--test' || operand === '--run'
    : (name === 'bun' || name === 'deno') && /^[a-z][\w:-]*$/.test(operand);
}

const TOOL_MODULES = new Set([
  'pytest',
  'mypy',
  'ruff',
  'black',
  'isort',
  'flake8',
  'pylint',
  'pyflakes',
  'pip',
  'pyright',
]);

function isToolModule(analysis: Analysis, module: Value): boolean {
  const name = argumentText(module);
  return (
    TOOL_MODULES.has(name) && analysis.absolute(`${name}.py`).every((path) => findFiles(analysis, path).length === 0)
  );
}

/** A program in a `bin` folder of the system or of a package manager goes by its name. */
function isInstalledProgram(analysis: Analysis, path: string): boolean {
  if (!/\/(s?bin|\.bin|Scripts|System32|v1\.0)\/[^/]+$/.test(path)) return false;
  if (/(^|\/)(node_modules|vendor|\.?venv)\//.test(path)) return true;
  const { anchor } = locate(analysis.context, analysis.absolute(path)[0] ?? path);
  const isOutsideProject = anchor === 'absolute' || anchor === 'home';
  return isOutsideProject && !path.includes('/.claude/') && !getInterpreterForFile(path);
}

/** The invocation that starts at `index`, with the words before it kept as its wrapping. */
function unwrap(invocation: Invocation, index: number): Invocation {
  const wrapping = [...(invocation.wrapping ?? []), ...invocation.argv.slice(0, index).map(argumentText)];
  return { ...invocation, wrapping, argv: invocation.argv.slice(index) };
}

function withInputAsArguments(analysis: Analysis, invocation: Invocation, placeholder: string | undefined): Invocation {
  const input = forgetQuotes(trim(invocation.stdin ?? analysis.readStdin()));
  const fill = (argument: Value): Value => {
    if (!placeholder || !argumentText(argument).includes(placeholder)) return argument;
    return union(...toTexts(input).map((line) => mapText(argument, (word) => word.replaceAll(placeholder, line.text))));
  };
  return { ...invocation, stdin: UNKNOWN, argv: placeholder ? invocation.argv.map(fill) : [...invocation.argv, input] };
}

function startThroughRunner(
  analysis: Analysis,
  invocation: Invocation,
  name: string,
  runner: PackageRunner,
): InvocationResult {
  const args = invocation.argv.slice(1);
  const directory = analysis.directory.value;
  const folder = runner.directoryIndex === undefined ? undefined : args[runner.directoryIndex];
  if (folder) changeDirectory(analysis, folder, invocation.isOptional);
  const inner = unwrap(invocation, runner.index + 1);
  const isStandalone = runner.interpreter === 'python' && declaresOwnPackages(analysis, args[runner.index] ?? []);
  if (runner.usesProject && !isStandalone) {
    recordStart(analysis, { ...invocation, argv: invocation.argv.slice(0, runner.index + 2) }, name, 'task');
  }
  const argv = runner.interpreter ? [text(runner.interpreter), ...inner.argv] : inner.argv;
  const result = startProgram(analysis, { ...inner, argv });
  analysis.control.assign(analysis.directory, directory);
  return result;
}

/** uv runs a script with inline metadata (PEP 723) in an environment of its own. */
function declaresOwnPackages(analysis: Analysis, script: Value): boolean {
  const files = toTexts(script).flatMap((path) =>
    analysis.absolute(path.text).flatMap((each) => findFiles(analysis, each)),
  );
  return files.every((file) => /^# \/\/\/ script\s*$/m.test(analysis.loader.text(file) ?? ''));
}

/** A file that is run directly names its interpreter in its first line. */
function startFile(analysis: Analysis, invocation: Invocation): InvocationResult {
  const [program = UNSET] = invocation.argv;
  useFile(analysis, 'run', program, invocation.isOptional);
  const path = argumentText(program);
  const files = analysis.absolute(path).flatMap((each) => findFiles(analysis, each));
  const commands = new Map(files.map((file) => readShebang(analysis, file)).map((words) => [words?.join(' '), words]));
  for (const words of commands.values()) {
    if (words) startProgram(analysis, { ...invocation, argv: [...words.map(text), ...invocation.argv] });
    else analysis.unknown('program', showSymbolic(programName(path)));
  }
  return { output: invocation.flow.isCaptured ? UNKNOWN : undefined, status: MAYBE };
}

/** The command that runs a script. Undefined for a binary, or an interpreter that is not known. */
function readShebang(analysis: Analysis, file: string): string[] | undefined {
  const content = analysis.loader.text(file);
  if (content === undefined) return undefined;
  const [shebang = ''] = /^#![^\n]{0,256}/.exec(content) ?? [];
  const line = shebang.slice(2).trim();
  if (!line) return WINDOWS_INTERPRETERS.get(analysis.context.paths.extname(file).toLowerCase()) ?? ['sh'];
  analysis.record(analysis.facts.shebangs, `shebang ${file}`, () => ({ path: file, text: shebang }));
  const [program = '', ...args] = line.replace(/^\S*\/env\s+(-S\s*)?/, '').split(/\s+/);
  const name = programName(program);
  const isKnown = getInterpreterLanguage(name) || findRunner(name, [...args, file]);
  if (!isKnown) return undefined;
  return [/(^|\/)\.?venv\//.test(program) ? program : name, ...args];
}
