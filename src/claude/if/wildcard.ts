import { memoizeBounded } from '../../system/collections.ts';
import { type GlobSegment, matchesPieces } from '../../system/glob.ts';

/** After `/**`, a piece may share the slash that ends the one before it. */
function splitAtStars(pattern: string): GlobSegment[] {
  let piece = { text: '', overlap: 0 };
  const pieces = [piece];
  for (const [token] of pattern.matchAll(/\\\*|(?<=\/)\*\*\/|\*|[^*\\]+|\\/g)) {
    if (token.startsWith('*')) {
      piece = token === '*' ? { text: '', overlap: 0 } : { text: '/', overlap: 1 };
      pieces.push(piece);
    } else piece.text += token === '\\*' ? '*' : token;
  }
  return pieces;
}

/** `*` is any text and `\*` a star. A final ` *` may also match nothing, if it is the only wildcard. */
export const compileWildcard = memoizeBounded((pattern) => {
  const trimmed = pattern.trim();
  const pieces = splitAtStars(trimmed);
  const hasOptionalEnd = pieces.length === 2 && trimmed.endsWith(' *');
  return (text: string): boolean => matchesPieces(pieces, text) || (hasOptionalEnd && pieces[0]?.text === `${text} `);
});

export const matchesWildcard = (pattern: string, text: string): boolean => compileWildcard(pattern)(text);
