// The part of jq that hooks use to take fields from the event, and to build their answer.

import type { Analysis } from '../analysis/analysis.ts';
import { compare } from '../analysis/comparisons.ts';
import { type Condition, dependsOn } from '../analysis/conditions.ts';
import { useFile } from '../analysis/file-uses.ts';
import { parseJson, stringifyJson } from '../analysis/json.ts';
import { concat, toTexts } from '../analysis/text.ts';
import {
  deriveUnknownData,
  EMPTY_TEXT,
  isWholeEvent,
  mapItems,
  NONE,
  onlyText,
  text,
  UNKNOWN,
  type Value,
} from '../analysis/values.ts';
import { DATA } from '../symbolic.ts';
import { checkFilterCode } from './filters.ts';
import { argumentText, type Invocation, type InvocationResult, parseArguments } from './invocation.ts';
import { Filter, splitAt, TEXT_TESTS, tokenize } from './jq-filter.ts';

const TEXT_FIELD = /^(tool_name|hook_event_name|prompt|source|\w+_type|tool_input\.(command|file_path))$/;
const NAMED_ARGUMENT_OPTIONS = new Set(['--arg', '--argjson', '--rawfile', '--slurpfile']);

export function runJq(analysis: Analysis, invocation: Invocation): InvocationResult {
  const variables = new Map<string, Value>();
  const args = invocation.argv.slice(1);
  for (let index = args.length - 1; index >= 0; index--) {
    const option = argumentText(args[index] as Value);
    if (!NAMED_ARGUMENT_OPTIONS.has(option)) continue;
    const [, name = UNKNOWN, value = UNKNOWN] = args.splice(index, 3);
    if (option.endsWith('file')) useFile(analysis, 'read', value, invocation.isOptional);
    variables.set(`$${argumentText(name)}`, option === '--arg' ? value : deriveUnknownData(value));
  }
  const { operands, options } = parseArguments(args, '--indent -L');
  const has = (...names: string[]) => options.some(({ name }) => names.includes(name));
  const [filter = text('.'), ...files] = operands;
  const isFilterInFile = has('-f', '--from-file');
  for (const file of isFilterInFile ? operands : has('--args') ? [] : files)
    useFile(analysis, 'read', file, invocation.isOptional);

  checkFilterCode(analysis, 'jq', isFilterInFile ? [] : [filter], isFilterInFile ? [filter] : []);

  const hasNoInput = has('-n', '--null-input');
  const raw = hasNoInput ? NONE : files.length > 0 ? UNKNOWN : (invocation.stdin ?? analysis.readStdin());
  const isPlain = !isFilterInFile && !has('-R', '-s', '--raw-input', '--slurp');
  if (isPlain) analysis.checkForEcho(raw);
  if (!isPlain || !onlyText(filter)) analysis.loseEvent(raw);
  const tokens = tokenize((isPlain && onlyText(filter)) || DATA);
  const result = new Filter(analysis, variables).pipeline(tokens, hasNoInput ? raw : parseJson(raw));
  if (invocation.flow.isFinal && !invocation.flow.isChained) recordErrors(analysis, tokens);
  const isAnswer = !invocation.flow.isCaptured && (invocation.flow.redirects?.stdout ?? 'stdout') === 'stdout';
  if (isAnswer && isWholeEvent(raw) && setsToolInput(tokens)) analysis.pitfall({ kind: 'prints-changed-event' });
  const isRaw = has('-r', '-j', '--raw-output');
  const printed = mapItems(result, (item) => {
    if (item === EMPTY_TEXT[0]) return EMPTY_TEXT;
    if (!isRaw && item.kind === 'event' && TEXT_FIELD.test(item.field))
      return toTexts(stringifyJson([item])).map((json) => ({ ...json, quotedField: item.field }));
    const isJson =
      item.kind === 'object' || item === NONE[0] || (!isRaw && (item.kind === 'text' || item.kind === 'event'));
    return isJson ? stringifyJson([item]) : toTexts([item]);
  });
  return { output: concat(printed, text('\n')), status: testInput(analysis, tokens, raw) };
}

/** `.tool_input.command |= ...`, with no later stage to make an answer of it. */
const setsToolInput = (tokens: readonly string[]): boolean =>
  tokens[0] === '.tool_input' && /^[|+]?=$/.test(tokens[2] ?? '') && splitAt(tokens, '|').length === 1;

/** Records the strings that a filter tests against. Only with a single test does success say what has matched. */
function testInput(analysis: Analysis, tokens: readonly string[], input: Value): Condition {
  const isTested = (index: number) =>
    tokens[index - 1] === '==' || (tokens[index - 1] === '(' && TEXT_TESTS.has(tokens[index - 2] ?? ''));
  const strings = tokens.filter((token, index) => token.startsWith('"') && isTested(index));
  const tests = strings.map((token) => compare(analysis, input, text(token.slice(1, -1).replaceAll('\\\\', '\\'))));
  const isPlain = tests.length === 1 && !tokens.includes('not') && !tokens.includes('or');
  return (isPlain && tests[0]) || dependsOn(input);
}

/** `error("...")` and `"..." | halt_error(2)` end jq with a message, and with 5 unless a code is given. */
function recordErrors(analysis: Analysis, tokens: readonly string[]): void {
  for (const [index, token] of tokens.entries()) {
    if ((token !== 'error' && token !== 'halt_error') || tokens.includes('try')) continue;
    const argument = tokens[index + 1] === '(' ? tokens[index + 2] : undefined;
    const message = token === 'error' ? argument : tokens[index - 2];
    if (!message?.startsWith('"')) continue;
    analysis.control.maybe(() => {
      analysis.print('stderr', text(message.slice(1, -1)));
      analysis.exit(token === 'error' || !argument ? 5 : Number(argument) || undefined, 'exit');
    });
  }
}
