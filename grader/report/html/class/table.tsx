/** One assignment's table. Its columns add up to the total. */

import type { JSX } from "preact";
import type { Grade } from "../../../model/results/grade.js";
import { fullPoints, pointsBack } from "../../../model/results/points.js";
import { readable } from "../../../support/characters.js";
import { groupBy } from "../../../support/collections.js";
import { holds } from "../../../support/words.js";
import { isLate } from "../../adjustments.js";
import { hasChangedSinceMarked, hasDispute } from "../../caveats.js";
import { plainTitle } from "../text.js";
import { addressOf, type View } from "../view.js";
import type { Column, Table } from "./sortable.js";

export function tableOf(grades: [Grade, ...Grade[]]): Table<Grade> {
  return {
    rows: grades,
    columns: columnsOf(grades),
    noteTitle: "Note",
    noteOn,
    isFound: (grade, sought) =>
      holds([grade.student, grade.lms?.name, noteOn(grade)].join(" "), sought),
    link: ({ assignment, student }, view) => (
      <StudentLink view={{ ...view, assignment, student }} />
    ),
  };
}

export function StudentLink({ view }: { view: View }): JSX.Element {
  return <a href={addressOf(view)}>{readable(view.student ?? "")}</a>;
}

function columnsOf(grades: [Grade, ...Grade[]]): Column<Grade>[] {
  const all = grades.flatMap((grade) => grade.parts);
  const parts = [...groupBy(all, ({ id }) => id).values()].map(([part]) => part);
  const ofKind = (wanted: string): Column<Grade>[] =>
    parts
      .filter(({ kind }) => kind === wanted)
      .map(({ id, title, maxScore }) => ({
        key: `part:${id}`,
        title: plainTitle(title),
        outOf: maxScore,
        pointsOf: (grade) => grade.parts.find((part) => part.id === id)?.score,
      }));
  const ifAny = (
    key: string,
    title: string,
    amountOf: (grade: Grade) => number,
  ): Column<Grade>[] =>
    grades.some(amountOf) ? [{ key, title, pointsOf: (grade) => amountOf(grade) || 0 }] : [];
  return [
    ...ofKind("automatic"),
    ...ifAny("deductions", "Deductions", ({ deductions }) => -deductions),
    {
      key: "automatic",
      title: "Automatic",
      outOf: grades[0].maxScore,
      isSum: true,
      pointsOf: ({ score }) => score,
    },
    ...ifAny("back", "Given back", pointsBack),
    ...ofKind("extra-credit"),
    ...ofKind("manual"),
    ...ifAny("late", "Late", ({ late }) => -(late?.penalty ?? 0)),
    {
      key: "total",
      title: "Total",
      outOf: fullPoints(grades[0]),
      isSum: true,
      pointsOf: ({ total }) => total,
    },
  ];
}

function noteOn(grade: Grade): string {
  return [
    grade.score === null && (grade.unclear ? "unclear" : "our error"),
    grade.stale && "stale",
    grade.notes && "see the note on its files",
    grade.noWork && "no work found",
    isLate(grade) && "late",
    grade.extension && "extension",
    grade.override && "override",
    hasDispute(grade) && "marks disagree",
    hasChangedSinceMarked(grade) && "changed since marked",
  ]
    .filter(Boolean)
    .join(", ");
}
