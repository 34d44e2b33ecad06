// Splits what an unknown checker printed into problems, by the layouts that compilers and linters share.
import path from 'node:path';
import { escapeRegExp } from '../../../src/system/glob.ts';
import { removeTerminalEscapes } from '../../runtime/text.ts';
import type { LintProblem, LintTarget } from '../check.ts';

/** The margin beside quoted code, as in `> 12 | `. */
const GUTTER = /^[\s>]*\d*\s*[|│]/;
/** Numbers, padding, rulers and underlines change with the code nearby. */
const LAYOUT = /[\d\s|^~━─-]+/g;

/** Totals and advice are left out, unless no part of the output names a line. */
export function splitIntoProblems(output: string, { file, text }: LintTarget): LintProblem[] {
  const name = escapeRegExp(path.basename(file));
  // `a.py:3:1: E1`, `a.ts(3,1): error`, or `3:1 error` below the file's name.
  const opening = new RegExp(`^(?:\\S.*)?${name}[:(]\\d|^\\s*\\d+:\\d+\\s`);
  const place = new RegExp(`${name}(?:[:(]|"?[:,]? (?:on )?line )(\\d+)|^\\s*(\\d+):\\d+\\s`, 'm');
  const code = new Set(text.split('\n').map((line) => line.trim()));
  const isCode = (line: string) => code.has(line.replace(GUTTER, '').trim());

  const blocks = splitIntoBlocks(removeTerminalEscapes(output), opening, isCode);
  const placed = blocks.filter((lines) => lines.some((line) => place.test(line)));
  return (placed.length > 0 ? placed : blocks).map((lines) => {
    const block = lines.join('\n').trimEnd();
    const [, afterName, alone] = place.exec(block) ?? [];
    const [first = ''] = lines;
    const description = opening.test(first) ? first : lines.filter((line) => !isCode(line)).join(' ');
    const message = description.replace(LAYOUT, ' ').trim();
    return { line: Number(afterName ?? alone ?? 0), message, output: block, isSyntaxError: false };
  });
}

/** Indented lines and quoted code belong to the problem above them. So does the rest of a paragraph without an `opening`. */
function splitIntoBlocks(output: string, opening: RegExp, isCode: (line: string) => boolean): string[][] {
  const blocks: string[][] = [];
  for (const line of output.split('\n')) {
    const block = blocks.at(-1);
    const isComplete = block && (block.at(-1)?.trim() === '' || opening.test(block[0] ?? ''));
    const isOwnText = /^\S/.test(line) && !isCode(line);
    const isOpening = opening.test(line) && !line.startsWith('-->');
    if (!block || isOpening || (isComplete && isOwnText)) blocks.push([line]);
    else block.push(line);
  }
  return blocks;
}
