import { getOrCreate, unique } from '../system/collections.ts';
import type { Json } from '../system/json.ts';
import { findEvent, isToolEvent } from './events.ts';
import { type BoundedRegex, compileBoundedRegex } from './regex.ts';
import { RETIRED_TOOLS, TOOL_ALIASES, TOOLS } from './tools.ts';

export type Matcher =
  | { readonly kind: 'all' }
  | { readonly kind: 'names'; readonly names: ReadonlySet<string> }
  | { readonly kind: 'regex'; readonly pattern: string; readonly test: BoundedRegex }
  | { readonly kind: 'invalid' };

const NAME_LIST = /^[\w\-,| ]+$/;
/** On two events, a dash, comma or space makes the matcher a regex. */
const NARROW_NAME_LIST = /^[\w|]+$/;
const ALL: Matcher = { kind: 'all' };
const cache = new Map<string, Matcher>();

/** A plain matcher is a list of exact names; anything else is an unanchored regex. */
export function parseMatcher(event: string, matcher: Json | undefined): Matcher {
  const definition = findEvent(event);
  const isIgnored = definition !== undefined && definition.subject === undefined;
  if (matcher === undefined || matcher === '' || matcher === '*' || isIgnored) return ALL;
  if (typeof matcher !== 'string') return { kind: 'invalid' };
  return getOrCreate(cache, `${event}\0${matcher}`, (): Matcher => {
    if (matcher === '.*' || matcher === '^.*$') return ALL;
    const nameList = event === 'StopFailure' || event === 'FileChanged' ? NARROW_NAME_LIST : NAME_LIST;
    if (nameList.test(matcher)) {
      const names = matcher.split(/[|,]/).flatMap((name) => name.trim() || []);
      return { kind: 'names', names: new Set(names.map((name) => currentName(event, name))) };
    }
    const test = compileBoundedRegex(matcher);
    return test ? { kind: 'regex', pattern: matcher, test } : { kind: 'invalid' };
  });
}

const currentName = (event: string, name: string): string => (isToolEvent(event) && TOOL_ALIASES.get(name)) || name;

const OLD_NAMES = [...TOOL_ALIASES];

/** Those of `subjects` that the matcher accepts. Undefined if its regex takes too long to say. */
export function filterByMatcher(
  event: string,
  matcher: Matcher,
  subjects: readonly string[],
): readonly string[] | undefined {
  if (matcher.kind === 'all') return subjects;
  if (matcher.kind === 'invalid') return [];
  if (matcher.kind === 'names') return subjects.filter((subject) => matcher.names.has(currentName(event, subject)));
  // A regex is also tried on a tool's old names.
  const oldNames = isToolEvent(event) ? OLD_NAMES.filter(([, tool]) => subjects.includes(tool)) : [];
  const results = matcher.test([...subjects, ...oldNames.map(([old]) => old)]);
  const tried = [...subjects, ...oldNames.map(([, tool]) => tool)];
  return results && unique(tried.filter((_, index) => results[index]));
}

export function matches(event: string, matcher: Matcher, subject: string): boolean | undefined {
  const matched = filterByMatcher(event, matcher, [subject]);
  return matched && matched.length > 0;
}

export const getKnownSubjects = (event: string): readonly string[] =>
  isToolEvent(event) ? TOOLS : (findEvent(event)?.values ?? []);

/** Whether `wide` is sure to accept everything that `narrow` does. */
export function matcherCovers(event: string, wide: Matcher, narrow: Matcher): boolean {
  if (wide.kind === 'all' || wide === narrow) return true;
  if (narrow.kind !== 'names') return false;
  const names = [...narrow.names].filter((name) => !(isToolEvent(event) && RETIRED_TOOLS.has(name)));
  return filterByMatcher(event, wide, names)?.length === names.length;
}
