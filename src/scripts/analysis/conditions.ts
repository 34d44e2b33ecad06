// What a test tells about the code that it guards.
import { unique } from '../../system/collections.ts';
import { hasAnchor, hasHole, INPUT, isLiteral, isOnlyHoles, REPOSITORY, TEMP } from '../symbolic.ts';
import { toText } from './text.ts';
import { isAboutInput, type Value, type ValueItem } from './values.ts';

export type Variable = { value: Value };

/** What a variable can still be once a test has come out one way. */
type Narrowing = { readonly variable: Variable; readonly value: Value };

/** A test for a file, and whether the file is there when the condition holds. */
export type Probe = { readonly path: string; readonly isPresent: boolean };

export type Condition = {
  /** Undefined unless it always comes out the same. */
  readonly truth: boolean | undefined;
  readonly whenTrue: readonly Narrowing[];
  readonly whenFalse: readonly Narrowing[];
  readonly probes: readonly Probe[];
  readonly isAboutInput: boolean;
  /** What the event's data has matched if the condition holds. */
  readonly pattern?: string;
  /** The same if it does not hold. */
  readonly patternIfFalse?: string;
};

export const MAYBE: Condition = { truth: undefined, whenTrue: [], whenFalse: [], probes: [], isAboutInput: false };
export const ALWAYS: Condition = { ...MAYBE, truth: true };
export const NEVER: Condition = { ...MAYBE, truth: false };
const MAYBE_FOR_INPUT: Condition = { ...MAYBE, isAboutInput: true };

export const dependsOn = (...inputs: readonly Value[]): Condition =>
  inputs.some(isAboutInput) ? MAYBE_FOR_INPUT : MAYBE;

export const toValue = (condition: Condition): Value => [{ kind: 'test', condition }];

export const listAbsentPaths = (probes: readonly Probe[]): string[] =>
  probes.length === 0 ? [] : unique(probes.filter(({ isPresent }) => !isPresent).map(({ path }) => path));

const isEmpty = (item: ValueItem): boolean =>
  (item.kind === 'text' && item.text === '') ||
  (item.kind === 'constant' && (item.value === null || item.value === false));

/** Marks the empty results of a path that is taken when files are absent, so that a later test of them is a test for those files. */
export function markMissing(value: Value, probes?: readonly Probe[]): Value {
  if (!probes?.length || !value.some(isEmpty)) return value;
  const whenMissing = listAbsentPaths(probes);
  return whenMissing.length === 0 ? value : value.map((item) => (isEmpty(item) ? { whenMissing, ...item } : item));
}

function listProbes(value: Value): Probe[] {
  const probes: Probe[] = [];
  for (const item of value) {
    if (item.kind === 'test') probes.push(...item.condition.probes);
    else if (item.kind === 'text' || item.kind === 'constant')
      item.whenMissing?.forEach((path) => void probes.push({ path, isPresent: true }));
  }
  return probes;
}

export function not(condition: Condition): Condition {
  if (condition === MAYBE || condition === MAYBE_FOR_INPUT) return condition;
  return {
    truth: condition.truth === undefined ? undefined : !condition.truth,
    whenTrue: condition.whenFalse,
    whenFalse: condition.whenTrue,
    probes: condition.probes.map(({ path, isPresent }) => ({ path, isPresent: !isPresent })),
    isAboutInput: condition.isAboutInput,
    pattern: condition.patternIfFalse,
    patternIfFalse: condition.pattern,
  };
}

export function and(left: Condition, right: Condition): Condition {
  if (left.truth !== undefined) return left.truth ? right : left;
  if (right.truth === true) return left;
  return {
    truth: right.truth,
    whenTrue: [...left.whenTrue, ...right.whenTrue],
    whenFalse: [],
    probes: [...left.probes, ...right.probes],
    isAboutInput: left.isAboutInput || right.isAboutInput,
    pattern: left.pattern && right.pattern ? `(${left.pattern})(${right.pattern})` : (left.pattern ?? right.pattern),
  };
}

