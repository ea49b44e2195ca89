import { readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../../diagnose/redact.js";
import type { Grade } from "../../model/results/grade.js";
import { studentPage } from "../../report/html/page.js";
import { idOfAssignment, PLACE } from "../../report/html/work.js";
import { withoutStaffRecord } from "../../report/staff-only.js";
import { groupBy } from "../../support/collections.js";
import { digestOf } from "../../support/digest.js";
import { writeAtomically } from "../../support/system/files.js";
import { fileNameFor } from "../results/folder.js";

/** Writes a page for each student, with their own work alone. `results` is the folder that they come from. */
export function writeStudentPages(grades: Grade[], folder: string, results: string): void {
  for (const [student, own] of groupBy(grades, (grade) => grade.student)) {
    const name = `${fileNameFor(student)}.html`;
    writeAtomically(join(folder, name), pageToHandBack(own) + signatureOf(results, name));
  }
}

/**
 * Removes the pages that were written from `results` for students who are not among `grades`, and gives their
 * names. With `assignments`, only those that show one of them.
 */
export function removeOldPages(
  grades: Grade[],
  folder: string,
  results: string,
  assignments?: string[],
): string[] {
  const current = new Set(grades.map(({ student }) => `${fileNameFor(student)}.html`));
  const ids = assignments?.map(idOfAssignment) ?? [PLACE];
  const old = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".html") && !current.has(entry.name))
    .map(({ name }) => name)
    .filter((name) => {
      const text = readFileSync(join(folder, name), "utf8");
      return (
        text.endsWith(signatureOf(results, name)) &&
        ids.some((id) => text.includes(`<article id="${id}`))
      );
    });
  for (const name of old) rmSync(join(folder, name));
  return old;
}

/** Another section's page has another, and so has one that somebody has renamed. */
function signatureOf(results: string, name: string): string {
  return `<!-- ${digestOf(`${realpathSync(results)} ${name}`)} -->\n`;
}

export function pageToHandBack(grades: Grade[]): string {
  return studentPage(grades.map(redact).map(withoutStaffRecord));
}

/** The paths that a grade's page is to have in the zip, and why it has none or may not arrive. */
export interface FeedbackPaths {
  paths?: string[];
  trouble?: string;
}
