/** Groups in order of first appearance. Node 20 lacks `Map.groupBy`. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export function sum<Item>(items: Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** By the first measure, then by the second where that ties, and so on. False comes before true. */
export function sortedBy<Item>(
  items: Item[],
  measuresOf: (item: Item) => (number | boolean)[],
): Item[] {
  const measured = items.map((item) => ({ item, measures: measuresOf(item).map(Number) }));
  const gap = (a: number[], b: number[]): number =>
    a.map((each, index) => each - (b[index] ?? 0)).find(Boolean) ?? 0;
  return measured.sort((a, b) => gap(a.measures, b.measures)).map(({ item }) => item);
}

type AnyMap<K, V> = Pick<Map<K, V>, "has" | "get"> & { set(key: K, value: V): unknown };

/** The map's value for the key, which is made and kept if there is none. Node 20 lacks `getOrInsertComputed`. */
export function getOrInsert<Key, Value>(
  map: AnyMap<Key, Value>,
  key: Key,
  make: () => Value,
): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}
