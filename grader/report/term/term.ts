/** Students by assignments: what each has earned so far, what is wanting, and who is falling behind. */

import type { Grade, RedactedGrade } from "../../model/results/grade.js";
import {
  automaticTotal,
  fullPoints,
  isUnsettled,
  latePenaltyOn,
  round,
} from "../../model/results/points.js";
import { groupBy, sortedBy, sum, unique } from "../../support/collections.js";
import type { SheetRow } from "../../support/sheet.js";
import { isLate } from "../adjustments.js";
import { type Status, statusWord } from "../caveats.js";
import type { Gradebook } from "../gradebook/fill.js";
import { byAssignment } from "../summary.js";

const LOW = 0.6;
const [RECENT, TOO_MANY] = [3, 2];
export const METHOD =
  "Points so far count missing work as 0, and leave out what is not due, not yet marked, stale or ungraded.";

export interface Term {
  assignments: { id: string; title: string; outOf: number }[];
  students: Standing[];
}

export interface Standing {
  student: string;
  /** In the order of the assignments. */
  cells: Cell[];
  grades: Grade[];
  earned: number;
  /** What has been decided so far. */
  outOf: number;
  /** Why, if they are falling behind. */
  behind?: string;
}

export interface Cell {
  /** Without what is still to be marked. Absent where there is nothing to count. */
  points?: number;
  outOf: number;
  notes: Note[];
  toMark?: number;
}

export type Note = "late" | "to mark" | "missing" | "not due" | "two results" | Status;

/** A Canvas `book` says who is in the class, and which results are one student's. */
export function termOf(grades: RedactedGrade[], now: number, book?: Gradebook): Term {
  const dueOf = ([{ latePolicy }]: [Grade, ...Grade[]]): number =>
    Date.parse(latePolicy?.due ?? "") || 0;
  const groups = sortedBy(byAssignment(grades), (own) => [dueOf(own)]);
  const rowNames = book ? namesOfRows(book) : new Map<SheetRow, string>();
  const names = namesOf(groups, rowNames, book);
  const byStudent = groupBy(grades, (grade) => names.get(grade) ?? grade.student);
  const everyone = unique([...byStudent.keys(), ...rowNames.values()]);
  const students = everyone
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((student) => {
      const cells = groups.map((own): Cell => {
        const [grade, rival] =
          byStudent.get(student)?.filter(({ assignment }) => assignment === own[0].assignment) ??
          [];
        if (rival) return { outOf: 0, notes: ["two results"] };
        const due = Math.max(dueOf(own), Date.parse(grade?.extension?.due ?? "") || 0);
        return cellOf(grade, fullPoints(own[0]), due <= now);
      });
      const own = byStudent.get(student)?.filter(({ parts }) => parts.length > 0) ?? [];
      return { student, cells, grades: own, ...standingOf(cells) };
    });
  return {
    assignments: groups.map(([first]) => ({
      id: first.assignment,
      title: first.title,
      outOf: fullPoints(first),
    })),
    students,
  };
}

/** A whole number, unless that would lift it to the bar for falling behind. */
export function percentOf({ earned, outOf }: Standing): number | undefined {
  if (outOf === 0) return undefined;
  const percent = (100 * earned) / outOf;
  const isLifted = earned < LOW * outOf && Math.round(percent) >= 100 * LOW;
  return isLifted ? Math.floor(10 * percent + 1e-9) / 10 : Math.round(percent);
}

export function soFar(standing: Standing): string {
  return standing.outOf > 0
    ? `${standing.earned} / ${standing.outOf}, ${percentOf(standing)}%`
    : "–";
}

/** Moodle gives a student a new number for each assignment, so a name that nobody shares stands alone. */
function namesOf(
  groups: Grade[][],
  rowNames: Map<SheetRow, string>,
  book?: Gradebook,
): Map<Grade, string> {
  const plain = ({ lms, student }: Grade): string => lms?.name ?? student;
  const namesakes = groups.flatMap((group) => [...groupBy(group, plain)]);
  const shared = new Set(namesakes.flatMap(([name, same]) => (same.length > 1 ? name : [])));
  const names = new Map(
    groups.flat().map((grade) => [grade, shared.has(plain(grade)) ? grade.student : plain(grade)]),
  );
  for (const { grade, rows } of groups.flatMap((own) => book?.match(own) ?? []))
    if (rows.length === 1) names.set(grade, rowNames.get(rows[0] as SheetRow) as string);
  return names;
}

function namesOfRows({ students, nameOf }: Gradebook): Map<SheetRow, string> {
  const named = [...groupBy(students, nameOf)].flatMap(([name, rows]) =>
    rows.map((row) => [row, rows.length > 1 ? `${name} (row ${row.number})` : name] as const),
  );
  return new Map(named);
}

function cellOf(grade: Grade | undefined, outOf: number, isDue: boolean): Cell {
  if (grade?.stale || (grade?.score === null && !grade.override))
    return { outOf: 0, notes: [statusWord(grade)] };
  if (grade && isUnsettled(grade) && !grade.override) return { outOf: 0, notes: ["unclear"] };
  if (!grade || (grade.noWork && !grade.override))
    return isDue ? { points: 0, outOf, notes: ["missing"] } : { outOf: 0, notes: ["not due"] };
  const notes: Note[] = isLate(grade) ? ["late"] : [];
  if (grade.total !== null) return { points: grade.total, outOf, notes };
  const marked = sum(grade.parts, ({ kind, score }) => (kind === "manual" ? (score ?? 0) : 0));
  return {
    points: round((automaticTotal(grade) ?? 0) + marked - latePenaltyOn(marked, grade)),
    outOf: round(outOf - grade.manualPending - grade.hiddenPending),
    notes: [...notes, "to mark"],
    toMark: round(grade.manualPending + grade.hiddenPending),
  };
}

function standingOf(cells: Cell[]): Pick<Standing, "earned" | "outOf" | "behind"> {
  const counted = cells.filter(({ outOf }) => outOf > 0);
  const [earned, outOf] = [
    round(sum(counted, ({ points = 0 }) => points)),
    round(sum(counted, (cell) => cell.outOf)),
  ];
  const recent = counted.slice(-RECENT);
  const poor = recent.filter(({ points = 0, outOf: most }) => points < LOW * most).length;
  const lately =
    poor >= TOO_MANY && `${poor} of the last ${recent.length} missing or under ${LOW * 100}%`;
  const behind = lately || (earned < LOW * outOf ? `under ${LOW * 100}% so far` : undefined);
  return { earned, outOf, behind };
}
