// The part of jq that hooks use to take fields from the event, and to build their answer.
import type { Analysis } from '../analysis/analysis.ts';
import { compare } from '../analysis/comparisons.ts';
import { type Condition, dependsOn, truthiness, truthyPart } from '../analysis/conditions.ts';
import { useFile } from '../analysis/file-uses.ts';
import { eventField, parseJson, stringifyJson } from '../analysis/json.ts';
import { concat, toTexts } from '../analysis/text.ts';
import {
  constant,
  deriveUnknownData,
  EMPTY_TEXT,
  mapItems,
  NONE,
  object,
  onlyText,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { DATA } from '../symbolic.ts';
import { checkFilterCode } from './filters.ts';
import { argumentText, type Invocation, type InvocationResult, parseArguments } from './invocation.ts';

const TOKEN =
  /\s*(?:#.*\n?\s*)*("(?:[^"\\]|\\\((?:[^()]|\([^()]*\))*\)|\\.)*"|\.[A-Za-z_]\w*|[$@]?\w+|\/\/|[=!<>|+]=|\S)/gy;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', if: 'end' };
/** Functions whose arguments see the same input as they do. */
const SAME_INPUT_FUNCTIONS = new Set(['select', 'not', 'and', 'or', 'if', 'then', 'elif', 'else', 'try']);
const TEXT_TESTS = new Set(['test', 'match', 'contains', 'startswith', 'endswith', 'inside']);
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
  const isRaw = has('-r', '-j', '--raw-output');
  const printed = mapItems(result, (item) => {
    if (!isRaw && item.kind === 'event' && TEXT_FIELD.test(item.field))
      return toTexts(stringifyJson([item])).map((json) => ({ ...json, quotedField: item.field }));
    const isJson =
      item.kind === 'object' || item === NONE[0] || (!isRaw && (item.kind === 'text' || item.kind === 'event'));
    return isJson ? stringifyJson([item]) : toTexts([item]);
  });
  return { output: concat(printed, text('\n')), status: testInput(analysis, tokens, raw) };
}

/** Records the strings that a filter tests against. Only with a single test does success say what has matched. */
function testInput(analysis: Analysis, tokens: readonly string[], input: Value): Condition {
  const isTested = (index: number) =>
    tokens[index - 1] === '==' || (tokens[index - 1] === '(' && TEXT_TESTS.has(tokens[index - 2] ?? ''));
  const strings = tokens.filter((token, index) => token.startsWith('"') && isTested(index));
  const tests = strings.map((token) => compare(analysis, input, text(token.slice(1, -1).replaceAll('\\\\', '\\'))));
  const isPlain = tests.length === 1 && !tokens.includes('not') && !tokens.includes('or');
  return (isPlain && tests[0]) || dependsOn(input);
}

const tokenize = (filter: string): string[] => Array.from(filter.matchAll(TOKEN), (match) => match[1] as string);

/** Splits at each `separator` that is outside brackets. */
function splitAt(tokens: readonly string[], separator: string): string[][] {
  const parts: string[][] = [[]];
  const open: string[] = [];
  for (const token of tokens) {
    if (token === open.at(-1)) open.pop();
    else if (Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token] as string);
    if (token === separator && open.length === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** The index of the token that closes the one at `start`. */
function findCloser(tokens: readonly string[], start: number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    const token = tokens[index] as string;
    if (Object.hasOwn(CLOSERS, token)) depth++;
    else if (Object.values(CLOSERS).includes(token) && --depth === 0) return index;
  }
  return tokens.length;
}

class Filter {
  readonly #analysis: Analysis;
  readonly #variables: ReadonlyMap<string, Value>;

  constructor(analysis: Analysis, variables: ReadonlyMap<string, Value>) {
    this.#analysis = analysis;
    this.#variables = variables;
  }

  pipeline(tokens: readonly string[], input: Value): Value {
    let value = input;
    for (const stage of splitAt(tokens, '|')) {
      const results = splitAt(stage, ',').map((part) => this.#alternatives(part, value));
      const keepsInput = stage.includes('as') || (stage[0] === 'select' && findCloser(stage, 1) === stage.length - 1);
      if (!keepsInput) value = results.length === 1 ? (results[0] as Value) : deriveUnknownData(...results);
    }
    return value;
  }

  #alternatives(tokens: readonly string[], input: Value): Value {
    const values = splitAt(tokens, '//').map((part) => this.#term(part, input));
    // What follows a known text is never used, and the event always has its `cwd`.
    const certain = values.findIndex(
      (value) =>
        (onlyText(value) !== undefined && truthiness(value).truth === true) ||
        (value.length > 0 && value.every((item) => item.kind === 'event' && item.field === 'cwd')),
    );
    return union(
      ...(certain < 0 ? values : values.slice(0, certain + 1)).map((value, index, all) =>
        index < all.length - 1 ? truthyPart(value) : value,
      ),
    );
  }

  #term(tokens: readonly string[], input: Value): Value {
    const [first = '.'] = tokens;
    const isEnclosed = findCloser(tokens, 0) === tokens.length - 1;
    if (first === '(' && isEnclosed) return this.pipeline(tokens.slice(1, -1), input);
    if (first === '{' && isEnclosed) return this.#object(tokens.slice(1, -1), input);
    if (tokens.every((token) => token.startsWith('.') || token === '?')) return this.#path(tokens, input);
    if (tokens.length === 1) return this.#literal(first, input);
    return this.#scan(tokens, input);
  }

  #path(tokens: readonly string[], input: Value): Value {
    const names = tokens.filter((token) => token.length > 1).map((token) => token.slice(1));
    return names.reduce(
      (value, name) =>
        mapItems(value, (item) => {
          if (item.kind === 'event') return eventField(this.#analysis, item, name);
          return item === NONE[0] ? NONE : deriveUnknownData([item]);
        }),
      input,
    );
  }

  #literal(token: string, input: Value): Value {
    if (token === 'empty') return EMPTY_TEXT;
    if (token === 'true' || token === 'false') return constant(token === 'true');
    if (!token.startsWith('"')) return this.#variables.get(token) ?? deriveUnknownData(input);
    const pieces = token.slice(1, -1).split(/\\\(((?:[^()]|\([^()]*\))*)\)/);
    const values = pieces.map((piece, index) =>
      index % 2 === 0 ? text(piece) : this.pipeline(tokenize(piece), input),
    );
    return values.reduce((start, next) => concat(start, next));
  }

  #object(tokens: readonly string[], input: Value): Value {
    const result = object();
    for (const [key, colon, ...rest] of splitAt(tokens, ',')) {
      if (key === undefined) continue;
      const name = key.replace(/^["$]|"$/g, '');
      if (key === '(') result.others = UNKNOWN;
      else
        result.fields.set(
          name,
          colon ? this.pipeline(rest, input) : (this.#variables.get(key) ?? this.#path([`.${name}`], input)),
        );
    }
    return [result];
  }

  /** For an expression that is not worked out: notes the paths in it that surely start from the input. */
  #scan(tokens: readonly string[], input: Value): Value {
    for (let index = 0; index < tokens.length; index++) {
      const [token = '', previous = '('] = [tokens[index], tokens[index - 1]];
      if (Object.hasOwn(CLOSERS, token) && token !== 'if') {
        const end = findCloser(tokens, index);
        const hasSameInput = !/^[\w.\])]/.test(previous) || SAME_INPUT_FUNCTIONS.has(previous);
        if (hasSameInput)
          this.pipeline(token === '{' ? tokens.slice(index, end + 1) : tokens.slice(index + 1, end), input);
        index = end;
      } else if (token === '|') break;
      else if (/^\.\w/.test(token) && !/^[$\])]/.test(previous)) {
        const length = tokens.slice(index).findIndex((next) => !next.startsWith('.') && next !== '?');
        const path = tokens.slice(index, length < 0 ? undefined : index + length);
        // `.decision = "block"` sets a field.
        if (!/^[|+]?=$/.test(tokens[index + path.length] ?? '')) this.#path(path, input);
        index += path.length - 1;
      }
    }
    // `. + {a: 1}` still holds all of the input.
    return tokens[0] === '.' && tokens[1] === '+' ? concat(input, deriveUnknownData(input)) : deriveUnknownData(input);
  }
}
