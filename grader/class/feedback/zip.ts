/** One assignment's pages in a zip, named so that the LMS gives each to its student. */

import { zipSync } from "fflate";
import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { stalenessOf } from "../../report/caveats.js";
import type { Gradebook } from "../../report/gradebook/fill.js";
import { sortGrades } from "../../report/summary.js";
import { plural } from "../../support/words.js";
import { canvasFile, canvasPaths } from "./canvas.js";
import { moodlePaths } from "./moodle.js";
import { pageToHandBack } from "./pages.js";

/** It is for Moodle if there is a `worksheet`, and otherwise for Canvas. */
export function feedbackZip(
  given: Grade[],
  worksheet?: Gradebook,
): { bytes: Uint8Array; pages: number; warnings: string[] } {
  const grades = sortGrades(given);
  if (!worksheet && grades.some(({ lms }) => lms?.system === "moodle"))
    throw new UserError(
      "Only Moodle's worksheet tells a team's number from a student's. Name it with --gradebook <csv>.",
    );
  const addresses = worksheet ? moodlePaths(grades, worksheet) : grades.map(canvasPaths);
  const files: Record<string, Uint8Array> = {};
  const warnings: string[] = [];
  for (const [index, grade] of grades.entries()) {
    const obstacle = obstacleTo(grade);
    const { paths = [], trouble } = obstacle ? { trouble: obstacle } : (addresses[index] ?? {});
    const outcome = paths.length > 0 ? "The page may not reach" : "No page for";
    if (trouble) warnings.push(`${outcome} ${grade.student}: ${trouble}.`);
    if (paths.length === 0) continue;
    const page = pageToHandBack([grade]);
    for (const path of paths) files[path] = worksheet ? Buffer.from(page) : canvasFile(grade, page);
  }
  const pages = Object.keys(files).length;
  const remedy = "No zip was written. --each <dir> writes the pages under the students' names.";
  if (pages === 0) throw new UserError([...warnings, remedy].join("\n"));
  const unmarked = grades.filter(({ score, total }) => score !== null && total === null).length;
  if (unmarked > 0)
    warnings.push(
      `Points are still to be marked for ${plural(unmarked, "student")}, whose pages say so.`,
    );
  return { bytes: zipSync(files), pages, warnings };
}

function obstacleTo(grade: Grade): string | undefined {
  if (grade.stale) return `the result is stale, since ${stalenessOf(grade)}`;
  return grade.score === null && !grade.unclear && !grade.override
    ? "the grader failed on this work"
    : undefined;
}
