/** What a regrade changed for one student, in a line. */

import type { CheckGrade, Grade } from "../../model/results/grade.js";
import { round } from "../../model/results/points.js";
import { byAssignment } from "../../report/summary.js";
import { listOf, plural } from "../../support/words.js";
import { readDeadlines } from "../deadlines/deadlines.js";
import type { ResultsFolder } from "./folder.js";

const MOST_CAUSES = 3;

/** `before` has the result that each of `after` replaces, where there was one. */
export function scoreChanges(
  results: ResultsFolder,
  before: (Grade | undefined)[],
  after: Grade[],
): string[] {
  const deadlines = new Map(
    byAssignment(after).map((own) => [own[0].assignment, readDeadlines(results, own)]),
  );
  return after.flatMap((grade, index) => {
    const [old, apply] = [before[index], deadlines.get(grade.assignment)?.apply];
    return (old && apply && scoreChangeOf(apply(old), apply(grade))) ?? [];
  });
}

/** Nothing, if their points have not moved. An error of ours replaces no result, so it moves none. */
function scoreChangeOf(before: Grade, after: Grade): string | undefined {
  const [old, now] = [pointsOf(before), pointsOf(after)];
  const lateness = [before, after].map(({ late }) => late?.percent ?? 0);
  const isRetimed = lateness[0] !== lateness[1];
  if ((old === now && !isRetimed) || (after.score === null && !after.unclear)) return undefined;
  const causes = [
    ...(old === now ? [] : causesOf(before, after)),
    ...(isRetimed ? [`the late penalty is ${lateness[1]}%, and was ${lateness[0]}%`] : []),
  ];
  return `${after.student}, ${after.assignment}: ${old} ${now === null ? "automatic points → no grade" : `→ ${now} automatic points`}, since ${listOf(causes)}.`;
}

function pointsOf({ score, extraCredit }: Grade): number | null {
  return score === null ? null : round(score + extraCredit);
}

function causesOf(before: Grade, after: Grade): string[] {
  if (after.unclear) return ["it is not clear which files are the work"];
  if (after.noWork) return ["no work was found"];
  if (before.noWork) return ["there is now work to grade"];
  const [old, now] = [checksOf(before), checksOf(after)];
  const causes = [
    ...[...now.values()].flatMap((check) => changeIn(old.get(check.id), check) ?? []),
    ...[...old.keys()].filter((id) => !now.has(id)).map((id) => `"${id}" is gone`),
  ];
  const others = causes.splice(MOST_CAUSES).length;
  if (others > 0) causes.push(`${plural(others, "other check")} changed`);
  if (before.deductions !== after.deductions)
    causes.push(`bans take off ${after.deductions}, not ${before.deductions}`);
  const reweighed = [...now.values()].find(({ id, score }) => score !== old.get(id)?.score);
  return causes.length > 0 ? causes : [`"${reweighed?.id}" is worth ${reweighed?.maxScore} now`];
}

function checksOf({ parts }: Grade): Map<string, CheckGrade> {
  return new Map(parts.flatMap(({ checks }) => checks).map((check) => [check.id, check]));
}

function changeIn(old: CheckGrade | undefined, now: CheckGrade): string | undefined {
  const passes = now.status === "passed";
  if (!old) return `the new check "${now.id}" ${passes ? "passes" : "fails"}`;
  if ((old.status === "passed") !== passes) return `"${now.id}" now ${passes ? "passes" : "fails"}`;
  const isPartCredit = old.maxScore === now.maxScore && old.score !== now.score;
  return isPartCredit ? `"${now.id}" earns ${now.score}, not ${old.score}` : undefined;
}
