/** Moodle's export does not say when work was handed in. Its worksheet does, in the teacher's language. */

import type { LatePolicy } from "../../model/course/assignment.js";
import type { Grade } from "../../model/results/grade.js";
import type { HandIn } from "../../model/submission.js";
import { sortedBy, sum } from "../../support/collections.js";
import type { SheetRow } from "../../support/sheet.js";
import { DAY_MS, later, offsetOf, parseTime } from "../../support/time/times.js";
import { readWrittenTime } from "../../support/time/written-times.js";
import type { Gradebook } from "./fill.js";
import { columnHeaded, type Heading } from "./moodle-columns.js";

const UNITS = { year: 365 * DAY_MS, day: DAY_MS, hour: 3_600_000, min: 60_000, sec: 1000 };

/** By student, with a warning for each whose lateness matters and cannot be read. */
export function handInsOf(
  book: Gradebook,
  grades: Grade[],
): { times: Map<string, HandIn>; warnings: string[] } {
  const times = new Map<string, HandIn>();
  const unknown: string[] = [];
  const warnings: string[] = [];
  for (const { grade, rows, doubt } of book.match(grades)) {
    const { latePolicy, student } = grade;
    if (rows.length === 0 || doubt || !latePolicy || grade.lms?.system !== "moodle") continue;
    const unread = rows.find((row) => extensionsIn(book, row, "Z").includes(undefined));
    if (unread) {
      warnings.push(
        `${book.sheet.path}, row ${unread.number}: the status "${cellOf(book, unread, "status")}" was not understood, and may hold an extension. So ${student} gets no late penalty from it.`,
      );
      times.set(student, {});
      continue;
    }
    // A team has one submission, so it has the latest of its members' due dates.
    const [handIn] = sortedBy(
      rows.flatMap((row) => handInOf(book, row, latePolicy) ?? []),
      ({ due = latePolicy.due, late }) => [late === true, -Date.parse(due ?? "")],
    );
    if (handIn) times.set(student, handIn);
    else if (!grade.noWork) unknown.push(student);
  }
  if (unknown.length > 0)
    warnings.push(
      `${book.sheet.path} does not say when these handed in, so it gives them no late penalty: ${unknown.join(", ")}.`,
    );
  if (times.size > 0 && columnHeaded(book.sheet, "status") === undefined)
    warnings.push(
      `${book.sheet.path} has no column "Status", so no extension that was granted in Moodle counts.`,
    );
  return { times, warnings };
}

function cellOf({ sheet }: Gradebook, { cells }: SheetRow, what: Heading): string {
  return cells[columnHeaded(sheet, what) ?? -1] ?? "";
}

/** In any language, the only date that a status holds is an extension's. One that cannot be read is `undefined`. */
function extensionsIn(book: Gradebook, row: SheetRow, zone: string): (string | undefined)[] {
  return cellOf(book, row, "status")
    .normalize("NFKC")
    .split(/\s+[-–]\s+|\n/)
    .filter((piece) => /\p{Nd}{4}|\p{Nd}[:/.]\p{Nd}{2}|extension/iu.test(piece))
    .map((piece) => readWrittenTime(piece.replace(/^\D*:\s*/, ""), zone));
}

/** By the time and our due date where there are both, and otherwise by how late Moodle says it is. */
function handInOf(book: Gradebook, row: SheetRow, policy: LatePolicy): HandIn | undefined {
  const cell = (what: Heading): string => cellOf(book, row, what);
  // With no zone, the sheet's times and the due date are on one clock all the same.
  const zone = policy.timeZone ?? offsetOf(policy.due) ?? "Z";
  const status = cell("status");
  const submittedAt = readWrittenTime(cell("submitted"), zone);
  const ours = policy.due && parseTime(policy.due, zone);
  const [due] = [ours, ...extensionsIn(book, row, zone), readWrittenTime(cell("due"), zone)]
    .flatMap((time) => time || [])
    .sort((a, b) => Date.parse(b) - Date.parse(a));
  if (submittedAt && due) return { submittedAt, due: due === policy.due ? undefined : due };

  const lateBy = lengthIn(/([\w ]+) late\b/i.exec(status)?.[1] ?? "");
  if (lateBy === 0)
    return /^submitted for grading/i.test(status.trim()) ? { submittedAt } : undefined;
  if (submittedAt) return { submittedAt, due: later(submittedAt, -lateBy) };
  return due ? { submittedAt: later(due, lateBy), due } : { late: true };
}

function lengthIn(words: string): number {
  const parts = [...words.toLowerCase().matchAll(/(\d+) (year|day|hour|min|sec)/g)];
  return sum(parts, ([, count, unit]) => Number(count) * UNITS[unit as keyof typeof UNITS]);
}
