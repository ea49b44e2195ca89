import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { parseNumber, Sheet, type SheetRow } from "../../support/sheet.js";
import { listOf } from "../../support/words.js";
import type { Gradebook } from "./fill.js";
import { rowFinder } from "./match.js";

const OTHER_IDS = ["sis user id", "sis login id", "integration id"];
const IDENTITY = [
  "student",
  "lastname",
  "firstname",
  "id",
  ...OTHER_IDS,
  "root account",
  "section",
];
/** Canvas ends an assignment's header with its id. */
const ASSIGNMENT_ID = /\s*\(\d+\)$/;

export function canvasGradebook(path: string, bytes: Uint8Array): Gradebook {
  const isHeader = (cells: string[]): boolean =>
    cells.length > 2 && cells.some((cell) => cell.toLowerCase() === "id");
  const sheet = new Sheet(
    path,
    bytes,
    (rows) => rows.findIndex(isHeader),
    'the column "ID" of a Canvas gradebook',
  );
  const columns = sheet.columns.map((name) => name.toLowerCase().replace(/[\s_]+/g, " "));
  const cell = (row: SheetRow, name: string): string =>
    row.cells[columns.indexOf(name)]?.trim() ?? "";
  const idOf = (row: SheetRow): string => String(parseNumber(cell(row, "id")) ?? cell(row, "id"));
  const possible = [...sheet.above, ...sheet.body].find(({ cells }) =>
    cells.some((text) => /^points possible$/i.test(text.trim())),
  );
  const students = [
    ...sheet.above.filter((row) => /^\d+$/.test(idOf(row))),
    ...sheet.body.filter((row) => idOf(row) !== ""),
  ];
  // Canvas's own id and the institution's are different numbers, never to be taken for each other.
  const findRows = rowFinder(students, (row) => [
    `canvas ${idOf(row)}`,
    ...OTHER_IDS.map((name) => cell(row, name)),
  ]);
  return {
    sheet,
    students,
    nameOf: (row) => cell(row, "student") || (row.cells[0]?.trim() ?? ""),
    match: (grades) => grades.map((grade) => ({ grade, rows: findRows(keysFor(grade)) })),
    columnFor: (grade) => columnByTitle(sheet, grade),
    identityColumns: columns.flatMap((name, index) => (IDENTITY.includes(name) ? index : [])),
    pointsPossible: (index) => parseNumber(possible?.cells[index] ?? ""),
    capped: false,
    whyDropped: ({ cells }, index) => {
      if (/read.only/i.test(possible?.cells[index] ?? ""))
        return "Canvas will drop it, since that column is read-only";
      return /^n\/a$/i.test(cells[index]?.trim() ?? "")
        ? "Canvas may drop it, since N/A means that the work is not assigned to them"
        : undefined;
    },
  };
}

function keysFor({ lms, student, sharedName }: Grade): string[] {
  if (lms?.system === "canvas") return [`canvas ${lms.id}`];
  if (lms?.system === "gradescope") return [lms.id, lms.email ?? ""];
  return lms ? [] : [sharedName ?? student];
}

function columnByTitle(
  sheet: Sheet,
  { title, assignment }: Grade,
): { index: number; guessed: boolean } {
  // By whole words and numbers, so that "Lab 1" is neither "Lab 10" nor "Lab 1.1".
  const fold = (text: string): string =>
    ` ${text
      .toLowerCase()
      .match(/\p{L}+|\d+(\.\d+)*/gu)
      ?.join(" ")} `;
  const candidates = sheet.columns.filter((name) => ASSIGNMENT_ID.test(name));
  const titleOf = (name: string): string => fold(name.replace(ASSIGNMENT_ID, ""));
  const own = candidates.filter((name) => titleOf(name) === fold(title));
  const alike = candidates.filter((name) =>
    [title, assignment].some((text) => titleOf(name).includes(fold(text))),
  );
  const [found, ...rivals] = [own, alike, candidates].find((names) => names.length > 0) ?? [];
  if (found !== undefined && rivals.length === 0)
    return { index: sheet.columns.indexOf(found), guessed: own.length === 0 };
  const choices = listOf(
    candidates.map((name) => `"${name}"`),
    "or",
  );
  throw new UserError(
    `${sheet.path}: it is not clear which column is for "${title}". Name it with --column${choices && `: ${choices}`}.`,
  );
}
