/** Who is in the list, under what name, and whose they are to mark. */

import type { Grade } from "../../../model/results/grade.js";
import type { EntryOf } from "../../../model/results/marking.js";
import type { Ledger } from "../../../score/marking/ledger.js";
import type { Marking } from "../../../score/marking/marked.js";
import { readable } from "../../../support/characters.js";
import { groupBy, unique } from "../../../support/collections.js";
import { digestOf } from "../../../support/digest.js";
import type { MarkedRow } from "../../progress.js";

export interface Student extends MarkedRow {
  /** Stands for them in the address, which must not give a hidden name away. */
  key: string;
  label: string;
  /** Whose share they are in. */
  marker?: string;
}

export function studentsOf(rows: MarkedRow[], marking: Marking, hideNames: boolean): Student[] {
  const ownerOf = ownerFinder(marking);
  const students = rows.map((row) => {
    const { student, assignment } = row.grade;
    const label = hideNames
      ? `Student ${100_000 + numberFor(`${assignment} ${student}`, 900_000)}`
      : readable(student);
    return { ...row, key: digestOf(student), label, marker: ownerOf(row) };
  });
  return hideNames ? inOrderOfNumber(students) : students;
}

export function nextUnmarked(students: Student[], from: string | undefined): Student | undefined {
  const index = students.findIndex(({ key }) => key === from);
  const others = [...students.slice(index + 1), ...students.slice(0, Math.max(index, 0))];
  return others.find(({ progress }) => progress !== "marked");
}

/** Those who gave or settled one of the student's marks. */
export function markersOf({ student, parts }: Grade, { ledger }: Marking): string[] {
  const marked = parts.filter(
    ({ kind, score, disputed }) => kind === "manual" && (score !== null || disputed),
  );
  return unique(marked.flatMap(({ id }) => ledger.marks(student, id).heads.map(({ by }) => by)));
}

/** Those that were made at the same time and differ. The last is in force. */
export function rivalShares(ledger: Ledger): EntryOf<"share">[] {
  const shares = groupBy(ledger.shares().toReversed(), ({ markers, students }) =>
    JSON.stringify([markers, students]),
  );
  return [...shares.values()].map(([latest]) => latest).reverse();
}

/** It depends on the text alone, so that a late student changes nobody else's. */
function numberFor(text: string, count: number): number {
  return Number.parseInt(digestOf(text).slice(0, 7), 36) % count;
}

/** The alphabet's order would give names away. Two with one number are told apart. */
function inOrderOfNumber(students: Student[]): Student[] {
  const sorted = students.sort((a, b) => (a.label + a.key < b.label + b.key ? -1 : 1));
  return [...groupBy(sorted, ({ label }) => label).values()].flatMap((same) =>
    same.map((each, index) =>
      index > 0 ? { ...each, label: `${each.label}-${index + 1}` } : each,
    ),
  );
}

/** A student who was not dealt stays with whoever marked them. One who came later goes to any marker. */
function ownerFinder(marking: Marking): (row: MarkedRow) => string | undefined {
  const { markers = [], students = [] } = marking.ledger.shares().at(-1) ?? {};
  const dealt = new Map(
    students.map((student, index) => [student, markers[index % markers.length]]),
  );
  return ({ grade, progress }) => {
    if (markers.length === 0) return undefined;
    const owner =
      dealt.get(grade.student) ?? markersOf(grade, marking).find((by) => markers.includes(by));
    if (owner || progress === "marked") return owner;
    return markers[numberFor(grade.student, markers.length)];
  };
}
