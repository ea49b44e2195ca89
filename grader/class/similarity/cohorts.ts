import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { groupBy } from "../../support/collections.js";
import { assignmentsIn, gradesIn, ResultsFolder, type StoredResult } from "../results/folder.js";
import { currentAssignment } from "../results/staleness.js";
import type { Cohort } from "./similar.js";

/** The results of earlier terms, by folder. It throws for a folder that would add nothing. */
export function readEarlier(
  folders: string[],
  results: ResultsFolder,
  current: StoredResult[],
): Map<string, Grade[]> {
  const ids = assignmentsIn(current);
  return new Map(
    folders.map((folder) => {
      const { stored, problems } = new ResultsFolder(folder).readWanted();
      if (problems.length > 0) throw new UserError(problems.join("\n"));
      if (results.relativePath(folder) === "")
        throw new UserError(`${folder} is this term's own folder. Give --also an earlier term's.`);
      if (!stored.some(({ result }) => ids.includes(result.assignment)))
        throw new UserError(`${folder} holds no results for ${ids.join(" or ")}.`);
      return [folder, gradesIn(stored)];
    }),
  );
}

/** One for each assignment. `course` is the one that the user named, if any. */
export function cohortsOf(
  stored: StoredResult[],
  earlier: Map<string, Grade[]>,
  results: ResultsFolder,
  course: string | undefined,
): Cohort[] {
  return [...groupBy(stored, ({ result }) => result.assignment).values()].map((own) => ({
    grades: gradesIn(own),
    earlier,
    assignment: currentAssignment(own, results, course).current,
  }));
}
