/** Stored results as every report on them sees them. */

import { applyMarks } from "../../../class/marks/marks.js";
import { ResultsFolder } from "../../../class/results/folder.js";
import { withStaleness } from "../../../class/results/staleness.js";
import { readWanted } from "../../../class/results/stored-grades.js";
import type { Grade } from "../../../model/results/grade.js";
import type { CourseFlags } from "../../course.js";
import { withWorksheetTimes } from "../../gradebook.js";
import { warn } from "../../output.js";
import { type ReportFlags, warnOfStale } from "../../reporting.js";

/** With their marks and extensions. They are not `whole` if some result could not be read. */
export function settledGrades(
  path: string,
  flags: CourseFlags & ReportFlags,
): { grades: Grade[]; whole: boolean } {
  const results = new ResultsFolder(path);
  const { stored, problems } = readWanted(results, flags.assignment);
  for (const problem of problems) warn(problem);
  const all = withWorksheetTimes(withStaleness(stored, results, flags.course), flags, results);
  const grades = applyMarks(results, all, all, warn);
  warnOfStale(grades);
  return { grades, whole: problems.length === 0 };
}
