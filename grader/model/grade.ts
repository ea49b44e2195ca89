import type { Part } from "./assignment.js";
import type { Finding } from "./finding.js";

/** One student's result for one assignment. This is the shape of the JSON report. */
export interface Grade {
  student: string;
  assignment: string;
  title: string;
  language: string;
  /** Automatic points after deductions, without extra credit; `null` after an error of ours. */
  score: number | null;
  maxScore: number;
  deductions: number;
  extraCredit: number;
  manualPending: number;
  /** Points of hidden cases that this copy of the course does not hold. They are not part of `maxScore`. */
  hiddenPending: number;
  /** Present when only the checks that match this text were graded. */
  only?: string;
  /** Present when none of the assignment's files was found. */
  noWork?: true;
  parts: PartGrade[];
  findings: Finding[];
}

export interface PartGrade {
  id: string;
  title: string;
  kind: Part["kind"];
  /** `null` while a manual part is pending. */
  score: number | null;
  maxScore: number;
  checks: CheckGrade[];
}

export interface CheckGrade {
  id: string;
  status: "passed" | "failed" | "blocked" | "pending" | "error";
  score: number;
  maxScore: number;
  hidden?: true;
}

export function hasFullMarks(grade: Grade): boolean {
  const automatic = grade.parts.filter((part) => part.kind === "automatic").flatMap((part) => part.checks);
  const lost = automatic.some((check) => check.maxScore > 0 && check.status !== "pending" && check.status !== "passed");
  return grade.score === grade.maxScore && !lost;
}
