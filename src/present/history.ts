import { readEntryChanges } from '../activity/journal/entry.ts';
import type { HistoryItem } from '../activity/journal/history.ts';
import { attempt } from '../system/files.ts';
import type { Host } from '../system/host.ts';
import { shortPath } from '../system/paths.ts';
import { localTime } from '../system/text.ts';
import { foldCode, wrapText } from './blocks.ts';
import { presentDiff } from './diff.ts';
import { type Layout, narrowLayout } from './layout.ts';
import { gap, indentLines, type Line, span } from './line.ts';

export const NO_HISTORY = 'hookrack has changed nothing yet.';

/** A folder as seen from home, for where the start directory does not matter. */
export const describeFolder = (host: Host, folder: string): string =>
  shortPath({ ...host, directory: host.home }, folder);

/** When and where a change was made, and its title. */
export function presentEntryHeading(host: Host, entry: HistoryItem, layout: Layout): Line[] {
  if (entry.state === 'unreadable') {
    return wrapText(`${entry.id}  cannot be read, because ${entry.problem}: ${entry.path}`, layout, { tone: 'bad' });
  }
  const { id, time, directory, state, title } = entry;
  const place = span(`  ${localTime(time)}  ${describeFolder(host, directory)}`);
  return [
    [span(id, 'strong'), place, ...(state === 'applied' ? [] : [span(`  ${state}`, 'warning')])],
    ...wrapText(title, layout, { lead: [gap(2)] }),
  ];
}

/** The heading, the command that made the change, and its diff. */
export function presentEntry(host: Host, entry: HistoryItem, layout: Layout): Line[] {
  const heading = presentEntryHeading(host, entry, layout);
  if (entry.state === 'unreadable') return heading;
  const inner = narrowLayout(layout, 2);
  // Where a terminal wraps the command, it can still be pasted.
  const { text } = span(`$ ${entry.command}`);
  const command = (layout.foldsCode ? foldCode(text, inner.width) : [text]).map((part) => [span(part, 'muted')]);
  const changes = attempt(() => readEntryChanges(entry));
  const diff = changes ? presentDiff(host, changes, inner) : [[span('Its saved copies are damaged.', 'bad')]];
  return [...heading, ...indentLines([...command, ...diff], 2)];
}
