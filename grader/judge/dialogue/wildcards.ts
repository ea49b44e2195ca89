import { ANY_TEXT } from "../../model/running/dialogue.js";

export function matchesText(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split(ANY_TEXT);
  const last = rest.pop();
  if (last === undefined) return pattern === text;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of rest) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/**
 * For each item, the index of the pattern that covers it. Nothing, if the patterns cannot cover
 * them all.
 */
export function matchSequence<Pattern, Item>(
  patterns: Pattern[],
  items: Item[],
  isAny: (pattern: Pattern) => boolean,
  matches: (pattern: Pattern, item: Item) => boolean,
): number[] | undefined {
  const covering: number[] = [];
  const wildcards = [...patterns.keys()].filter((index) => isAny(patterns[index] as Pattern));
  let first = 0;
  for (const end of [...wildcards, patterns.length]) {
    // The patterns between two wildcards go as early as they can. Those at either end cannot move.
    const stretch = patterns.slice(first, end);
    const room = items.length - stretch.length;
    const earliest = Math.max(covering.length, end === patterns.length ? room : 0);
    const fits = (start: number, offset: number): boolean =>
      matches(stretch[offset] as Pattern, items[start + offset] as Item);
    const start = firstFit(earliest, first === 0 ? Math.min(room, 0) : room, stretch.length, fits);
    if (start === undefined) return undefined;
    while (covering.length < start) covering.push(first - 1);
    while (first < end) covering.push(first++);
    first++;
  }
  return covering;
}

function firstFit(
  earliest: number,
  latest: number,
  length: number,
  fits: (start: number, offset: number) => boolean,
): number | undefined {
  const offsets = Array.from({ length }, (_, offset) => offset);
  let misfit: number | undefined;
  for (let start = earliest; start <= latest; start++) {
    const isMisfit = (offset: number): boolean => !fits(start, offset);
    // Where lines are all alike, the pattern or the item that failed last will fail again.
    const likely = misfit ? [misfit, misfit - 1] : [];
    misfit = likely.find(isMisfit) ?? offsets.find(isMisfit);
    if (misfit === undefined) return start;
  }
  return undefined;
}
