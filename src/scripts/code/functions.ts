// Defines the script's own functions and classes, and binds values to names.
import { isMissing } from '../analysis/conditions.ts';
import {
  type CallArguments,
  type Callable,
  constant,
  list,
  listOfAny,
  literalText,
  NONE,
  type ObjectValue,
  object,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { showSymbolic } from '../symbolic.ts';
import { allArguments, isHarmless } from './calls.ts';
import { getElements, getIndex, setMember } from './members.ts';
import { LexicalScope, type Runtime } from './runtime.ts';
import type { AssignmentTarget, Expression, FunctionNode } from './syntax.ts';

export type Evaluate = (runtime: Runtime, node: Expression) => Value;

const MAX_CALL_DEPTH = 60;

export function defineFunction(runtime: Runtime, node: FunctionNode, evaluate: Evaluate): Callable {
  const { analysis } = runtime;
  const { source } = analysis;
  const home = runtime.scope.kind === 'class' ? runtime.scope.parent : runtime.scope;
  const call = (args: CallArguments, receiver?: Value): Value => {
    callable.wasCalled = true;
    analysis.functions = 'called';
    if (runtime.active.length > MAX_CALL_DEPTH) analysis.unknown('limit');
    if (runtime.active.length > MAX_CALL_DEPTH || runtime.active.filter((each) => each === node).length > 1) {
      analysis.losePlace(...allArguments(args));
      return [];
    }
    const { returns: outerReturns, hasFallback } = runtime;
    const returns: Value[] = [];
    runtime.returns = returns;
    runtime.hasFallback = false;
    runtime.active.push(node);
    const body = () => {
      bindParameters(runtime, node, args, receiver, evaluate);
      runtime.run(node.body);
      if (analysis.control.isRunning) returns.push(NONE);
    };
    const callerOffset = node.isDecorated ? undefined : analysis.offset;
    analysis.inSource(source, () =>
      runtime.inScope(new LexicalScope('function', home), () => analysis.control.call(body, callerOffset)),
    );
    runtime.active.pop();
    runtime.returns = outerReturns;
    runtime.hasFallback = hasFallback;
    return union(...returns);
  };
  analysis.noteFunction();
  const callable: Callable = { kind: 'function', isGetter: node.isGetter, wasCalled: false, call };
  return callable;
}

function bindParameters(
  runtime: Runtime,
  node: FunctionNode,
  args: CallArguments,
  receiver: Value | undefined,
  evaluate: Evaluate,
): void {
  const values = [...args.positional];
  if (node.receiverName) {
    // Python's `Base.method(self, ...)` passes the object itself.
    const isUnbound =
      node.receiverName === 'self' &&
      (!receiver || receiver.every((item) => item.kind === 'object' && item.role === 'class'));
    runtime.scope.variables.set(node.receiverName, { value: (isUnbound ? values.shift() : receiver) ?? UNKNOWN });
  }
  const named = new Map(args.named);
  for (const { target, fallback, collects } of node.parameters) {
    const name = target.type === 'name' ? target.name : '';
    const collected =
      collects === 'positional' ? list(values.splice(0)) : collects && [object(Object.fromEntries(named))];
    const given = collected ?? named.get(name) ?? values.shift();
    named.delete(name);
    bind(runtime, target, withFallback(runtime, given, fallback, evaluate), evaluate, 'block');
  }
}

/** In JavaScript a default also stands in for a value that is there but undefined. */
function withFallback(
  runtime: Runtime,
  value: Value | undefined,
  fallback: Expression | undefined,
  evaluate: Evaluate,
): Value {
  if (!fallback) return value ?? (runtime.dialect.name === 'python' ? UNKNOWN : NONE);
  if (!value) return evaluate(runtime, fallback);
  if (runtime.dialect.name === 'python' || isMissing(value).truth === false) return value;
  return union(
    value.filter((item) => item.kind !== 'constant' || item.value !== null),
    evaluate(runtime, fallback),
  );
}

/** Assigns to a name, a field or a pattern. `declares` makes new variables in this block or function. */
export function bind(
  runtime: Runtime,
  target: AssignmentTarget,
  value: Value,
  evaluate: Evaluate,
  declares?: 'block' | 'function',
): void {
  switch (target.type) {
    case 'name':
      bindName(runtime, target.name, value, declares);
      return;
    case 'member':
      setMember(runtime, evaluate(runtime, target.object), target.name, value);
      return;
    case 'index':
      setMember(runtime, evaluate(runtime, target.object), literalText(evaluate(runtime, target.key)), value);
      return;
    case 'unpack':
      for (const { key, target: inner, fallback } of target.parts) {
        const rest = () =>
          union(
            listOfAny(getElements(runtime, value)),
            value.filter(({ kind }) => kind === 'object' || kind === 'event'),
          );
        const part =
          key === undefined ? rest() : getIndex(runtime, value, typeof key === 'number' ? constant(key) : text(key));
        bind(runtime, inner, withFallback(runtime, part, fallback, evaluate), evaluate, declares);
      }
      return;
    default:
      runtime.analysis.losePlace(value);
  }
}

function bindName(runtime: Runtime, name: string, value: Value, declares: 'block' | 'function' | undefined): void {
  const { scope, dialect, analysis } = runtime;
  if (declares === 'block') return void scope.variables.set(name, { value });
  const own = scope.enclosingFunction;
  const isLocal = declares === 'function' || dialect.name === 'python';
  const owner = own.outerNames?.get(name) ?? (isLocal ? own : (scope.owner(name) ?? scope.module));
  const variable = owner.variables.get(name);
  if (variable) analysis.control.assign(variable, value);
  else owner.variables.set(name, { value });
}

export function defineClass(runtime: Runtime, node: Extract<Expression, { type: 'class' }>, evaluate: Evaluate): Value {
  const parents = union(...node.bases.map((base) => evaluate(runtime, base)));
  // A library's class may call its subclass's methods, and do anything itself.
  for (const parent of parents)
    if (parent.kind === 'library' && !isHarmless(runtime, parent.name))
      runtime.analysis.unknown('call', showSymbolic(parent.name));
  const outer = new LexicalScope('block', runtime.scope);
  outer.variables.set('#parents', { value: parents });
  const body = new LexicalScope('class', outer);
  runtime.inScope(body, () => runtime.run(node.body));
  const fields = new Map(Array.from(body.variables, ([name, { value }]) => [name, value]));
  const type: ObjectValue = { kind: 'object', role: 'class', fields, others: [], parents };
  runtime.unseen.addClass(type);
  return [type];
}

/** What `super` stands for in a method. */
export function superObject({ scope }: Runtime): Value {
  const receiver = (scope.find('this') ?? scope.find('self') ?? scope.find('cls'))?.value;
  return [
    {
      kind: 'object',
      role: 'instance',
      fields: new Map(),
      others: [],
      parents: scope.find('#parents')?.value,
      receiver,
    },
  ];
}
