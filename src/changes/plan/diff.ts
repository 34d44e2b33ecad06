import { structuredPatch } from 'diff';
import { joinFirstFew } from '../../audit/finding.ts';
import { maskText } from '../../json/mask.ts';
import { groupBy, memoizeWeak } from '../../system/collections.ts';
import { decode, type FileState } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import { shortPath } from '../../system/paths.ts';
import { maskSecrets } from '../../system/secrets/mask.ts';
import { pluralize, toSafeText } from '../../system/text.ts';
import { summarizeDisabled } from './disabled-diff.ts';
import type { Change } from './plan.ts';

const CONTEXT = 3;
/** Past this many edits a minimal diff takes too long, and the changed stretch is shown as replaced. */
const MAX_EDITS = 600;
const MIN_REPEATS = 3;
const MAX_PROJECTS_NAMED = 30;

export type DiffLine = { readonly kind: 'file' | 'range' | 'added' | 'removed' | 'context'; readonly text: string };

const KINDS: Readonly<Record<string, DiffLine['kind']>> = { '@': 'range', '+': 'added', '-': 'removed' };

/** A unified diff with secrets masked. */
export function formatDiff(change: Change): string {
  const { path, before, after } = change;
  return `${[`--- ${before ? path : '/dev/null'}`, `+++ ${after ? path : '/dev/null'}`, ...formatBody(change)].join('\n')}\n`;
}

/** The diffs for a terminal, as visible text. */
export function diffLines(host: Host, changes: readonly Change[]): DiffLine[] {
  return groupRepeats(host, shownChanges(changes)).flatMap(({ heading, body }) => [
    { kind: 'file', text: toSafeText(heading) } as const,
    ...body.map((line) => ({
      kind: KINDS[line.charAt(0)] ?? 'context',
      text: toSafeText(line.replaceAll('\t', '  ')),
    })),
  ]);
}

/** The same change to the same file of several projects is shown once. */
function groupRepeats(host: Host, changes: readonly Change[]): { heading: string; body: string[] }[] {
  const changesSettings = changes.some(({ role }) => role === 'settings');
  const diffs = changes.map((change) => {
    const heading = shortPath(host, change.path);
    const [, project = '.', file = heading] = /^(?:(.*)[\\/])?(\.(?:claude|git)[\\/].*)$/s.exec(heading) ?? [];
    const summary = change.role === 'disabled' ? summarizeDisabled(change, changesSettings) : undefined;
    return { heading, project, file, body: summary ?? formatBody(change) };
  });
  return [...groupBy(diffs, ({ file, body }) => [file, ...body].join('\n')).values()].flatMap((same) => {
    const [first] = same;
    if (!first || same.length < MIN_REPEATS) return same;
    const projects = joinFirstFew(
      same.map(({ project }) => project),
      MAX_PROJECTS_NAMED,
    );
    return { ...first, heading: `${first.file} in ${projects}` };
  });
}

/** A secret, and a script that comes or goes whole, are summed up in a line. */
function formatBody({ role, before, after }: Change): string[] {
  const mode = (state: FileState | undefined) => state?.mode.toString(8);
  const what = before && after ? 'replaced' : after ? 'new' : 'deleted';
  if (role === 'secret') return [`@@ ${what} file with a secret, mode ${mode(after ?? before)} @@`];
  if (role === 'script' && (!before || !after || isTemplateScript(after))) {
    return [
      `@@ ${what} file, ${pluralize(countLines((after ?? before)?.bytes ?? Buffer.of()), 'line')}, mode ${mode(after ?? before)} @@`,
    ];
  }
  const [old, next] = [splitMaskedLines(before, role), splitMaskedLines(after, role)];
  const modes =
    before && after && before.mode !== after.mode ? [`@@ mode ${mode(before)} becomes ${mode(after)} @@`] : [];
  const body = [...modes, ...formatHunks(old, next)];
  return body.length > 0 ? body : ['@@ only masked values, line ends or the encoding change @@'];
}

const isTemplateScript = ({ bytes }: FileState): boolean =>
  /^.* hookrack template /.test(bytes.toString('latin1', 0, 200));

/** Hundreds of projects may get the same large script. */
const countLines = memoizeWeak((bytes: Buffer): number =>
  bytes.length > 0 ? decode(bytes).replace(/\n$/, '').split('\n').length : 0,
);

function splitMaskedLines(state: FileState | undefined, role: Change['role']): string[] {
  const text = state ? decode(state.bytes) : '';
  if (text === '') return [];
  const shown = role === 'settings' || role === 'disabled' ? maskText(text) : maskSecrets(text);
  return shown.replaceAll('\r\n', '\n').replace(/\n$/, '').split('\n');
}

/** The lines that two versions have in common at the start and at the end. */
type CommonLines = { readonly head: number; readonly tail: number };

function countCommonLines(old: readonly string[], next: readonly string[]): CommonLines {
  const shortest = Math.min(old.length, next.length);
  let head = 0;
  while (head < shortest && old[head] === next[head]) head++;
  let tail = 0;
  while (tail < shortest - head && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { head, tail };
}

/** Lines that only come or go may match their neighbours. This moves the stretch up, to where it is whole objects. */
function alignToBraces(longer: readonly string[], { head, tail }: CommonLines): CommonLines {
  const end = longer.length - tail;
  for (let shift = 0; shift <= head && shift < end - head; shift++) {
    const [first = '', last = ''] = [longer[head - shift], longer[end - shift - 1]];
    const isWhole = /[{[]$/.test(first) && /^\s*[}\]]/.test(last) && first.search(/\S/) === last.search(/\S/);
    if (isWhole) return { head: head - shift, tail: tail + shift };
    if (longer[head - shift - 1] !== last) break;
  }
  return { head, tail };
}

function formatHunks(old: readonly string[], next: readonly string[]): string[] {
  const common = countCommonLines(old, next);
  const isOneSided = common.head + common.tail === Math.min(old.length, next.length);
  const { head, tail } = isOneSided ? alignToBraces(old.length > next.length ? old : next, common) : common;
  const [removed, added] = [old.slice(head, old.length - tail), next.slice(head, next.length - tail)];
  if (removed.length === 0 && added.length === 0) return [];

  // Only the changed stretch and its context go to the library, which is slow on a large file.
  const start = Math.max(head - CONTEXT, 0);
  const [above, below] = [old.slice(start, head), old.slice(old.length - tail).slice(0, CONTEXT)];
  const toText = (lines: readonly string[]) => `${[...above, ...lines, ...below].join('\n')}\n`;
  const options = { context: CONTEXT, maxEditLength: MAX_EDITS };
  const patch = isOneSided ? undefined : structuredPatch('', '', toText(removed), toText(added), '', '', options);

  const mark = (sign: string, lines: readonly string[]) => lines.map((line) => sign + line);
  const wholeStretch = () => ({
    oldStart: 1,
    newStart: 1,
    oldLines: above.length + removed.length + below.length,
    newLines: above.length + added.length + below.length,
    lines: [...mark(' ', above), ...mark('-', removed), ...mark('+', added), ...mark(' ', below)],
  });
  const formatRange = (first: number, count: number) => `${first + start - (count === 0 ? 1 : 0)},${count}`;
  return (patch?.hunks ?? [wholeStretch()]).flatMap((hunk) => [
    `@@ -${formatRange(hunk.oldStart, hunk.oldLines)} +${formatRange(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}

/** Receipts are hookrack's own bookkeeping, and are not shown. */
export const shownChanges = (changes: readonly Change[]): Change[] => changes.filter(({ role }) => role !== 'receipt');
