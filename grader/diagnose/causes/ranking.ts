import type { Assignment } from "../../model/course/assignment.js";
import type { Case, Check } from "../../model/course/case.js";
import { sortedBy, sum } from "../../support/collections.js";
import { WORDING_MESSAGES } from "../messages/wording.js";
import { type Diagnosis, findingCode } from "../problem.js";

/** The most useful first. */
const RANKS = [
  "stops-everything",
  "misnamed",
  "behaviour",
  "still-to-write",
  "source",
  "banned",
  "free-behaviour",
  "free-source",
] as const;

type Rank = (typeof RANKS)[number];

export function ranked(diagnoses: Diagnosis[], assignment: Assignment): Diagnosis[] {
  return sortedBy(diagnoses, (diagnosis) => {
    const rank = rankOf(diagnosis, assignment);
    const isSlip = diagnosis.problem.code in WORDING_MESSAGES && !diagnosis.fault;
    const lost = pointsAt(diagnosis, assignment) * (isSlip ? 1 - assignment.slipCredit : 1);
    const reach = rank === "behaviour" ? [diagnosis.dependsOn !== undefined, -lost] : [];
    return [RANKS.indexOf(rank), ...reach];
  });
}

/** What the visible checks that it fails are worth. */
function pointsAt({ checks }: Diagnosis, { cases, parts }: Assignment): number {
  return sum(parts, ({ id, points }) => {
    const own = cases.filter(({ part, hidden }) => part === id && !hidden);
    const weightOf = (some: Case[]): number => sum(some, ({ weight }) => weight);
    return (
      (points * weightOf(own.filter((each) => checks.includes(each.id)))) / (weightOf(own) || 1)
    );
  });
}

function rankOf(
  { problem, checks, line }: Diagnosis,
  { cases, sourceChecks, parts }: Assignment,
): Rank {
  const fails = ({ id }: Check): boolean => checks.includes(id);
  const costs = (check: Check): boolean =>
    fails(check) &&
    check.weight > 0 &&
    parts.find(({ id }) => id === check.part)?.kind === "automatic";
  if (problem.code === "banned") return "banned";
  if (!cases.some(costs)) {
    if (sourceChecks.some(costs)) return "source";
    return cases.some(fails) ? "free-behaviour" : "free-source";
  }
  if (["syntax-error", "bad-import", "no-output"].includes(findingCode(problem)))
    return "stops-everything";
  if (problem.code === "missing-function")
    return line === undefined ? "still-to-write" : "misnamed";
  return problem.code === "not-written" || problem.code === "missing-file"
    ? "still-to-write"
    : "behaviour";
}
