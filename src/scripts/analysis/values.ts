// A value is the set of things that an expression may be. What is not known is text with a hole.
import type { EchoExpansion, Exit, Spelling } from '../facts.ts';
import {
  CUT,
  DATA,
  DOWNLOAD,
  EVENT_DATA,
  hasAnchor,
  INPUT,
  isFromEvent,
  isLiteral,
  looksLikeJson,
  SELF,
  startsWithAnchor,
} from '../symbolic.ts';
import type { Condition, Variable } from './conditions.ts';

export type Text = {
  readonly kind: 'text';
  readonly text: string;
  /** Set for a `pathlib.Path`. */
  readonly isPathObject?: boolean;
  /** Where this very text is written. */
  readonly spelling?: Spelling;
  /** The text that this one was made from by appending to it. */
  readonly prefix?: Text;
  /** For empty text, the files whose absence makes it so. */
  readonly whenMissing?: readonly string[];
  /** Set for the event or an answer as printed by an `echo` that expands backslashes. */
  readonly echo?: EchoExpansion;
  /** The event's field that this is, as jq prints it without `-r`: in quotes. */
  readonly quotedField?: string;
};
export type Constant = {
  readonly kind: 'constant';
  readonly value: number | boolean | null;
  /** Where a function returned this number, which may become the exit code. */
  readonly returnedAt?: ExitPoint;
  /** For `null` or `false`, the files whose absence makes it so. */
  readonly whenMissing?: readonly string[];
};
export type ExitPoint = Omit<Exit, 'code' | 'cause' | 'isInSubshell'>;
export type Test = { readonly kind: 'test'; readonly condition: Condition };
/** Unless `isExact`, the list has any number of these items, in any order. */
export type ListValue = { readonly kind: 'list'; items: Value[]; isExact: boolean };
/** A dictionary, an object, a class or a module. Assigning to a field adds to what it may be. */
export type ObjectValue = {
  readonly kind: 'object';
  readonly fields: Map<string, Value>;
  /** What is stored under keys that are not known. */
  others: Value;
  /** The fields that were set after all of `others`, and so are not replaced by them. */
  settledNames?: Set<string>;
  /** The event, or a part of it, if `others` holds a copy of that and nothing else. */
  copied?: EventPart;
  /** The classes in which missing fields are looked up. */
  parents?: Value;
  readonly role?: 'class' | 'instance' | 'module';
  /** For a Python module, its variables. */
  readonly variables?: Map<string, Variable>;
  /** For `super`, the instance that its methods work on. */
  readonly receiver?: Value;
};
export type CallArguments = { readonly positional: readonly Value[]; readonly named: ReadonlyMap<string, Value> };
export type Callable = {
  readonly kind: 'function';
  readonly isGetter?: boolean;
  /** Set once one of the script's own functions has been followed. */
  wasCalled?: boolean;
  call(args: CallArguments, receiver?: Value): Value;
};
/** A name in a library, such as `os.path.join`. `subject` is what it belongs to, such as the path of an open file. */
export type LibraryName = { readonly kind: 'library'; readonly name: string; readonly subject?: Value };
/** The parsed event, or the part of it at `field`. */
export type EventPart = { readonly kind: 'event'; readonly field: string };

export type ValueItem = Text | Constant | Test | ListValue | ObjectValue | Callable | LibraryName | EventPart;
export type Value = readonly ValueItem[];

export const MAX_TEXTS = 32;

export const text = (content: string): Value => [{ kind: 'text', text: content }];
export const texts = (contents: readonly string[]): Value => union(...contents.map(text));
export const constant = (value: number | boolean | null): Value => [{ kind: 'constant', value }];
export const list = (items: readonly Value[]): Value => [{ kind: 'list', items: [...items], isExact: true }];
export const listOfAny = (item: Value): Value => [{ kind: 'list', items: [item], isExact: false }];
export const library = (name: string, subject?: Value): Value => [{ kind: 'library', name, subject }];
export const positional = (...values: Value[]): CallArguments => ({ positional: values, named: NO_NAMES });

export function object(fields: Readonly<Record<string, Value>> = {}): ObjectValue {
  return { kind: 'object', fields: new Map(Object.entries(fields)), others: [] };
}

const NO_NAMES = new Map<string, Value>();
export const UNKNOWN = text(DATA);
export const EMPTY_TEXT = text('');
export const NONE = constant(null);

function isSameItem(a: ValueItem, b: ValueItem): boolean {
  if (a === b) return true;
  if (a.kind === 'text') return b.kind === 'text' && a.text === b.text && a.quotedField === b.quotedField;
  if (a.kind === 'constant') return b.kind === 'constant' && a.value === b.value;
  if (a.kind === 'event') return b.kind === 'event' && a.field === b.field;
  return a.kind === 'library' && b.kind === 'library' && a.name === b.name && a.subject === b.subject;
}

export const includesAll = (value: Value, other: Value): boolean =>
  value === other || other.every((item) => value.some((known) => isSameItem(known, item)));

