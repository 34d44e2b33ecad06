// Claude writes Markdown, which no notification renders.
import { printable } from '../runtime/text.ts';

/** A notification shows far less than this. The limits keep the patterns below quick. */
const MAX_TEXT = 20_000;
const MAX_LINE = 1000;

const CODE_FENCE = /^(?:```|~~~)[^`]*$/;
/** A rule, the line under a heading, or the one under the head of a table. */
const DIVIDER = /^[-*_=|: ]{3,}$/;
const HEADING = /^#{1,6} +(.*?)(?: +#+)?$/;
const BOLD_LINE = /^\*\*([^*]+)\*\*$/;
const QUOTE_OR_BULLET = /^(?:> ?)*(?:\[![A-Z]+\]$)?(?:[-*+] +(?:\[[ xX]\] +)?)?/;
const TABLE_ROW = /^\|(.*)\|$/;

/** Text that stands for itself: a code span, an escaped character, or an address in angle brackets. */
const LITERAL = /(`+)(?!`)(.+?)(?<!`)\1(?!`)|\\([*_`~#[\]<>|])|<(https?:[^\s>]+)>/g;
const LINK = /!?\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)/g;
/** Marks inside a word or a path, as in snake_case, 2*3*4 or src/__init__.py, are no emphasis. */
const EMPHASIS = /(?<![\w/*~])(\*{1,3}|_{1,3}|~~)(?![\s*])(.+?)(?<!\s)\1(?![\w/*]|\.\w)/g;

/** Two stars before a word are no glob or power, so any text may follow their end. */
const STRONG = /(?<![\w*])\*\*(?=[\p{L}\p{N}\0])([^*]+)(?<![\s/,])\*\*/gu;

/** The first line that says something, without its markup. A heading, or a line that leads to a list, gets the next too. */
export function summarizeMarkdown(markdown: string): string {
  let heading = '';
  let isInCode = false;
  for (const [raw] of markdown.slice(0, MAX_TEXT).matchAll(/.+/g)) {
    const line = printable(raw.slice(0, MAX_LINE));
    if (CODE_FENCE.test(line)) isInCode = !isInCode;
    if (CODE_FENCE.test(line) || DIVIDER.test(line)) continue;
    const title = isInCode ? undefined : (HEADING.exec(line) ?? BOLD_LINE.exec(line))?.[1];
    const text = isInCode ? line : removeInlineMarkup(title ?? removeBlockMarkup(line));
    if (title !== undefined || (!heading && text.endsWith(':'))) heading ||= text;
    else if (text) return heading ? `${heading}${/[.:!?]$/.test(heading) ? '' : ':'} ${text}` : text;
  }
  return heading;
}

function removeBlockMarkup(line: string): string {
  const cells = TABLE_ROW.exec(line)?.[1]?.split('|');
  return cells ? cells.flatMap((cell) => cell.trim() || []).join(', ') : line.replace(QUOTE_OR_BULLET, '');
}

function removeInlineMarkup(line: string): string {
  // A control character holds the place of each literal. The line has none of its own.
  const literals: string[] = [];
  let text = line.replace(LITERAL, (_match, _ticks, code?: string, escaped?: string, address?: string) => {
    return `\0${literals.push(code?.trim() ?? escaped ?? address ?? '') - 1}\0`;
  });
  text = text.replace(LINK, '$1').replace(STRONG, '$1').replace(EMPHASIS, '$2').replace(EMPHASIS, '$2');
  return text.replace(/\0(\d+)\0/g, (_match, index) => literals[Number(index)] ?? '').trim();
}
