// The mistakes that every Python 3 refuses. The parser cannot tell: it lets some of them pass, and doubts some valid code.
import type { SyntaxProblem } from '../code/syntax.ts';
import { BLOCK_KEYWORDS, checkTokenOrder } from './token-order.ts';
import { type LogicalLine, splitLogicalLines } from './tokens.ts';

const TESTING_KEYWORDS = new Set(['if', 'elif', 'while']);
/** The clauses that each one can follow. */
const FOLLOWS: ReadonlyMap<string, readonly string[]> = new Map([
  ['elif', ['if', 'elif']],
  ['else', ['if', 'elif', 'for', 'while', 'except']],
  ['except', ['try', 'except']],
  ['finally', ['try', 'except', 'else']],
]);

/** The statements that need a block around them, with the keywords that may open it. */
const NEEDS_BLOCK: ReadonlyMap<string, { readonly name: string; readonly openers: readonly string[] }> = new Map([
  ['return', { name: 'function', openers: ['def'] }],
  ['await', { name: 'function', openers: ['def'] }],
  ['break', { name: 'loop', openers: ['for', 'while'] }],
  ['continue', { name: 'loop', openers: ['for', 'while'] }],
]);

export function findSyntaxError(code: string): SyntaxProblem | undefined {
  const { lines, problem } = splitLogicalLines(code);
  for (const line of lines) {
    const found = checkHeader(line) ?? checkTokenOrder(line);
    if (found) return found;
  }
  return problem ?? checkBlocks(lines, code.length);
}

function getKeyword({ tokens }: LogicalLine): string {
  return tokens[tokens[0]?.text === 'async' ? 1 : 0]?.text ?? '';
}

function checkHeader(line: LogicalLine): SyntaxProblem | undefined {
  const keyword = getKeyword(line);
  if (!BLOCK_KEYWORDS.has(keyword)) return undefined;
  const outer = line.tokens.filter(({ depth }) => depth === 0).map(({ text }) => text);
  const colon = outer.indexOf(':');
  if (colon < 0) return { pos: line.pos, reason: `"${keyword}" lacks its colon` };
  const assigns = TESTING_KEYWORDS.has(keyword) && outer.slice(0, colon).includes('=') && !outer.includes('lambda');
  return assigns ? { pos: line.pos, reason: 'a test has "=" in place of "=="' } : undefined;
}

function checkBlocks(lines: readonly LogicalLine[], end: number): SyntaxProblem | undefined {
  // The width of a tab depends on what stands before it.
  const indents = lines.map(({ indent }) => indent).join('');
  if (indents.includes('\f') || (indents.includes('\t') && indents.includes(' '))) return undefined;
  // The open blocks, each with the keyword of its latest statement.
  const blocks = [{ width: 0, keyword: '' }];
  let expectsBlock = false;
  for (const line of lines) {
    const { pos } = line;
    const width = line.indent.length;
    const isDeeper = width > (blocks.at(-1)?.width ?? 0);
    if (isDeeper !== expectsBlock)
      return { pos, reason: isDeeper ? 'the line is indented too far' : 'an indented block is missing' };
    if (isDeeper) blocks.push({ width, keyword: '' });
    while (width < (blocks.at(-1)?.width ?? 0))
      if (blocks.pop()?.keyword === 'try') return { pos, reason: '"try" lacks its "except"' };
    const block = blocks.at(-1);
    if (block?.width !== width) return { pos, reason: 'the indentation matches no outer block' };

    const keyword = getKeyword(line);
    const allowed = FOLLOWS.get(keyword);
    if (allowed && !allowed.includes(block.keyword)) return { pos, reason: `"${keyword}" belongs to nothing` };
    if (!allowed && block.keyword === 'try') return { pos, reason: '"try" lacks its "except"' };
    block.keyword = keyword;
    const stray = findStrayKeyword(line, blocks);
    if (stray) return stray;
    expectsBlock = line.tokens.at(-1)?.text === ':';
  }
  const isUnfinished = expectsBlock || blocks.some(({ keyword }) => keyword === 'try');
  return isUnfinished ? { pos: lines.at(-1)?.pos ?? end, reason: 'the last block is not finished' } : undefined;
}

function findStrayKeyword({ tokens }: LogicalLine, blocks: readonly { keyword: string }[]): SyntaxProblem | undefined {
  for (const { text, pos, depth } of tokens) {
    const needed = depth === 0 ? NEEDS_BLOCK.get(text) : undefined;
    if (needed && !blocks.some(({ keyword }) => needed.openers.includes(keyword)))
      return { pos, reason: `"${text}" is outside any ${needed.name}` };
  }
  return undefined;
}
