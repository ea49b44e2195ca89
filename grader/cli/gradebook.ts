import { readFileSync } from "node:fs";
import { UserError } from "../model/errors.js";
import type { Grade } from "../model/grade.js";
import { canvasGradebook } from "../report/gradebook/canvas.js";
import { fillGradebook, type Gradebook } from "../report/gradebook/fill.js";
import { moodleGradebook } from "../report/gradebook/moodle.js";
import { byAssignment } from "../report/summary.js";
import { warn } from "./output.js";
import type { ReportFlags } from "./reporting.js";

export function openGradebook({ format, gradebook, column }: ReportFlags, alone = true): Gradebook {
  if (gradebook === undefined)
    throw new UserError(`--format ${format} fills in the sheet that you downloaded. Name it with --gradebook <csv>.`);
  const bytes = readFileSync(gradebook);
  return format === "canvas"
    ? canvasGradebook(gradebook, bytes, column, alone)
    : moodleGradebook(gradebook, bytes, column);
}

export function filledGradebook(grades: Grade[], flags: ReportFlags): Uint8Array {
  const assignments = byAssignment(grades);
  if (assignments.length > 1 && (flags.format === "moodle" || flags.column !== undefined)) {
    throw new UserError("That is one column, and there are several assignments. Choose one with -a <id>.");
  }
  const { bytes, warnings } = fillGradebook(
    openGradebook(flags, assignments.length === 1),
    assignments,
    flags.automaticOnly ?? false,
  );
  for (const warning of warnings) warn(warning);
  return bytes;
}
