import type { Grade } from "./grade.js";

/** Points are reported to two decimal places. */
export function round(points: number): number {
  return Math.round(points * 100 + 1e-7) / 100;
}

export function latePenaltyOn(points: number, { late }: Grade): number {
  return round((points * (late?.percent ?? 0)) / 100);
}

/** What the total is out of. */
export function fullPoints({ parts, maxScore, hiddenPending }: Grade): number {
  const manual = parts.filter(({ kind }) => kind === "manual");
  return round(manual.reduce((points, part) => points + part.maxScore, maxScore + hiddenPending));
}

export function pointsBack({ answers = [] }: Grade): number {
  return round(answers.reduce((total, { points }) => total + points, 0));
}

/** All that no manual part holds, before any late penalty. */
export function automaticPoints(grade: Grade): number {
  return round((grade.score ?? 0) + grade.extraCredit + pointsBack(grade));
}

/** The total that there would be with no manual part. */
export function automaticTotal(grade: Grade): number | null {
  if (grade.override || grade.score === null || isUnsettled(grade))
    return grade.override?.points ?? null;
  const earned = automaticPoints(grade);
  return round(earned - latePenaltyOn(earned, grade));
}

/** The staff must choose between two values before there is any total. */
export function isUnsettled({ unsettled, answers = [] }: Grade): boolean {
  return unsettled !== undefined || answers.some(({ disputed }) => disputed);
}

/** As a rubric item shows them: +2, or −2. */
export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}
