/** What a class's results come to, for any format to show. */

import type { Finding } from "../model/results/finding.js";
import type { Grade } from "../model/results/grade.js";
import { round } from "../model/results/points.js";
import { groupBy } from "../support/collections.js";

/** Students in the order that a person would sort them, and the same on every machine. */
export function sortGrades<Any extends Grade>(grades: Any[]): Any[] {
  // A collator is slow to make.
  if (grades.length < 2) return grades;
  const { compare } = new Intl.Collator("en", { numeric: true });
  const exact = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return grades.toSorted(
    (a, b) =>
      compare(a.student, b.student) ||
      exact(a.student, b.student) ||
      exact(a.assignment, b.assignment),
  );
}

export function byAssignment(grades: Grade[]): [Grade, ...Grade[]][] {
  return [...groupBy(grades, ({ assignment }) => assignment)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, own]) => own);
}

/** Results that say something about a student's program. */
export function attempted(grades: Grade[]): Grade[] {
  return grades.filter(({ score, noWork }) => score !== null && !noWork);
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const [low = 0, high = 0] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return round((low + high) / 2);
}

/** Those of its findings that concern only extra credit. */
export function extraCreditFindings({ parts, findings }: Grade): Set<Finding> {
  const optional = parts.flatMap((part) => (part.kind === "extra-credit" ? part.checks : []));
  const ids = new Set(optional.map(({ id }) => id));
  return new Set(
    findings.filter(({ checks }) => checks.length > 0 && checks.every((id) => ids.has(id))),
  );
}
