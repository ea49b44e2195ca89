import { UserError } from "../../model/errors.js";
import { parseNumber, Sheet, type SheetRow } from "../../support/sheet.js";
import type { Gradebook } from "./fill.js";
import {
  columnHeaded,
  findHeader,
  identifierColumn,
  indexesOf,
  lockedRows,
  maximumColumn,
  participantIn,
} from "./moodle-columns.js";
import { matchMoodle } from "./moodle-rows.js";

export function moodleGradebook(path: string, bytes: Uint8Array): Gradebook {
  const sheet = new Sheet(
    path,
    bytes,
    findHeader,
    "the participants of a Moodle grading worksheet below it",
  );
  const identifier = identifierColumn(sheet);
  const isStudent = ({ cells }: SheetRow): boolean =>
    participantIn(cells[identifier]) !== undefined;
  const students = [
    ...sheet.above.filter(({ cells }) => cells.filter(Boolean).length > 2),
    ...sheet.body,
  ].filter(isStudent);
  const maximum = maximumColumn(sheet, students);
  const locked = new Set(lockedRows(sheet, students));
  const hasScale = columnHeaded(sheet, "scale") !== undefined;

  // Anonymous marking leaves the names out.
  const isEnglish = /^identifier$/i.test(sheet.columns[identifier] ?? "");
  const names = columnHeaded(sheet, "name") ?? (isEnglish ? -1 : identifier + 1);

  const columnFor: Gradebook["columnFor"] = () => {
    const named = columnHeaded(sheet, "grade");
    if (named !== undefined) return { index: named, guessed: false };
    // In Moodle's own order, the grade stands just before the maximum.
    if (identifier === 0 && maximum !== undefined && maximum > 1)
      return { index: maximum - 1, guessed: true };
    throw new UserError(
      `${path}: it is not clear which column is the grade. Name it with --column.`,
    );
  };
  const book: Gradebook = {
    sheet,
    students,
    nameOf: ({ cells }) => cells[names]?.trim() ?? "",
    match: (grades) => matchMoodle(book, identifier, grades),
    columnFor,
    identityColumns: indexesOf(sheet),
    pointsPossible: (index) =>
      index === maximum ? undefined : parseNumber(students[0]?.cells[maximum ?? -1] ?? ""),
    capped: true,
    whyDropped: (row) => {
      if (locked.has(row))
        return "Moodle will drop it, since their grade is locked, or overridden in the gradebook. Free it there first";
      return hasScale
        ? "Moodle will drop it, since this assignment is graded on a scale of words"
        : undefined;
    },
  };
  return book;
}
