/**
 * `--only`: grading a few checks. Whole parts are run, so that each check gets the verdict it would
 * get in a full run.
 */

import type { Assignment } from "../model/course/assignment.js";
import { type Check, isDemanding } from "../model/course/case.js";
import type { Grade } from "../model/results/grade.js";
import { round } from "../model/results/points.js";
import { sum } from "../support/collections.js";
import { totalOf } from "./total.js";

/**
 * The part of that name, else the checks whose id holds the text. Case, spaces, dashes and
 * underscores do not count.
 */
export function matchingChecks(
  { cases, suites, sourceChecks, withheld }: Assignment,
  text: string,
): Check[] {
  const fold = (words: string): string => words.toLowerCase().replace(/[\s_-]/g, "");
  const unlisted = suites.filter(({ isListed }) => !isListed);
  const checks = [...cases, ...unlisted, ...sourceChecks, ...withheld];
  const inPart = checks.filter(({ part }) => fold(part) === fold(text));
  return inPart.length > 0 ? inPart : checks.filter(({ id }) => fold(id).includes(fold(text)));
}

export function narrowAssignment(assignment: Assignment, text: string): Assignment {
  const parts = new Set(matchingChecks(assignment, text).map(({ part }) => part));
  const hasTests = assignment.sourceChecks.some(
    ({ rule, part }) => rule === "tests" && parts.has(part),
  );
  const standsAlone =
    !hasTests &&
    [...parts].every((part) =>
      assignment.cases.some((testCase) => testCase.part === part && isDemanding(testCase)),
    );
  if (!standsAlone) return assignment;
  const inParts = <Kind extends Check>(checks: Kind[]): Kind[] =>
    checks.filter(({ part }) => parts.has(part));
  return {
    ...assignment,
    cases: inParts(assignment.cases),
    sourceChecks: inParts(assignment.sourceChecks),
  };
}

export function narrowGrade(grade: Grade, assignment: Assignment, text: string): Grade {
  const ids = new Set(matchingChecks(assignment, text).map(({ id }) => id));
  const parts = grade.parts.flatMap((part) => {
    const checks = part.checks.filter(({ id }) => ids.has(id));
    if (checks.length === 0) return [];
    if (checks.length === part.checks.length) return part;
    const decided = checks.filter(({ status }) => status !== "pending");
    const score = part.score === null ? null : round(sum(decided, (check) => check.score));
    return { ...part, checks, score, maxScore: round(sum(decided, (check) => check.maxScore)) };
  });
  const checks = parts.flatMap((part) => (part.kind === "automatic" ? part.checks : []));
  const findings = grade.findings
    .map((finding) => ({
      ...finding,
      cost: undefined,
      checks: finding.checks.filter((id) => ids.has(id)),
    }))
    // Why there is no grade holds for every check.
    .filter((finding) => finding.checks.length > 0 || grade.score === null);
  return {
    ...grade,
    only: text,
    score: grade.score === null ? null : totalOf(parts, "automatic"),
    maxScore: totalOf(parts, "automatic", (part) => part.maxScore),
    deductions: 0,
    extraCredit: totalOf(parts, "extra-credit"),
    hiddenPending: round(sum(checks, (check) => (check.status === "pending" ? check.maxScore : 0))),
    parts,
    findings,
  };
}
