/** The grader as a library. `docs/api.md` has an example. */

import { availableParallelism } from "node:os";
import { gradeAll } from "./class/grade-all.js";
import { rosterOf } from "./class/roster.js";
import { chooseSandbox } from "./class/sandboxing.js";
import { builtInCourse, findCourse } from "./course/layout.js";
import { loadAssignments } from "./course/load.js";
import { redact, revealed } from "./diagnose/redact.js";
import { createLanguages } from "./languages/index.js";
import type { Assignment } from "./model/course/assignment.js";
import type { Grade } from "./model/results/grade.js";
import { csvReport } from "./report/csv.js";
import { classPage, studentPage } from "./report/html/page.js";
import { jsonReport } from "./report/json.js";
import { sortGrades } from "./report/summary.js";
import { studentReport } from "./report/terminal/student.js";
import { createStyle } from "./report/terminal/style.js";
import { ptyExecutor } from "./run/pty/executor.js";
import { discover } from "./submissions/discover.js";

export type { Assignment } from "./model/course/assignment.js";
export { CourseError, UserError } from "./model/errors.js";
export type { Finding } from "./model/results/finding.js";
export type { CheckGrade, Grade, PartGrade } from "./model/results/grade.js";

export interface Options {
  /** `auto`, the default, uses the sandbox where it works; `on` throws where it does not. */
  sandbox?: "auto" | "on" | "off";
  /** Keep what hidden cases found. */
  showHidden?: boolean;
  isolate?: boolean;
  /** Skip the search for the faulty line. The points are the same. */
  quick?: boolean;
  python?: string;
}

/**
 * The assignments of a course folder; by default the built-in ones. Throws a `CourseError` if any
 * is broken.
 */
export function loadCourse(folder?: string): Assignment[] {
  return loadAssignments(folder === undefined ? builtInCourse() : findCourse(folder));
}

/**
 * One grade for each assignment that the path holds work for. Throws a `UserError` if it holds
 * none.
 */
export async function gradeSubmission(
  path: string,
  assignments: Assignment[],
  options: Options = {},
): Promise<Grade[]> {
  const languages = createLanguages({ python: options.python });
  try {
    const readings = [await discover(path, { assignments, languages })];
    const works = rosterOf(readings, assignments, languages, false);
    const courses = assignments.map(({ course }) => course);
    const { sandbox } = await chooseSandbox(options.sandbox, readings, courses);
    const { grades } = await gradeAll(works, {
      executor: ptyExecutor({ sandbox }),
      isolate: options.isolate,
      quick: options.quick,
      jobs: availableParallelism(),
    });
    return sortGrades(options.showHidden ? grades : grades.map(redact));
  } finally {
    for (const language of languages) language.close?.();
  }
}

/** It shows all that the grades hold, which is what hidden cases found only if that was kept. */
export function formatReport(
  given: Grade[],
  format: "terminal" | "json" | "csv" | "html" = "terminal",
): string {
  const grades = given.map(revealed);
  if (format === "json") return jsonReport(grades);
  if (format === "csv") return csvReport(grades);
  if (format === "html")
    return grades.every(({ student }) => student === grades[0]?.student)
      ? studentPage(grades)
      : classPage(grades);
  return grades.map((grade) => `${studentReport(grade, createStyle()).join("\n")}\n`).join("\n");
}
