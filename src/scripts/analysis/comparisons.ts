// Records what the event's data is tested against.
import { hasHole, showSymbolic, WILDCARD } from '../symbolic.ts';
import type { Analysis } from './analysis.ts';
import { ALWAYS, type Condition, dependsOn, equals, NEVER, truthiness } from './conditions.ts';
import { getAssumedField, getFieldPath } from './json.ts';
import { toStrings } from './text.ts';
import {
  contents,
  type EventPart,
  exactItems,
  isAboutInput,
  literalText,
  onlyText,
  type Value,
  type ValueItem,
} from './values.ts';

const MAX_PATTERN_LENGTH = 500;

/** A regular expression as a value. It is not the text that it matches, so it has a hole at each end. */
export const toRegexText = (pattern: string): string => `${WILDCARD}${pattern}${WILDCARD}`;

/** The condition that one side matches the other. Either may be the event's. */
export function compare(analysis: Analysis, left: Value, right: Value): Condition {
  const { assumptions } = analysis.context;
  const assumed = assumptions && testAssumedKey(analysis, left, right);
  if (assumed) return assumed;
  const condition = dependsOn(left, right);
  analysis.loseEvent(left, right);
  if (assumptions && !condition.isAboutInput) {
    const hasNothingToMatch = assumptions.matchesNothing && (isEmpty(left) || isEmpty(right));
    return testMembership(left, right) ?? (hasNothingToMatch ? NEVER : condition);
  }
  // `"command" in tool_input` asks for a key.
  if (assumptions?.matchesNothing && !left.some(isRecord) && !right.some(isRecord)) return NEVER;
  if (!condition.isAboutInput) return condition;
  const patterns = toStrings(contents(isAboutInput(left) ? right : left)).map((pattern) =>
    showSymbolic(pattern.replaceAll(WILDCARD, ' ')).trim().slice(0, MAX_PATTERN_LENGTH),
  );
  for (const pattern of patterns)
    analysis.record(analysis.facts.comparisons, `compare ${pattern}`, () => ({ pattern }));
  return { ...condition, pattern: patterns.join('|') };
}

export function compareForEquality(analysis: Analysis, left: Value, right: Value): Condition {
  const condition = equals(left, right);
  return condition.isAboutInput ? compare(analysis, left, right) : condition;
}

const isRecord = (item: ValueItem): item is EventPart =>
  item.kind === 'event' && (item.field === '' || item.field === 'tool_input');

const isEmpty = (value: Value): boolean => truthiness(value).truth === false;

function testAssumedKey(analysis: Analysis, left: Value, right: Value): Condition | undefined {
  const record = left.find(isRecord) ?? right.find(isRecord);
  const key = literalText(left) ?? literalText(right);
  if (!record || key === undefined) return undefined;
  const assumed = getAssumedField(analysis, getFieldPath(record, key));
  if (assumed === undefined) return undefined;
  return assumed === null ? NEVER : ALWAYS;
}

/** Whether a known text is in a known list, such as the tool's name among those that a guard is for. */
function testMembership(left: Value, right: Value): Condition | undefined {
  const members = (exactItems(left) ?? exactItems(right))?.map(onlyText);
  const sought = literalText(left) ?? literalText(right);
  if (!members || sought === undefined || members.some((member) => member === undefined || hasHole(member)))
    return undefined;
  return members.includes(sought) ? ALWAYS : NEVER;
}
