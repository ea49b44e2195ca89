/** `extensions.csv`: a row for each student whose due date has been moved. */

import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { extensionOf, latenessOf, type Timing } from "../../score/lateness.js";
import { sortedBy } from "../../support/collections.js";
import { showTime } from "../../support/time/times.js";
import { readingsOfTime } from "../../support/time/written-times.js";
import { listOf } from "../../support/words.js";
import type { ResultsFolder } from "../results/folder.js";
import { NOTHING } from "../sheets/emptied-cells.js";
import { cellOf, columnNamed, headerProblems } from "../sheets/staff-sheet.js";
import { type Named, nameSuggester, namesInLms, studentFinder } from "../sheets/student-finder.js";
import { alternativesIn, type SheetLayout, TrackedSheet } from "../sheets/tracked-sheet.js";

const COLUMNS = ["student", "extension"];
/** The reason that `grade extend --new` gives, by which the name is known to be meant. */
export const NO_WORK_YET = "given before any work was handed in";

interface Extensions {
  /** By student. */
  extensions: Map<string, NonNullable<Grade["extension"]>>;
  /** All of a student's, where copies of the sheet gave different ones. `extensions` has the longest. */
  disputed: Map<string, Grade["extension"][]>;
  /** Those of students who have no result, by the name in the sheet. */
  withoutResult: Extensions["extensions"];
  /** The extension that a student had, where its cell has been emptied or its row taken out. */
  withdrawnFrom(student: string): string | undefined;
  problems: string[];
  /** A row may be for a student who has handed nothing in yet, or it may be misspelt. */
  warnings: string[];
}

export function extensionsLayout(
  results: ResultsFolder,
  assignment: string,
  students: Named[],
): SheetLayout {
  return {
    path: results.sheetPath(assignment, "extensions"),
    historyPath: results.historyPath(assignment, "extensions"),
    header: [...COLUMNS, "reason"],
    valueColumns: ["extension"],
    listsEveryone: false,
    whoIs: studentFinder(students, namesInLms),
  };
}

export function readExtensions(
  results: ResultsFolder,
  assignment: string,
  students: (Named & Timing)[],
): Extensions {
  const tracked = new TrackedSheet(extensionsLayout(results, assignment, students));
  const { sheet, warnings } = tracked;
  const problems = headerProblems(sheet, COLUMNS);
  const found: Extensions = {
    extensions: new Map(),
    disputed: new Map(),
    withoutResult: new Map(),
    withdrawnFrom: (student) => tracked.lastTextOf({ student, column: "extension" }),
    problems,
    warnings,
  };
  const find = studentFinder(students, namesInLms);
  const unused: UnusedRow[] = [];
  // Sorting the whole sheet can put rows above the header, among any titles.
  const sortedAbove = sheet.above.filter((row) => extensionOf(cellOf(sheet, row, "extension"), {}));
  for (const row of [...sortedAbove, ...sheet.body]) {
    const [name, cell] = [cellOf(sheet, row, "student"), cellOf(sheet, row, "extension")];
    const [who, where] = [find(name), `${sheet.path}, row ${row.number}`];
    const { latePolicy } = who ?? students[0] ?? {};
    const options = alternativesIn(cell).map((given) => {
      if (isNone(given) || given === NOTHING) return undefined;
      const option = extensionOf(given, { latePolicy, lms: who?.lms });
      if (!option) problems.push(`${where}: ${whyNoExtension(given)}`);
      else if (Date.parse(option.due ?? "") < Date.parse(latePolicy?.due ?? ""))
        warnings.push(`${where}: ${given} is before the due date, so it changes nothing.`);
      return option;
    });
    const granted = options.filter((option) => option !== undefined);
    const [extension] = sortedBy(granted, ({ due = "" }) => [-Date.parse(due)]);
    if (!extension) continue;
    if (!who) {
      found.withoutResult.set(name, extension);
      unused.push({ name, where, isMeant: cellOf(sheet, row, "reason") === NO_WORK_YET });
    } else if (found.extensions.has(who.student))
      problems.push(`${where}: "${name}" has an extension in an earlier row too.`);
    else found.extensions.set(who.student, extension);
    if (who && options.length > 1) found.disputed.set(who.student, options);
  }
  const penalised = students.filter(
    (each) => latenessOf(each) && !found.extensions.has(each.student),
  );
  warnings.push(...unusedWarnings(unused, students, penalised));
  return found;
}

interface UnusedRow {
  name: string;
  where: string;
  isMeant: boolean;
}

/** A name that was meant is doubted only once a student with a like name pays for lateness. */
function unusedWarnings(rows: UnusedRow[], students: Named[], penalised: Named[]): string[] {
  const [amongAll, amongPenalised] = [nameSuggester(students), nameSuggester(penalised)];
  return rows.flatMap(({ name, where, isMeant }) => {
    const guess = isMeant ? amongPenalised(name) : amongAll(name);
    if (isMeant && guess === "") return [];
    return `${where}: there is no one student "${name}" yet, so this extension is unused.${guess}`;
  });
}

export function whyNoExtension(given: string): string {
  const readings = readingsOfTime(given).map(
    (time) => `"${showTime(time).replace(" 23:59:59", "")}"`,
  );
  if (/^\d{5}([.,]\d+)?$/.test(given))
    return `"${given}" is not an extension. It looks like a spreadsheet's number for a day: format the cell as a date, and save it again.`;
  const remedy =
    readings.length > 1
      ? `Its day and month could be confused: write ${listOf(readings, "or")}.`
      : 'Write a length such as 2d or 12h, or a time such as "2026-03-05 23:59".';
  return `"${given}" is not an extension. ${remedy}`;
}

/** Gives the extension that it replaces, if any. */
export function writeExtension(
  results: ResultsFolder,
  assignment: string,
  who: Named,
  given: string,
  classmates: Named[],
  reason?: string,
): string | undefined {
  results.create();
  const students = [who, ...classmates.filter(({ student }) => student !== who.student)];
  const tracked = new TrackedSheet(extensionsLayout(results, assignment, students));
  const { sheet } = tracked;
  const problems = headerProblems(sheet, COLUMNS);
  if (problems.length > 0) throw new UserError(problems.join("\n"));
  const row = tracked.rowOf(who.student);
  const old = cellOf(sheet, row, "extension");
  sheet.set(row, columnNamed(sheet, "extension"), given);
  const reasonAt = columnNamed(sheet, "reason");
  if (reason && reasonAt >= 0 && cellOf(sheet, row, "reason") === "")
    sheet.set(row, reasonAt, reason);
  tracked.writeBack();
  return old || undefined;
}

export function isNone(given: string): boolean {
  return /^(0\s*[a-z]*)?$/i.test(given);
}
