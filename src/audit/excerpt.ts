import { type Document, getItems, getProperties, type Node } from '../json/document.ts';
import { findMasks } from '../json/mask.ts';
import { getOrCreate, memoizeWeak } from '../system/collections.ts';
import { findSecrets } from '../system/secrets/find.ts';
import { isMasking, MASK } from '../system/secrets/mask.ts';
import { applySplices, escapeControls, type Splice } from '../system/text.ts';
import { measureWidth, truncateToWidth } from '../system/width.ts';
import type { FindingLocation } from './finding.ts';

/** `column` counts terminal columns from 1, so that a caret can be put under it. */
export type Excerpt = { readonly text: string; readonly column: number };

/** A file's lines with their secrets masked, and for each line how much each mask moves what follows it. */
type MaskedFile = { readonly lines: readonly string[]; readonly shifts: ReadonlyMap<number, readonly Shift[]> };
type Shift = { readonly fromColumn: number; readonly by: number };

const MIN_WIDTH_FOR_LEAD = 42;

function maskFile(document: Document, masks: readonly Splice[]): MaskedFile {
  const shifts = new Map<number, Shift[]>();
  for (const { pos, end, text } of masks) {
    const { line, column } = document.positionAt(end);
    getOrCreate(shifts, line, () => []).push({ fromColumn: column, by: text.length - (end - pos) });
  }
  return { lines: applySplices(document.text, masks).split(/\r\n?|\n/), shifts };
}

const maskSettings = memoizeWeak((document: Document) =>
  maskFile(document, isMasking() ? findMasks(document.text) : []),
);

const maskFrontmatter = memoizeWeak((document: Document) => {
  const secrets = isMasking() ? findSecrets(document.text) : [];
  const masks = secrets.map(({ start, end }) => ({ pos: start, end, text: MASK }));
  return maskFile(document, masks);
});

/** YAML has many ways to write a value, so in frontmatter the lines of `env`, `headers` and `args` are left out whole. */
const findPrivateLines = memoizeWeak((document: Document): ReadonlySet<number> => {
  const lineAt = (offset: number) => document.positionAt(offset).line;
  const linesIn = (node: Node | undefined): number[] => [
    ...getItems(node).flatMap(linesIn),
    ...getProperties(node).flatMap(({ key, node: value }) => {
      const [first, last] = [lineAt(value.offset), lineAt(value.offset + value.length - 1)];
      return key === 'headers' || key === 'env' || key === 'args'
        ? Array.from({ length: last - first + 1 }, (_, index) => first + index)
        : linesIn(value);
    }),
  ];
  return new Set(linesIn(document.root));
});

const toOneLine = (text: string): string => escapeControls(text.replaceAll('\t', ' '));

/** The line of a finding, safe to show, without its indentation and cut to `width` columns around the place. */
export function createExcerpt({ path, document, line, column }: FindingLocation, width = 72): Excerpt | undefined {
  const isFrontmatter = path.endsWith('.md');
  if (!document || (isFrontmatter && findPrivateLines(document).has(line))) return undefined;
  const { lines, shifts } = isFrontmatter ? maskFrontmatter(document) : maskSettings(document);
  const text = lines[line - 1] ?? '';
  const shiftsBefore = (shifts.get(line) ?? []).filter(({ fromColumn }) => fromColumn <= column);
  const at = shiftsBefore.reduce((offset, { by }) => offset + by, column - 1);
  const from = Math.max(at - 2 * width, 0);
  // A lone brace says nothing, so what it opens follows on the same line.
  const opened = /^[{[]\s*$/.test(text.slice(at)) && !isFrontmatter ? lines.slice(line, line + 4) : [];
  const rest = [text.slice(at, at + 2 * width), ...opened.map((next) => next.slice(0, 2 * width).trim())].join(' ');
  const after = toOneLine(opened.length > 0 ? rest.replace(/(?<=[ {[][}\]]).*/s, '') : rest).trimEnd();
  const before = toOneLine(text.slice(from, at)).trimStart();
  if (before + after === '') return undefined;
  // In a narrow pane, a scrap of what comes before would only take room from the fault.
  const leadWidth = width < MIN_WIDTH_FOR_LEAD ? 2 : Math.floor(width / 3);
  const lead = endThatFits(before, Math.max(width - measureWidth(after), leadWidth));
  return { text: truncateToWidth(lead + after, width), column: measureWidth(lead) + 1 };
}

function endThatFits(text: string, width: number): string {
  if (measureWidth(text) <= width) return text;
  const characters = [...text].slice(1 - width);
  while (measureWidth(characters.join('')) >= width) characters.shift();
  return `…${characters.join('')}`;
}
