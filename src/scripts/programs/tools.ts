// What a program that is no interpreter does with its arguments and input.

import type { Analysis } from '../analysis/analysis.ts';
import { MAYBE } from '../analysis/conditions.ts';
import { changeDirectory, listFolder, useFile } from '../analysis/file-uses.ts';
import { concat, mapText } from '../analysis/text.ts';
import { isAnchored, text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import type { ProjectEffect } from '../facts.ts';
import * as symbolic from '../symbolic.ts';
import { REPORT, REPOSITORY } from '../symbolic.ts';
import { classifyCheck } from './checks.ts';
import { argumentText, type Invocation, type InvocationResult } from './invocation.ts';
import { runJq } from './jq.ts';
import { runLinter, runListed, usePathsAmong } from './listed-tools.ts';
import { DOWNLOADERS, recordUploads } from './network.ts';
import { printLine, runPathTool } from './path-tools.ts';
import { recordStart } from './record.ts';
import { findGoFile, findSubcommandEffect, ghEffect, gitEffect } from './subcommands.ts';
import { findProgramKind, type ProgramKind } from './table.ts';

/** Starts another program, as `find -exec` does. */
type Starter = (argv: readonly Value[]) => InvocationResult;

const LINTER = findProgramKind('prettier') as ProgramKind;

export function runTool(analysis: Analysis, invocation: Invocation, name: string, start: Starter): InvocationResult {
  recordUploads(analysis, name, invocation.argv.slice(1));
  const result = runLocalTool(analysis, invocation, name, start);
  if (DOWNLOADERS.has(name)) return { ...result, output: text(symbolic.DOWNLOAD) };
  const isCheck =
    result.output === UNKNOWN && classifyCheck({ name, args: invocation.argv.slice(1).map(argumentText) });
  return isCheck ? { ...result, output: text(REPORT) } : result;
}

function runLocalTool(analysis: Analysis, invocation: Invocation, name: string, start: Starter): InvocationResult {
  const args = invocation.argv.slice(1);
  const words = args.map(argumentText);
  const pathResult = runPathTool(analysis, name, invocation);
  if (pathResult) return pathResult;
  noteOutputOptions(analysis, name, args);
  if (name === 'git') return runGit(analysis, invocation);
  const record = (effect: ProjectEffect) => recordStart(analysis, invocation, name, effect);
  const isOnlyAsked = words.length === 1 && /^(--version|-V|version|--help)$/.test(words[0] ?? '');
  if (isOnlyAsked || name === 'jq' || name === 'find') {
    record('none');
    if (isOnlyAsked) return { output: UNKNOWN, status: MAYBE };
    return name === 'jq' ? runJq(analysis, invocation) : runFind(analysis, args, start);
  }

  const kind = findProgramKind(name);
  const effect =
    name === 'gh'
      ? ghEffect(words)
      : findSubcommandEffect(
          name,
          words.find((word) => !word.startsWith('-')),
        );
  if (kind?.operands === 'lint' || effect === 'lint') {
    record(runLinter(analysis, invocation, kind ?? LINTER, effect === 'lint'));
    return { output: text(REPORT), status: MAYBE };
  }
  record(effect ?? kind?.effect ?? 'none');
  if (kind) return runListed(analysis, invocation, name, kind);
  if (name === 'go') useFile(analysis, 'run', args[findGoFile(words)] ?? [], invocation.isOptional);
  if (!effect) analysis.unknown('program', symbolic.showSymbolic(name));
  analysis.loseEvent(invocation.stdin ?? [], ...args);
  usePathsAmong(analysis, args, invocation.isOptional);
  return { output: UNKNOWN, status: MAYBE };
}

/** By convention, options with these names say where a program writes. */
const OUTPUT_OPTION =
  /^(--(output|out|log|report|junit)[-_]?(file|dir|directory|document|xml)|--target-directory|-fprint[0f]?|-fls)(=|$)/i;
/** For most other programs, `--output` is a format or a list of columns. */
const WRITES_TO_OUTPUT = new Set(['sort', 'shuf', 'git', 'iconv', 'base64', 'xmllint']);

function noteOutputOptions(analysis: Analysis, program: string, args: readonly Value[]): void {
  for (const [index, argument] of args.entries()) {
    const word = argumentText(argument);
    if (!OUTPUT_OPTION.test(word) && !(WRITES_TO_OUTPUT.has(program) && /^--output(=|$)/.test(word))) continue;
    const isAttached = word.includes('=');
    useFile(
      analysis,
      'write',
      isAttached ? mapText(argument, (each) => each.slice(each.indexOf('=') + 1)) : (args[index + 1] ?? []),
    );
  }
}

function runGit(analysis: Analysis, invocation: Invocation): InvocationResult {
  const directory = analysis.directory.value;
  let args = invocation.argv.slice(1);
  for (
    let option = argumentText(args[0] ?? UNKNOWN);
    option.startsWith('-');
    option = argumentText(args[0] ?? UNKNOWN)
  ) {
    if (option === '-C') changeDirectory(analysis, args[1] ?? UNKNOWN, invocation.isOptional);
    else if (isAnchored(args[0] ?? [])) analysis.losePlace(args[0] ?? []);
    args = args.slice(option === '-C' || option === '-c' ? 2 : 1);
  }
  const words = args.map(argumentText);
  recordStart(analysis, invocation, 'git', gitEffect(words));
  analysis.losePlace(...args);
  const stored =
    words[0] === 'show' || words[0] === 'cat-file' ? words.map((word) => /^[^:-]*:([\w./-]+)$/.exec(word)?.[1]) : [];
  for (const path of stored) if (path) useFile(analysis, 'read', text(`${REPOSITORY}/${path}`), invocation.isOptional);
  analysis.control.assign(analysis.directory, directory);
  if (words[0] !== 'rev-parse') return { output: UNKNOWN, status: MAYBE };
  if (words.includes('--show-toplevel')) return { ...printLine(text(REPOSITORY)), status: MAYBE };
  const isGitFolder = words.some((word) => /^--(absolute-)?git-(common-)?dir$/.test(word));
  return { ...printLine(isGitFolder ? text(`${REPOSITORY}/.git`) : UNKNOWN), status: MAYBE };
}

function runFind(analysis: Analysis, args: readonly Value[], start: Starter): InvocationResult {
  const words = args.map(argumentText);
  const first = words.findIndex((word) => !/^-[HLPE]$/.test(word));
  const end = words.findIndex((word, index) => index >= first && /^[-(!]/.test(word));
  const folders = args.slice(first, end < 0 ? undefined : end);
  const hasOneName =
    words.filter((word) => word === '-name').length === 1 && !words.includes('-not') && !words.includes('!');
  const pattern = hasOneName ? concat(text('*'), args[words.indexOf('-name') + 1] ?? UNKNOWN) : undefined;
  const found = listFolder(analysis, folders.length > 0 ? union(...folders) : text('.'), pattern);
  if (words.includes('-delete')) useFile(analysis, 'write', found);
  const action = words.findIndex((word) => /^-(exec|execdir|ok)$/.test(word));
  if (action >= 0) {
    const last = words.findIndex((word, index) => index > action && (word === ';' || word === '+'));
    start(
      args
        .slice(action + 1, last < 0 ? undefined : last)
        .map((argument) => (argumentText(argument) === '{}' ? found : argument)),
    );
  }
  return { output: action < 0 ? found : UNKNOWN, status: MAYBE };
}
