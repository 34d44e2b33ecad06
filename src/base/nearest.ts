import { distance } from 'fastest-levenshtein';

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** The candidate that `name` is most likely a slip for, if any is close. */
export function nearest(name: string, candidates: readonly string[]): string | undefined {
  const typed = plain(name.slice(0, 100));
  const scored = candidates.map((candidate) => ({ candidate, edits: distance(typed, plain(candidate)) }));
  const [best] = scored.sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(typed.length > 3 ? 2 : 1, typed.length / 3) ? best.candidate : undefined;
}

/** A sentence to follow "There is no such thing.": the nearest name, or all of them if they are few. */
export function suggestion(name: string, candidates: readonly string[]): string {
  const near = nearest(name, candidates);
  if (near) return ` Did you mean ${near}?`;
  return candidates.length > 0 && candidates.length <= 12 ? ` Choose from: ${candidates.join(', ')}.` : '';
}
