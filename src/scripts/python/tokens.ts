// Splits Python into tokens and logical lines, as its own tokenizer does.
import type { SyntaxProblem } from '../code/syntax.ts';

export type PythonToken = {
  readonly kind: 'word' | 'string' | 'operator';
  readonly text: string;
  readonly pos: number;
  /** How many brackets are open around it. */
  readonly depth: number;
};

export type LogicalLine = { readonly pos: number; readonly indent: string; readonly tokens: PythonToken[] };

const SKIPPED = /[ \t\f\r\ufeff]+|#.*|\\\r?\n/y;
const STRING_START = /[rbuft]{0,2}(?:"""|'''|"|')/iy;
const PLAIN_TEXT = /[^"'\\\n{}]*/y;
const NUMBER = /0[xob][\da-f_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(e[-+]?\d+)?j?/iy;
const ASCII_NAME = /\w+(?![\w\x80-\uffff])/y;
/** Compiling this takes milliseconds, so it is tried last. */
const NAME = /[\p{ID_Continue}\ufdd0-\ufdef]+/uy;
const OPERATOR = /\.\.\.|->|(?:\*\*|\/\/|<<|>>)=?|[-+*/%&|^@<>=!:]=|[-+*/%&|^@<>=~:;,.()[\]{}]/y;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

function matchAt(pattern: RegExp, code: string, pos: number): string | undefined {
  pattern.lastIndex = pos;
  return pattern.test(code) ? code.slice(pos, pattern.lastIndex) : undefined;
}

/** The complete lines, up to the first problem if there is one. */
export function splitLogicalLines(code: string): { lines: LogicalLine[]; problem?: SyntaxProblem } {
  const lines: LogicalLine[] = [];
  const open: PythonToken[] = [];
  let tokens: PythonToken[] = [];
  let lineStart = code.startsWith('\ufeff') ? 1 : 0;
  const fail = (pos: number, reason: string) => ({ lines, problem: { pos, reason } });
  for (let pos = lineStart; pos <= code.length; ) {
    const skipped = matchAt(SKIPPED, code, pos);
    if (skipped) {
      pos += skipped.length;
    } else if (pos === code.length || code[pos] === '\n') {
      pos++;
      if (open.length > 0) continue;
      const first = tokens[0];
      if (first) lines.push({ pos: first.pos, indent: matchAt(/[ \t\f]*/y, code, lineStart) ?? '', tokens });
      tokens = [];
      lineStart = pos;
    } else {
      const token = readToken(code, pos, open.length);
      if (typeof token === 'string') return fail(pos, token);
      const isCloser = token.kind === 'operator' && ')]}'.includes(token.text);
      if (isCloser && CLOSERS[open.pop()?.text ?? ''] !== token.text)
        return fail(pos, `"${token.text}" closes nothing`);
      if (Object.hasOwn(CLOSERS, token.text)) open.push(token);
      tokens.push(token);
      pos += token.text.length;
    }
  }
  const unclosed = open.at(-1);
  return unclosed ? fail(unclosed.pos, `"${unclosed.text}" is never closed`) : { lines };
}

/** The token at `pos`, or the reason that there is none. */
function readToken(code: string, pos: number, depth: number): PythonToken | string {
  if (matchAt(STRING_START, code, pos)) {
    const end = findStringEnd(code, pos);
    return end < 0 ? 'a string is never closed' : { kind: 'string', text: code.slice(pos, end), pos, depth };
  }
  const word = matchAt(NUMBER, code, pos) ?? matchAt(ASCII_NAME, code, pos);
  if (word) return { kind: 'word', text: word, pos, depth };
  if (code.startsWith('&&', pos) || code.startsWith('||', pos)) return `"${code.slice(pos, pos + 2)}" is not Python`;
  const operator = matchAt(OPERATOR, code, pos);
  if (operator) return { kind: 'operator', text: operator, pos, depth };
  const name = matchAt(NAME, code, pos);
  return name ? { kind: 'word', text: name, pos, depth } : `"${code[pos]}" is not Python`;
}

/** -1 if it is never closed. Since Python 3.12, the fields of an f-string may hold strings in the same quotes. */
function findStringEnd(code: string, start: number): number {
  const opening = matchAt(STRING_START, code, start) ?? '';
  const quote = opening.slice(opening.search(/["']/));
  const hasFields = /[ft]/i.test(opening);
  const plainEnd = scanString(code, start + opening.length, quote, false);
  const end = hasFields ? scanString(code, start + opening.length, quote, true) : -1;
  if (end >= 0 || !hasFields) return end < 0 ? plainEnd : end;
  // A quote may also be the filler in `{a:'^9}`. If so, the braces still pair up.
  return hasOpenField(code.slice(start, Math.max(plainEnd, start))) ? -1 : plainEnd;
}

const hasOpenField = (text: string): boolean =>
  text.replaceAll('{{', '').lastIndexOf('{') > text.replaceAll('{{', '').lastIndexOf('}');

function scanString(code: string, start: number, quote: string, hasFields: boolean): number {
  let depth = 0;
  for (let pos = start; pos < code.length; pos++) {
    pos += matchAt(PLAIN_TEXT, code, pos)?.length ?? 0;
    const character = code[pos];
    if (depth > 0 && (character === '"' || character === "'")) {
      pos = findStringEnd(code, pos) - 1;
      if (pos < 0) return -1;
    } else if (code.startsWith(quote, pos)) return pos + quote.length;
    else if (character === '\\' && code[pos + 1] !== '{') pos += code.startsWith('\r\n', pos + 1) ? 2 : 1;
    else if (character === '\n' && quote.length === 1 && depth === 0) return -1;
    else if (hasFields && depth === 0 && code.startsWith('{{', pos)) pos++;
    else if (hasFields && character === '{') depth++;
    else if (character === '}' && depth > 0) depth--;
  }
  return -1;
}
