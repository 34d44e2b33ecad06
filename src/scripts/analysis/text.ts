// Operations on the texts that a value may be.
import * as symbolic from '../symbolic.ts';
import { CWD, DATA, EVENT_DATA, EVENT_FILE, EVENT_TEXT, HOME, INPUT, looksLikeJson, TOOL_INPUT } from '../symbolic.ts';
import { generalize, MAX_TEXTS, mapItems, type Text, union, type Value, type ValueItem } from './values.ts';

/** Longer text is a message or a report. Its end is not kept, so that appending to it stays cheap. */
const MAX_LENGTH = 20_000;

const FIELD_TEXTS: Readonly<Record<string, string>> = {
  '': INPUT,
  cwd: CWD,
  tool_input: TOOL_INPUT,
  'tool_input.file_path': EVENT_FILE,
  'tool_input.notebook_path': EVENT_FILE,
  'tool_input.path': EVENT_FILE,
  'tool_input.command': EVENT_TEXT,
  'tool_input.content': EVENT_TEXT,
  'tool_input.new_string': EVENT_TEXT,
  prompt: EVENT_TEXT,
  last_assistant_message: EVENT_TEXT,
  'tool_response.filePath': EVENT_FILE,
  transcript_path: `${HOME}/.claude/projects/${EVENT_DATA}`,
  agent_transcript_path: `${HOME}/.claude/projects/${EVENT_DATA}`,
};

const fieldText = (field: string): string =>
  (Object.hasOwn(FIELD_TEXTS, field) ? FIELD_TEXTS[field] : undefined) ?? EVENT_DATA;

export function toText(item: ValueItem): Text {
  if (item.kind === 'text') return item;
  if (item.kind === 'event') return { kind: 'text', text: fieldText(item.field) };
  const isNumber = item.kind === 'constant' && typeof item.value === 'number';
  return { kind: 'text', text: isNumber ? String(item.value) : DATA };
}

const isText = (item: ValueItem): item is Text => item.kind === 'text';

/** The texts that a value may be. A missing value is left out, as using it would fail or was tested for. */
export function toTexts(value: Value): readonly Text[] {
  if (value.every(isText)) return value;
  const present = value.filter((item) => item.kind !== 'constant' || typeof item.value === 'number');
  return (present.length > 0 ? present : value).map(toText);
}

export const toStrings = (value: Value): string[] => toTexts(value).map((item) => item.text);

export function mapText(value: Value, change: (text: string) => string): Value {
  return mapItems(toTexts(value), (item) => {
    const source = item as Text;
    const text = change(source.text);
    return [text === source.text ? source : { kind: 'text', text, isPathObject: source.isPathObject }];
  });
}

function append(left: Text, right: Text, separator: string): Text {
  if (left.text === '' && separator === '') return right;
  if (right.text === '' && separator === '') return left;
  if (left.text.length > MAX_LENGTH) return left;
  return { kind: 'text', text: left.text + separator + right.text, prefix: left, isPathObject: left.isPathObject };
}

function combine(left: Value, right: Value, join: (left: Text, right: Text) => Text): Value {
  const lefts = toTexts(left);
  const rights = toTexts(right);
  if (lefts.length === 1 && rights.length === 1) return [join(lefts[0] as Text, rights[0] as Text)];
  // JSON keeps its shape if the choices for one of its values are given up, and not those for all of it.
  const isLargeJson = lefts.length * rights.length > MAX_TEXTS && lefts.every((start) => looksLikeJson(start.text));
  const ends = isLargeJson && rights.length > 1 ? toTexts(generalize(rights)) : rights;
  return union(...lefts.map((start) => ends.map((end) => join(start, end))));
}

export const concat = (left: Value, right: Value, separator = ''): Value =>
  combine(left, right, (start, end) => append(start, end, separator));

/** Joins paths as Python and `path.resolve` do: an absolute one starts afresh. */
export const joinPaths = (left: Value, right: Value): Value =>
  combine(left, right, (start, end) => {
    if (symbolic.isAbsolutePath(end.text) || start.text === '') return end;
    return end.text === '' ? start : append(start, end, start.text.endsWith('/') ? '' : '/');
  });

export function normalize(value: Value): Value {
  return mapItems(toTexts(value), (item) => {
    const source = item as Text;
    const text = symbolic.normalizePath(source.text);
    return [text === source.text ? source : { ...source, text }];
  });
}

/** For text that has gone through something that may take off its quotes. */
export const forgetQuotes = (value: Value): Value =>
  value.map((item) =>
    isText(item) && (item.quotedField ?? item.prefix?.quotedField) ? { kind: 'text', text: item.text } : item,
  );

export const expandHome = (value: Value): Value => mapText(value, (text) => text.replace(/^~(?=\/|$)/, HOME));

export function trim(value: Value): Value {
  return mapItems(toTexts(value), (item) => {
    const source = item as Text;
    const text = source.text.trim();
    // Taking off what `echo` appended gives back the text before it, which knows where it was written.
    return [text === source.text ? source : source.prefix?.text === text ? source.prefix : { kind: 'text', text }];
  });
}
