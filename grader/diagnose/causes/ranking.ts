import type { Assignment } from "../../model/course/assignment.js";
import type { Case, Check } from "../../model/course/case.js";
import { sortedBy, sum, unique } from "../../support/collections.js";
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
  const { cases, sourceChecks, parts, slipCredit } = assignment;
  const byId = new Map<string, Check>([...cases, ...sourceChecks].map((each) => [each.id, each]));
  const visibleWeight = (checks: Check[], part: string): number =>
    sum(checks, (each) => (isCase(each) && !each.hidden && each.part === part ? each.weight : 0));
  const totals = new Map(parts.map(({ id }) => [id, visibleWeight(cases, id) || 1]));
  return sortedBy(diagnoses, (diagnosis) => {
    const failed = unique(diagnosis.checks).flatMap((id) => byId.get(id) ?? []);
    const rank = rankOf(diagnosis, failed, assignment);
    const isSlip = diagnosis.problem.code in WORDING_MESSAGES && !diagnosis.fault;
    const atStake = sum(
      parts,
      ({ id, points }) => (points * visibleWeight(failed, id)) / (totals.get(id) ?? 1),
    );
    const lost = atStake * (isSlip ? 1 - slipCredit : 1);
    const urgency = rank === "behaviour" ? [diagnosis.dependsOn !== undefined, -lost] : [];
    return [RANKS.indexOf(rank), ...urgency];
  });
}

function isCase(check: Check): check is Case {
  return "steps" in check;
}

function rankOf({ problem, line }: Diagnosis, failed: Check[], { parts }: Assignment): Rank {
  const costly = failed.filter(
    ({ weight, part }) => weight > 0 && parts.find(({ id }) => id === part)?.kind === "automatic",
  );
  if (problem.code === "banned") return "banned";
  if (costly.length === 0) return failed.some(isCase) ? "free-behaviour" : "free-source";
  if (!costly.some(isCase)) return "source";
  if (["syntax-error", "bad-import", "no-output"].includes(findingCode(problem)))
    return "stops-everything";
  if (problem.code === "missing-function")
    return line === undefined ? "still-to-write" : "misnamed";
  return problem.code === "not-written" || problem.code === "missing-file"
    ? "still-to-write"
    : "behaviour";
}
