/** The choice of files is never what costs a student points. */

import type { Grade } from "../model/results/grade.js";
import type { Work } from "../model/work.js";
import { code, listOf } from "../support/words.js";
import { inDoubt, refusalOf, withoutWork } from "./refusals.js";

/** The work's grade, unless the other ways to choose its files show that it may be the wrong one. */
export async function gradeChosenFiles(
  work: Work,
  gradeFiles: (choice: Work) => Promise<Grade>,
): Promise<Grade> {
  const grade = await gradeFiles(work);
  if (grade.score === null) return grade;
  const earned = ({ score, extraCredit }: Grade): number => (score ?? 0) + extraCredit;
  const filesOf = ({ paths }: Pick<Work, "paths">, other: Pick<Work, "paths">): string => {
    const own = Object.values(paths).filter((path) => !Object.values(other.paths).includes(path));
    return listOf(own.map(code));
  };
  const hasAll = grade.parts.every(
    ({ kind, score, maxScore }) => kind === "manual" || score === maxScore,
  );
  const isBest = hasAll && grade.deductions === 0;
  for (const rival of work.rivals.filter(({ mustAgree }) => mustAgree || !isBest)) {
    const choice = { ...work, ...rival, doubt: undefined };
    const other = refusalOf(choice) ?? (await gradeFiles(choice));
    const [chosen, better] = [filesOf(work, rival), filesOf(rival, work)];
    const doubt = rival.doubt ?? {
      cause: `${chosen} and ${better} could each be the work, and ${better} would earn more.`,
    };
    if (other.unclear) return rival.doubt ? inDoubt(work, doubt) : other;
    // After an error of ours, nobody knows which would earn more.
    if (other.score === null)
      return {
        ...other,
        notes: [
          rival.doubt?.cause ?? `${better} could be the work, so it is graded beside ${chosen}.`,
        ],
      };
    const disagrees = rival.mustAgree && earned(other) > 0 && earned(other) !== earned(grade);
    if (disagrees || earned(other) > earned(grade)) return inDoubt(work, doubt);
  }
  if (!work.guessed || earned(grade) > 0) return grade;
  const tried = filesOf(work, { paths: {} });
  const message = `No work was found. ${tried} has a similar name, but passes no check.`;
  const advice = `If it is the work, name it ${code(work.assignment.files[0]?.name ?? "")}.`;
  return withoutWork({ ...work, notes: [] }, { code: "missing-file", message, advice, checks: [] });
}
