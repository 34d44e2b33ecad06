import { useMemo, useState } from 'react';
import { createInput, readInput, type TextInput } from '../text-input.ts';
import { clamp } from './use-scroll.ts';

/** How to tell a view's items apart. It must stay the same object for as long as the items do. */
export type ListModel<Item> = {
  /** Survives a reload, so that the selection does. */
  getKey(item: Item): string;
  /** What the filter searches. */
  getSearchText(item: Item): string;
  /** Neighbours with the same heading stand under it. */
  getHeading?(item: Item): string;
  /** For a list with the newest first: when a new first item takes the selection. */
  readonly followsNewest?: 'always' | 'from-the-top';
};

export type ListState<Item> = {
  readonly model: ListModel<Item>;
  /** The items that pass the filter. */
  readonly shown: readonly Item[];
  readonly index: number;
  readonly selected: Item | undefined;
  moveBy(rows: number): void;
  readonly filter: TextInput;
  setFilter(filter: TextInput): void;
};

/** Where the selection is, and the state of the list that this was worked out for. */
type Cursor = {
  /** It stays while its item is missing, perhaps only because its file is being saved. */
  readonly key: string | undefined;
  readonly index: number;
  readonly keys: readonly string[];
  readonly query: string;
  readonly wantedKey: string | undefined;
};

/**
 * A selection and a filter over `items`, which must be the same array for as long as nothing changes. The selection
 * jumps to `wantedKey` when that changes.
 */
export function useList<Item>(items: readonly Item[], model: ListModel<Item>, wantedKey?: string): ListState<Item> {
  const [filter, setFilter] = useState(createInput());
  const query = readInput(filter).toLowerCase();
  const hasQuery = query !== '';
  const allKeys = useMemo(() => items.map(model.getKey), [items, model]);
  const searchTexts = useMemo(
    () => (hasQuery ? items.map((item) => model.getSearchText(item).toLowerCase()) : []),
    [items, model, hasQuery],
  );
  const { shown, keys } = useMemo(() => {
    const words = query.split(' ').filter(Boolean);
    const passes = searchTexts.map((text) => words.every((word) => text.includes(word)));
    const isShown = (_: unknown, index: number) => passes[index] ?? true;
    return { shown: items.filter(isShown), keys: allKeys.filter(isShown) };
  }, [items, allKeys, searchTexts, query]);

  const [stored, setCursor] = useState<Cursor>({ key: undefined, index: 0, keys: [], query, wantedKey: undefined });
  const isCurrent = stored.keys === keys && stored.wantedKey === wantedKey;
  const cursor = isCurrent ? stored : followItem(stored, { keys, query, wantedKey }, model.followsNewest);
  if (!isCurrent) setCursor(cursor);
  const index = clamp(cursor.index, 0, shown.length - 1);

  function moveBy(rows: number): void {
    const next = clamp(index + rows, 0, shown.length - 1);
    setCursor({ ...cursor, key: keys[next], index: next });
  }

  return { model, shown, index, selected: shown[index], moveBy, filter, setFilter };
}

function followItem(
  old: Cursor,
  list: Pick<Cursor, 'keys' | 'query' | 'wantedKey'>,
  followsNewest: ListModel<unknown>['followsNewest'],
): Cursor {
  const { keys, query, wantedKey } = list;
  const select = (index: number): Cursor => ({ ...list, key: keys[index], index });
  const find = (key: string | undefined) => (key === undefined ? -1 : keys.indexOf(key));

  if (wantedKey !== old.wantedKey && find(wantedKey) >= 0) return select(find(wantedKey));
  if (query !== old.query || old.key === undefined) return select(Math.max(find(old.key), 0));
  const isFollowing = followsNewest === 'always' || (followsNewest === 'from-the-top' && old.index === 0);
  if (isFollowing && find(old.keys[0]) > 0) return select(0);
  return find(old.key) >= 0 ? select(find(old.key)) : { ...old, ...list };
}
