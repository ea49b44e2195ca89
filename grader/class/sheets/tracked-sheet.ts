/** A staff sheet together with its history, so that no copy or merge loses what was typed in it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { asCell } from "../../report/csv.js";
import { groupBy, unique } from "../../support/collections.js";
import { parseNumber, type Sheet, type SheetRow } from "../../support/sheet.js";
import { writeAtomically } from "../../support/system/files.js";
import { readWrittenTime } from "../../support/time/written-times.js";
import { listOf } from "../../support/words.js";
import { type Cell, CellHistory, type CellVersion, keyOf, versionOf } from "./cell-history.js";
import { NOTHING, restoringVersion } from "./emptied-cells.js";
import { cellOf, columnKey, columnNamed, readSheet } from "./staff-sheet.js";

const MOST_NAMED = 5;

export interface SheetLayout {
  path: string;
  /** A sheet that is merged on its own has none, so wherever it differs from another copy is a clash. */
  historyPath?: string;
  /** That of a new sheet. */
  header: string[];
  /** The columns that decide points. Any other holds words. */
  valueColumns: string[];
  /** It has a row for every student, so taking a row out is not the way to empty it. */
  listsEveryone: boolean;
  /** Whom a name in the sheet stands for, and the digest of their source. */
  whoIs(name: string): { student: string; work?(): string } | undefined;
}

/** A cell in which the sheet on the disk is behind its history. */
interface RestoredCell extends Cell {
  before: string;
  text: string;
  /** The texts, where copies of the sheet disagree. */
  clashing?: string[];
}

/** `17 or 19` is how a cell holds values that two copies of the sheet disagree on. */
export function alternativesIn(text: string): string[] {
  return text.split(/\s+or\s+/i);
}

export class TrackedSheet {
  /** With every restored cell in it. The file has them only after `writeBack`. */
  readonly sheet: Sheet;
  readonly history: CellHistory;
  readonly restored = new Map<string, RestoredCell>();
  private readonly rows: Map<string, SheetRow[]>;

