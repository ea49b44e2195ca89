/** The marks sheet: what a person adds to the results. It is theirs, so grading only adds rows. */

import { MARKS_SHEET_COLUMNS } from "../../model/course/assignment.js";
import type { Grade, PartGrade } from "../../model/results/grade.js";
import { round } from "../../model/results/points.js";
import { byAssignment, sortGrades } from "../../report/summary.js";
import { workDigestOf } from "../../score/marking/marked.js";
import type { Marks, SheetMark } from "../../score/total.js";
import { sum, unique } from "../../support/collections.js";
import { parseNumber, type Sheet, type SheetRow } from "../../support/sheet.js";
import type { ResultsFolder } from "../results/folder.js";
import { NOTHING } from "./emptied-cells.js";
import { cellOf, headerProblems, maximumIn } from "./staff-sheet.js";
import { nameSuggester, studentFinder } from "./student-finder.js";
import { alternativesIn, type SheetLayout, TrackedSheet } from "./tracked-sheet.js";

/** `grades` are all the stored results of its assignment. */
export function marksLayout(results: ResultsFolder, grades: [Grade, ...Grade[]]): SheetLayout {
  const [{ assignment }] = grades;
  const parts = manualParts(grades[0]);
  const find = studentFinder(grades);
  return {
    path: results.sheetPath(assignment, "marks"),
    historyPath: results.historyPath(assignment, "marks"),
    header: ["student", ...parts.map(headingOf), ...MARKS_SHEET_COLUMNS],
    valueColumns: [...parts.map(({ id }) => id), "override"],
    listsEveryone: true,
    whoIs: (name) => {
      const grade = find(name);
      return grade && { student: grade.student, work: () => workDigestOf(grade) };
    },
  };
}

/** Makes each assignment's sheet, or adds rows for the students whom it lacks. */
export function extendMarksSheets(results: ResultsFolder, grades: Grade[]): void {
  for (const own of byAssignment(sortGrades(grades))) {
    const tracked = new TrackedSheet(marksLayout(results, own));
    if (own.every(({ student }) => tracked.hasRow(student))) continue;
    for (const { student } of own) tracked.rowOf(student);
    tracked.writeBack();
  }
}

/** The sheet's marks by student. `grades` are all the stored results of its assignment. */
export function readMarksSheet(
  results: ResultsFolder,
  grades: [Grade, ...Grade[]],
): { marks: Map<string, Marks>; problems: string[]; warnings: string[] } {
  const tracked = new TrackedSheet(marksLayout(results, grades));
  const { sheet } = tracked;
  const marks = new Map<string, Marks>();
  const parts = manualParts(grades[0]).map(({ id }) => id);
  const problems = headerProblems(sheet, ["student", ...parts, ...MARKS_SHEET_COLUMNS]);
  const [find, suggestName] = [studentFinder(grades), nameSuggester(grades)];
  // Above the header, a row with a student's name or a mark is one that sorting has put there.
  const sortedAbove = sheet.above.filter((row) => {
    const name = cellOf(sheet, row, "student");
    const isMark = (cell: string): boolean =>
      cell.trim() !== name && parseNumber(cell) !== undefined;
    return find(name) || row.cells.some(isMark);
  });
  for (const row of [...sortedAbove, ...sheet.body]) {
    const name = cellOf(sheet, row, "student");
    const complain = (message: string): unknown =>
      problems.push(`${sheet.path}, row ${row.number}: ${message}`);
    const grade = find(name);
    if (row.cells.filter((cell) => cell.trim() !== "").length === (name === "" ? 0 : 1)) continue;
    if (!grade) complain(`there is no result for a student "${name}".${suggestName(name)}`);
    else if (marks.has(grade.student)) complain(`"${name}" has marks in an earlier row too.`);
    else marks.set(grade.student, readRow(tracked, row, grade, complain));
  }
  for (const { student } of grades) {
    const emptied = [...parts, "override"].flatMap((column) => {
      const text = tracked.lastTextOf({ student, column });
      return text === undefined ? [] : [[column, text]];
    });
    if (emptied.length === 0) continue;
    marks.set(student, { parts: {}, ...marks.get(student), emptied: Object.fromEntries(emptied) });
  }
  return { marks, problems, warnings: [...tracked.warnings, ...changedMaximums(sheet, grades)] };
}