/** Equal for items that a union holds once. */
function identify(item: ValueItem): unknown {
  if (item.kind === 'text')
    return item.whenMissing ? `\0${item.whenMissing}` : item.quotedField ? `\0"${item.quotedField}` : item.text;
  if (item.kind !== 'constant' || item.returnedAt) return item;
  return item.whenMissing ? `\0${item.value} ${item.whenMissing}` : item.value;
}

const addsNothing = (value: Value, single: Value): boolean =>
  value.length === 0 || (value.length === 1 && value[0] === single[0]);

export function union(...values: readonly Value[]): Value {
  // Most unions are of one item, alone or with itself.
  const first = values[0];
  if (first?.length === 1 && values.every((value) => addsNothing(value, first))) return first;
  const seen = new Set<unknown>();
  const items: ValueItem[] = [];
  let textCount = 0;
  let previous: Value | undefined;
  for (const value of values) {
    // Where many paths meet, most have left a variable as it was.
    if (value === previous) continue;
    previous = value;
    for (const item of value) {
      const key = identify(item);
      const isNamed = item.kind === 'event' || item.kind === 'library';
      if (isNamed ? items.some((known) => isSameItem(known, item)) : seen.has(key)) continue;
      seen.add(key);
      items.push(item);
      if (item.kind === 'text') textCount++;
    }
  }
  return textCount > MAX_TEXTS ? generalize(items) : items;
}

/** Too many texts become their common start and a hole. Those with different anchors stay apart. */
export function generalize(items: readonly ValueItem[]): Value {
  const starts = new Map<string, string>();
  const others: ValueItem[] = [];
  for (const item of items) {
    if (item.kind !== 'text') {
      others.push(item);
      continue;
    }
    const own = item.text.indexOf(SELF);
    const content = own > 0 ? item.text.slice(own) : item.text;
    const group = startsWithAnchor(content) ? content.charAt(0) : '';
    starts.set(group, commonStart(starts.get(group) ?? content, content));
  }
  const hole = isAboutInput(items) ? EVENT_DATA : DATA;
  const addHole = (start: string) => {
    const ending = looksLikeJson(start) ? hole + CUT : hole;
    return text(start.endsWith(ending) ? start : start + ending);
  };
  return [...others, ...[...starts.values()].flatMap(addHole)];
}

function commonStart(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, length);
}

export const mapItems = (value: Value, change: (item: ValueItem) => Value): Value =>
  value.length === 1 ? change(value[0] as ValueItem) : union(...value.map(change));

/** The only text that a value can be, if there is just one. */
export function onlyText(value: Value | undefined): string | undefined {
  const item = value?.length === 1 ? value[0] : undefined;
  return item?.kind === 'text' ? item.text : undefined;
}

export function literalText(value: Value | undefined): string | undefined {
  const content = onlyText(value);
  return content !== undefined && isLiteral(content) ? content : undefined;
}

export function onlyNumber(value: Value | undefined): number | undefined {
  const item = value?.length === 1 ? value[0] : undefined;
  return item?.kind === 'constant' && typeof item.value === 'number' ? item.value : undefined;
}

/** The items of the only list that a value can be, if they are known in order. */
export function exactItems(value: Value | undefined): readonly Value[] | undefined {
  const item = value?.length === 1 ? value[0] : undefined;
  return item?.kind === 'list' && item.isExact ? item.items : undefined;
}

export const isAboutInput = (value: Value): boolean =>
  value.some(
    (item) =>
      item.kind === 'event' ||
      (item.kind === 'text' && isFromEvent(item.text)) ||
      (item.kind === 'test' && item.condition.isAboutInput),
  );

export const isDownload = (value: Value): boolean =>
  value.some((item) => item.kind === 'text' && item.text.includes(DOWNLOAD));

/** Unknown data that was made from `inputs`. It remembers only whether they came from the event or from a server. */
export function deriveUnknownData(...inputs: readonly Value[]): Value {
  if (inputs.some(isAboutInput)) return text(EVENT_DATA);
  return inputs.some(isDownload) ? text(DOWNLOAD) : UNKNOWN;
}

/** Whether it is all of the event, parsed or as text. */
export const isWholeEvent = (value: Value): boolean =>
  value.some(
    (item) => (item.kind === 'event' && item.field === '') || (item.kind === 'text' && item.text.includes(INPUT)),
  );

/** Everything in a value, at any depth, without the lists and dictionaries that hold it. */
export function contents(value: Value, seen?: Set<ValueItem>): Value {
  return mapItems(value, (item) => {
    const isContainer = item.kind === 'list' || (item.kind === 'object' && !item.role);
    if (!isContainer) return [item];
    if (seen?.has(item)) return [];
    seen = (seen ?? new Set()).add(item);
    const parts = item.kind === 'list' ? item.items : [...item.fields.values(), item.others];
    return union(...parts.map((part) => contents(part, seen)));
  });
}

export const hasOwnPlace = (value: Value): boolean =>
  contents(value).some((item) => item.kind === 'text' && item.text.includes(SELF));

export const isAnchored = (value: Value): boolean => value.some((item) => item.kind === 'text' && hasAnchor(item.text));
