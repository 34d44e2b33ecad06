// The methods of lists and dictionaries, in both languages.

import { dependsOn, MAYBE, NEVER, toValue, truthiness } from '../analysis/conditions.ts';
import {
  deriveUnknownData,
  type EventPart,
  type ListValue,
  list,
  listOfAny,
  literalText,
  mapItems,
  NONE,
  type ObjectValue,
  onlyNumber,
  onlyText,
  positional,
  text,
  UNKNOWN,
  union,
  type Value,
} from '../analysis/values.ts';
import { callBack, flatten, mapping, table } from './calls.ts';
import { allFields, getElements, getIndex, getKeys, setMember } from './members.ts';
import type { CallHandler, LibraryCall, Runtime } from './runtime.ts';
import { comparing, joinList, same } from './text-methods.ts';

const elements = ({ runtime, subject }: LibraryCall): Value => getElements(runtime, subject);

function addTo({ runtime, subject }: LibraryCall, values: readonly Value[], isFront = false): Value {
  for (const item of subject as readonly ListValue[]) {
    // Loops add the same again.
    const added = values.filter((value) => !item.items.includes(value) && (item.isExact || item.items.length < 100));
    if (added.length < values.length) item.items.push(union(item.items.pop() ?? [], ...values));
    if (isFront) item.items.unshift(...added);
    else item.items.push(...added);
    if (runtime.analysis.control.isConditional) item.isExact = false;
  }
  return UNKNOWN;
}

/** The items of a list in order, for spreading it into another list or into arguments. */
export function spreadItems(runtime: Runtime, value: Value): readonly Value[] {
  const [only] = value;
  return value.length === 1 && only?.kind === 'list' ? only.items : [getElements(runtime, value)];
}

const withEach =
  (result: (call: LibraryCall) => Value): CallHandler =>
  (call) => {
    const [callback] = call.args.positional;
    if (callback?.some(({ kind }) => kind === 'function' || kind === 'library'))
      mapping(call.runtime, callback, elements(call));
    return result(call);
  };

/** Whether any of the results is true. Each is about some element of `source`. */
export function testAny(runtime: Runtime, results: Value, source: Value = []): Value {
  const { truth, isAboutInput } = truthiness(getElements(runtime, results));
  const isKnownFalse = truth === false && runtime.analysis.context.assumptions !== undefined;
  return toValue(isKnownFalse ? NEVER : { ...MAYBE, isAboutInput: isAboutInput || dependsOn(source).isAboutInput });
}

const findElement: CallHandler = (call) => {
  const results = mapping(call.runtime, call.argument(0) ?? [], elements(call));
  return truthiness(testAny(call.runtime, results)).truth === false ? NONE : union(elements(call), NONE);
};

const takeOut: CallHandler = (call) => {
  const taken = elements(call);
  for (const item of call.subject) if (item.kind === 'list') item.isExact = false;
  return union(taken, NONE);
};

const sliceList: CallHandler = (call) => {
  const [only] = call.subject;
  const [start = 0, end] = call.args.positional.map(
    (bound) => onlyNumber(bound) ?? (bound === NONE ? undefined : Number.NaN),
  );
  const isKnown = only?.kind === 'list' && only.isExact && !Number.isNaN(start) && !Number.isNaN(end);
  return isKnown ? list(only.items.slice(start, end)) : listOfAny(elements(call));
};

/** These also apply to unknown data, which may be a list. */
export const SEQUENCE_METHODS = table<CallHandler>([
  ['map', (call) => mapping(call.runtime, call.argument(0) ?? [], elements(call))],
  ['flatMap', (call) => flatten(call.runtime, mapping(call.runtime, call.argument(0) ?? [], elements(call)))],
  [
    'some',
    (call) => testAny(call.runtime, mapping(call.runtime, call.argument(0) ?? [], elements(call)), call.subject),
  ],
  ['forEach every findIndex', withEach((call) => toValue(dependsOn(call.subject)))],
  ['filter sort toSorted reverse toReversed values keys', withEach((call) => listOfAny(elements(call)))],
  ['flat', (call) => flatten(call.runtime, call.subject)],
  [
    'reduce',
    (call) =>
      union(
        call.argument(1) ?? [],
        callBack(
          call.runtime,
          [call.argument(0) ?? []],
          positional(union(call.argument(1) ?? elements(call)), elements(call)),
        ),
      ),
  ],
]);

