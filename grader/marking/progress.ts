/** Who still needs a marker. */

import type { Grade } from "../model/results/grade.js";
import { hasChangedSinceMarked, hasDispute } from "../report/caveats.js";
import type { Mistake } from "../report/mistakes.js";
import type { Marking } from "../score/marking/marked.js";
import type { StudentRow } from "./protocol.js";

export type Progress =
  "to mark" | "marked" | "marks disagree" | "changed since marked" | "answer on offer";

export interface MarkedRow extends StudentRow {
  progress: Progress;
}

export function markedRows(rows: StudentRow[], mistakes: Mistake[], marking: Marking): MarkedRow[] {
  const offered = new Set(mistakes.flatMap((mistake) => studentsToOffer(mistake, marking)));
  return rows.map(({ grade: stored, work }) => {
    const grade = marking.apply(stored, work);
    return { grade, work, progress: progressOf(grade, offered.has(grade.student)) };
  });
}

/** Those who have a mistake that was answered without them. */
export function studentsToOffer({ id, students }: Mistake, { ledger }: Marking): string[] {
  if (!ledger.standingAnswers().has(id)) return [];
  return students.flatMap(({ student }) =>
    ledger.answers(student).get(id)?.length ? [] : student,
  );
}

export function countMarked(rows: MarkedRow[]): number {
  return rows.filter(({ progress }) => progress === "marked").length;
}

function progressOf(grade: Grade, isOffered: boolean): Progress {
  const { parts, override } = grade;
  if (hasDispute(grade)) return "marks disagree";
  if (!override && parts.some(({ kind, score }) => kind === "manual" && score === null))
    return "to mark";
  if (hasChangedSinceMarked(grade)) return "changed since marked";
  return isOffered ? "answer on offer" : "marked";
}
