// Works out what an expression may be, and whether a test may hold.

import { UNSET } from '../analysis/analysis.ts';
import { compareForEquality } from '../analysis/comparisons.ts';
import {
  and,
  type Condition,
  falsyPart,
  isMissing,
  MAYBE,
  not,
  or,
  toValue,
  truthiness,
  truthyPart,
} from '../analysis/conditions.ts';
import { concat } from '../analysis/text.ts';
import {
  type CallArguments,
  constant,
  deriveUnknownData,
  EMPTY_TEXT,
  isAnchored,
  list,
  listOfAny,
  literalText,
  NONE,
  object,
  positional,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { hasHole, isLiteral, SELF } from '../symbolic.ts';
import { checkMissingArgument } from './arguments.ts';
import { callValue } from './calls.ts';
import { mergeInto, spreadItems } from './collection-methods.ts';
import { catchRejection } from './exceptions.ts';
import { bind, defineClass, defineFunction, superObject } from './functions.ts';
import { getElements, getIndex, getMember, resolveLibraryName, setMember } from './members.ts';
import { callMethod } from './methods.ts';
import { checkImported } from './never-imported.ts';
import { applyOperator, joinLists } from './operators.ts';
import { LexicalScope, type Runtime } from './runtime.ts';
import type { Expression, Loop } from './syntax.ts';

type Node<Type> = Extract<Expression, { type: Type }>;

const PROMISE_METHODS = new Set(['then', 'catch', 'finally']);
const KINDS_BY_TYPE = new Map([
  ['list', 'list'],
  ['tuple', 'list'],
  ['dict', 'object'],
  ['str', 'text'],
]);

export function evaluate(runtime: Runtime, node: Expression): Value {
  const { analysis } = runtime;
  if (!analysis.control.isRunning) return [];
  analysis.step(node.pos);
  const value = evaluateNode(runtime, node);
  analysis.offset = node.pos;
  analysis.noteOwnPlace(value);
  const item = value[0];
  const isNewPath =
    value.length === 1 && item?.kind === 'text' && !item.spelling && node.type !== 'name' && item.text.includes('/');
  if (!isNewPath || hasHole(item.text) || item.text.startsWith(SELF) || node.type === 'assign') return value;
  return [
    {
      ...item,
      spelling: analysis.source.spelling(node.pos, node.end, item.isPathObject ? 'pathlib' : runtime.dialect.name),
    },
  ];
}

function evaluateNode(runtime: Runtime, node: Expression): Value {
  switch (node.type) {
    case 'string':
      return text(node.value);
    case 'constant':
      return node.value === null ? NONE : constant(node.value);
    case 'name':
      return readName(runtime, node.name);
    case 'template':
      return node.parts.reduce(
        (joined, part) => concat(joined, part.type === 'string' ? text(part.value) : evaluate(runtime, part)),
        EMPTY_TEXT,
      );
    case 'list':
      return evaluateList(runtime, node.items);
    case 'spread':
      return getElements(runtime, evaluate(runtime, node.value));
    case 'object':
      return evaluateObject(runtime, node);
    case 'member':
      return getMember(runtime, evaluate(runtime, node.object), node.name);
    case 'index':
      return getIndex(runtime, evaluate(runtime, node.object), evaluate(runtime, node.key));
    case 'call':
      return evaluateCall(runtime, node);
    case 'binary':
      return evaluateBinary(runtime, node);
    case 'not':
      return toValue({ ...test(runtime, node), whenTrue: [], whenFalse: [] });
    case 'conditional':
      return either(
        runtime,
        test(runtime, node.test),
        () => evaluate(runtime, node.whenTrue),
        () => evaluate(runtime, node.whenFalse),
      );
    case 'assign': {
      checkMissingArgument(runtime, node);
      const value = evaluate(runtime, node.value);
      if (runtime.analysis.control.isRunning) bind(runtime, node.target, value, evaluate, node.declares);
      return value;
    }
    case 'function':
      return [defineFunction(runtime, node, evaluate)];
    case 'class':
      return defineClass(runtime, node, evaluate);
    case 'comprehension':
      return evaluateComprehension(runtime, node);
    case 'yield':
      runtime.returns.push(evaluate(runtime, node.value));
      return UNKNOWN;
    case 'import':
      return runtime.dialect.importModule(runtime, node);
    case 'opaque':
      return deriveUnknownData(...node.parts.map((part) => evaluate(runtime, part)));
    case 'unreadable':
      runtime.analysis.unknown('syntax');
      return UNKNOWN;
  }
}

function readName(runtime: Runtime, name: string): Value {
  const variable = runtime.scope.find(name);
  if (variable) {
    if (runtime.commonJsVariables.has(variable) && !runtime.caught) recordCommonJsName(runtime, name);
    // A callback runs at some later time, by which a flag may have been set.
    if (runtime.isInCallback && variable.value.some(({ kind }) => kind === 'constant')) runtime.unsettledReads++;
    return runtime.analysis.control.read(variable);
  }
  if (name === '#super') return superObject(runtime);
  checkImported(runtime, name);
  // A shell has put something of its own here.
  return isLiteral(name) ? resolveLibraryName(runtime, name) : text(name);
}

/** The first use in each file is enough. */
function recordCommonJsName({ analysis }: Runtime, name: string): void {
  const { facts, source, control } = analysis;
  if (facts.pitfalls.some(({ kind, file }) => kind === 'commonjs-name' && file === source.file)) return;
  analysis.pitfall({ kind: 'commonjs-name', name, isConditional: control.isConditional });
}

function either(runtime: Runtime, condition: Condition, whenTrue: () => Value, whenFalse: () => Value): Value {
  const { control } = runtime.analysis;
  const { isConditional } = control;
  const values: Value[] = [];
  if (control.isRunning)
    control.branch(
      condition,
      () => values.push(whenTrue()),
      () => values.push(whenFalse()),
    );
  control.isConditional &&= isConditional || values.some((value) => value.length === 0);
  return union(...values);
}

/** The condition that an expression is truthy. */
export function test(runtime: Runtime, node: Expression): Condition {
  if (node.type === 'not') return not(test(runtime, node.value));
  if (node.type === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
    const left = test(runtime, node.left);
    let right = MAYBE;
    const testRight = () => {
      right = test(runtime, node.right);
      return UNKNOWN;
    };
    either(runtime, node.operator === 'and' ? left : not(left), testRight, () => UNKNOWN);
    return node.operator === 'and' ? and(left, right) : or(left, right);
  }
  if (node.type === 'call' && node.callee.type === 'name' && node.callee.name === 'isinstance')
    return testInstance(runtime, node);
  const reads = runtime.unsettledReads;
  const isComparison = node.type === 'binary' && (node.operator === '==' || node.operator === '!=');
  const subject = isComparison ? node.left : node;
  const variableCount = runtime.analysis.facts.variables.length;
  const value = evaluate(runtime, subject);
  if (!isComparison && value.length === 1 && value[0] === UNSET[0]) runtime.analysis.markCheckedSince(variableCount);
  const variable = subject.type === 'name' ? runtime.scope.find(subject.name) : undefined;
  let condition = truthiness(value, variable);
  if (isComparison) {
    const other = evaluate(runtime, node.right);
    const isEqual = other === NONE ? isMissing(value, variable) : compareForEquality(runtime.analysis, value, other);
    condition = node.operator === '==' ? isEqual : not(isEqual);
  }
  const isUnsettled = runtime.unsettledReads > reads && !isAnchored(value);
  return isUnsettled ? { ...condition, truth: undefined, whenTrue: [], whenFalse: [] } : condition;
}

/** Where `isinstance(name, list)` holds, the name is no dictionary and no known text. */
function testInstance(runtime: Runtime, node: Node<'call'>): Condition {
  const [subject, type] = node.args;
  evaluate(runtime, node);
  const variable = subject?.type === 'name' ? runtime.scope.find(subject.name) : undefined;
  const kind = type?.type === 'name' ? KINDS_BY_TYPE.get(type.name) : undefined;
  if (!variable || !kind) return MAYBE;
  const value = variable.value.filter(
    (item) =>
      item.kind === kind ||
      item.kind === 'event' ||
      (item.kind === 'text' && item.text.length === 1 && hasHole(item.text)),
  );
  return value.length > 0 ? { ...MAYBE, whenTrue: [{ variable, value }] } : MAYBE;
}

function evaluateBinary(runtime: Runtime, node: Node<'binary'>): Value {
  const { operator } = node;
  if (operator === '==' || operator === '!=') return toValue({ ...test(runtime, node), whenTrue: [], whenFalse: [] });
  if (operator === 'and' || operator === 'or' || operator === '??') return evaluateFallback(runtime, node);
  return applyOperator(runtime, operator, evaluate(runtime, node.left), evaluate(runtime, node.right));
}

function evaluateFallback(runtime: Runtime, { operator, left, right }: Node<'binary'>): Value {
  const { hasFallback, unsettledReads } = runtime;
  runtime.hasFallback = true;
  const variableCount = runtime.analysis.facts.variables.length;
  const value = evaluate(runtime, left);
  runtime.hasFallback = hasFallback;
  const isEmptyFallback = right.type === 'string' && right.value === '';
  if (!isEmptyFallback) runtime.analysis.markCheckedSince(variableCount);
  const variable = left.type === 'name' ? runtime.scope.find(left.name) : undefined;
  const holds = operator === '??' ? not(isMissing(value, variable)) : truthiness(value, variable);
  const condition =
    runtime.unsettledReads > unsettledReads && !isAnchored(value) ? { ...holds, truth: undefined } : holds;
  const useRight = () => evaluate(runtime, right);
  if (operator !== 'and')
    return either(
      runtime,
      condition,
      () =>
        operator === 'or' ? truthyPart(value) : value.filter((item) => item.kind !== 'constant' || item.value !== null),
      useRight,
    );
  // What is left of unknown text when it is falsy is no path.
  return either(runtime, condition, useRight, () =>
    falsyPart(value).map((item) =>
      item.kind === 'test' || item.kind === 'constant' ? item : (NONE[0] as typeof item),
    ),
  );
}

function evaluateList(runtime: Runtime, items: readonly Expression[]): Value {
  if (items.every(({ type }) => type !== 'spread')) return list(items.map((item) => evaluate(runtime, item)));
  const parts = items.map((item) =>
    item.type === 'spread' ? evaluate(runtime, item.value) : list([evaluate(runtime, item)]),
  );
  return parts.reduce((joined, part) => joinLists(runtime, joined, part), list([]));
}

function evaluateObject(runtime: Runtime, { entries }: Node<'object'>): Value {
  const result = object();
  for (const entry of entries) {
    const name =
      entry.key && literalText(entry.key.type === 'string' ? text(entry.key.value) : evaluate(runtime, entry.key));
    const value = evaluate(runtime, entry.value);
    if (!entry.key) mergeInto(runtime, [result], value);
    else if (name === undefined) setMember(runtime, [result], undefined, value);
    else {
      result.fields.set(name, value);
      if (result.others.length > 0) result.settledNames = (result.settledNames ?? new Set<string>()).add(name);
    }
  }
  if (runtime.dialect.name === 'javascript') runtime.unseen.addLiteral(result);
  return [result];
}

function evaluateArguments(runtime: Runtime, node: Node<'call'>): CallArguments {
  const values: Value[] = [];
  for (const argument of node.args) {
    if (argument.type === 'spread') values.push(...spreadItems(runtime, evaluate(runtime, argument.value)));
    else values.push(evaluate(runtime, argument));
  }
  const named = new Map<string, Value>();
  for (const [name, expression] of node.named) {
    const value = evaluate(runtime, expression);
    if (name !== undefined) {
      named.set(name, value);
      continue;
    }
    // `**options`
    runtime.analysis.loseEvent(value);
    const fields = value.flatMap((item) => (item.kind === 'object' ? [...item.fields] : []));
    for (const [key, field] of fields) named.set(key, field);
  }
  runtime.analysis.offset = node.callee.end;
  return { positional: values, named };
}

function evaluateCall(runtime: Runtime, node: Node<'call'>): Value {
  const { callee } = node;
  if (callee.type !== 'member') return callValue(runtime, evaluate(runtime, callee), evaluateArguments(runtime, node));
  const isPromiseMethod = runtime.dialect.name === 'javascript' && PROMISE_METHODS.has(callee.name);
  if (isPromiseMethod && node.args[0]) return followPromise(runtime, callee, node.args[0], node.args[1]);
  const receiver = evaluate(runtime, callee.object);
  const args = evaluateArguments(runtime, node);
  return runtime.analysis.control.isRunning ? callMethod(runtime, receiver, callee.name, args) : [];
}

function followPromise(runtime: Runtime, method: Node<'member'>, first: Expression, second?: Expression): Value {
  const settle = () => evaluate(runtime, method.object);
  const proceed = () => {
    const value = settle();
    const result = callValue(runtime, evaluate(runtime, first), positional(value));
    return method.name === 'then' ? result : value;
  };
  if (method.name === 'catch') return catchRejection(runtime, settle, () => evaluate(runtime, first));
  return second ? catchRejection(runtime, proceed, () => evaluate(runtime, second)) : proceed();
}

function evaluateComprehension(runtime: Runtime, node: Node<'comprehension'>): Value {
  const values: Value[] = [];
  const follow = ([loop, ...rest]: readonly Loop[]): Value => {
    if (!loop) {
      values.push(evaluate(runtime, node.value));
      return UNKNOWN;
    }
    bind(runtime, loop.target, getElements(runtime, evaluate(runtime, loop.iterable)), evaluate, 'block');
    const condition = loop.tests.map((each) => test(runtime, each)).reduce(and, MAYBE);
    return either(
      runtime,
      condition,
      () => follow(rest),
      () => UNKNOWN,
    );
  };
  runtime.inScope(new LexicalScope('block', runtime.scope), () => follow(node.loops));
  return node.isDictionary
    ? [{ ...object(), others: union(...values, values.length > 0 ? [] : UNKNOWN) }]
    : listOfAny(union(...values));
}
