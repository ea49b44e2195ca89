import { resultsNotYetDue } from "../../../class/deadlines/deadlines.js";
import { ResultsFolder } from "../../../class/results/folder.js";
import { redact } from "../../../diagnose/redact.js";
import { UserError } from "../../../model/errors.js";
import { sortGrades } from "../../../report/summary.js";
import { termCsv, termPage, termReport } from "../../../report/term/formats.js";
import { termOf } from "../../../report/term/term.js";
import { unique } from "../../../support/collections.js";
import type { CourseFlags } from "../../course.js";
import type { ReportFlags } from "../../formats.js";
import { filledGradebook, openGradebook } from "../../gradebook.js";
import { EXIT, terminalStyle, writeReport } from "../../output.js";
import { storedGrades } from "./stored.js";

export function run(path: string, flags: CourseFlags & ReportFlags): number {
  const { format, output } = flags;
  if (format !== "canvas" && (flags.onlyColumn || flags.automaticOnly))
    throw new UserError("--only-column and --automatic-only go with --format canvas.");
  const { grades: full, isComplete } = storedGrades(path, flags);
  const grades = sortGrades(full.map(redact));
  if (format === "canvas") {
    const assignment = unique(grades.map((grade) => grade.assignment));
    writeReport(filledGradebook(grades, { ...flags, assignment }), output);
  } else {
    const book =
      flags.gradebook === undefined ? undefined : openGradebook({ ...flags, format: "canvas" });
    const now = Date.now();
    const expected = resultsNotYetDue(new ResultsFolder(path), grades, now).map(redact);
    const term = termOf([...grades, ...expected], now, book);
    const style = terminalStyle(output !== undefined);
    if (format === "csv") writeReport(termCsv(term), output);
    else if (format === "html") writeReport(termPage(term), output);
    else writeReport(`${termReport(term, style).join("\n")}\n`, output);
  }
  return isComplete ? EXIT.ok : EXIT.couldNotGrade;
}
