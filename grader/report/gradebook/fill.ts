/** Fills grades into a sheet that the instructor downloaded, and says what it could not fill. */

import { UserError } from "../../model/errors.js";
import { type Grade, type RedactedGrade, wasRefused } from "../../model/results/grade.js";
import { automaticTotal, fullPoints, isUnsettled } from "../../model/results/points.js";
import { groupBy, unique } from "../../support/collections.js";
import { parseNumber, plainHeader, type Sheet, type SheetRow } from "../../support/sheet.js";
import { listOf, plural, shellWord, suggest } from "../../support/words.js";
import { flaggedAnswers, stalenessOf, waitingFor } from "../caveats.js";
import { doubtFinder, type Match } from "./match.js";
import { type FilledRow, fillComments } from "./moodle-comments.js";

/** What differs between the LMSs' sheets. */
export interface Gradebook {
  sheet: Sheet;
  students: SheetRow[];
  nameOf(row: SheetRow): string;
  match(grades: Grade[]): Match[];
  /** Where the user names none. `guessed`: nothing in the sheet says that it is the one. */
  columnFor(grade: Grade): { index: number; guessed: boolean };
  /** The columns that say who a row is. */
  identityColumns: number[];
  pointsPossible(column: number): number | undefined;
  /** The LMS drops a grade that is above the maximum. */
  capped: boolean;
  /** Why the LMS will not take a grade in this cell, where the sheet shows that. */
  whyDropped(row: SheetRow, column: number): string | undefined;
}

export interface FillOptions {
  column?: string;
  automaticOnly?: boolean;
  onlyColumn?: boolean;
  comments?: boolean;
}

/** A column for each assignment. All are chosen before any is filled. */
export function fillGradebook(
  book: Gradebook,
  grades: RedactedGrade[],
  options: FillOptions,
): { bytes: Uint8Array; warnings: string[] } {
  const { sheet } = book;
  const groups = [...groupBy(grades, ({ assignment }) => assignment).values()];
  const chosen = groups.map((own) => ({ own, column: chooseColumn(book, own[0], options) }));
  const byColumn = groupBy(chosen, ({ column }) => column);
  const clash = [...byColumn.values()].find((same) => same.length > 1);
  if (clash) {
    const titles = listOf(clash.map(({ own }) => `"${own[0].title}"`));
    throw new UserError(
      `${sheet.path}: ${titles} would each go in "${sheet.columns[clash[0].column]}", so nothing was written. ` +
        "Fill one at a time, with -a and --column.",
    );
  }
  const warnings = chosen.flatMap(({ own, column }) =>
    unique(fillColumn(book, column, own, options)),
  );
  const kept = unique([...book.identityColumns, ...byColumn.keys()]).sort((a, b) => a - b);
  return {
    bytes: options.onlyColumn && chosen.length > 0 ? sheet.narrowedTo(kept) : sheet.toBytes(),
    warnings,
  };
}

