// Follows blocks, branches, loops and handlers.

import { compareForEquality } from '../analysis/comparisons.ts';
import { ALWAYS, MAYBE, markMissing, NEVER, or } from '../analysis/conditions.ts';
import { followCleanup } from '../analysis/exit-handlers.ts';
import { NONE, positional, UNKNOWN, type Value, type ValueItem } from '../analysis/values.ts';
import { checkMissingArgument } from './arguments.ts';
import { exiting } from './effects.ts';
import { followTry } from './exceptions.ts';
import { evaluate, test } from './expressions.ts';
import { bind } from './functions.ts';
import { getElements } from './members.ts';
import { LexicalScope, makeCall, type Runtime } from './runtime.ts';
import type { Statement } from './syntax.ts';

type Node<Type> = Extract<Statement, { type: Type }>;

const MAX_RECORDS = 12;
const FIRST_TEXT = /['"`]([^'"`]{1,80})/;

export function runStatements(runtime: Runtime, body: readonly Statement[]): void {
  for (const [index, statement] of body.entries()) {
    if (!runtime.analysis.control.isRunning) return;
    runtime.analysis.step(statement.pos);
    if (statement.type !== 'assign' || statement.target.type !== 'unpack') {
      runStatement(runtime, statement);
      continue;
    }
    checkMissingArgument(runtime, statement);
    const value = evaluate(runtime, statement.value);
    const unpack = (tuple: Value) => bind(runtime, statement.target, tuple, evaluate, statement.declares);
    if (!holdsRecords(value)) unpack(value);
    else {
      forEachRecord(runtime, value, (tuple) => {
        unpack(tuple);
        runStatements(runtime, body.slice(index + 1));
      });
      return;
    }
  }
}

/** Tuples are followed one by one, so that one program's name is not combined with another's arguments. */
function holdsRecords(value: Value): boolean {
  const records = value.filter(({ kind }) => kind === 'list' || kind === 'object');
  return records.length > 1 && value.length <= MAX_RECORDS && records.some((record) => mayBeCommand(record));
}

function mayBeCommand(record: ValueItem): boolean {
  const parts = record.kind === 'list' ? record.items : record.kind === 'object' ? [...record.fields.values()] : [];
  return parts.some((part) => part.some(({ kind }) => kind === 'list'));
}

function forEachRecord(runtime: Runtime, value: Value, run: (record: Value) => void): void {
  runtime.analysis.control.choose(value.map((record) => ({ run: () => run([record]) })));
}

function runBlock(runtime: Runtime, body: readonly Statement[]): void {
  if (body.length === 0) return;
  if (runtime.dialect.name === 'python') runStatements(runtime, body);
  else runtime.inScope(new LexicalScope('block', runtime.scope), () => runStatements(runtime, body));
}

function runStatement(runtime: Runtime, node: Statement): void {
  const { control } = runtime.analysis;
  switch (node.type) {
    case 'block':
      runBlock(runtime, node.body);
      return;
    case 'if': {
      const condition = test(runtime, node.test);
      control.branch(
        condition,
        () => runBlock(runtime, node.whenTrue),
        () => runBlock(runtime, node.whenFalse),
      );
      return;
    }
    case 'while':
      control.loop(
        () => (node.test ? test(runtime, node.test) : ALWAYS),
        () => runBlock(runtime, node.body),
      );
      return;
    case 'for':
      runFor(runtime, node);
      return;
    case 'try':
      runTry(runtime, node);
      return;
    case 'switch':
      runSwitch(runtime, node);
      return;
    case 'return':
      leave(runtime, node.value ? evaluate(runtime, node.value) : NONE);
      return;
    case 'throw':
      if (node.value && evaluate(runtime, node.value).some(extendsSystemExit))
        exiting(makeCall(runtime, positional(UNKNOWN), []));
      raise(runtime, node);
      return;
    case 'break':
    case 'continue':
      control.jump(node.type);
      return;
    case 'global':
    case 'nonlocal': {
      const { scope } = runtime;
      scope.outerNames ??= new Map();
      for (const name of node.names)
        scope.outerNames.set(name, (node.type === 'nonlocal' && scope.parent?.owner(name)) || scope.module);
      return;
    }
    case 'import-all':
      importAll(runtime, node);
      return;
    default:
      for (const item of evaluate(runtime, node)) {
        const isDropped = node.type === 'call' && item.kind === 'constant' && item.returnedAt;
        if (isDropped) runtime.analysis.dropCode(Number(item.value), item.returnedAt);
      }
  }
}

function leave({ analysis, returns }: Runtime, result: Value): void {
  if (!analysis.control.isRunning) return;
  const value = markMissing(result, analysis.control.probes.slice(analysis.control.probesAtCall));
  const isBareNumber = (item: Value[number]) =>
    item.kind === 'constant' && typeof item.value === 'number' && !item.returnedAt;
  returns.push(
    value.some(isBareNumber)
      ? value.map((item) => (isBareNumber(item) ? { ...item, returnedAt: analysis.exitPoint } : item))
      : value,
  );
  analysis.control.jump('return');
}

const extendsSystemExit = (item: ValueItem): boolean =>
  item.kind === 'object'
    ? (item.parents ?? []).some(extendsSystemExit)
    : item.kind === 'library' && item.name === 'SystemExit';

function raise({ analysis, caught }: Runtime, { pos, end }: Statement): void {
  if (!analysis.control.isRunning) return;
  analysis.failureCount++;
  const point = { ...analysis.exitPoint, thrown: FIRST_TEXT.exec(analysis.source.text.slice(pos, end))?.[1] };
  if (caught) caught.push(point);
  else analysis.exit(1, 'error', false, point);
  analysis.control.jump('throw');
}

function runFor(runtime: Runtime, { target, iterable, body }: Node<'for'>): void {
  const elements = getElements(runtime, evaluate(runtime, iterable));
  const isPython = runtime.dialect.name === 'python';
  const runBody = (element: Value) => {
    bind(runtime, target, element, evaluate, isPython ? undefined : 'block');
    runStatements(runtime, body);
  };
  const pass = () => (holdsRecords(elements) ? forEachRecord(runtime, elements, runBody) : runBody(elements));
  runtime.analysis.control.loop(
    () => MAYBE,
    () => (isPython ? pass() : runtime.inScope(new LexicalScope('block', runtime.scope), pass)),
  );
}

function runTry(runtime: Runtime, { body, handlers, otherwise, cleanup, exitOverride }: Node<'try'>): void {
  const { analysis } = runtime;
  const { control } = analysis;
  const runBody = () => analysis.withExitOverride(exitOverride ?? analysis.exitOverride, () => runBlock(runtime, body));
  const paths = handlers.map((handler) => ({ isHandler: true, run: () => runBlock(runtime, handler) }));
  const handle = () => (paths.length === 1 ? paths[0]?.run() : control.choose(paths));
  const exitCount = analysis.facts.exits.length;
  if (paths.length > 0) followTry(runtime, runBody, handle, () => runBlock(runtime, otherwise));
  else runBody();
  if (cleanup.length > 0) followCleanup(analysis, exitCount, () => runBlock(runtime, cleanup));
}

function runSwitch(runtime: Runtime, { subject, cases }: Node<'switch'>): void {
  const { control } = runtime.analysis;
  const value = evaluate(runtime, subject);
  const conditions = cases.map(({ tests }) =>
    tests.map((each) => compareForEquality(runtime.analysis, value, evaluate(runtime, each))).reduce(or, NEVER),
  );
  const isMatched = conditions.some(({ truth }) => truth === true);
  const paths = cases.flatMap(({ tests }, index) => {
    const condition = tests.length === 0 && !isMatched ? MAYBE : conditions[index];
    // A case runs on into the next ones, up to a `break`.
    const run = () =>
      control.breakable(() =>
        runBlock(
          runtime,
          cases.slice(index).flatMap(({ body }) => body),
        ),
      );
    return condition?.truth === false ? [] : [{ condition, run }];
  });
  const isComplete = isMatched || cases.some(({ tests }) => tests.length === 0);
  if (isComplete && paths.length === 1) paths[0]?.run();
  else control.choose(isComplete ? paths : [...paths, { run: () => {} }]);
}

function importAll(runtime: Runtime, { source, isExport }: Node<'import-all'>): void {
  const imported = evaluate(runtime, source);
  const [exports] = isExport ? (runtime.scope.find('exports')?.value ?? []) : [];
  if (exports?.kind === 'object') exports.parents = [...(exports.parents ?? []), ...imported];
  for (const item of isExport ? [] : imported) {
    if (item.kind === 'object')
      for (const [name, { value }] of item.variables ?? [])
        if (!name.startsWith('_')) runtime.scope.variables.set(name, { value });
  }
}
