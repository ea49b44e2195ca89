/** A sheet that the staff edit, with a row for each student. Its columns are known by name, in any order. */

import { readFileSync } from "node:fs";
import { getOrInsert } from "../../support/collections.js";
import { parseNumber, plainHeader, Sheet, type SheetRow } from "../../support/sheet.js";

export function readSheet(path: string, bytes: Uint8Array = readFileSync(path)): Sheet {
  const isHeader = (cells: string[]): boolean =>
    cells.length > 1 && cells.some((cell) => cell.toLowerCase() === "student");
  return new Sheet(
    path,
    bytes,
    (rows) => rows.findIndex(isHeader),
    'a column "student" and others beside it',
  );
}

export function columnNamed(sheet: Sheet, name: string): number {
  const wanted = columnKey(name);
  return sheet.header.cells.findIndex((heading) => columnKey(heading) === wanted);
}

export function cellOf(sheet: Sheet, { cells }: SheetRow, column: string): string {
  return cells[columnNamed(sheet, column)]?.trim() ?? "";
}

/** The 20 of a heading such as `style (20)`. */
export function maximumIn(sheet: Sheet, column: string): number | undefined {
  const [, bracketed = ""] =
    /\((.*)\)$/.exec(sheet.columns[columnNamed(sheet, column)] ?? "") ?? [];
  return parseNumber(bracketed);
}

/** Whatever was typed under a misspelt heading would otherwise be passed over in silence. */
export function headerProblems(sheet: Sheet, wanted: string[]): string[] {
  const where = `${sheet.path}, row ${sheet.header.number}`;
  return wanted.flatMap((name) => {
    const count = sheet.columns.filter((column) => columnKey(column) === columnKey(name)).length;
    if (count === 0) return `${where}: there is no column "${name}". Add one.`;
    return count > 1 ? `${where}: there are ${count} columns "${name}". Keep one.` : [];
  });
}

const columnKeys = new Map<string, string>();

/** The same for every spelling of a heading. Remembered, since it is asked for each cell. */
export function columnKey(heading: string): string {
  return getOrInsert(columnKeys, heading, () =>
    plainHeader(heading)
      .toLowerCase()
      .replace(/\(.*\)$|[\s_-]/g, ""),
  );
}