  constructor(readonly layout: SheetLayout) {
    const { path, header } = layout;
    this.history = new CellHistory(layout.historyPath ?? join(path, "no history"));
    // Without the byte order mark, Excel would garble accented names.
    this.sheet = readSheet(
      path,
      existsSync(path) ? undefined : Buffer.from(stringify([header], { bom: true })),
    );
    const nameIn = (row: SheetRow): string => cellOf(this.sheet, row, "student");
    const rows = [
      ...this.sheet.above.filter((row) => layout.whoIs(nameIn(row))),
      ...this.sheet.body,
    ];
    this.rows = groupBy(
      rows,
      (row) => layout.whoIs(nameIn(row))?.student ?? nameIn(row).replace(/^'/, ""),
    );
    this.noteEdits();
    this.restore();
  }

  get warnings(): string[] {
    const cells = [...this.restored.values()].map(
      ({ student, column, text }) =>
        `${student}'s ${column} is ${text === "" ? "empty" : `"${text}"`}`,
    );
    if (cells.length === 0) return [];
    const more = cells.splice(MOST_NAMED).length;
    if (more > 0) cells.push(`${more} more cells differ`);
    return [
      `${this.sheet.path} has been replaced by another copy of it. What it held still counts: ${listOf(cells)}. Run grade merge on this results folder to put that back in the sheet.`,
    ];
  }

  /** For a value that a cell now holds: how many times it has been typed there, and for which sources. */
  pastOf(cell: Cell, value: string): { times: number; works: string[] } {
    const holds = (version: CellVersion): boolean =>
      this.textsOf([version]).some((text) => meaningOf(text) === meaningOf(value));
    const latest = this.history.latest(cell).filter(holds);
    const counts = latest.map((version) => this.history.lineageOf(version).filter(holds).length);
    return { times: Math.max(1, ...counts), works: latest.flatMap(({ work }) => work ?? []) };
  }

  /** What an empty cell held before. */
  lastTextOf(cell: Cell): string | undefined {
    const latest = this.history.latest(cell);
    if (latest.some(({ text }) => text !== "")) return undefined;
    const last = latest
      .flatMap((version) => this.history.lineageOf(version))
      .find(({ text }) => text !== "");
    return last?.text.endsWith(NOTHING) ? undefined : last?.text;
  }

  /** Takes in what other copies of the sheet have held. */
  join(copies: CellHistory[]): void {
    const { history } = this;
    const heads = [history, ...copies].flatMap((each) =>
      each.cells.flatMap((cell) => each.latest(cell)),
    );
    for (const version of copies.flatMap(({ versions }) => versions)) history.add(version);
    for (const held of groupBy(heads, keyOf).values()) {
      const revived = restoringVersion(history, held[0], held, this.isValue(held[0]));
      if (revived) history.add(revived);
    }
    this.restore();
  }

  hasRow(student: string): boolean {
    return this.rows.has(student);
  }

  /** It is added if there is none. */
  rowOf(student: string): SheetRow {
    const [row] = this.rows.get(student) ?? [];
    if (row) return row;
    const column = columnNamed(this.sheet, "student");
    const added = this.sheet.append(
      this.sheet.columns.map((_, index) => (index === column ? asCell(student) : "")),
    );
    this.rows.set(student, [added]);
    return added;
  }

  /** Saves the sheet if it has changed, and its history with it. */
  writeBack(): void {
    // First, so that a stop in between leaves the sheet behind its history, which is noticed.
    this.history.save();
    if (this.sheet.isChanged) writeAtomically(this.sheet.path, this.sheet.toBytes());
    for (const cell of this.restored.values())
      this.history.setShown(cell, this.history.latest(cell));
    this.noteEdits();
    this.history.save();
  }

  private noteEdits(): void {
    const { sheet, history } = this;
    const columns = sheet.columns.filter(
      (column) => column !== "" && columnKey(column) !== "student",
    );
    const typed = [...this.rows.keys()].flatMap((student) =>
      columns.map((column) => ({ student, column })),
    );
    const cells = new Map([...history.cells, ...typed].map((cell) => [keyOf(cell), cell]));
    for (const cell of cells.values()) {
      // A heading that is misspelt for a while has not emptied its column.
      if (this.isValue(cell) && columnNamed(sheet, cell.column) < 0) continue;
      const text = this.textIn(cell);
      const [latest, shown] = [history.latest(cell), history.shownIn(cell)];
      if (this.says(text, latest)) history.setShown(cell, latest);
      else if (!this.says(text, shown)) {
        const { path, listsEveryone, whoIs } = this.layout;
        const unlisted = !this.hasRow(cell.student) && (listsEveryone || !existsSync(path));
        const version = versionOf(cell, text, whoIs(cell.student)?.work?.(), shown);
        if (unlisted) version.unlisted = true;
        // Otherwise it could pass for a version that the sheet itself has since replaced.
        if (this.layout.historyPath === undefined) version.id = `stray${version.id}`;
        history.add(version);
        history.setShown(cell, [version]);
      }
    }
  }

  private restore(): void {
    const { sheet, history } = this;
    for (const cell of history.cells) {
      const [before, latest] = [this.textIn(cell), history.latest(cell)];
      if (this.says(before, latest) || latest.every((each) => history.shownIn(cell).includes(each)))
        continue;
      const texts = this.textsOf(latest);
      const text = this.textOf(latest);
      if (columnNamed(sheet, cell.column) < 0) sheet.set(sheet.header, sheet.width, cell.column);
      this.rowOf(cell.student);
      for (const [index, row] of (this.rows.get(cell.student) ?? []).entries())
        sheet.set(row, columnNamed(sheet, cell.column), index === 0 ? text : "");
      const clashing = texts.length > 1 ? texts : undefined;
      const first = this.restored.get(keyOf(cell))?.before ?? before;
      this.restored.set(keyOf(cell), { ...cell, before: first, text, clashing });
    }
  }

  private textIn({ student, column }: Cell): string {
    const texts = (this.rows.get(student) ?? []).map((row) => cellOf(this.sheet, row, column));
    return texts.find(Boolean)?.replaceAll("\r\n", "\n") ?? "";
  }

  private says(text: string, versions: CellVersion[]): boolean {
    return meaningOf(text) === meaningOf(this.textOf(versions));
  }

  private textOf(versions: CellVersion[]): string {
    return this.textsOf(versions).join(versions.some((each) => this.isValue(each)) ? " or " : "\n");
  }

  /** What was typed in one copy outweighs the emptying of the cell in another. */
  private textsOf(versions: CellVersion[]): string[] {
    const texts = versions.flatMap((each) =>
      this.isValue(each) ? alternativesIn(each.text) : each.text,
    );
    const sorted = versions.length > 1 ? unique(texts).sort() : texts;
    return [...groupBy(sorted.filter(Boolean), meaningOf).values()].map(([first]) => first);
  }

  private isValue({ column }: Cell): boolean {
    return this.layout.valueColumns.some((name) => columnKey(name) === columnKey(column));
  }
}

/** A spreadsheet rewrites numbers and times as it saves, which is no change. */
function meaningOf(text: string): string {
  const one = (value: string): string =>
    String(parseNumber(value) ?? ((/^\d/.test(value) && readWrittenTime(value)) || value));
  return unique(alternativesIn(text).map(one)).join(" or ");
}
