import { appendFileSync } from "node:fs";
import { redact, revealed } from "../diagnose/redact.js";
import { UserError } from "../model/errors.js";
import { type Grade, hasFullMarks, type RedactedGrade } from "../model/results/grade.js";
import { staleWarnings } from "../report/caveats.js";
import { csvReport } from "../report/csv.js";
import { annotations, stepSummary } from "../report/github.js";
import { gradescopeReport } from "../report/gradescope.js";
import { jsonReport } from "../report/json.js";
import { junitReport } from "../report/junit.js";
import { sortGrades } from "../report/summary.js";
import { classReport } from "../report/terminal/class.js";
import { type ReplayCommand, studentReport } from "../report/terminal/student.js";
import { visible } from "../support/characters.js";
import type { ReportFlags } from "./formats.js";
import { EXIT, terminalStyle, warn, writeReport } from "./output.js";

/** What a report is of. */
interface ReportContext {
  heading: string;
  isClass: boolean;
  replay?: ReplayCommand;
  /** Where a student's files are, from the current folder. */
  folderOf?(grade: Grade): string;
}

export async function reportGrades(
  full: Grade[],
  flags: ReportFlags,
  context: ReportContext,
): Promise<void> {
  const grades = sortGrades(full.map(flags.showHidden ? revealed : redact));
  writeReport(await render(grades, flags, context), flags.output);
}

/** Finds what is wrong with the report's own input before any time is spent on grading. */
export async function checkReportFlags(flags: ReportFlags): Promise<void> {
  if (flags.onlyColumn && flags.format !== "canvas")
    throw new UserError("--only-column goes with --format canvas.");
  if (flags.comments && (flags.format !== "moodle" || flags.showHidden))
    throw new UserError(
      "--comments goes with --format moodle. Students read them, so never with --show-hidden.",
    );
  if (flags.format === "canvas" || flags.format === "moodle")
    (await import("./gradebook.js")).openGradebook(flags);
  else if (flags.gradebook !== undefined)
    throw new UserError("--gradebook goes with --format canvas or --format moodle.");
}

export function warnOfStale(grades: Grade[]): void {
  for (const line of staleWarnings(sortGrades(grades))) warn(line);
}

export function statusOf(grades: Grade[]): number {
  if (grades.some(({ score }) => score === null)) return EXIT.couldNotGrade;
  return grades.every(hasFullMarks) ? EXIT.ok : EXIT.pointsLost;
}

async function render(
  grades: RedactedGrade[],
  flags: ReportFlags,
  context: ReportContext,
): Promise<string | Uint8Array> {
  switch (flags.format) {
    case "terminal":
      return terminalReport(grades, flags, context);
    case "json":
      return jsonReport(grades);
    case "csv":
      return csvReport(grades);
    case "html": {
      const { classPage, studentPage } = await import("../report/html/page.js");
      return (context.isClass ? classPage : studentPage)(grades);
    }
    case "canvas":
    case "moodle":
      return (await import("./gradebook.js")).filledGradebook(grades, flags);
    case "junit":
      return junitReport(grades);
    case "github":
      if (process.env.GITHUB_STEP_SUMMARY)
        appendFileSync(process.env.GITHUB_STEP_SUMMARY, stepSummary(grades));
      return annotations(grades, context.folderOf);
    case "gradescope":
      if (grades[0] && grades.length === 1) return gradescopeReport(grades[0]);
      throw new UserError(
        "--format gradescope is for one student's work on one assignment. Choose with -a <id>.",
      );
  }
}

function terminalReport(
  grades: RedactedGrade[],
  { output, verbose }: ReportFlags,
  { heading, isClass, replay }: ReportContext,
): string {
  const style = terminalStyle(output !== undefined, verbose);
  const individual =
    isClass && !verbose ? [] : grades.map((grade) => studentReport(grade, style, replay));
  const blocks = [
    [style.colours.dim(visible(heading))],
    ...individual,
    ...(isClass ? [classReport(grades, style)] : []),
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