export function or(left: Condition, right: Condition): Condition {
  const condition = not(and(not(left), not(right)));
  const patterns = [left, right].filter(({ truth }) => truth !== false).map(({ pattern }) => pattern);
  return patterns.length > 0 && patterns.every(Boolean) ? { ...condition, pattern: patterns.join('|') } : condition;
}

/** Undefined if it could be either. Lists and objects may have been filled since, so nothing is said of them. */
function isTruthy(item: ValueItem): boolean | undefined {
  if (item.kind === 'constant') return Boolean(item.value);
  if (item.kind === 'test') return item.condition.truth;
  if (item.kind === 'function') return true;
  if (item.kind !== 'text' && item.kind !== 'event') return undefined;
  const { text } = toText(item);
  if (text === '') return false;
  if (text === INPUT) return true;
  // Git finds no root outside a repository, and not every system sets a variable for the temporary folder.
  if (text === REPOSITORY || text === TEMP) return undefined;
  return isOnlyHoles(text) ? undefined : true;
}

export const truthyPart = (value: Value): Value => value.filter((item) => isTruthy(item) !== false);
export const falsyPart = (value: Value): Value => value.filter((item) => isTruthy(item) !== true);

/** The condition for the two halves of a value. `variable` holds it, and is narrowed to one half in each branch. */
function split(value: Value, whenTrue: Value, whenFalse: Value, variable: Variable | undefined): Condition {
  const tests = value.filter((item) => item.kind === 'test').map(({ condition }) => condition);
  const mayBeTrueAnyway = whenTrue.some(({ kind }) => kind === 'constant');
  const isDecided = value.length > 0 && (whenTrue.length === 0 || whenFalse.length === 0);
  return {
    truth: isDecided ? whenFalse.length === 0 : undefined,
    whenTrue: variable && whenTrue.length < value.length ? [{ variable, value: whenTrue }] : [],
    whenFalse: variable && whenFalse.length < value.length ? [{ variable, value: whenFalse }] : [],
    probes: listProbes(value),
    isAboutInput: tests.some(({ isAboutInput }) => isAboutInput),
    pattern: tests.length === 1 && !mayBeTrueAnyway ? tests[0]?.pattern : undefined,
    patternIfFalse: value.length === 1 ? tests[0]?.patternIfFalse : undefined,
  };
}

export const truthiness = (value: Value, variable?: Variable): Condition =>
  split(value, truthyPart(value), falsyPart(value), variable);

export function isMissing(value: Value, variable?: Variable): Condition {
  const isNone = (item: ValueItem) => item.kind === 'constant' && item.value === null;
  const mayBeNone = (item: ValueItem) =>
    isNone(item) || item.kind === 'library' || item.kind === 'test' || (isText(item) && isTruthy(item) === undefined);
  const present = value.filter((item) => !isNone(item));
  return not(split(value, present, value.filter(mayBeNone), variable));
}

const isText = (item: ValueItem): boolean => item.kind === 'text' || item.kind === 'event';

export function equals(left: Value, right: Value): Condition {
  const answer = left[0] && right[0] && isEqual(left[0], right[0]);
  const isCertain = answer !== undefined && left.every((a) => right.every((b) => isEqual(a, b) === answer));
  if (isCertain) return answer ? ALWAYS : NEVER;
  const isEmptinessTest = [left, right].some((side) => side.every((item) => isTruthy(item) === false));
  return isEmptinessTest ? MAYBE : dependsOn(left, right);
}

function isEqual(a: ValueItem, b: ValueItem): boolean | undefined {
  if (a.kind === 'constant' && b.kind === 'constant')
    return typeof a.value === typeof b.value ? a.value === b.value : undefined;
  if (a.kind === 'object' && b.kind === 'object' && a.role === 'module') return a === b;
  if (a.kind !== 'text' || b.kind !== 'text') return undefined;
  if (isLiteral(a.text) && isLiteral(b.text)) return a.text === b.text;
  if (a.text === b.text && hasAnchor(a.text) && !hasHole(a.text)) return true;
  const isOneEmpty = (a.text === '' && isTruthy(b)) || (b.text === '' && isTruthy(a));
  return isOneEmpty ? false : undefined;
}
