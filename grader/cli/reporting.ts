import { type Grade, hasFullMarks } from "../model/grade.js";
import type { Work } from "../model/submission.js";
import { jsonReport } from "../report/json.js";
import { type ReplayCommand, studentReport } from "../report/terminal/student.js";
import { createStyle } from "../report/terminal/style.js";
import { redact } from "../score/redact.js";
import { visible } from "../support/characters.js";
import { unique } from "../support/collections.js";
import { writeAtomically } from "../support/files.js";
import { shellWord } from "../support/words.js";
import { EXIT, print, terminalOptions } from "./output.js";

export interface ReportFlags {
  format: string;
  output?: string;
  showHidden?: boolean;
  verbose?: boolean;
  course?: string;
  assignment?: string;
}

export async function deliver(full: Grade[], flags: ReportFlags, works: Work[]): Promise<void> {
  const grades = flags.showHidden ? full : full.map(redact);
  const style = createStyle({ ...terminalOptions(flags.output !== undefined), verbose: flags.verbose });
  const reading = `One student: ${visible(unique(works.map(({ submission }) => submission.location)).join(", "))}`;
  const text =
    flags.format === "json"
      ? jsonReport(grades)
      : `${[style.colours.dim(reading), ...grades.flatMap((grade) => ["", ...studentReport(grade, style, replayCommand(works, flags))])].join("\n")}\n`;
  if (flags.output === undefined) print(text);
  else writeAtomically(flags.output, text);
}

export function statusOf(grades: Grade[]): number {
  if (grades.some(({ score }) => score === null)) return EXIT.couldNotGrade;
  return grades.every(hasFullMarks) ? EXIT.ok : EXIT.pointsLost;
}

function replayCommand(works: Work[], flags: ReportFlags): ReplayCommand {
  return (grade, caseId) => {
    const own = works.filter(({ submission }) => submission.student === grade.student);
    const work = own.find(({ assignment }) => assignment.id === grade.assignment);
    const testCase = work?.assignment.cases.find(({ id }) => id === caseId);
    if (!work || !testCase) return undefined;
    const cases = own.flatMap(({ assignment }) => assignment.cases);
    const count = (key: "name" | "id"): number => cases.filter((other) => other[key] === testCase[key]).length;
    return [
      "grade",
      "replay",
      work.submission.location,
      count("name") === 1 ? testCase.name : testCase.id,
      ...(count("id") > 1 || flags.assignment !== undefined ? ["-a", grade.assignment] : []),
      ...(flags.course === undefined ? [] : ["--course", flags.course]),
      ...(testCase.hidden ? ["--show-hidden"] : []),
    ]
      .map(shellWord)
      .join(" ");
  };
}
