// Records the scripts that an interpreter is given. Each is analysed afterwards, as a process of its own.
import type { Analysis } from '../analysis/analysis.ts';
import { MAYBE } from '../analysis/conditions.ts';
import { findFiles, useFile } from '../analysis/file-uses.ts';
import { concat, toStrings, toTexts, trim } from '../analysis/text.ts';
import { deriveUnknownData, text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import { locate } from '../context.ts';
import type { Program, StdinState } from '../facts.ts';
import {
  EVENT_DATA,
  hasAnchor,
  hasHole,
  INPUT,
  looksLikeProjectPath,
  startsWithAnchor,
  startsWithHole,
} from '../symbolic.ts';
import { type CodeOrigin, getInterpreterForFile, getInterpreterLanguage } from './interpreters.ts';
import { argumentText, type Invocation, type InvocationResult } from './invocation.ts';

type Code = Pick<Program, 'script' | 'inline' | 'module' | 'options'>;

/** Stands for a stdin from which the interpreter has read its code. */
const USED_FOR_CODE = text('');

/** Options of an interpreter whose value is a file. */
const PRELOADS = new Set(['-r', '--require', '--import', '--preload', '--loader', '--experimental-loader']);
const LOADING_VARIABLES = new Set(['BASH_ENV', 'ZDOTDIR', 'NODE_PATH', 'PERL5LIB', 'PERL5OPT', 'RUBYLIB', 'RUBYOPT']);
const SETTINGS_FILES = new Set(['--env-file', '--env-file-if-exists', '--tsconfig', '--project', '-P', '--config']);

/** `index` is where the script stands among the interpreter's arguments. */
export function launchScript(
  analysis: Analysis,
  invocation: Invocation,
  runner: string,
  index: number,
): InvocationResult {
  const args = invocation.argv.slice(1);
  const script = args[index] ?? UNKNOWN;
  useOptionFiles(analysis, args.slice(0, index), runner);
  useFile(analysis, 'run', script, invocation.isOptional);
  const options =
    index > 0 && getInterpreterLanguage(runner) === 'shell' ? args.slice(0, index).map(argumentText) : undefined;
  for (const path of toStrings(script).flatMap((each) => analysis.absolute(each))) {
    for (const file of findScripts(analysis, runner, path)) {
      // A folder, or a name without its extension, stands for this file.
      const named = locate(analysis.context, path);
      const rest = named.isComputed ? '' : file.slice(named.path.length);
      if (rest !== '') useFile(analysis, 'run', concat(script, text(rest)), invocation.isOptional);
      recordLaunch(analysis, invocation, runner, { script: file, options }, args.slice(index + 1));
    }
  }
  return getLaunchResult(analysis, invocation);
}

function findScripts(analysis: Analysis, runner: string, path: string): string[] {
  const language = getInterpreterLanguage(runner);
  const found = findFiles(analysis, path);
  if (hasHole(path)) {
    const isForRunner = (file: string) => {
      const shebang = /^#!.*/.exec(analysis.loader.text(file) ?? '')?.[0];
      const interpreter = getInterpreterForFile(file) ?? shebang?.split(/[\s/]+/).findLast(getInterpreterLanguage);
      return interpreter !== undefined && getInterpreterLanguage(interpreter) === language;
    };
    return found.filter(isForRunner);
  }
  const suffixes = language === 'javascript' ? ['.js', '.ts', '/index.js', '/index.ts'] : ['/__main__.py'];
  return found.length > 0 ? found : suffixes.flatMap((suffix) => findFiles(analysis, path + suffix)).slice(0, 1);
}

export function launchCode(
  analysis: Analysis,
  invocation: Invocation,
  runner: string,
  origin: CodeOrigin,
): InvocationResult {
  if (origin.kind === 'none') return { status: MAYBE };
  const args = invocation.argv.slice(1);
  const isPiped = origin.kind === 'stdin';
  const code = isPiped ? (invocation.stdin ?? UNKNOWN) : (args[origin.index] ?? UNKNOWN);
  const rest = args.slice(origin.index + 1);
  useOptionFiles(analysis, args.slice(0, origin.index), runner);
  if (invocation.runShellCode && !isPiped && getInterpreterLanguage(runner) === 'shell')
    return invocation.runShellCode(code, rest, invocation);
  for (const content of toStrings(code)) {
    if (startsWithHole(content.trim())) analysis.computedCode(text(content));
    else if (origin.kind === 'module')
      recordLaunch(analysis, invocation, runner, { module: content, inline: { ...analysis.site, code: '' } }, rest);
    else {
      const { file, line } = analysis.site;
      // A heredoc starts on the line after its command.
      const inline = { file, line: isPiped ? line + 1 : line, code: content };
      recordLaunch(analysis, isPiped ? { ...invocation, stdin: USED_FOR_CODE } : invocation, runner, { inline }, rest);
    }
  }
  return getLaunchResult(analysis, invocation);
}

function useOptionFiles(analysis: Analysis, options: readonly Value[], runner: string): void {
  for (const [index, option] of options.entries()) {
    const [name = '', attached] = argumentText(option).split(/=(.*)/s);
    const value = attached === undefined ? (options[index + 1] ?? []) : text(attached);
    if (SETTINGS_FILES.has(name)) useFile(analysis, 'read', value, name.endsWith('-if-exists'));
    else if (PRELOADS.has(name) && argumentText(value) !== 'tsx') analysis.unknown('program', `${runner} ${name}`);
    else if (name === '-I' && getInterpreterLanguage(runner) === 'other')
      analysis.unknown('program', `${runner} ${name}`);
  }
}

function getLaunchResult(analysis: Analysis, { flow, stdin }: Invocation): InvocationResult {
  const input = stdin ?? (analysis.stdinState === 'event' ? text(EVENT_DATA) : UNKNOWN);
  return { output: flow.isCaptured ? deriveUnknownData(input) : undefined, status: MAYBE };
}

function stdinFor(analysis: Analysis, { stdin }: Invocation): StdinState {
  if (!stdin) return analysis.stdinState;
  if (stdin === USED_FOR_CODE) return 'drained';
  return toStrings(trim(stdin)).includes(INPUT) ? 'event' : 'other';
}

function recordLaunch(
  analysis: Analysis,
  invocation: Invocation,
  runner: string,
  code: Code,
  args: readonly Value[],
): void {
  const inherited = [...analysis.exported].map((name) => [name, analysis.variable(name).value] as const);
  const env = new Map([...inherited, ...(invocation.env ?? [])]);
  for (const value of [...args, ...env.values()]) notePassedPaths(analysis, value);
  for (const [name, value] of env) if (loadsCode(name, value)) analysis.unknown('program', `${runner} with $${name}`);
  const program: Program = {
    language: getInterpreterLanguage(runner) ?? 'other',
    runner,
    ...code,
    args: args.map(toStrings),
    directories: toStrings(analysis.directory.value),
    env: Object.fromEntries([...env].map(([name, value]) => [name, toStrings(value)])),
    stdin: stdinFor(analysis, invocation),
  };
  analysis.record(analysis.facts.launches, `launch ${JSON.stringify(program)}`, () => ({
    program,
    // xargs ends with 123, whatever the script's code was.
    flow: invocation.wrapping?.includes('xargs') ? { ...invocation.flow, isFinal: false } : invocation.flow,
    isOptional: invocation.isOptional,
    isInBranch: analysis.control.path ? true : undefined,
    sharesStdin: invocation.stdin ? undefined : true,
  }));
  if (program.language !== 'shell') analysis.checkForEcho(invocation.stdin);
  analysis.loseEvent(...args, ...env.values());
  // It may or may not read the stdin that it shares.
  if (!invocation.stdin && program.stdin === 'event') {
    analysis.control.assign(analysis.stdin, union(analysis.stdin.value, text('drained')));
  }
}

function notePassedPaths(analysis: Analysis, value: Value): void {
  for (const item of toTexts(value)) {
    const path = item.text.replace(/^--?[\w-]+=/, '');
    const isOwn = startsWithAnchor(path) ? path.length > 1 : !hasAnchor(path) && path.startsWith('.claude/');
    if (isOwn) useFile(analysis, 'pass', path === item.text ? [item] : text(path), true);
    else if (looksLikeProjectPath(path)) analysis.losePlace(text(path));
  }
}

/** Whether a variable makes an interpreter load more than its script. */
function loadsCode(name: string, value: Value): boolean {
  if (name === 'NODE_OPTIONS')
    return toStrings(value).some((options) => options.split(/[\s=]/).some((word) => PRELOADS.has(word)));
  return LOADING_VARIABLES.has(name) && toStrings(value).some((content) => content !== '');
}
