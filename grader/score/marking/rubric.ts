/** A manual part's items as they now stand: the assignment's, and the markers'. */

import type { PartGrade } from "../../model/results/grade.js";
import type { Direction, RubricItem } from "../../model/results/marking.js";
import { unique } from "../../support/collections.js";
import type { Ledger } from "./ledger.js";

export interface ItemVersion extends RubricItem {
  /** The id by which an entry replaces this version. */
  origin: string;
  by: string;
  removed?: true;
}

/** By the item's id. One with several versions was changed by two people, neither after the other. */
export type Rubric = Map<string, [ItemVersion, ...ItemVersion[]]>;

export function rubricOf({ id: part, rubric: listed = [] }: PartGrade, ledger: Ledger): Rubric {
  const changed = ledger.items(part);
  const rubric: Rubric = new Map();
  for (const id of unique([...listed.map((item) => item.id), ...changed.keys()])) {
    const { heads = [], replaced = new Set() } = changed.get(id) ?? {};
    const [first, ...others] = [
      ...heads.map(({ item, removed, by, id: origin }) => ({ ...item, removed, by, origin })),
      ...listed
        .filter((item) => item.id === id)
        .map((item) => ({
          ...item,
          by: "assignment.yaml",
          origin: `listed ${item.points} ${item.text}`,
        }))
        .filter(({ origin }) => !replaced.has(origin)),
    ];
    if (first) rubric.set(id, [first, ...others]);
  }
  return rubric;
}

export function unlessRemoved(versions: (RubricItem & { removed?: true })[]): RubricItem[] {
  const kept = versions.find(({ removed }) => !removed);
  return kept ? [{ id: kept.id, text: kept.text, points: kept.points }] : [];
}

/**
 * What a part counts from: 0, or its maximum. It has both while two markers have set it two ways, or
 * while marks stand that were made when it counted the other way. `about` is an item about to be made.
 */
export function startsOf(
  part: PartGrade,
  ledger: Ledger,
  about?: RubricItem,
): [number, ...number[]] {
  const startOf = (direction: Direction): number => (direction === "up" ? 0 : part.maxScore);
  const [chosen, ...others] = unique(
    ledger.directions(part.id).map(({ direction }) => startOf(direction)),
  );
  if (chosen !== undefined) return [chosen, ...others];
  const usual = defaultStartOf(part, ledger, about);
  const used = ledger.directionsOfMarks(part.id, Boolean(part.rubric?.length)).map(startOf);
  return [usual, ...used.filter((start) => start !== usual)];
}

/**
 * Until a marker says, a part counts up if its listed items all give points, or with none listed if
 * the first that was made did. No later item changes that, so the same items give the same mark.
 */
export function defaultStartOf(
  { id, maxScore, rubric = [] }: PartGrade,
  ledger: Ledger,
  about?: RubricItem,
): number {
  const deciding = rubric.length > 0 ? rubric : [ledger.firstItem(id) ?? about];
  const signs = deciding.map((item) => Math.sign(item?.points ?? 0));
  return signs.includes(1) && !signs.includes(-1) ? 0 : maxScore;
}
