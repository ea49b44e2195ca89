/** One assignment's findings, grouped by the mistake that they come of. */

import { nameInId } from "../model/course/check-id.js";
import type { Finding, MistakeIdentity } from "../model/results/finding.js";
import type { Grade } from "../model/results/grade.js";
import { round } from "../model/results/points.js";
import { groupBy, sortedBy, sum } from "../support/collections.js";
import { digestOf } from "../support/digest.js";
import { code, plural, shorten } from "../support/words.js";
import { attempted, extraCreditFindings } from "./summary.js";

export interface Mistake extends MistakeIdentity {
  /** The names of the checks that it fails for all who made it. */
  checks: string[];
  /** Only hidden cases show it. */
  hidden?: true;
  students: OwnMistake[];
}

/** Where one student made it first, and what it cost them in all. */
interface OwnMistake extends Pick<Finding, "file" | "line" | "source"> {
  student: string;
  cost: number;
}

/** The commonest first, and then the dearest. */
export function commonMistakes(grades: Grade[]): Mistake[] {
  const made = attempted(grades).flatMap((grade) =>
    [...findingsByMistake(grade)].map(([id, findings]) => ({ id, findings, grade })),
  );
  const mistakes = [...groupBy(made, ({ id }) => id)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, same]): Mistake => {
      const [first] = same[0].findings;
      const failed = same.map(({ findings }) => new Set(findings.flatMap(({ checks }) => checks)));
      return {
        id: same[0].id,
        title: titleOf(same.map(({ findings }) => findings[0])),
        checks: same[0].grade.parts
          .flatMap(({ checks }) => checks)
          .filter(({ id }) => failed.every((own) => own.has(id)))
          .map(({ id, label }) => label ?? nameInId(id)),
        hidden: first.hidden || first.code === "hidden-case" ? true : undefined,
        students: same.map(({ grade: { student }, findings }) => {
          const [{ file, line, source }] = findings;
          return { student, cost: costOf(findings), file, line, source };
        }),
      };
    });
  // That hidden checks fail is no mistake that anyone can read.
  const isRevealed = made.some(({ findings }) => findings[0].hidden);
  return sortedBy(mistakes, ({ students, hidden = false }) => [
    hidden && !isRevealed,
    -students.length,
    -costOf(students),
  ]);
}

/** The commonest, among those whose faulty line was found if there are any. */
function titleOf(findings: Finding[]): string {
  const titles = groupBy(findings, (finding) => mistakeOf(finding).title);
  const ranked = sortedBy([...titles], ([, own]) => [
    -own.filter(({ verified }) => verified).length,
    -own.length,
  ]);
  return ranked[0]?.[0] ?? "";
}

/** By the mistake's id. Extra credit that was not tried is no mistake. */
export function findingsByMistake(grade: Grade): Map<string, [Finding, ...Finding[]]> {
  const optional = extraCreditFindings(grade);
  const findings = grade.findings.filter((finding) => !optional.has(finding));
  return groupBy(findings, (finding) => mistakeOf(finding).id);
}

export function mistakeOf({ mistake, code: kind, message }: Finding): MistakeIdentity {
  return mistake ?? { id: digestOf(`${kind} ${message}`), title: message };
}

export function costOf(items: { cost?: number }[]): number {
  return round(sum(items, ({ cost = 0 }) => cost));
}

/** What it cost the class, and what it breaks. That tells two mistakes with one title apart. */
export function effectsOf({ students, checks }: Mistake): string {
  const [first, ...others] = checks.map((name) => code(shorten(name, 48)));
  const failed = first && (others.length > 0 ? `${first} and ${others.length} more` : first);
  return `${plural(costOf(students), "point")} lost${failed ? ` · fails ${failed}` : ""}`;
}
