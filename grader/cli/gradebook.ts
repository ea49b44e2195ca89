import { readFileSync } from "node:fs";
import { withHandIn } from "../class/deadlines/deadlines.js";
import { keepTimes } from "../class/deadlines/worksheet-times.js";
import type { ResultsFolder } from "../class/results/folder.js";
import { UserError } from "../model/errors.js";
import type { Grade, RedactedGrade } from "../model/results/grade.js";
import { canvasGradebook } from "../report/gradebook/canvas.js";
import { fillGradebook, type Gradebook } from "../report/gradebook/fill.js";
import { moodleGradebook } from "../report/gradebook/moodle.js";
import { handInsOf } from "../report/gradebook/moodle-times.js";
import { byAssignment } from "../report/summary.js";
import { listOf } from "../support/words.js";
import type { ReportFlags } from "./formats.js";
import { warn } from "./output.js";

export function openGradebook({ format, gradebook }: ReportFlags): Gradebook {
  if (gradebook === undefined)
    throw new UserError(
      `--format ${format} fills in the sheet that you downloaded. Name it with --gradebook <csv>.`,
    );
  const open = format === "canvas" ? canvasGradebook : moodleGradebook;
  return open(gradebook, readFileSync(gradebook));
}

/** With the lateness that Moodle's worksheet shows, which `results` then keeps. */
export function withWorksheetTimes(
  grades: Grade[],
  flags: ReportFlags,
  results?: ResultsFolder,
): Grade[] {
  if (flags.format !== "moodle") return grades;
  checkOneAssignment(grades, "A worksheet is");
  const { times, warnings } = handInsOf(openGradebook(flags), grades);
  for (const warning of warnings) warn(warning);
  if (results) keepTimes(results, grades, times);
  return grades.map((grade) => withHandIn(grade, times.get(grade.student)));
}

export function checkOneAssignment(grades: Grade[], subject: string): void {
  const ids = byAssignment(grades).map(([{ assignment }]) => assignment);
  if (ids.length > 1)
    throw new UserError(`${subject} for one assignment. Choose with -a: ${listOf(ids, "or")}.`);
}

export function filledGradebook(grades: RedactedGrade[], flags: ReportFlags): Uint8Array {
  // A student may have zipped an earlier exercise too, which must not overwrite the grade that it
  // already has. So several are filled only where they were asked for.
  if (flags.assignment === undefined) checkOneAssignment(grades, "A sheet is filled");
  if (flags.column !== undefined) checkOneAssignment(grades, "--column is");
  const { bytes, warnings } = fillGradebook(openGradebook(flags), grades, flags);
  for (const warning of warnings) warn(warning);
  return bytes;
}
