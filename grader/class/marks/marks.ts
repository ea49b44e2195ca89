/** Joins stored results with what the staff have added: extensions, the marks sheet and the journals. */

import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import { Ledger } from "../../score/marking/ledger.js";
import { Marking } from "../../score/marking/marked.js";
import { attempt } from "../../support/attempt.js";
import { readDeadlines } from "../deadlines/deadlines.js";
import { extensionsLayout } from "../deadlines/extensions.js";
import type { ResultsFolder } from "../results/folder.js";
import { unreadFileWarnings } from "../results/unread-files.js";
import { marksLayout, readMarksSheet } from "../sheets/marks-sheet.js";
import { TrackedSheet } from "../sheets/tracked-sheet.js";
import { copyJournals, readJournals } from "./journal.js";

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
  const appliers = new Map<string, (grade: Grade) => Grade>();
  for (const own of byAssignment(all.filter(({ assignment }) => wanted.has(assignment)))) {
    const [{ assignment }] = own;
    recordMarks(results, own, "reads");
    const sheet = readMarksSheet(results, own);
    const journals = readJournals(results.journalsPath(assignment));
    const deadlines = readDeadlines(results, own);
    problems.push(...sheet.problems, ...journals.problems, ...deadlines.problems);
    for (const warning of [...sheet.warnings, ...deadlines.warnings]) warn(warning);
    const marking = new Marking(new Ledger(journals.entries), sheet.marks);
    appliers.set(assignment, (grade) => marking.apply(deadlines.apply(grade)));
  }
  if (problems.length > 0) throw new UserError(problems.join("\n"));
  return grades.map((grade) => appliers.get(grade.assignment)?.(grade) ?? grade);
}

/**
 * Keeps what the staff have typed safe from a copy, and notes which work it was typed for. `grades`
 * are all the stored results of their assignments. A command that only reads leaves a folder of
 * release 0.1 as it is. A failure is passed over: the folder may be read-only, and whatever reads a
 * sheet names its faults.
 */
export function recordMarks(
  results: ResultsFolder,
  grades: Grade[],
  command: "reads" | "writes",
): void {
  for (const own of byAssignment(grades)) {
    const [{ assignment }] = own;
    const journals = results.journalsPath(assignment);
    if (command === "writes") attempt(() => copyJournals(journals, journals));
    for (const layout of [marksLayout(results, own), extensionsLayout(results, assignment, own)])
      attempt(() => {
        const { history } = new TrackedSheet(layout);
        if (history.isBegun || command === "writes") history.save();
      });
  }
}
