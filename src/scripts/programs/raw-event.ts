// grep, sed and awk take fields from the event by looking for `"name":` in its text.
import type { Analysis } from '../analysis/analysis.ts';
import { toStrings } from '../analysis/text.ts';
import type { Value } from '../analysis/values.ts';
import { INPUT } from '../symbolic.ts';

/** A quoted name, then a colon or what allows for space before one. Other names may be those of a tool's own fields. */
const SOUGHT_KEY = /"((?:tool|user|hook)[_A-Z]\w+|prompt)"(?=:| [*?]|\\s|\[)/g;
/** A space after the colon that the pattern cannot do without. */
const SPACED_KEY = /^[^|]*?"(\w+)": (?![*?]|\\[?{]|\{)[^|]*$/;

/** Records the fields that these patterns look for, if the input is the whole event. */
export function searchEvent(analysis: Analysis, input: Value, patterns: readonly Value[]): void {
  if (!toStrings(input).some((content) => content.trim() === INPUT)) return;
  const sources = patterns.flatMap(toStrings);
  for (const [, name = ''] of sources.flatMap((source) => [...source.matchAll(SOUGHT_KEY)]))
    analysis.record(analysis.facts.fields, `field ${name}`, () => ({ name, isAtAnyDepth: true }));
  const field = sources.length === 1 ? SPACED_KEY.exec(sources[0] as string)?.[1] : undefined;
  if (field && !sources[0]?.includes(`"${field}":"`)) analysis.pitfall({ kind: 'spaced-key', field });
}
