/** Fills grades into a sheet that the instructor downloaded, and says what it could not fill. */
import { automaticTotal, fullPoints, type Grade } from "../../model/grade.js";
import type { Sheet, SheetRow } from "../../support/sheet.js";
import { plural } from "../../support/words.js";

/** What differs between the LMSs' sheets. */
export interface Gradebook {
  sheet: Sheet;
  students: SheetRow[];
  nameOf(row: SheetRow): string;
  /** The texts by which a row can be known, and those by which a grade can. Names are never enough. */
  keysOf(row: SheetRow): string[];
  keysFor(grade: Grade): string[];
  columnFor(grade: Grade): number;
  pointsPossible(column: number): number | undefined;
  /** The LMS drops a grade that is above the maximum. */
  capped: boolean;
}

export interface Filled {
  bytes: Uint8Array;
  warnings: string[];
}

export function fillGradebook(book: Gradebook, assignments: [Grade, ...Grade[]][], automaticOnly: boolean): Filled {
  const { sheet, students } = book;
  const warnings: string[] = [];
  const rowsByKey = new Map<string, SheetRow[]>();
  for (const row of students) {
    for (const key of new Set(book.keysOf(row).map(fold)))
      if (key !== "") rowsByKey.set(key, [...(rowsByKey.get(key) ?? []), row]);
  }

  for (const grades of assignments) {
    const [first] = grades;
    const warn = (message: string): unknown =>
      warnings.push(assignments.length > 1 ? `${first.assignment}: ${message}` : message);
    const column = book.columnFor(first);
    const most = book.pointsPossible(column);
    const ours = automaticOnly ? first.maxScore : fullPoints(first);
    if (most !== undefined && most !== ours)
      warn(`The sheet's column is out of ${most}, and these grades are out of ${ours}. They are not scaled.`);

    const matches = grades.map((grade) => ({
      grade,
      rows:
        book
          .keysFor(grade)
          .map((key) => rowsByKey.get(fold(key)))
          .find(Boolean) ?? [],
    }));
    const claims = new Map<SheetRow, number>();
    for (const row of matches.flatMap(({ rows }) => rows)) claims.set(row, (claims.get(row) ?? 0) + 1);
    for (const { grade, rows } of matches) {
      const [row] = rows;
      const points = automaticOnly ? automaticTotal(grade) : grade.total;
      const obstacle =
        row &&
        (rows.length > 1 || claims.get(row) !== 1
          ? "the match with a row is not one to one"
          : obstacleTo(grade, points, row.cells[column]));
      if (!row) warn(`Not in the sheet: ${grade.student}.`);
      else if (obstacle || points === null) warn(`Left as it was for ${grade.student}: ${obstacle}.`);
      else if (book.capped && most !== undefined && points > most) {
        warn(`${grade.student} has ${points}, and gets the maximum of ${most}, since a higher grade would be dropped.`);
        sheet.set(row, column, sheet.formatNumber(most));
      } else sheet.set(row, column, sheet.formatNumber(points));
    }
    for (const row of students.filter((student) => !claims.has(student)))
      warn(`No submission for row ${row.number} of the sheet: ${book.nameOf(row)}.`);
  }
  return { bytes: sheet.toBytes(), warnings };
}

function obstacleTo(grade: Grade, points: number | null, cell = ""): string | undefined {
  if (cell.trim().toUpperCase() === "EX") return "they are excused";
  if (grade.override) return undefined;
  if (grade.score === null) return "the grader failed on this work";
  if (grade.noWork) return "no work was found; to give 0, enter an override";
  return points === null
    ? `${plural(grade.manualPending + grade.hiddenPending, "point")} still to be marked (or use --automatic-only)`
    : undefined;
}

function fold(key: string): string {
  return key.trim().toLowerCase();
}
