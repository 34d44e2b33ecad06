// Reading and setting fields, elements and properties.
import { getOrCreate } from '../../system/collections.ts';
import { matchesInOrder } from '../../system/glob.ts';
import { eventField, getFieldPath } from '../analysis/json.ts';
import { applyUnknownTransform } from '../analysis/strings.ts';
import { toStrings } from '../analysis/text.ts';
import {
  deriveUnknownData,
  type LibraryName,
  library,
  mapItems,
  NONE,
  type ObjectValue,
  onlyNumber,
  positional,
  type Text,
  text,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from '../analysis/values.ts';
import { DATA, hasAnchor, hasHole, isLiteral, splitAtHoles } from '../symbolic.ts';
import { makeCall, type Runtime } from './runtime.ts';

const GLOBAL_OBJECTS = new Set(['builtins', 'globalThis', 'global']);
const STREAM_OBJECTS = new Set(['sys.stdin', 'sys.stdout', 'sys.stderr', 'console']);

/** A field of an object or of the classes behind it. */
export function findField(object: ObjectValue, name: string, depth = 0): Value | undefined {
  const own = object.variables?.get(name)?.value ?? object.fields.get(name);
  if (own || depth > 10) return own;
  const inherited = object.parents?.flatMap(
    (parent) => (parent.kind === 'object' && findField(parent, name, depth + 1)) || [],
  );
  return inherited?.length ? inherited : undefined;
}

export const allFields = (object: ObjectValue): Value =>
  union(
    ...object.fields.values(),
    ...Array.from(object.variables?.values() ?? [], ({ value }) => value),
    object.others,
  );

export function getMember(runtime: Runtime, value: Value, name: string): Value {
  return mapItems(value, (item) => {
    switch (item.kind) {
      case 'object':
        return getField(runtime, item, name);
      case 'library':
        return getLibraryMember(runtime, item, name);
      case 'event':
        return eventField(runtime.analysis, item, name);
      case 'text':
        return getTextMember(runtime, item, name);
      case 'constant':
        return item.value === null ? [item] : UNKNOWN;
      default:
        return UNKNOWN;
    }
  });
}

function getTextMember(runtime: Runtime, item: Text, name: string): Value {
  // In a handler, `error.stdout` is what the program printed before it failed.
  const isOutputInError = name === 'stdout' && item.text === DATA && runtime.analysis.control.path?.isHandler;
  if (isOutputInError && runtime.lastOutput) return runtime.lastOutput;
  const { textProperties, textMethods } = runtime.dialect.library;
  const property = textProperties.get(name)?.([item]);
  if (property) return property;
  const method = item.isPathObject ? textMethods.get(name) : undefined;
  if (method) return [{ kind: 'function', call: (args) => method(makeCall(runtime, args, [item])) }];
  return name === 'length' ? deriveUnknownData([item]) : applyUnknownTransform(runtime.analysis, [item]);
}

function getField(runtime: Runtime, object: ObjectValue, name: string): Value {
  if (object.role !== 'module') runtime.unsettledReads++;
  const field = findField(object, name);
  if (!field && object.copied) return eventField(runtime.analysis, object.copied, name);
  if (!field) return object.others.length > 0 ? object.others : object.role ? UNKNOWN : NONE;
  const receiver = object.receiver ?? [object];
  const bound = mapItems(field, (item): Value => {
    if (item.kind !== 'function' || object.role === 'module') return [item];
    if (item.isGetter) return item.call(positional(), receiver);
    return [{ kind: 'function', call: (args) => item.call(args, receiver) }];
  });
  // Data under a key that is not known may have replaced the field.
  return object.role || object.others.length === 0 || object.settledNames?.has(name)
    ? bound
    : union(bound, object.others);
}

export function resolveLibraryName(runtime: Runtime, name: string, subject?: Value): Value {
  const replacement = runtime.replaced.get(name);
  if (replacement) return replacement.value;
  return runtime.dialect.library.values.get(name)?.(runtime, subject ?? []) ?? library(name, subject);
}

function getLibraryMember(runtime: Runtime, { name, subject }: LibraryName, member: string): Value {
  const { dialect, analysis } = runtime;
  if (dialect.name === 'javascript' && dialect.library.environments.has(name))
    return analysis.readVariable(member, runtime.hasFallback);
  // Compiled code reaches a whole module through `default`.
  if (dialect.name === 'javascript' && member === 'default') return library(name, subject);
  if (GLOBAL_OBJECTS.has(name)) return resolveLibraryName(runtime, member);
  // A name that keeps growing, as in a loop, is cut short.
  return name.length > 100 ? UNKNOWN : resolveLibraryName(runtime, `${name}.${member}`, subject);
}

export function getIndex(runtime: Runtime, value: Value, key: Value): Value {
  const position = onlyNumber(key);
  const names = toStrings(key);
  const areNamesKnown = names.every(isLiteral);
  return mapItems(value, (item) => {
    if (item.kind === 'list') {
      const exact = item.isExact && position !== undefined ? item.items.at(position) : undefined;
      return exact ?? (item.isExact && position !== undefined ? NONE : getElements(runtime, [item]));
    }
    if (item.kind === 'library' && runtime.dialect.library.environments.has(item.name)) {
      return areNamesKnown
        ? union(...names.map((name) => runtime.analysis.readVariable(name, runtime.hasFallback)))
        : UNKNOWN;
    }
    // A library's result that may be a list of paths is kept as the paths themselves.
    if (item.kind === 'text' && !(item.isPathObject && position === undefined && areNamesKnown))
      return position !== undefined && (hasAnchor(item.text) || !hasHole(item.text)) && item.text.length > 1
        ? [item]
        : applyUnknownTransform(runtime.analysis, [item]);
    if (item.kind === 'function' || (item.kind === 'object' && item.role && position !== undefined)) return [item];
    if (areNamesKnown && (position === undefined || item.kind === 'object'))
      return union(...names.map((name) => getMember(runtime, [item], name)));
    if (item.kind === 'library' && !runtime.dialect.library.harmless.has(item.name.split('.')[0] ?? ''))
      return library(`${item.name}[]`);
    runtime.unsettledReads++;
    return item.kind === 'object'
      ? union(allFields(item), getInherited(runtime, item, names), NONE)
      : deriveUnknownData([item]);
  });
}

/** What the classes behind an object have under a computed name, such as `on_` and then the tool's name. */
function getInherited(runtime: Runtime, object: ObjectValue, patterns: readonly string[]): Value {
  const matching = listInheritedNames(object).filter((name) =>
    patterns.some((pattern) => matchesInOrder(name, splitAtHoles(pattern))),
  );
  return union(...matching.map((name) => getMember(runtime, [object], name)));
}

const listInheritedNames = ({ parents = [] }: ObjectValue): string[] =>
  parents.flatMap((parent) =>
    parent.kind === 'object' && parent.role === 'class' ? [...parent.fields.keys(), ...listInheritedNames(parent)] : [],
  );

/** What a loop over the value gives. */
export function getElements(runtime: Runtime, value: Value): Value {
  const elements = mapItems(value, (item): Value => {
    if (item.kind === 'list') return union(...item.items);
    if (item.kind === 'object' && !item.role) return getKeys(item);
    if (item.kind === 'library')
      return runtime.dialect.library.values.get(`${item.name}[]`)?.(runtime, item.subject ?? []) ?? UNKNOWN;
    if (item.kind === 'constant') return [];
    return item.kind === 'event' ? deriveUnknownData([item]) : [item];
  });
  return elements.length > 0 ? elements : UNKNOWN;
}

export const getKeys = (object: ObjectValue): Value =>
  union(...Array.from(object.fields.keys(), text), object.others.length > 0 ? UNKNOWN : []);

/** `key` is undefined if it is not known. */
export function setMember(runtime: Runtime, target: Value, key: string | undefined, value: Value): void {
  for (const item of target) setOnItem(runtime, item, key, value);
}

function addUnknownFields(object: ObjectValue, value: Value): void {
  object.others = union(object.others, value);
  object.settledNames = undefined;
  object.copied = undefined;
}

function setOnItem(runtime: Runtime, item: ValueItem, key: string | undefined, value: Value): void {
  const { analysis } = runtime;
  if (item.kind === 'object') {
    const variable = key === undefined ? undefined : item.variables?.get(key);
    if (variable) analysis.control.assign(variable, value);
    else if (key === undefined) addUnknownFields(item, value);
    else item.fields.set(key, union(item.role === 'module' ? [] : (item.fields.get(key) ?? []), value));
  } else if (item.kind === 'list') {
    item.items.push(value);
    item.isExact = false;
  } else if (item.kind === 'event' && key !== undefined) {
    analysis.addedFields.add(getFieldPath(item, key));
    analysis.losePlace(value);
  } else if (item.kind === 'library' && key !== undefined && runtime.dialect.library.environments.has(item.name)) {
    analysis.exported.add(key);
    analysis.control.assign(analysis.variable(key), union(analysis.variable(key).value, value));
  } else if (item.kind === 'library' && `${item.name}.${key}` === 'process.exitCode') {
    const returnedAt = analysis.exitPoint;
    analysis.control.assign(
      runtime.exitCode,
      value.map((code) => (code.kind === 'constant' ? { returnedAt, ...code } : code)),
    );
  } else if (item.kind === 'library' && `${item.name}.${key}` === 'sys.path') {
    setMember(runtime, resolveLibraryName(runtime, 'sys.path'), undefined, getElements(runtime, value));
  } else {
    if (item.kind === 'library') replaceLibraryName(runtime, item.name, key, value);
    analysis.losePlace(value);
    runtime.unseen.addStored(value);
  }
}

function replaceLibraryName(
  { analysis, dialect, replaced }: Runtime,
  owner: string,
  key: string | undefined,
  value: Value,
): void {
  if (key === undefined) {
    if (!STREAM_OBJECTS.has(owner)) return;
    replaced.set(owner, { value: UNKNOWN });
    analysis.unknown('computed-code');
    return;
  }
  const name = GLOBAL_OBJECTS.has(owner) ? key : `${owner}.${key}`;
  if (!STREAM_OBJECTS.has(name) && !dialect.library.functions.has(name)) return;
  // Nothing is known any more of what goes through it.
  if (value.some(({ kind }) => kind === 'text')) analysis.unknown('computed-code');
  analysis.control.assign(
    getOrCreate(replaced, name, () => ({ value: library(name) })),
    value,
  );
}
