/** Keeps what the staff have typed safe from a copy, and notes which work it was typed for. */

import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import { attempt } from "../../support/attempt.js";
import { extensionsLayout } from "../deadlines/extensions.js";
import type { ResultsFolder } from "../results/folder.js";
import { marksLayout } from "../sheets/marks-sheet.js";
import { TrackedSheet } from "../sheets/tracked-sheet.js";
import { copyJournals } from "./journal.js";

/**
 * `grades` are all the stored results of their assignments. A command that only reads leaves a folder
 * of release 0.1 as it is. A failure is passed over, since a folder may be read-only, and whatever
 * reads a sheet names its faults.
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
