// What a program that is no interpreter does with its arguments and input.

import type { Analysis } from '../analysis/analysis.ts';
import { compare } from '../analysis/comparisons.ts';
import { ALWAYS, dependsOn, MAYBE, markMissing, not } from '../analysis/conditions.ts';
import { arePresent, changeDirectory, listFolder, toAbsolute, toRealPath, useFile } from '../analysis/file-uses.ts';
import { concat, joinPaths, mapText, toStrings, toTexts } from '../analysis/text.ts';
import { deriveUnknownData, EMPTY_TEXT, isAnchored, text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import type { ProjectEffect } from '../facts.ts';
import * as symbolic from '../symbolic.ts';
import { DATA, REPORT, REPOSITORY, WILDCARD } from '../symbolic.ts';
import { classifyCheck } from './checks.ts';
import { checkFilterCode } from './filters.ts';
import {
  argumentText,
  type Invocation,
  type InvocationResult,
  type ParsedArguments,
  parseArguments,
  toNameSet,
} from './invocation.ts';
import { runJq } from './jq.ts';
import { DOWNLOADERS, recordUploads } from './network.ts';
import { recordStart } from './record.ts';
import { findSubcommandEffect, ghEffect, gitEffect } from './subcommands.ts';
import { findProgramKind, LINTER_SUBCOMMANDS, type ProgramKind } from './table.ts';

/** Starts another program, as `find -exec` does. */
type Starter = (argv: readonly Value[]) => InvocationResult;

const line = (value: Value): InvocationResult => ({ output: concat(value, text('\n')), status: ALWAYS });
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

/** An argument that starts from a known folder is a file, whatever the program. */
function usePathsAmong(analysis: Analysis, args: readonly Value[], isOptional: boolean): void {
  for (const item of args.flatMap((argument) => toTexts(argument))) {
    const path = item.text.replace(/^(--?[\w-]+=|[\w-]*=?@)/, '');
    const isPath =
      (symbolic.startsWithAnchor(path) && path.length > 1 && !/\s/.test(path)) || /^(\.\/)?\.claude\/\S+$/.test(path);
    if (isPath) useFile(analysis, 'read', path === item.text ? [item] : text(path), isOptional);
  }
}

/** Programs that only work on the text of a path. */
function runPathTool(analysis: Analysis, name: string, { argv, env }: Invocation): InvocationResult | undefined {
  if (
    !['dirname', 'basename', 'realpath', 'readlink', 'greadlink', 'wslpath', 'cygpath', 'mktemp', 'pwd'].includes(name)
  )
    return undefined;
  const { operands, options } = parseArguments(argv.slice(1), '-p --tmpdir --suffix');
  const [path = UNKNOWN, suffix] = operands;
  switch (name) {
    case 'pwd':
      return line(
        options.some((option) => option.name === '-P')
          ? toRealPath(analysis, text('.'))
          : analysis.readVariable('PWD', false),
      );
    case 'dirname':
      return line(mapText(path, symbolic.parentPath));
    case 'basename': {
      const ending = suffix ? argumentText(suffix) : '';
      const trimEnding = (base: string) => (ending && base.endsWith(ending) ? base.slice(0, -ending.length) : base);
      return line(mapText(path, (each) => trimEnding(symbolic.baseName(each))));
    }
    case 'mktemp': {
      const folder = options.find((option) => option.name === '-p')?.value;
      const isInTemp =
        operands.length === 0 || options.some((option) => option.name === '-t' || option.name === '--tmpdir');
      const file = folder
        ? joinPaths(folder, UNKNOWN)
        : isInTemp
          ? joinPaths(env?.get('TMPDIR') ?? analysis.variable('TMPDIR').value, UNKNOWN)
          : concat(path, UNKNOWN);
      useFile(analysis, 'write', file);
      return line(file);
    }
    case 'wslpath':
    case 'cygpath':
      return line(path);
    default:
      return line(
        options.some((option) => option.name === '-s') ? toAbsolute(analysis, path) : toRealPath(analysis, path),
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
  if (words.includes('--show-toplevel')) return { ...line(text(REPOSITORY)), status: MAYBE };
  const isGitFolder = words.some((word) => /^--(absolute-)?git-(common-)?dir$/.test(word));
  return { ...line(isGitFolder ? text(`${REPOSITORY}/.git`) : UNKNOWN), status: MAYBE };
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

function parseFor(analysis: Analysis, invocation: Invocation, kind: ProgramKind): ParsedArguments {
  const parsed = parseArguments(
    invocation.argv.slice(1),
    `${kind.valued ?? ''} ${kind.reads ?? ''} ${kind.writes ?? ''}`,
  );
  for (const { name, value } of parsed.options) {
    if (value && kind.reads?.split(' ').includes(name)) useFile(analysis, 'read', value, invocation.isOptional);
    else if (value && kind.writes?.split(' ').includes(name)) useFile(analysis, 'write', value);
    else if (value && toStrings(value).some((each) => each.includes('@')))
      usePathsAmong(analysis, [value], invocation.isOptional);
  }
  return parsed;
}

/** On the files that the event or git names, a linter works in any project. On fixed ones, or none, it is a check. */
function runLinter(
  analysis: Analysis,
  invocation: Invocation,
  kind: ProgramKind,
  hasSubcommand: boolean,
): ProjectEffect {
  const { operands, options } = parseFor(analysis, invocation, kind);
  const isSubcommand = (operand: Value, index: number) =>
    index === 0 && (hasSubcommand || LINTER_SUBCOMMANDS.has(argumentText(operand)));
  const files = operands.filter((operand, index) => !isSubcommand(operand, index));
  // An option that is not in the table may have taken the file for its value.
  const named = [...files, ...options.flatMap(({ value }) => (value ? [value] : []))].flatMap((file) =>
    toStrings(file),
  );
  // An empty name is the event's file on an event that has none.
  const isChosenAtRunTime = (path: string) => path === '' || (symbolic.hasHole(path) && !path.includes(WILDCARD));
  usePathsAmong(analysis, files, invocation.isOptional);
  const readsStdin = named.includes('-') || options.some(({ name }) => name.startsWith('--stdin'));
  return named.some(isChosenAtRunTime) || readsStdin ? 'reads' : 'check';
}

function runListed(analysis: Analysis, invocation: Invocation, name: string, kind: ProgramKind): InvocationResult {
  const { operands, options } = parseFor(analysis, invocation, kind);
  const has = (names: string) => options.some((option) => toNameSet(names).has(option.name));
  const isInPlace = /^(g?sed|yq)$/.test(name) && has('-i --in-place --inplace');
  // BSD sed takes an empty suffix after `-i`.
  const given = operands.filter((operand) => !isInPlace || argumentText(operand) !== '');
  const hasPattern = kind.patternOptions !== undefined && !has(kind.patternOptions);
  const files = hasPattern ? given.slice(1) : given;
  const valuesFor = (...names: string[]) =>
    options.flatMap(({ name, value }) => (value && names.includes(name) ? [value] : []));
  checkFilterCode(
    analysis,
    name,
    [...given.slice(0, hasPattern ? 1 : 0), ...valuesFor('-e', '--expression')],
    valuesFor('-f'),
  );
  const writesHere = (name === 'curl' && has('-O --remote-name')) || (name === 'ln' && files.length === 1);
  if (writesHere) useFile(analysis, 'write', text(`./${DATA}`));

  if (kind.operands === 'list') {
    const listed = files.length > 0 ? union(...files) : text('.');
    const entries = name === 'ls' || name === 'tree' ? listEntries(analysis, listed) : undefined;
    if (!entries) useFile(analysis, 'probe', listed);
    return { output: entries ?? UNKNOWN, status: MAYBE };
  }
  const isRecursive = name === 'rg' || has('-r -R --recursive');
  for (const [index, file] of files.entries()) {
    const isWritten =
      kind.operands === 'write' || isInPlace || (kind.operands === 'copy' && index === files.length - 1);
    if (isWritten) useFile(analysis, 'write', file);
    else if (kind.operands !== 'ignore')
      useFile(analysis, isRecursive && kind.patternOptions ? 'list' : 'read', file, invocation.isOptional);
  }
  if (kind.output === 'none') return { status: MAYBE };
  const readsInput =
    kind.output !== undefined &&
    !(isRecursive && kind.patternOptions && !invocation.stdin) &&
    (kind.operands !== 'read' || files.every((file) => /^(-|\/dev\/stdin)$/.test(argumentText(file))));
  if (!readsInput) {
    const status = arePresent(analysis, kind.operands === 'read' ? files : []);
    return {
      output: union(UNKNOWN, markMissing(status.probes.length > 0 ? EMPTY_TEXT : [], not(status).probes)),
      status,
    };
  }

  // Other tools have too many options to be sure that they want the event.
  const wantsEvent = name === 'grep' || (name === 'cat' && invocation.flow.redirects?.stdout !== 'elsewhere');
  const input = invocation.stdin ?? analysis.readStdin(!wantsEvent);
  const isSearch = kind.patternOptions !== undefined && kind.output === 'same';
  const patterns = hasPattern
    ? given.slice(0, 1)
    : options.flatMap(({ name, value }) => (/^(-e|--regexp)$/.test(name) && value ? [value] : []));
  const match = isSearch ? compare(analysis, input, union(...patterns)) : dependsOn(input);
  const status = has('-v --invert-match') ? not(match) : match;
  if (name === 'tee' && files.length > 0) analysis.write(input);
  if (isSearch && has('-q --quiet --silent')) return { status };
  if (name === 'cat' || name === 'tee') return { output: input, status: ALWAYS };
  if (isSearch && status.truth === false && !has('-c --count')) return { output: EMPTY_TEXT, status };
  const keepsLines = kind.output === 'same' && !(kind.patternOptions && has('-o -c --only-matching --count'));
  const dropsLineEnds = name === 'tr' && has('-d') && /^(\\[rn]|[\r\n"'])+$/.test(argumentText(operands[0] ?? []));
  const keepsOneLine = /^(head|tail)$/.test(name) && invocation.argv.some((word) => /^-?n?1$/.test(argumentText(word)));
  if (keepsOneLine || dropsLineEnds) return { output: union(mapText(input, symbolic.asEscaped), text('')), status };
  if (keepsLines) return { output: union(input, text('')), status };
  if (name !== 'wc' && !name.includes('sum')) analysis.losePlace(input);
  return { output: deriveUnknownData(input), status };
}

/** `ls FOLDER` prints names, and `ls PATTERN` prints paths. */
function listEntries(analysis: Analysis, listed: Value): Value {
  const patterns = toTexts(listed).filter((item) => item.text.includes(WILDCARD));
  const folders = toTexts(listed).filter((item) => !patterns.includes(item));
  useFile(analysis, 'list', patterns);
  if (folders.length > 0) listFolder(analysis, folders);
  return union(patterns, folders.length > 0 ? text(WILDCARD) : [], text(''));
}
