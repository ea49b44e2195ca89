import { join } from "node:path";
import { redact } from "../diagnose/redact.js";
import type { Grade } from "../model/results/grade.js";
import { studentPage } from "../report/html/page.js";
import { withoutStaffRecord } from "../report/staff-only.js";
import { groupBy } from "../support/collections.js";
import { writeAtomically } from "../support/system/files.js";
import { fileNameFor } from "./results/folder.js";

/** Writes a page for each student, with their own work alone, and returns how many. */
export function writeStudentPages(grades: Grade[], folder: string): number {
  const byStudent = groupBy(grades, ({ student }) => student);
  for (const [student, own] of byStudent)
    writeAtomically(join(folder, `${fileNameFor(student)}.html`), pageToHandBack(own));
  return byStudent.size;
}

export function pageToHandBack(grades: Grade[]): string {
  return studentPage(grades.map(redact).map(withoutStaffRecord));
}
