import { join } from "node:path";
import { redact } from "../../diagnose/redact.js";
import type { Grade } from "../../model/results/grade.js";
import { studentPage } from "../../report/html/page.js";
import { withoutStaffRecord } from "../../report/staff-only.js";
import { groupBy } from "../../support/collections.js";
import { writeAtomically } from "../../support/system/files.js";
import { fileNameFor } from "../results/folder.js";

/** Writes a page for each student, with their own work alone. */
export function writeStudentPages(grades: Grade[], folder: string): void {
  for (const [student, own] of groupBy(grades, (grade) => grade.student))
    writeAtomically(join(folder, `${fileNameFor(student)}.html`), pageToHandBack(own));
}

export function pageToHandBack(grades: Grade[]): string {
  return studentPage(grades.map(redact).map(withoutStaffRecord));
}

/** The paths that a grade's page is to have in the zip, and why it has none or may not arrive. */
export interface FeedbackPaths {
  paths?: string[];
  trouble?: string;
}
