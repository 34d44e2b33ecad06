// Finds two neighbouring tokens that no Python 3 allows in that order.
import { toSet } from '../../system/collections.ts';
import type { SyntaxProblem } from '../code/syntax.ts';
import type { LogicalLine, PythonToken } from './tokens.ts';

export const BLOCK_KEYWORDS = toSet('if elif else for while def class try except finally with');
/** These start a statement, which may follow `;` or the colon of a block. */
const STATEMENT_KEYWORDS = toSet('assert break continue del global nonlocal pass raise return');
/** These also stand inside an expression, though never at its start. */
const INFIX_KEYWORDS = toSet('if else for');
const KEYWORDS = new Set([
  ...BLOCK_KEYWORDS,
  ...STATEMENT_KEYWORDS,
  ...toSet('and as async await from import in is lambda not or yield'),
]);
/** These are keywords only at the start of a statement. */
const SOFT_KEYWORDS = toSet('match case type lazy');

/** These have a value on each side. `*` and `/` do not, in a list of parameters. */
const BINARY_OPERATORS = toSet(
  '// % & | ^ << >> < > <= >= == != = := -> += -= *= /= //= %= &= |= ^= @= **= <<= >>= and or is as',
);
const PREFIX_OPERATORS = toSet('+ - ~ ** not in await if elif while import');
const ITEM_STARTS = toSet('( [ { ,');
const CLOSERS = toSet(') ] }');
const SEPARATORS = toSet(', : ;');

const isValue = ({ kind, text }: PythonToken): boolean => (kind === 'operator' ? text === '...' : !KEYWORDS.has(text));

const endsValue = (token: PythonToken | undefined): boolean =>
  token !== undefined && (isValue(token) || CLOSERS.has(token.text));

export function checkTokenOrder({ tokens }: LogicalLine): SyntaxProblem | undefined {
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1];
    const startsValue = isValue(token) ? token.text !== '...' : token.text === '{';
    const reason = startsValue
      ? checkAdjacentValues(previous, token)
      : (checkBefore(previous, token) ?? checkAfter(token, tokens[index + 1]) ?? checkKeyword(previous, token));
    if (reason) return { pos: token.pos, reason };
  }
  return undefined;
}

/** Two values need something between them, unless both are strings. */
function checkAdjacentValues(previous: PythonToken | undefined, token: PythonToken): string | undefined {
  // The dots may be those of `from ...module`.
  if (!previous || !endsValue(previous) || SOFT_KEYWORDS.has(previous.text) || previous.text === '...')
    return undefined;
  if (previous.kind === 'string' && token.kind === 'string') return undefined;
  return previous.text === 'print' ? '"print" needs parentheses' : 'a comma or an operator is missing';
}

function checkBefore(previous: PythonToken | undefined, { text, depth }: PythonToken): string | undefined {
  const unpacks = text === '=' && depth === 0 && previous?.text === ',';
  const lacksOperand = BINARY_OPERATORS.has(text) && !endsValue(previous) && !unpacks;
  const lacksItem = previous ? text === ',' && ITEM_STARTS.has(previous.text) : SEPARATORS.has(text);
  return lacksOperand || lacksItem ? `"${text}" has no value before it` : undefined;
}

function checkAfter({ text }: PythonToken, next: PythonToken | undefined): string | undefined {
  // More dots may follow in `from .... import a`.
  if (text === '.') return next?.kind === 'word' || next?.text.startsWith('.') ? undefined : '"." has no name after it';
  const needsOperand = BINARY_OPERATORS.has(text) || PREFIX_OPERATORS.has(text);
  const isLast = !next || CLOSERS.has(next.text) || SEPARATORS.has(next.text);
  return needsOperand && isLast ? `"${text}" has no value after it` : undefined;
}

function checkKeyword(previous: PythonToken | undefined, { text, depth }: PythonToken): string | undefined {
  if (!previous || previous.text === 'async') return undefined;
  const startsStatement = depth === 0 && (previous.text === ';' || previous.text === ':');
  if (STATEMENT_KEYWORDS.has(text)) return startsStatement ? undefined : `"${text}" must start a statement`;
  if (!BLOCK_KEYWORDS.has(text)) return undefined;
  if (text === 'if' && previous.text === 'else') return '"else if" is written "elif"';
  // After a comma, `if` may be the guard of a `case`.
  const isInfix = INFIX_KEYWORDS.has(text) && (endsValue(previous) || previous.text === ',');
  return isInfix ? undefined : `"${text}" must start a line`;
}
