// Which of the origin's hooks an import takes, and what it says of the rest.
import { getHookIdentity } from '../../claude/ids.ts';
import type { Hook } from '../../claude/model.ts';
import { unique } from '../../system/collections.ts';
import { Failure } from '../../system/failure.ts';
import { isObject } from '../../system/json.ts';
import { pluralize } from '../../system/text.ts';
import type { Draft } from '../plan/draft.ts';
import type { Origin } from './origin.ts';
import { NO_EVENT } from './snippets.ts';

const UNREMARKABLE_KEYS = new Set(['$schema']);

/** Refuses an origin that gives nothing to import, with the line and column if something could not be read. */
export function requireHooks({ inventory, texts, folder }: Origin): void {
  if (inventory.hooks.length > 0) return;
  for (const { path, problems } of texts) {
    for (const { line, column, message } of problems) {
      const where = path === undefined ? 'The text' : `${path}:${line}:${column}`;
      throw new Failure('syntax-error', `${where} cannot be read: line ${line}, column ${column} has ${message}.`);
    }
  }
  const [link] = folder?.files.escapes ?? [];
  if (link) throw new Failure('no-hooks', `${link} is behind a link that leads out of the folder, so it was not read.`);
  if (folder && texts.length === 0)
    throw new Failure('no-hooks', `${folder.path} has no .claude/settings.json, and is no plugin with hooks.`);
  const shapes = 'settings with "hooks", a map of events, or one group or handler';
  throw new Failure('no-hooks', `${texts[0]?.path ?? 'The text'} holds no hooks. Import takes JSON: ${shapes}.`);
}

export const needsEvent = ({ inventory }: Origin): boolean => inventory.hooks.every(({ event }) => event === NO_EVENT);

/** `event` is given to the hooks that name none, and leaves out those of other events. */
export function chooseHooks(draft: Draft, origin: Origin, event: string | undefined): Hook[] {
  const all = origin.inventory.hooks;
  if (event === undefined && all.length > 0 && needsEvent(origin))
    throw new Failure('needs-event', 'That hook does not say which event it is for.', 'Name one with --event.');
  const placed = all.map((hook) => (hook.event === NO_EVENT ? placeUnder(event ?? NO_EVENT, hook) : hook));
  for (const { id, line } of placed.filter((hook) => hook.event === NO_EVENT))
    draft.skipped.push({ id, name: `The hook on line ${line}`, reason: { kind: 'needs-event' } });

  const chosen = placed.filter((hook) => hook.event !== NO_EVENT && hook.event === (event ?? hook.event));
  if (event !== undefined && chosen.length < all.length) {
    if (chosen.length === 0)
      throw new Failure('no-hooks', `It has ${pluralize(all.length, 'hook')}, but none for ${event}.`);
    draft.note({ kind: 'other-events', count: all.length - chosen.length, event });
  }
  const byIdentity = new Map(chosen.toReversed().map((hook) => [getHookIdentity(hook), hook]));
  return chosen.filter((hook) => byIdentity.get(getHookIdentity(hook)) === hook);
}

/** Wraps a bare handler in a group. */
function placeUnder(event: string, hook: Hook): Hook {
  if (hook.group || !isObject(hook.handler)) return { ...hook, event };
  const { matcher: _, ...fields } = hook.handler;
  const matcher = hook.node.children?.filter(({ children }) => children?.[0]?.value === 'matcher');
  return { ...hook, event, handler: fields, fields, group: { ...hook.node, children: matcher } };
}

/** Call it last: a link that leads outside is detected only when it is read. */
export function noteLeftOut(draft: Draft, { texts, folder }: Origin): void {
  for (const { path, problems } of texts) {
    for (const problem of problems) {
      const name = `The JSON around line ${problem.line}`;
      draft.skipped.push({ id: `line-${problem.line}`, name, reason: { kind: 'unreadable-snippet', path, problem } });
    }
  }
  const keys = texts.flatMap(({ otherKeys }) => otherKeys).filter((key) => !UNREMARKABLE_KEYS.has(key));
  const names = unique([...keys.map((key) => `"${key}"`), ...(folder?.otherParts ?? [])]);
  if (names.length > 0) draft.note({ kind: 'only-hooks', names });
  if (folder?.files.escapes.size) draft.note({ kind: 'links-not-followed', paths: [...folder.files.escapes] });
  if (texts.some(({ isStraightened }) => isStraightened)) draft.note({ kind: 'quotes-straightened' });
}
