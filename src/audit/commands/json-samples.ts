// Turns JSON with holes into JSON that Claude Code's model can judge. What is not known is given a valid value.
import { EVENT_SPECIFIC_FIELDS, TOP_LEVEL_FIELDS } from '../../claude/output/fields.ts';
import type { Expectation } from '../../claude/schema/expectation.ts';
import type { Language, Output } from '../../scripts/facts.ts';
import { CUT, DATA, isLiteral } from '../../scripts/symbolic.ts';
import { getOrCreate } from '../../system/collections.ts';
import { isObject, type Json, type JsonObject } from '../../system/json.ts';

export type JsonSample = {
  /** As the code builds it, with holes. Undefined for text that is no valid JSON, whatever its holes hold. */
  readonly value: JsonObject | undefined;
  /** Whether it may hold a decision or other fields that are not known. */
  readonly isOpen: boolean;
  forEvent(event: string): string;
};

const STRING_OR_HOLE = /"(?:[^"\\]|\\.)*"|[\ufdd0-\ufdef]+/gs;
const VALUE_HOLE = new RegExp(`(?<=:\\s*)${DATA}(?=\\s*[,}])|(?<=")${DATA}(?=")`, 'g');
const DECIDING_FIELDS = new Set(['decision', 'continue', 'hookSpecificOutput', 'permissionDecision', 'behavior']);

const samplesByOutput = new WeakMap<Output, readonly JsonSample[]>();

/** One sample for each text of the output that is a whole object, as far as that can be told. */
export function toJsonSamples(output: Output, language: Language): readonly JsonSample[] {
  return getOrCreate(samplesByOutput, output, () => {
    // JavaScript leaves out what is undefined. And among several texts, null is what a field held before it was set.
    const isNullMeant = language !== 'javascript' && output.texts.length === 1;
    const samples = output.texts.flatMap((text) => toSample(text.trim(), isNullMeant) ?? []);
    // Where some texts are valid, a computed one that is not may join parts that never meet.
    const isDoubtful = ({ value, forEvent }: JsonSample) => !value && !isLiteral(forEvent(''));
    return samples.some(({ value }) => value) ? samples.filter((sample) => !isDoubtful(sample)) : samples;
  });
}

function toSample(text: string, isNullMeant: boolean): JsonSample | undefined {
  if (!text.startsWith('{') || !text.endsWith('}') || text.includes(CUT)) return undefined;
  const quoted = text.replace(STRING_OR_HOLE, (match) => (match.startsWith('"') ? match : `"${DATA}"`));
  try {
    const value: JsonObject = JSON.parse(quoted, (_, each) => (each === null && !isNullMeant ? undefined : each));
    return { value, isOpen: isOpen(value), forEvent: (event) => JSON.stringify(fillIn(value, event)) };
  } catch {
    // Whether a backslash survives depends on the shell.
    const isSurelyInvalid = (hasOnlyValueHoles(text) && !text.includes('\\')) || hasLineBreakInString(text);
    return isSurelyInvalid ? { value: undefined, isOpen: false, forEvent: () => text } : undefined;
  }
}

/** Whether each hole is in a string, between two quotes or a whole value. Any other may hold commas and more fields. */
function hasOnlyValueHoles(text: string): boolean {
  const outline = text.replace(STRING_OR_HOLE, (match) => (match.startsWith('"') ? '""' : DATA));
  return isLiteral(outline.replace(VALUE_HOLE, ''));
}

/** The strings in JSON text, with their quotes. */
export const listStrings = (text: string): string[] =>
  text.match(STRING_OR_HOLE)?.filter((match) => match.startsWith('"')) ?? [];

const hasLineBreakInString = (text: string): boolean => listStrings(text).some((string) => /[^\\]\n/.test(string));

const isUnknown = (value: Json | undefined): boolean => typeof value === 'string' && !isLiteral(value);

function isOpen(value: JsonObject): boolean {
  return Object.entries(value).some(
    ([key, field]) =>
      !isLiteral(key) || (DECIDING_FIELDS.has(key) && (isUnknown(field) || (isObject(field) && isOpen(field)))),
  );
}

function fillIn(value: JsonObject, event: string): JsonObject {
  const output = keepKnown(value, TOP_LEVEL_FIELDS);
  const given = output.hookSpecificOutput;
  if (!isObject(given)) return output;
  const specific = keepKnown(given, EVENT_SPECIFIC_FIELDS.get(event) ?? {});
  const mayNameEvent = isUnknown(given.hookEventName) || (!given.hookEventName && Object.hasOwn(given, DATA));
  return { ...output, hookSpecificOutput: mayNameEvent ? { ...specific, hookEventName: event } : specific };
}

/** Leaves out the fields that are invalid only as long as they are not known. */
function keepKnown(value: JsonObject, fields: Readonly<Record<string, Expectation>>): JsonObject {
  const entries = Object.entries(value).filter(([key, field]) => {
    if (!isLiteral(key)) return false;
    if (key === 'terminalSequence') return !JSON.stringify(field).includes('\\\\') && !isUnknown(field);
    const isInDoubt = isUnknown(field) || (key === 'decision' && isObject(field) && isOpen(field));
    return !isInDoubt || !Object.hasOwn(fields, key) || fields[key]?.accepts(field as Json);
  });
  return Object.fromEntries(entries);
}