function changedMaximums(sheet: Sheet, grades: Grade[]): string[] {
  const warnings = grades.flatMap(manualParts).flatMap((part) => {
    const outOf = maximumIn(sheet, part.id) ?? part.maxScore;
    if (outOf === part.maxScore) return [];
    return (
      `${sheet.path}, row ${sheet.header.number}: marks under ${part.id} are out of ${outOf}, and the part is worth ${part.maxScore}. ` +
      `They are pending until you check them and head the column "${headingOf(part)}".`
    );
  });
  return unique(warnings);
}

type SheetMarks = Marks & Required<Pick<Marks, "outOf" | "typed">>;

function readRow(
  tracked: TrackedSheet,
  row: SheetRow,
  grade: Grade,
  complain: (message: string) => unknown,
): Marks {
  const { sheet } = tracked;
  const alternativesUnder = (column: string): string[] =>
    alternativesIn(cellOf(sheet, row, column));
  const numbersIn = (column: string, most: number): SheetMark[] =>
    alternativesUnder(column).flatMap((text, index) => {
      if (text === NOTHING && index > 0) return [];
      const points = parseNumber(text);
      if (text !== "" && points === undefined)
        complain(`"${text}" under ${column} is not a number with at most two decimal places.`);
      else if (points !== undefined && (points < 0 || points > most))
        complain(`${text} under ${column} is not between 0 and its maximum, ${most}.`);
      else if (points !== undefined)
        return { points, ...tracked.pastOf({ student: grade.student, column }, text) };
      return [];
    });
  if (row.cells.slice(sheet.columns.length).some((cell) => cell.trim() !== ""))
    complain(
      "it has more cells than the header. Put a number with a decimal comma, or text with a comma, in quotes.",
    );
  const marks: SheetMarks = { parts: {}, outOf: {}, typed: {} };
  for (const { id, maxScore } of manualParts(grade)) {
    const outOf = maximumIn(sheet, id);
    const typed = numbersIn(id, Math.max(maxScore, outOf ?? 0));
    marks.outOf[id] = outOf;
    marks.typed[id] = typed;
    marks.parts[id] = typed.length === 1 ? typed[0]?.points : undefined;
  }
  const most = round(sum(grade.parts, ({ maxScore }) => maxScore) + grade.hiddenPending);
  const [override] = numbersIn("override", most);
  const reason = cellOf(sheet, row, "reason");
  if (override && reason === "") complain("an override needs a reason.");
  marks.comment = cellOf(sheet, row, "comment") || undefined;
  // Two numbers for a part are two marks, which the page can settle.
  const clashes = [
    ...Object.keys(marks.typed).filter((id) => alternativesUnder(id).includes(NOTHING)),
    "override",
  ].filter((column) => alternativesUnder(column).length > 1);
  if (clashes.length > 0)
    marks.unsettled = clashes.map(
      (column) => `marks.csv has "${cellOf(sheet, row, column)}" under ${column}. Keep one.`,
    );
  if (override && !clashes.includes("override")) {
    marks.override = { points: override.points, reason };
    // A new reason confirms an old override.
    const { works } = tracked.pastOf({ student: grade.student, column: "reason" }, reason);
    marks.overriddenWorks = [...(override.works ?? []), ...works];
  }
  return marks;
}

function headingOf({ id, maxScore }: PartGrade): string {
  return `${id} (${maxScore})`;
}

function manualParts({ parts }: Grade): PartGrade[] {
  return parts.filter(({ kind }) => kind === "manual");
}
