import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../../diagnose/redact.js";
import type { Grade } from "../../model/results/grade.js";
import { studentPage } from "../../report/html/page.js";
import { idOfAssignment, PLACE } from "../../report/html/work.js";
import { withoutStaffRecord } from "../../report/staff-only.js";
import { groupBy } from "../../support/collections.js";
import { writeAtomically } from "../../support/system/files.js";
import { fileNameFor } from "../results/folder.js";

/** A page of ours has the student's name as its title, and is saved under it. */
const STUDENT_PAGE = /^<!doctype html>\n.*?default-src 'none'.*?<title>(.*?)<\/title>/;
const ESCAPES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

/** Writes a page for each student, with their own work alone. */
export function writeStudentPages(grades: Grade[], folder: string): void {
  for (const [student, own] of groupBy(grades, (grade) => grade.student))
    writeAtomically(join(folder, `${fileNameFor(student)}.html`), pageToHandBack(own));
}

/**
 * Removes the pages that an earlier run wrote for students who have no result now, and gives their names.
 * With `assignments`, only those that show one of them.
 */
export function removeOldPages(grades: Grade[], folder: string, assignments?: string[]): string[] {
  const current = new Set(grades.map(({ student }) => `${fileNameFor(student)}.html`));
  const marks = assignments?.map(idOfAssignment) ?? [PLACE];
  const old = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".html") && !current.has(entry.name))
    .filter(({ name }) => {
      const text = readFileSync(join(folder, name), "utf8");
      const student = STUDENT_PAGE.exec(text)?.[1]?.replace(
        /&(\w+);/g,
        (_, name) => ESCAPES[name] ?? "",
      );
      const isOurs = student !== undefined && `${fileNameFor(student)}.html` === name;
      return isOurs && marks.some((mark) => text.includes(`<article id="${mark}`));
    });
  for (const { name } of old) rmSync(join(folder, name));
  return old.map(({ name }) => name);
}

export function pageToHandBack(grades: Grade[]): string {
  return studentPage(grades.map(redact).map(withoutStaffRecord));
}

/** The paths that a grade's page is to have in the zip, and why it has none or may not arrive. */
export interface FeedbackPaths {
  paths?: string[];
  trouble?: string;
}
