// Calls to the script's own functions and classes, to libraries, and to methods.

import { memoizeBounded, memoizeWeak } from '../../system/collections.ts';
import { MAYBE } from '../analysis/conditions.ts';
import {
  type CallArguments,
  contents,
  deriveUnknownData,
  type LibraryName,
  listOfAny,
  mapItems,
  type ObjectValue,
  positional,
  text,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { DOWNLOAD, showSymbolic } from '../symbolic.ts';
import { findField, getElements, getMember } from './members.ts';
import { isNetworkCall, recordNetworkCall } from './requests.ts';
import { type CallHandler, type Library, type LibraryCall, makeCall, type Runtime } from './runtime.ts';

/** Python calls these by itself, at moments that are not followed. */
const IMPLICIT_METHODS = ['__post_init__', '__enter__', '__aenter__', '__exit__', '__aexit__', '__del__', '__iter__'];

export const allArguments = ({ positional, named }: CallArguments): Value[] => [...positional, ...named.values()];

/** Follows each thing that may be called as a path of its own, since one may end the process and another not. */
export function forEachCallee<Callee>(
  runtime: Runtime,
  callees: readonly Callee[],
  call: (callee: Callee) => Value,
): Value {
  const { control } = runtime.analysis;
  if (!control.isRunning) return [];
  if (callees.length === 1) return call(callees[0] as Callee);
  const results: Value[] = [];
  control.choose(
    callees.map((callee) => ({
      condition: control.path?.condition ?? MAYBE,
      run: () => void results.push(call(callee)),
    })),
  );
  return union(...results);
}

export function callValue(runtime: Runtime, callee: Value, args: CallArguments): Value {
  const callable = callee.filter((item) => item.kind !== 'constant');
  return callable.length === 0 ? UNKNOWN : forEachCallee(runtime, callable, (item) => callItem(runtime, item, args));
}

function callItem(runtime: Runtime, item: ValueItem, args: CallArguments): Value {
  if (item.kind === 'function') return item.call(args);
  if (item.kind === 'library') return callLibrary(runtime, item, args);
  if (item.kind === 'object' && item.role === 'class') return instantiate(runtime, item, args);
  const method = item.kind === 'object' && findField(item, item.role === 'module' ? 'default' : '__call__');
  return method
    ? callValue(runtime, getMember(runtime, [item], item.role === 'module' ? 'default' : '__call__'), args)
    : harmless(makeCall(runtime, args, []));
}

function callLibrary(runtime: Runtime, { name, subject }: LibraryName, args: CallArguments): Value {
  const { library } = runtime.dialect;
  const call = makeCall(runtime, args, subject ?? []);
  if (isNetworkCall(name)) recordNetworkCall(name, call);
  const behaviour = library.functions.get(name);
  const { analysis } = runtime;
  if (behaviour) return behaviour(call);
  if (!isHarmless(runtime, name)) analysis.unknown('call', showSymbolic(name));
  return harmless(isNetworkCall(name) ? { ...call, subject: text(DOWNLOAD) } : call);
}

export const isHarmless = ({ dialect }: Runtime, name: string): boolean => getHarmlessTest(dialect.library)(name);

const getHarmlessTest = memoizeWeak((library: Library) => memoizeBounded((name) => isListedAsHarmless(library, name)));

function isListedAsHarmless({ harmless, notHarmless }: Library, name: string): boolean {
  const steps = name.split('.');
  const isException = /^[A-Z]\w*(Error|Exception|Warning)$/.test(steps.at(-1) ?? '');
  const owners = steps.map((_, index) => steps.slice(0, index + 1).join('.'));
  return (
    isException || (owners.some((owner) => harmless.has(owner)) && !owners.some((owner) => notHarmless.has(owner)))
  );
}

function instantiate(runtime: Runtime, type: ObjectValue, args: CallArguments): Value {
  const instance: ObjectValue = { kind: 'object', role: 'instance', fields: new Map(), others: [], parents: [type] };
  const callOwn = (name: string, given: CallArguments) =>
    findField(type, name) && callValue(runtime, getMember(runtime, [instance], name), given);
  runtime.unseen.addInstance(type, instance);
  callOwn('#fields', positional());
  if (!callOwn('__init__', args) && !callOwn('constructor', args)) {
    // A dataclass or a named tuple takes its fields in the order in which they are declared.
    const names = [...type.fields].flatMap(([name, value]) =>
      value.some(({ kind }) => kind === 'function') ? [] : name,
    );
    for (const [index, value] of args.positional.entries()) instance.fields.set(names[index] ?? 'value', value);
    for (const [name, value] of args.named) instance.fields.set(name, value);
  }
  for (const name of IMPLICIT_METHODS)
    if (findField(type, name))
      runtime.analysis.control.maybe(() => callOwn(name, positional(UNKNOWN, UNKNOWN, UNKNOWN)));
  return [instance];
}

/** Follows the functions among `values` as callbacks, which may run any number of times. Gives what they return. */
export function callBack(runtime: Runtime, values: readonly Value[], args: CallArguments): Value {
  const isCallback = (item: ValueItem) =>
    item.kind === 'function' || (item.kind === 'library' && runtime.dialect.library.functions.has(item.name));
  const callbacks = values.flatMap((value) => contents(value).filter(isCallback));
  const results: Value[] = [];
  if (callbacks.length > 0)
    runtime.analysis.control.loop(
      () => MAYBE,
      () => results.push(callValue(runtime, callbacks, args)),
    );
  return union(...results);
}

/** A function that only computes. What it is given to call, it may call. */
export const harmless: CallHandler = ({ runtime, analysis, args, subject }) => {
  const given = allArguments(args);
  analysis.losePlace(subject, ...given);
  const data = deriveUnknownData(subject, ...given.map((value) => contents(value)));
  return union(data, callBack(runtime, given, positional(data, data, data)));
};

/** A function that only looks at its arguments, such as `len` or a logger's `info`. */
export const inert: CallHandler = ({ args, subject }) => deriveUnknownData(subject, ...allArguments(args));

/** A function that is called for what it does, not for its result. */
export const procedure =
  (run: (call: LibraryCall) => void): CallHandler =>
  (call) => {
    run(call);
    return UNKNOWN;
  };

export const identity: CallHandler = ({ argument }) => argument(0) ?? UNKNOWN;

/** A function that gives some of the elements that it is given, such as `sorted`. */
export const selecting: CallHandler = ({ runtime, args }) => {
  const sources = args.positional.filter(
    (value) => !value.some(({ kind }) => kind === 'function' || kind === 'library'),
  );
  const elements = union(...sources.map((value) => getElements(runtime, value)));
  callBack(
    runtime,
    allArguments(args).filter((value) => !sources.includes(value)),
    positional(elements),
  );
  return listOfAny(elements);
};

/** The same for one element, such as `max` or `next`. */
export const picking: CallHandler = (call) =>
  union(getElements(call.runtime, selecting(call)), call.args.named.get('default') ?? []);

export function mapping(runtime: Runtime, callback: Value, elements: Value): Value {
  const { analysis } = runtime;
  const { functions } = analysis;
  const results: Value[] = [];
  analysis.control.loop(
    () => MAYBE,
    () => results.push(callValue(runtime, callback, positional(elements, UNKNOWN))),
  );
  // Working out a list does not set a script's functions going.
  analysis.functions = functions;
  return listOfAny(union(...results));
}

export const flatten = (runtime: Runtime, value: Value): Value =>
  listOfAny(mapItems(getElements(runtime, value), (item) => (item.kind === 'list' ? union(...item.items) : [item])));

/** Builds a table from names with spaces between them. */
export function table<Entry>(rows: readonly (readonly [names: string, entry: Entry])[]): Map<string, Entry> {
  return new Map(
    rows.flatMap(([names, entry]) =>
      names
        .trim()
        .split(/\s+/)
        .map((name) => [name, entry] as const),
    ),
  );
}
