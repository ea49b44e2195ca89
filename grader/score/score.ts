import type { Assignment, Part } from "../model/course/assignment.js";
import { respell, respellQuoted } from "../model/dialect.js";
import type { Finding } from "../model/results/finding.js";
import type { CheckGrade, Grade, PartGrade, Scored } from "../model/results/grade.js";
import { round } from "../model/results/points.js";
import type { Verdicts } from "../model/results/verdict.js";
import type { Work } from "../model/work.js";
import { sum } from "../support/collections.js";
import { latenessOf } from "./lateness.js";
import { type Outcome, outcomesOf, uniformOutcomes } from "./outcomes.js";
import { totalOf } from "./total.js";

/** Settles the grade. Its findings are still to be added, and can change no point. */
export function score(work: Work, verdicts: Verdicts): Scored {
  const broken = verdicts.unattached.flatMap(({ problem }) =>
    problem.code === "banned" ? problem.ban : [],
  );
  return tally(work, outcomesOf(work.assignment, verdicts), broken);
}

/** Work that was not run: refused (`blocked`), in doubt, or struck by an error of ours. */
export function unscored(
  work: Work,
  reason: "blocked" | "unclear" | "error",
  finding: Finding,
): Grade {
  const outcomes = uniformOutcomes(work.assignment, reason === "error" ? "error" : "blocked");
  const { grade, losses } = tally(work, outcomes, []);
  const checks = outcomes.map(({ check }) => check.id);
  if (reason === "blocked") {
    const cost = round(sum([...losses.values()], (loss) => loss));
    return { ...grade, findings: [{ ...finding, checks, cost }] };
  }
  if (reason === "unclear") grade.unclear = true;
  const parts = grade.parts.map((part) => ({ ...part, score: null }));
  return { ...grade, score: null, parts, findings: [{ ...finding, checks }] };
}

function tally(work: Work, outcomes: Outcome[], broken: string[]): Scored {
  const { assignment, submission, language, notes } = work;
  const exact = assignment.parts.map((part) => gradePart(work, part, outcomes));
  const parts = exact.map((part) => rounded({ ...part, checks: part.checks.map(rounded) }));
  const charges = chargesForBans(assignment, broken);
  const deductions = round(sum([...charges.values()], (charge) => charge));
  const counted = exact.filter(({ kind }) => kind === "automatic").flatMap(({ checks }) => checks);
  const grade: Grade = {
    student: submission.student,
    assignment: assignment.id,
    title: assignment.title,
    language: language.id,
    score: round(Math.max(0, totalOf(parts, "automatic") - deductions)),
    maxScore: totalOf(parts, "automatic", (part) => part.maxScore),
    deductions,
    extraCredit: totalOf(parts, "extra-credit"),
    manualPending: totalOf(parts, "manual", (part) => part.maxScore),
    hiddenPending: round(
      sum(counted, (check) => (check.status === "pending" ? check.maxScore : 0)),
    ),
    notes: notes.length > 0 ? notes : undefined,
    sharedName: submission.sharedName,
    lms: submission.lms,
    latePolicy: assignment.late,
    late: latenessOf({ latePolicy: assignment.late, lms: submission.lms }),
    total: null,
    parts,
    findings: [],
  };
  const decided = counted.filter(({ status }) => status !== "pending");
  return {
    grade,
    charges,
    losses: new Map(decided.map((check) => [check.id, check.maxScore - check.score])),
    waiting: new Map(
      outcomes.flatMap(({ check, waitsFor }) => (waitsFor ? [[check.id, waitsFor]] : [])),
    ),
  };
}

function gradePart(work: Work, { id, kind, points, ...part }: Part, all: Outcome[]): PartGrade {
  const title = respellQuoted(part.title, work);
  if (kind === "manual")
    return { id, title, kind, score: null, maxScore: points, checks: [], rubric: part.items };
  const outcomes = all.filter(({ check }) => check.part === id);
  const weights = sum(outcomes, ({ check }) => check.weight);
  const checks = outcomes.map(({ check, status, share, left }): CheckGrade => {
    const maxScore = weights === 0 ? 0 : (points * check.weight) / weights;
    const label = respell(check.name, work);
    return {
      id: check.id,
      ...(label !== check.name && { label }),
      status,
      score: maxScore * share,
      maxScore,
      ...(check.hidden && { hidden: true }),
      ...(left && { left }),
    };
  });
  const decided = checks.filter(({ status }) => status !== "pending");
  return {
    id,
    title,
    kind,
    score: sum(checks, (check) => check.score),
    maxScore: sum(decided, (check) => check.maxScore),
    checks,
  };
}

function rounded<Points extends PartGrade | CheckGrade>(graded: Points): Points {
  const { score, maxScore } = graded;
  return { ...graded, score: score === null ? null : round(score), maxScore: round(maxScore) };
}

/** Each ban is charged once, until the cap is reached. */
function chargesForBans(
  { banned, maxDeduction }: Assignment,
  broken: string[],
): Map<string, number> {
  const charges = new Map<string, number>();
  let room = maxDeduction;
  for (const [ban, points] of Object.entries(banned).filter(([each]) => broken.includes(each))) {
    charges.set(ban, Math.min(points, room));
    room -= Math.min(points, room);
  }
  return charges;
}
