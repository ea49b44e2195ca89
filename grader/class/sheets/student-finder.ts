/** Finds a student by a cell, through what spreadsheets do to text: an apostrophe, curly quotes, other capitals, lost zeros. */

import type { Grade } from "../../model/results/grade.js";
import { asCell } from "../../report/csv.js";
import { groupBy, unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";

const MOST_SUGGESTIONS = 50;

export type Named = Pick<Grade, "student" | "lms">;

/** `aliasesOf` gives other names that will do, where only one student has them. */
export function studentFinder<Who extends Named>(
  students: Who[],
  aliasesOf: (who: Who) => string[] = () => [],
): (cell: string) => Who | undefined {
  const exact = new Map(
    students.flatMap((who) =>
      [who.student, asCell(who.student)].map((name) => [name.trim(), who] as const),
    ),
  );
  const loose = groupBy(
    students.flatMap((who) =>
      unique([who.student, ...aliasesOf(who)].map(fold)).map((name) => ({ name, who })),
    ),
    ({ name }) => name,
  );
  return (cell) => {
    const [only, ...others] = loose.get(fold(cell)) ?? [];
    return exact.get(cell.trim()) ?? (others.length === 0 ? only?.who : undefined);
  };
}

/** Gives the sentence that suggests a name, or "". Each compares every student, so only so many rows get one. */
export function nameSuggester(students: Named[]): (name: string) => string {
  const names = students.map(({ student }) => student);
  let left = MOST_SUGGESTIONS;
  return (name) => {
    const guess = left-- > 0 && nearest(name, names);
    return guess ? ` Did you mean "${guess}"?` : "";
  };
}

export function namesInLms({ lms }: Named): string[] {
  return [lms?.id, lms?.name, lms?.email].flatMap((name) => name || []);
}

function fold(name: string): string {
  return name
    .trim()
    .normalize()
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑–]/g, "-")
    .replace(/^'|^0+(?=\d+$)/, "")
    .replace(/\s+/g, " ")
    .toLowerCase();
}
