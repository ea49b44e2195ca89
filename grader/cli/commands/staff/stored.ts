/** Stored results as every report on them sees them. */

import { applyMarks } from "../../../class/marks/marks.js";
import { ResultsFolder } from "../../../class/results/folder.js";
import { withStaleness } from "../../../class/results/staleness.js";
import type { Grade } from "../../../model/results/grade.js";
import type { CourseFlags } from "../../course.js";
import type { ReportFlags } from "../../formats.js";
import { withWorksheetTimes } from "../../gradebook.js";
import { warn } from "../../output.js";
import { warnOfStale } from "../../reporting.js";

/** With their marks and extensions. `isComplete` is false if some result could not be read. */
export function storedGrades(
  path: string,
  flags: CourseFlags & ReportFlags,
): { grades: Grade[]; isComplete: boolean } {
  const results = new ResultsFolder(path);
  const { stored, problems } = results.readWanted(flags.assignment);
  for (const problem of problems) warn(problem);
  const all = withWorksheetTimes(withStaleness(stored, results, flags.course), flags, results);
  const grades = applyMarks(results, all, all, warn);
  warnOfStale(grades);
  return { grades, isComplete: problems.length === 0 };
}
