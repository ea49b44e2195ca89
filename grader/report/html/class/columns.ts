/** The class table's columns, which add up to the total, and the order of its rows. */

import type { Grade } from "../../../model/results/grade.js";
import { fullPoints } from "../../../model/results/points.js";
import { groupBy } from "../../../support/collections.js";
import { holds } from "../../../support/words.js";
import { isLate } from "../../adjustments.js";
import { plainTitle } from "../text.js";
import type { View } from "../view.js";

export interface Column {
  key: string;
  title: string;
  outOf?: number;
  /** It sums up the columns before it. */
  isSum?: boolean;
  pointsOf(grade: Grade): number | null | undefined;
}

export function columnsOf(grades: [Grade, ...Grade[]]): Column[] {
  const all = grades.flatMap((grade) => grade.parts);
  const parts = [...groupBy(all, ({ id }) => id).values()].map(([part]) => part);
  const ofKind = (wanted: string): Column[] =>
    parts
      .filter(({ kind }) => kind === wanted)
      .map(({ id, title, maxScore }) => ({
        key: `part:${id}`,
        title: plainTitle(title),
        outOf: maxScore,
        pointsOf: (grade) => grade.parts.find((part) => part.id === id)?.score,
      }));
  const takenOff = (key: string, title: string, amountOf: (grade: Grade) => number): Column[] =>
    grades.some(amountOf) ? [{ key, title, pointsOf: (grade) => -amountOf(grade) || 0 }] : [];
  return [
    ...ofKind("automatic"),
    ...takenOff("deductions", "Deductions", ({ deductions }) => deductions),
    {
      key: "automatic",
      title: "Automatic",
      outOf: grades[0].maxScore,
      isSum: true,
      pointsOf: ({ score }) => score,
    },
    ...ofKind("extra-credit"),
    ...ofKind("manual"),
    ...takenOff("late", "Late", ({ late }) => late?.penalty ?? 0),
    {
      key: "total",
      title: "Total",
      outOf: fullPoints(grades[0]),
      isSum: true,
      pointsOf: ({ total }) => total,
    },
  ];
}

export function noteOn(grade: Grade): string {
  return [
    grade.score === null && (grade.unclear ? "unclear" : "our error"),
    grade.stale && "stale",
    grade.notes && "see the note on its files",
    grade.noWork && "no work found",
    isLate(grade) && "late",
    grade.extension && "extension",
    grade.override && "override",
    grade.parts.some(({ disputed }) => disputed) && "marks disagree",
    grade.parts.some(({ markedEarlier }) => markedEarlier) && "changed since marked",
  ]
    .filter(Boolean)
    .join(", ");
}

/** `grades` come in the order of their names. */
export function rowsOf(
  grades: [Grade, ...Grade[]],
  { sort = "student", find = "" }: View,
): Grade[] {
  const found = grades.filter((grade) => holds(`${grade.student} ${noteOn(grade)}`, find));
  const [key, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  const column = columnsOf(grades).find((each) => each.key === key);
  if (!column) return sort === "-student" ? found.reverse() : found;
  const measure = (grade: Grade): number => column.pointsOf(grade) ?? Number.MIN_SAFE_INTEGER;
  return found.sort((a, b) => direction * (measure(a) - measure(b)));
}
