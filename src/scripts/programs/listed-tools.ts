// What a program does with its operands and input, going by its row in the table.
import type { Analysis } from '../analysis/analysis.ts';
import { compare } from '../analysis/comparisons.ts';
import { ALWAYS, dependsOn, MAYBE, markMissing, not } from '../analysis/conditions.ts';
import { arePresent, listFolder, useFile } from '../analysis/file-uses.ts';
import { forgetQuotes, mapText, toStrings, toTexts } from '../analysis/text.ts';
import { deriveUnknownData, EMPTY_TEXT, text, UNKNOWN, union, type Value } from '../analysis/values.ts';
import type { ProjectEffect } from '../facts.ts';
import * as symbolic from '../symbolic.ts';
import { DATA, WILDCARD } from '../symbolic.ts';
import { checkFilterCode } from './filters.ts';
import {
  argumentText,
  type Invocation,
  type InvocationResult,
  type ParsedArguments,
  parseArguments,
  toNameSet,
} from './invocation.ts';
import { searchEvent } from './raw-event.ts';
import { LINTER_SUBCOMMANDS, type ProgramKind } from './table.ts';

/** An argument that starts from a known folder is a file, whatever the program. */
export function usePathsAmong(analysis: Analysis, args: readonly Value[], isOptional: boolean): void {
  for (const item of args.flatMap((argument) => toTexts(argument))) {
    const path = item.text.replace(/^(--?[\w-]+=|[\w-]*=?@)/, '');
    const isPath =
      (symbolic.startsWithAnchor(path) && path.length > 1 && !/\s/.test(path)) || /^(\.\/)?\.claude\/\S+$/.test(path);
    if (isPath) useFile(analysis, 'read', path === item.text ? [item] : text(path), isOptional);
  }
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
export function runLinter(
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

export function runListed(
  analysis: Analysis,
  invocation: Invocation,
  name: string,
  kind: ProgramKind,
): InvocationResult {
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
  searchEvent(analysis, input, patterns);
  const match = isSearch ? compare(analysis, input, union(...patterns)) : dependsOn(input);
  const status = has('-v --invert-match') ? not(match) : match;
  if (name === 'tee' && files.length > 0) analysis.write(input);
  if (isSearch && has('-q --quiet --silent')) return { status };
  if (name === 'cat' || name === 'tee') return { output: input, status: ALWAYS };
  if (isSearch && status.truth === false && !has('-c --count')) return { output: EMPTY_TEXT, status };
  const keepsLines = kind.output === 'same' && !(kind.patternOptions && has('-o -c --only-matching --count'));
  const dropsLineEnds = name === 'tr' && has('-d') && /^(\\[rn]|[\r\n"'])+$/.test(argumentText(operands[0] ?? []));
  const keepsOneLine = /^(head|tail)$/.test(name) && invocation.argv.some((word) => /^-?n?1$/.test(argumentText(word)));
  if (keepsOneLine || dropsLineEnds)
    return { output: union(mapText(forgetQuotes(input), symbolic.asEscaped), text('')), status };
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
