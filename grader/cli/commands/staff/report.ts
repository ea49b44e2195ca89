import { CANVAS_NAMING } from "../../../class/feedback/canvas.js";
import { removeOldPages, writeStudentPages } from "../../../class/feedback/pages.js";
import { feedbackZip } from "../../../class/feedback/zip.js";
import type { Grade } from "../../../model/results/grade.js";
import { unique } from "../../../support/collections.js";
import { writeAtomically } from "../../../support/system/files.js";
import { listOf, plural } from "../../../support/words.js";
import type { CourseFlags } from "../../course.js";
import type { ReportFlags } from "../../formats.js";
import { checkOneAssignment, openGradebook } from "../../gradebook.js";
import { EXIT, printLines, warn } from "../../output.js";
import { checkReportFlags, reportGrades, statusOf } from "../../reporting.js";
import { storedGrades } from "./stored.js";

interface Flags extends ReportFlags, CourseFlags {
  each?: string;
  feedback?: string;
}

export async function run(path: string, given: Flags): Promise<number> {
  // Only Moodle's zip has any use for a sheet.
  const flags: Flags = given.feedback && given.gradebook ? { ...given, format: "moodle" } : given;
  await checkReportFlags(flags);
  const { grades, isComplete } = storedGrades(path, flags);
  const students = unique(grades.map(({ student }) => student)).length;
  if (flags.each !== undefined) {
    writeStudentPages(grades, flags.each, path);
    // A result that cannot be read is still somebody's.
    const removed = isComplete ? removeOldPages(grades, flags.each, path, flags.assignment) : [];
    const wanted = flags.assignment ? ` for ${listOf(flags.assignment, "or")}` : "";
    printLines([
      `Wrote ${plural(students, "page")} to ${flags.each}.`,
      ...removed.map((name) => `Removed ${name}, whose student has no result${wanted} now.`),
    ]);
  } else if (flags.feedback !== undefined) writeFeedback(grades, flags.feedback, flags);
  else
    await reportGrades(grades, flags, {
      heading: `Stored results of ${plural(students, "student")}: ${path}`,
      isClass: students !== 1,
    });
  return isComplete ? statusOf(grades) : EXIT.couldNotGrade;
}

function writeFeedback(grades: Grade[], path: string, flags: Flags): void {
  const worksheet = flags.gradebook === undefined ? undefined : openGradebook(flags);
  checkOneAssignment(grades, "A feedback zip is");
  const { bytes, pages, warnings } = feedbackZip(grades, worksheet);
  for (const warning of warnings) warn(warning);
  writeAtomically(path, bytes);
  const upload = worksheet
    ? "Moodle's Upload multiple feedback files in a zip"
    : "Canvas's Re-upload Submissions";
  printLines([
    `Wrote ${plural(pages, "page")} to ${path}, for ${upload}.`,
    ...(worksheet ? [] : [CANVAS_NAMING]),
  ]);
}
