import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import type { ResultsFolder } from "../results/folder.js";
import { readExtensions } from "./extensions.js";

/** An empty result for each student who has none, and whose extension has not run out. */
export function resultsNotYetDue(results: ResultsFolder, grades: Grade[], now: number): Grade[] {
  return byAssignment(grades).flatMap((own) => {
    const { assignment, title, language, maxScore, latePolicy } = own[0];
    return [...readExtensions(results, assignment, own).withoutResult]
      .filter(([, { due = "" }]) => Date.parse(due) > now)
      .map(
        ([student, extension]): Grade => ({
          student,
          assignment,
          title,
          language,
          maxScore,
          latePolicy,
          extension,
          score: 0,
          deductions: 0,
          extraCredit: 0,
          manualPending: 0,
          hiddenPending: 0,
          noWork: true,
          total: null,
          parts: [],
          findings: [],
        }),
      );
  });
}
