/** What each marker, and the marks sheet, gives one student for one part, and whether they agree. */

import type { PartGrade } from "../../model/results/grade.js";
import type { Mark } from "../../model/results/marking.js";
import { round } from "../../model/results/points.js";
import { sum, unique } from "../../support/collections.js";
import type { Marks } from "../total.js";
import type { Ledger } from "./ledger.js";
import { defaultStartOf, type Rubric, startsOf, unlessRemoved } from "./rubric.js";

const SHEET = "marks.csv";

export interface GivenMark {
  /** The id by which an entry replaces it. */
  origin: string;
  by: string;
  /** Two values, the least and the most, while one of its items or the part's direction is in dispute. */
  points: number[];
  outOf: number;
  /** Digests of the sources that it was given for, as far as is known. */
  works: string[];
  /** With its items as they now stand. The sheet has none. */
  mark?: Mark;
}

export function marksByMarkers(
  student: string,
  part: PartGrade,
  ledger: Ledger,
  rubric: Rubric,
): GivenMark[] {
  return ledger.marks(student, part.id).heads.flatMap(({ id: origin, by, mark }) => {
    if (!mark) return [];
    const asMarked = { ...part, maxScore: mark.outOf };
    // Release 0.1 did not say. A mark with no item may have been typed, so it keeps its points.
    const typed =
      mark.typed ?? (mark.items.length === 0 || mark.start !== defaultStartOf(asMarked, ledger));
    const usual = startsOf(asMarked, ledger);
    const follows = !typed && (usual.length > 1 || ledger.directions(part.id).length > 0);
    const starts = follows ? usual : ([mark.start] as const);
    const items = mark.items.flatMap((item) => unlessRemoved(rubric.get(item.id) ?? [item]));
    return {
      origin,
      by,
      points: pointsOf(mark, starts, rubric),
      outOf: mark.outOf,
      works: [mark.work],
      mark: { ...mark, start: starts[0], typed, items },
    };
  });
}

/** A number that is typed again is a new mark, even where it was once overruled. */
export function marksInSheet({ id, maxScore }: PartGrade, sheet: Marks | undefined): GivenMark[] {
  const points = sheet?.parts[id];
  const typed = sheet?.typed?.[id] ?? (points === undefined ? [] : [{ points }]);
  return typed.map(({ points, times = 1, works = [] }) => ({
    origin: times === 1 ? `sheet ${points}` : `sheet ${points} #${times}`,
    by: SHEET,
    points: [points],
    outOf: sheet?.outOf?.[id] ?? maxScore,
    works,
  }));
}

export function isOfEarlierWork(works: string[], work: string): boolean {
  return works.length > 0 && !works.includes(work);
}

/** `work` is the digest of the source as it is now, and `start` what the part counts from. */
export function withGivenMarks(
  part: PartGrade,
  givenMarks: GivenMark[],
  work: string,
  start: number,
): PartGrade {
  const [first] = givenMarks;
  if (!first) return { ...part, score: null };
  const given = givenMarks.flatMap(({ by, points, outOf }) =>
    points.map((each) => ({ by, points: each, outOf })),
  );
  const [score = null] = first.points;
  if (given.some(({ points, outOf }) => points !== score || outOf !== part.maxScore))
    return { ...part, score: null, disputed: given };
  const marks = givenMarks.flatMap(({ mark }) => mark ?? []);
  const itemised = marks.find(({ items }) => items.length > 0);
  const works = givenMarks.flatMap((each) => each.works);
  const markedEarlier = isOfEarlierWork(works, work) || undefined;
  return { ...part, score, items: itemised && itemsToShow(itemised, start), markedEarlier };
}

function pointsOf({ items, outOf }: Mark, starts: readonly number[], rubric: Rubric): number[] {
  const worths = items.map(
    ({ id, points }) => rubric.get(id)?.map((each) => (each.removed ? 0 : each.points)) ?? [points],
  );
  const totals = [Math.min, Math.max].map(
    (pick) => pick(...starts) + sum(worths, (each) => pick(...each)),
  );
  return unique(totals.map((total) => round(Math.min(Math.max(total, 0), outOf))));
}

/** Points that were typed over the items get a line too, so that the lines add up. */
function itemsToShow({ start, items }: Mark, usualStart: number): PartGrade["items"] {
  const shown = items.map(({ text, points }) => ({ text, points }));
  const rest = round(start - usualStart);
  return rest === 0 ? shown : [...shown, { text: "Marker's adjustment", points: rest }];
}
