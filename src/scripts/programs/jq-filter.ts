// Works out what a jq filter gives, as far as hooks use the language.
import type { Analysis } from '../analysis/analysis.ts';
import { compare, compareForEquality } from '../analysis/comparisons.ts';
import { and, type Condition, dependsOn, NEVER, not, or, truthiness, truthyPart } from '../analysis/conditions.ts';
import { eventField } from '../analysis/json.ts';
import { concat } from '../analysis/text.ts';
import {
  constant,
  deriveUnknownData,
  EMPTY_TEXT,
  literalText,
  mapItems,
  NONE,
  object,
  onlyText,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';

const TOKEN =
  /\s*(?:#.*\n?\s*)*("(?:[^"\\]|\\\((?:[^()]|\([^()]*\))*\)|\\.)*"|\.[A-Za-z_]\w*|[$@]?\w+|\/\/|[=!<>|+]=|\S)/gy;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', if: 'end' };
/** Functions whose arguments see the same input as they do. */
const SAME_INPUT_FUNCTIONS = new Set(['select', 'not', 'and', 'or', 'if', 'then', 'elif', 'else', 'try']);
export const TEXT_TESTS = new Set(['test', 'match', 'contains', 'startswith', 'endswith', 'inside']);

export const tokenize = (filter: string): string[] => Array.from(filter.matchAll(TOKEN), (match) => match[1] as string);

/** Splits at each `separator` that is outside brackets. */
export function splitAt(tokens: readonly string[], separator: string): string[][] {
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

export class Filter {
  readonly #analysis: Analysis;
  readonly #variables: ReadonlyMap<string, Value>;

  constructor(analysis: Analysis, variables: ReadonlyMap<string, Value>) {
    this.#analysis = analysis;
    this.#variables = variables;
  }

  pipeline(tokens: readonly string[], input: Value): Value {
    let value = input;
    let mayBeDropped = false;
    for (const stage of splitAt(tokens, '|')) {
      mayBeDropped ||= stage[0] === 'select';
      const results = splitAt(stage, ',').map((part) => this.#alternatives(part, value));
      const keepsInput = stage.includes('as') || (stage[0] === 'select' && findCloser(stage, 1) === stage.length - 1);
      if (!keepsInput) value = results.length === 1 ? (results[0] as Value) : deriveUnknownData(...results);
    }
    return mayBeDropped && value.some(({ kind }) => kind === 'object') ? union(value, EMPTY_TEXT) : value;
  }

  /** The tokens between `if` and `end`. */
  #choice(tokens: readonly string[], input: Value): Value {
    const [branches = [], otherwise] = splitAt(tokens, 'else');
    const values: Value[] = [];
    for (const branch of splitAt(branches, 'elif')) {
      const [test = [], body = []] = splitAt(branch, 'then');
      const { truth } = this.#test(test, input);
      if (truth !== false) values.push(this.pipeline(body, input));
      if (truth) return union(...values);
    }
    values.push(otherwise ? this.pipeline(otherwise, input) : input);
    return union(...values);
  }

  #test(tokens: readonly string[], input: Value): Condition {
    const stages = splitAt(tokens, '|');
    const last = stages.pop() ?? [];
    const before = tokens.slice(0, -last.length - 1);
    if (stages.length > 0)
      return last.join() === 'not' ? not(this.#test(before, input)) : this.#test(last, this.pipeline(before, input));
    for (const [word, join] of [
      ['or', or],
      ['and', and],
    ] as const) {
      const parts = splitAt(tokens, word);
      if (parts.length > 1) return parts.map((part) => this.#test(part, input)).reduce(join);
    }
    for (const operator of ['==', '!=']) {
      const [left = [], right] = splitAt(tokens, operator);
      if (!right) continue;
      const [value, other] = [this.pipeline(left, input), this.pipeline(right, input)];
      const isAbsent = value === NONE && literalText(other) !== undefined;
      const isEqual = isAbsent ? NEVER : compareForEquality(this.#analysis, value, other);
      return operator === '==' ? isEqual : not(isEqual);
    }
    const [first = '', , argument = ''] = tokens;
    if (first === '(' && findCloser(tokens, 0) === tokens.length - 1) return this.#test(tokens.slice(1, -1), input);
    if (TEXT_TESTS.has(first) && argument.startsWith('"'))
      return compare(this.#analysis, input, text(argument.slice(1, -1).replaceAll('\\\\', '\\')));
    return dependsOn(this.pipeline(tokens, input));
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
    if (first === 'if' && isEnclosed) return this.#choice(tokens.slice(1, -1), input);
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
