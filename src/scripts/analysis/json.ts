// The event as parsed JSON, and values as the JSON text that they print as.
import { asEscaped, DATA, INPUT, STATUS, TOOL_INPUT } from '../symbolic.ts';
import type { Analysis } from './analysis.ts';
import { concat, toText } from './text.ts';
import {
  deriveUnknownData,
  type EventPart,
  mapItems,
  NONE,
  text,
  UNKNOWN,
  union,
  type Value,
  type ValueItem,
} from './values.ts';

const MAX_DEPTH = 4;
/** A field with more possible texts than this holds a message, not a choice among keywords. */
const MAX_CHOICES = 4;
const MAX_KEYWORD_LENGTH = 24;

export function parseJson(value: Value): Value {
  return mapItems(value, (item) => {
    const content = toText(item).text.trim();
    if (content === INPUT || content === TOOL_INPUT)
      return [{ kind: 'event', field: content === INPUT ? '' : 'tool_input' }];
    return content === '' ? [] : deriveUnknownData([item]);
  });
}

export const getFieldPath = ({ field }: EventPart, name: string): string => (field === '' ? name : `${field}.${name}`);

export function eventField(analysis: Analysis, part: EventPart, name: string): Value {
  const path = getFieldPath(part, name);
  // Deeper fields belong to a tool, and differ for each.
  if (path.split('.').length > 2) return deriveUnknownData([part]);
  analysis.readField(path);
  const assumed = getAssumedField(analysis, path);
  if (assumed === undefined) return [{ kind: 'event', field: path }];
  return assumed === null ? NONE : text(assumed);
}

/** Undefined if nothing is assumed of the field. */
export function getAssumedField({ context }: Analysis, path: string): string | null | undefined {
  const fields = context.assumptions?.fields;
  return fields && Object.hasOwn(fields, path) ? fields[path] : undefined;
}

/** What is not known becomes a hole: inside quotes for a text, bare for any value, and as a key for more fields. */
export function stringifyJson(value: Value, depth = 0): Value {
  return mapItems(value, (item) => stringifyItem(item, depth));
}

function stringifyItem(item: ValueItem, depth: number): Value {
  if (item.kind === 'constant') return text(String(item.value));
  if (item.kind === 'event') return text(asEscaped(toText(item).text));
  if (item.kind === 'text')
    return item.text === DATA || item.text === STATUS ? UNKNOWN : text(JSON.stringify(asEscaped(item.text)));
  if (item.kind === 'list') return text(`[${DATA}]`);
  if (item.kind !== 'object' || item.role || depth >= MAX_DEPTH) return UNKNOWN;
  const members = [...item.fields].map(([key, field]) =>
    concat(text(`${JSON.stringify(key)}:`), summarize(stringifyJson(field, depth + 1))),
  );
  if (item.others.length > 0) members.push(text(`"${DATA}":${DATA}`));
  const body = members.reduce(
    (start, member) => concat(start, member, start.length > 0 && members[0] !== member ? ',' : ''),
    text('{'),
  );
  return concat(body, text('}'));
}

/** Keeps a choice among keywords or objects, and makes a hole of a choice among messages. */
function summarize(choices: Value): Value {
  if (choices.length <= 1) return choices.length === 0 ? UNKNOWN : choices;
  const contents = choices.map((item) => toText(item).text);
  const isKept = (content: string) => content.startsWith('{') || content.length <= MAX_KEYWORD_LENGTH;
  if (contents.length <= MAX_CHOICES && contents.every(isKept)) return choices;
  return union(contents.every((content) => content.startsWith('"')) ? text(`"${DATA}"`) : UNKNOWN);
}
