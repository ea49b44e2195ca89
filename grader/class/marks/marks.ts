/** Joins stored results with what the staff have added: extensions, the marks sheet and the journals. */

import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import { Ledger } from "../../score/marking/ledger.js";
import { Marking } from "../../score/marking/marked.js";
import { readDeadlines } from "../deadlines/deadlines.js";
import type { ResultsFolder } from "../results/folder.js";
import { unreadFileWarnings } from "../results/unread-files.js";
import { readMarksSheet } from "../sheets/marks-sheet.js";
import { readJournals } from "./journal.js";
import { recordMarks } from "./recording.js";

/** `all` holds every stored result, since the sheet may name students of earlier runs. */
export function applyMarks(
  results: ResultsFolder,
  grades: Grade[],
  all: Grade[],
  warn: (message: string) => void,
): Grade[] {
  const wanted = new Set(grades.map(({ assignment }) => assignment));
  const problems: string[] = [];
  for (const warning of unreadFileWarnings(results, [...wanted])) warn(warning);
  const settlers = new Map<string, (grade: Grade) => Grade>();
  for (const own of byAssignment(all.filter(({ assignment }) => wanted.has(assignment)))) {
    const [{ assignment }] = own;
    recordMarks(results, own, "reads");
    const sheet = readMarksSheet(results, own);
    const journals = readJournals(results.journalsPath(assignment));
    const deadlines = readDeadlines(results, own);
    problems.push(...sheet.problems, ...journals.problems, ...deadlines.problems);
    for (const warning of [...sheet.warnings, ...deadlines.warnings]) warn(warning);
    const marking = new Marking(new Ledger(journals.entries), sheet.marks);
    settlers.set(assignment, (grade) => marking.apply(deadlines.apply(grade)));
  }
  if (problems.length > 0) throw new UserError(problems.join("\n"));
  return grades.map((grade) => settlers.get(grade.assignment)?.(grade) ?? grade);
}
