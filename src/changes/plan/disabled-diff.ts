// The file of disabled hooks is mostly bookkeeping, so a person is shown only which hooks come and go.
import { getHookSummary } from '../../claude/command.ts';
import type { DisabledEntry } from '../../claude/disabled.ts';
import { getHookIdentity } from '../../claude/ids.ts';
import { maskValue } from '../../json/mask.ts';
import { attempt, decode, type FileState } from '../../system/files.ts';
import { asText, isObject } from '../../system/json.ts';
import { pluralize } from '../../system/text.ts';
import type { Change } from './plan.ts';
import { subtractByKey } from './settings-delta.ts';

/**
 * With `isInSettings`, the diff of the settings shows the same hooks, so a count is enough.
 * Undefined if a side of the change cannot be read.
 */
export function summarizeDisabled({ before, after }: Change, isInSettings: boolean): string[] | undefined {
  const [old, next] = [readEntries(before), readEntries(after)];
  if (!old || !next) return undefined;
  const removed = subtractByKey(old, next, getHookIdentity);
  const added = subtractByKey(next, old, getHookIdentity);
  const summary = `@@ holds ${pluralize(next.length, 'disabled hook')}, was ${old.length} @@`;
  const isEdit = removed.length > 0 && added.length > 0;
  if (isInSettings && !isEdit) return [summary];
  const format = (sign: string) => (entry: DisabledEntry) => sign + formatEntry(entry, isEdit);
  return [summary, ...removed.map(format('-')), ...added.map(format('+'))];
}

function readEntries(state: FileState | undefined): readonly DisabledEntry[] | undefined {
  const hooks: unknown = state ? attempt(() => JSON.parse(decode(state.bytes)).hooks) : [];
  return Array.isArray(hooks) && hooks.every(isObject) ? (hooks as DisabledEntry[]) : undefined;
}

/** An edit may be to any field, so it shows them all. */
function formatEntry({ event, matcher, handler }: DisabledEntry, isWhole: boolean): string {
  const masked = maskValue(handler) ?? null;
  const text = isWhole
    ? JSON.stringify(masked)
    : getHookSummary({ handler: masked, fields: isObject(masked) ? masked : {} });
  return [event, asText(matcher), text].filter(Boolean).join('  ');
}