export const LIST_METHODS = table<CallHandler>([
  ['append push add', (call) => addTo(call, call.args.positional)],
  ['unshift appendleft', (call) => addTo(call, call.args.positional, true)],
  ['insert', (call) => addTo(call, call.args.positional.slice(1), true)],
  ['extend update', (call) => addTo(call, spreadItems(call.runtime, call.argument(0) ?? []))],
  [
    'concat union',
    (call) =>
      list([
        ...spreadItems(call.runtime, call.subject),
        ...call.args.positional.flatMap((value) => spreadItems(call.runtime, value)),
      ]),
  ],
  ['pop shift popleft splice remove delete discard clear', takeOut],
  ['at', (call) => getIndex(call.runtime, call.subject, call.argument(0) ?? UNKNOWN)],
  ['find findLast', findElement],
  ['includes has indexOf index count', comparing],
  ['slice', sliceList],
  ['copy', (call) => list(spreadItems(call.runtime, call.subject))],
  ['entries', (call) => listOfAny(list([UNKNOWN, elements(call)]))],
  ['join', (call) => joinList(call.runtime, call.subject, call.argument(0) ?? text(','))],
]);

export const toEntryList = (value: Value): Value =>
  listOfAny(
    mapItems(value, (item) =>
      item.kind === 'object' ? list([getKeys(item), allFields(item)]) : list([UNKNOWN, deriveUnknownData([item])]),
    ),
  );

export function mergeInto(runtime: Runtime, target: Value, source: Value): Value {
  const copies = target.filter((item): item is ObjectValue => item.kind === 'object' && item.others.length === 0);
  for (const item of source) {
    if (item.kind === 'constant' || item.kind === 'test' || onlyText([item]) === '') continue;
    runtime.analysis.loseEvent([item]);
    if (item.kind !== 'object') setMember(runtime, target, undefined, deriveUnknownData([item]));
    else
      for (const [key, value] of [
        ...item.fields,
        ...(item.others.length > 0 ? [[undefined, item.others] as const] : []),
      ])
        setMember(runtime, target, key, value);
  }
  const copied = findCopiedEvent(source);
  for (const copy of copies) copy.copied = copied;
  return target;
}

/** The part of the event that all unknown fields of `source` come from, as in `{ ...event }` or `dict(event)`. */
function findCopiedEvent(source: Value): EventPart | undefined {
  const [only, ...rest] = source.filter((item) =>
    item.kind === 'object' ? item.others.length > 0 : item.kind !== 'constant',
  );
  if (rest.length > 0) return undefined;
  if (only?.kind === 'object') return only.copied;
  return only?.kind === 'event' ? only : undefined;
}

/** `get` on a dictionary, on the event, or on unknown data. */
export const getWithDefault: CallHandler = ({ runtime, subject, argument }) => {
  const [key = UNKNOWN, fallback] = [argument(0), argument(1, 'default')];
  const found = getIndex(runtime, subject, key);
  const isGiven = subject[0]?.kind === 'event' && found[0]?.kind === 'text' && truthiness(found).truth === true;
  const isCertain = isGiven || found.every((item) => item.kind === 'event' && item.field === 'cwd');
  if (!fallback || isCertain) return found;
  const present = found.filter((item) => item.kind !== 'constant' || item.value !== null);
  return subject[0]?.kind === 'object' && present.length === found.length && literalText(key)
    ? found
    : union(present, fallback);
};

export const DICTIONARY_METHODS = table<CallHandler>([
  ['get pop', getWithDefault],
  [
    'set setdefault',
    ({ runtime, subject, argument }) => {
      setMember(runtime, subject, literalText(argument(0)), argument(1) ?? NONE);
      return getIndex(runtime, subject, argument(0) ?? UNKNOWN);
    },
  ],
  [
    'update',
    ({ runtime, subject, args }) => {
      for (const [key, value] of args.named) setMember(runtime, subject, key, value);
      return mergeInto(runtime, subject, args.positional[0] ?? []);
    },
  ],
  ['items entries', ({ subject }) => toEntryList(subject)],
  ['values', ({ subject }) => listOfAny(allFields(subject[0] as ObjectValue))],
  ['keys', ({ subject }) => listOfAny(getKeys(subject[0] as ObjectValue))],
  [
    'forEach',
    ({ runtime, subject, argument }) => mapping(runtime, argument(0) ?? [], allFields(subject[0] as ObjectValue)),
  ],
  ['has hasOwnProperty', comparing],
  ['copy', same],
]);
