/** The literal text between a pattern's stars. After `/**` a piece may share the slash that ends the one before. */
type Piece = { text: string; readonly overlap: number };

function piecesOf(pattern: string): Piece[] {
  let piece: Piece = { text: '', overlap: 0 };
  const pieces = [piece];
  for (const [token] of pattern.matchAll(/\\\*|(?<=\/)\*\*\/|\*|[^*\\]+|\\/g)) {
    if (token.startsWith('*')) {
      piece = token === '*' ? { text: '', overlap: 0 } : { text: '/', overlap: 1 };
      pieces.push(piece);
    } else piece.text += token === '\\*' ? '*' : token;
  }
  return pieces;
}

/** Each piece takes its earliest place, so no pattern can cause backtracking. */
function matchesPieces([first, ...pieces]: readonly Piece[], text: string): boolean {
  const last = pieces.pop();
  if (!first || !text.startsWith(first.text)) return false;
  let place = first.text.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece.text, place - piece.overlap);
    if (found < 0) return false;
    place = found + piece.text.length;
  }
  if (!last) return place === text.length;
  return text.endsWith(last.text) && text.length - last.text.length >= place - last.overlap;
}

/** `*` is any text and `\*` a star. A final ` *` may also match nothing, if it is the only wildcard. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const trimmed = pattern.trim();
  const pieces = piecesOf(trimmed);
  return (
    matchesPieces(pieces, text) || (pieces.length === 2 && trimmed.endsWith(' *') && pieces[0]?.text === `${text} `)
  );
}
