/** Where in `text` a match can stand after one more token, given where it could stand before, in rising order. */
function advance(text: string, token: string, places: readonly number[]): number[] {
  const first = places[0] ?? text.length + 1;
  const onward = () => Array.from({ length: text.length + 1 - first }, (_, step) => first + step);
  if (token === '*') return onward();
  if (token === '**/') {
    const before = new Set(places);
    return onward().filter((place) => before.has(place) || text[place - 1] === '/');
  }
  const literal = token === '\\*' ? '*' : token;
  return places.filter((place) => text.startsWith(literal, place)).map((place) => place + literal.length);
}

const tokensOf = (pattern: string): string[] =>
  (pattern.match(/\\\*|(?<=\/)\*\*\/|\*+|[^*\\]+|\\/g) ?? []).map((token) => (/^\*+$/.test(token) ? '*' : token));

/** No regular expression is built, so no pattern can make it backtrack. */
function matchesTokens(tokens: readonly string[], text: string): boolean {
  let places = [0];
  for (const token of tokens) {
    places = advance(text, token, places);
    if (places.length === 0) return false;
  }
  return places.at(-1) === text.length;
}

/** `*` is any text and `\*` a star. A final ` *` may also match nothing, if it is the only wildcard. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const trimmed = pattern.trim();
  const tokens = tokensOf(trimmed);
  if (matchesTokens(tokens, text)) return true;
  const isOpenEnded = trimmed.endsWith(' *') && tokens.filter((token) => token.startsWith('*')).length === 1;
  return isOpenEnded && matchesTokens(tokensOf(trimmed.slice(0, -2)), text);
}
