import { groupBy } from "../support/collections.js";

/**
 * Whether each wanted item can be given a found one of its own. A matcher may fit several, so an
 * earlier choice is undone where that makes room. `hintOf` only says which to try first.
 */
export function pairsOff<Wanted, Found>(
  wanted: readonly Wanted[],
  found: readonly Found[],
  fits: (wanted: Wanted, found: Found) => boolean,
  hintOf: (item: Wanted | Found) => string,
): boolean {
  if (wanted.length !== found.length) return false;
  const likeliest = groupBy(found.keys(), (index) => hintOf(found[index] as Found));
  const owners = new Map<number, Wanted>();
  const free = new Set(found.keys());

  const place = (item: Wanted, tried: Set<string>): boolean => {
    // Equal items have the same choices, so only one of them is asked to move.
    if (tried.size === tried.add(JSON.stringify(item)).size) return false;
    for (const index of [...free, ...owners.keys()]) {
      if (!fits(item, found[index] as Found)) continue;
      if (!free.delete(index) && !place(owners.get(index) as Wanted, tried)) continue;
      owners.set(index, item);
      return true;
    }
    return false;
  };

  const unplaced = wanted.filter((item) => {
    const index = likeliest.get(hintOf(item))?.pop();
    if (index === undefined || !fits(item, found[index] as Found)) return true;
    owners.set(index, item);
    free.delete(index);
    return false;
  });
  return unplaced.every((item) => place(item, new Set()));
}
