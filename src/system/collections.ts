type Store<Key, Value> = {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
};

/** The stored value, which is made and stored first if there is none. */
export function getOrCreate<Key, Value>(store: Store<Key, Value>, key: Key, make: () => Value): Value {
  const stored = store.get(key);
  if (stored !== undefined || store.has(key)) return stored as Value;
  const value = make();
  store.set(key, value);
  return value;
}

/** Computes once for each object, for as long as that object lives. */
export function memoizeWeak<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const store = new WeakMap<Key, Value>();
  return (key) => store.get(key) ?? getOrCreate(store, key, () => compute(key));
}

/** Computes on first use. */
export function once<Value extends object>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

const MAX_MEMOIZED = 10_000;

/** Computes once for each text, and starts afresh when it has seen too many. */
export function memoizeBounded<Value>(compute: (key: string) => Value): (key: string) => Value {
  const store = new Map<string, Value>();
  return (key) => {
    if (store.size > MAX_MEMOIZED) store.clear();
    return getOrCreate(store, key, () => compute(key));
  };
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** For a table of names with spaces or line breaks between them. */
export const toSet = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));
