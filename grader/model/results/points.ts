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

/** The total that there would be with no manual part. */
export function automaticTotal(grade: Grade): number | null {
  if (grade.override || grade.score === null || grade.unsettled)
    return grade.override?.points ?? null;
  const earned = grade.score + grade.extraCredit;
  return round(earned - latePenaltyOn(earned, grade));
}

/** As a rubric item shows them: +2, or −2. */
export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}