/** Gives the warnings. */
function fillColumn(
  book: Gradebook,
  column: number,
  grades: [RedactedGrade, ...RedactedGrade[]],
  options: FillOptions,
): string[] {
  const { sheet, students } = book;
  const [first] = grades;
  const filled: FilledRow[] = [];
  const warnings = [`Filling the column "${sheet.columns[column]}" with ${first.title}.`];
  const most = book.pointsPossible(column);
  const ours = options.automaticOnly ? first.maxScore : fullPoints(first);
  if (most !== undefined && most !== ours)
    warnings.push(
      `The column is out of ${most}, and these grades are out of ${ours}. They are not scaled.`,
    );

  const matches = book.match(grades);
  const doubtAbout = doubtFinder(matches);
  for (const match of matches) {
    const { grade, rows, isTeam } = match;
    if (rows.length === 0) warnings.push(`Not in the sheet: ${grade.student}.`);
    else
      warnings.push(
        ...[...(grade.notes ?? []), ...flaggedAnswers(grade)].map(
          (note) => `${grade.student}: ${note}`,
        ),
      );
    const earned = options.automaticOnly ? automaticTotal(grade) : grade.total;
    for (const row of rows) {
      const who = isTeam ? `${book.nameOf(row)} of ${grade.student}` : grade.student;
      const old = row.cells[column]?.trim() ?? "";
      const obstacle = doubtAbout(match, row) ?? obstacleTo(grade, earned, old);
      if (obstacle || earned === null) {
        warnings.push(`Left as it was for ${who}: ${obstacle}.`);
        continue;
      }
      const points = book.capped ? Math.min(earned, most ?? earned) : earned;
      if (points < earned)
        warnings.push(
          `${who} has ${earned}, and gets ${points}, since a grade above the maximum would be dropped.`,
        );
      filled.push({ row, name: book.nameOf(row), grade: grade as RedactedGrade });
      if (parseNumber(old) === points) continue;
      const dropped = book.whyDropped(row, column);
      if (dropped) warnings.push(`Row ${row.number} has ${points} for ${who}, but ${dropped}.`);
      if (old !== "") warnings.push(`Replaced ${old} with ${points} for ${who}.`);
      sheet.set(row, column, sheet.formatNumber(points));
    }
  }
  const claimed = new Set(matches.flatMap(({ rows }) => rows));
  const absent = students
    .filter((row) => !claimed.has(row))
    .map((row) => `No submission for row ${row.number} of the sheet: ${book.nameOf(row)}.`);
  return [...warnings, ...(options.comments ? fillComments(sheet, filled) : []), ...absent];
}

function chooseColumn(book: Gradebook, grade: Grade, { column }: FillOptions): number {
  if (column !== undefined) return namedColumn(book.sheet, column);
  const { index, guessed } = book.columnFor(grade);
  const taken = book.students.find(({ cells }) => !/^(n\/a|-)?$/i.test(cells[index]?.trim() ?? ""));
  if (!guessed || !taken) return index;
  const name = book.sheet.columns[index] ?? "";
  throw new UserError(
    `${book.sheet.path}: "${name}" may be the column for "${grade.title}", but it already holds a grade in row ${taken.number}.\n` +
      `Nothing was written. Name the column with --column; to overwrite this one, --column ${shellWord(name)}`,
  );
}

/** The column that `--column` names, with or without the number that Canvas adds to it. */
function namedColumn(sheet: Sheet, name: string): number {
  const matches = sheet.columns.filter((column) =>
    [column, column.replace(/ \(\d+\)$/, "")].some(
      (text) => text.toLowerCase() === plainHeader(name).toLowerCase(),
    ),
  );
  if (matches.length === 1) return sheet.columns.indexOf(matches[0] as string);
  throw new UserError(
    `${sheet.path}: there is no one column "${name}". ${suggest(name, matches.length > 1 ? matches : sheet.columns)}`,
  );
}

function obstacleTo(grade: Grade, points: number | null, cell: string): string | undefined {
  if (cell.toUpperCase() === "EX") return "they are excused";
  if (grade.override) return undefined;
  const reason = grade.findings[0]?.message.replace(/\.$/, "");
  if (grade.score === null)
    return grade.unclear ? reason : `the grader failed on this work. ${reason}`;
  if (grade.stale) return `the result is stale, since ${stalenessOf(grade)}`;
  if (isUnsettled(grade)) return waitingFor(grade).join(" ").replace(/\.$/, "");
  if (grade.noWork) return "no work was found; to give 0, enter an override";
  if (wasRefused(grade)) return "the work could not be opened; to give 0, enter an override";
  if (grade.only !== undefined || grade.hiddenPending > 0) return "not every check was run";
  return points === null
    ? `${plural(grade.manualPending, "point")} still to be marked (or use --automatic-only)`
    : undefined;
}
