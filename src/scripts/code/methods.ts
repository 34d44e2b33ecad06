import {
  type CallArguments,
  list,
  mapItems,
  NONE,
  positional,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { hasHole } from '../symbolic.ts';
import { callValue, forEachCallee, harmless, table } from './calls.ts';
import {
  DICTIONARY_METHODS,
  getWithDefault,
  LIST_METHODS,
  SEQUENCE_METHODS,
  spreadItems,
} from './collection-methods.ts';
import { findField, getMember } from './members.ts';
import { type CallHandler, type LibraryCall, makeCall, type Runtime } from './runtime.ts';
import { TEXT_METHODS } from './text-methods.ts';

const callWith = ({ runtime, subject, argument }: LibraryCall, args: readonly Value[]): Value =>
  mapItems(subject, (item) =>
    item.kind === 'function'
      ? item.call(positional(...args), argument(0))
      : callValue(runtime, [item], positional(...args)),
  );

const FUNCTION_METHODS = table<CallHandler>([
  ['call', (call) => callWith(call, call.args.positional.slice(1))],
  ['apply', (call) => callWith(call, spreadItems(call.runtime, call.argument(1) ?? list([])))],
  [
    'bind',
    (call) => [
      { kind: 'function', call: (args) => callWith(call, [...call.args.positional.slice(1), ...args.positional]) },
    ],
  ],
]);

function findMethod(runtime: Runtime, item: ValueItem, name: string): CallHandler | undefined {
  if (item.kind === 'list') return LIST_METHODS.get(name) ?? SEQUENCE_METHODS.get(name);
  if (item.kind === 'object') return DICTIONARY_METHODS.get(name);
  if (item.kind === 'function' || item.kind === 'library') return FUNCTION_METHODS.get(name);
  const mayBeAnything = item.kind === 'event' || (item.kind === 'text' && hasHole(item.text));
  if (mayBeAnything && name === 'get') return getWithDefault;
  if (mayBeAnything && name === 'find' && runtime.dialect.name === 'javascript') return LIST_METHODS.get(name);
  return runtime.dialect.library.textMethods.get(name) ?? TEXT_METHODS.get(name) ?? SEQUENCE_METHODS.get(name);
}

export function callMethod(runtime: Runtime, receiver: Value, name: string, args: CallArguments): Value {
  const own: ValueItem[] = [];
  const plain: ValueItem[] = [];
  const subjects: Value[] = [];
  for (const item of receiver) {
    const isBound =
      item.kind === 'library' && FUNCTION_METHODS.has(name) && runtime.dialect.library.functions.has(item.name);
    if (isBound) subjects.push([item]);
    else if (item.kind === 'library' || (item.kind === 'object' && findField(item, name))) own.push(item);
    else if (item.kind === 'text' && !hasHole(item.text)) plain.push(item);
    else if (item.kind !== 'constant' || item.value !== null) subjects.push([item]);
  }
  // Texts share their methods, so one call covers them all.
  if (plain.length > 0) subjects.unshift(plain);
  const results = subjects.map((subject) => {
    const method = findMethod(runtime, subject[0] as ValueItem, name);
    if (!method) runtime.unseen.addMethodName(name);
    return (method ?? harmless)(makeCall(runtime, args, subject));
  });
  if (own.length > 0)
    results.push(forEachCallee(runtime, own, (item) => callValue(runtime, getMember(runtime, [item], name), args)));
  return results.length > 0 ? union(...results) : NONE;
}
