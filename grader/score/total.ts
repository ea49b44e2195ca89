/** From automatic points to the grade in the gradebook: manual marks, lateness and overrides. */

import type { Grade, PartGrade } from "../model/results/grade.js";
import { automaticPoints, isUnsettled, latePenaltyOn, round } from "../model/results/points.js";
import { sum } from "../support/collections.js";

/** One row of `marks.csv`. The marking page's `changes` route sends it as it is. */
export interface Marks {
  parts: Record<string, number | undefined>;
  /** What each part was marked out of, where that is known. */
  outOf?: Record<string, number | undefined>;
  override?: Grade["override"];
  comment?: string;
  /** Every number in each part's cell. `parts` has it only where there is one. */
  typed?: Record<string, SheetMark[]>;
  /** Digests of the sources that the override was given for. */
  overriddenWorks?: string[];
  unsettled?: string[];
  /** What each cell that is now empty held before, by its part or "override". */
  emptied?: Record<string, string>;
}

export interface SheetMark {
  points: number;
  /** How many times this number has been typed in this cell. */
  times?: number;
  /** Digests of the sources that it was typed for. */
  works?: string[];
}

/** Works out the late penalty and the total, from all the points that the parts have earned so far. */
export function withMarks(grade: Grade, { override, comment }: Partial<Marks> = {}): Grade {
  const { parts } = grade;
  const manual = parts.filter(({ kind }) => kind === "manual");
  const earned = automaticPoints(grade) + sum(manual, ({ score }) => score ?? 0);
  const late = grade.late && { ...grade.late, penalty: latePenaltyOn(earned, grade) };
  const manualPending = totalOf(parts, "manual", (part) =>
    part.score === null ? part.maxScore : 0,
  );
  const undecided =
    grade.score === null ||
    manualPending > 0 ||
    grade.hiddenPending > 0 ||
    isUnsettled(grade) ||
    grade.only !== undefined;
  const total = override?.points ?? (undecided ? null : round(earned - (late?.penalty ?? 0)));
  return { ...grade, manualPending, late, override, comment, total };
}

/** The parts of one kind added up: by default, the points that they have earned. */
export function totalOf(
  parts: PartGrade[],
  kind: PartGrade["kind"],
  amountOf = (part: PartGrade): number => part.score ?? 0,
): number {
  return round(sum(parts, (part) => (part.kind === kind ? amountOf(part) : 0)));
}
