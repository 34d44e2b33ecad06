import type { Item } from '../../../document/item.ts';

/** Puts a list of groups under `event` in the `hooks` object, after any that are there. */
export function moveToEvent(list: Item, events: Item, event: string): void {
  const existing = events.get(event);
  if (existing && existing.type !== 'array' && existing.type !== 'null') return;
  if (!existing && list.parent === events) {
    list.rename(event);
    return;
  }
  if (existing?.type === 'array') for (const group of list.children) existing.insert(group.value());
  else events.set(event, list.value());
  list.remove();
}
