/** Who is in the list, under what name, and whose they are to mark. */

import type { Grade } from "../../../model/results/grade.js";
import type { Ledger } from "../../../score/marking/ledger.js";
import { readable } from "../../../support/characters.js";
import { unique } from "../../../support/collections.js";
import { digestOf } from "../../../support/digest.js";
import type { StudentRow } from "../../protocol.js";

export type MarkingStatus = "to mark" | "marked" | "marks disagree" | "changed since marked";

export interface Student extends StudentRow {
  /** Stands for them in the address, which must not give a hidden name away. */
  key: string;
  label: string;
  progress: MarkingStatus;
  /** Whose share they are in. */
  marker?: string;
}

/** Under hidden names the order is not the alphabet's either. */
export function studentsOf(rows: StudentRow[], ledger: Ledger, hideNames: boolean): Student[] {
  const owners = ownersOf(rows, ledger);
  const students = rows.map((row) => {
    const { student } = row.grade;
    return {
      ...row,
      key: digestOf(student),
      label: readable(student),
      progress: statusOf(row.grade),
      marker: owners.get(student),
    };
  });
  if (!hideNames) return students;
  return students
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map((student, index) => ({ ...student, label: `Student ${index + 1}` }));
}

export function nextUnmarked(students: Student[], from: string | undefined): Student | undefined {
  const index = students.findIndex(({ key }) => key === from);
  const others = [...students.slice(index + 1), ...students.slice(0, Math.max(index, 0))];
  return others.find(({ progress }) => progress !== "marked");
}

export function countMarked(students: Student[]): number {
  return students.filter(({ progress }) => progress === "marked").length;
}

function statusOf({ parts, override }: Grade): MarkingStatus {
  if (parts.some(({ disputed }) => disputed)) return "marks disagree";
  if (!override && parts.some(({ kind, score }) => kind === "manual" && score === null))
    return "to mark";
  return parts.some(({ markedEarlier }) => markedEarlier) ? "changed since marked" : "marked";
}

/** A student who came after the sharing is dealt next, so that nobody else changes hands. */
function ownersOf(rows: StudentRow[], ledger: Ledger): Map<string, string | undefined> {
  const { markers = [], students = [] } = ledger.shares().at(-1) ?? {};
  const order = unique([...students, ...rows.map(({ grade }) => grade.student)]);
  return new Map(order.map((student, index) => [student, markers[index % markers.length]]));
}
