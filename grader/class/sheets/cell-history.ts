/**
 * What each cell of a staff sheet has been seen to hold. A spreadsheet keeps no history, and without
 * one a number that was changed cannot be told from an old one that a copy has brought back.
 */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { groupBy, unique } from "../../support/collections.js";
import { digestOf } from "../../support/digest.js";
import { writeAtomically } from "../../support/system/files.js";
import { readRecords, writeRecord } from "../../support/system/records.js";
import { columnKey } from "./staff-sheet.js";

export interface Cell {
  student: string;
  column: string;
}

const versionShape = z.object({
  id: z.string(),
  student: z.string(),
  column: z.string(),
  text: z.string(),
  /** A digest of the student's source when the text was first seen. */
  work: z.string().optional(),
  /** The versions that it replaces. */
  after: z.array(z.string()),
  /** It is empty because its row or its whole sheet was missing, which need not be meant. */
  unlisted: z.boolean().optional(),
  /** A merge made it, to bring back what one copy had emptied. */
  revives: z.boolean().optional(),
});
const recordShape = z.object({ version: z.literal(1), cells: z.array(versionShape) });

export type CellVersion = z.infer<typeof versionShape>;

export class CellHistory {
  private readonly listPath: string;
  private readonly byCell: Map<string, CellVersion[]>;
  private readonly unsaved: CellVersion[] = [];
  /** The versions that the sheet on the disk is known to show. Copying replaces this list with the sheet. */
  private readonly shown: Set<string>;
  private savedList?: string;

  constructor(private readonly folder: string) {
    this.listPath = join(folder, "shown.txt");
    const records = readRecords(folder, /\.json$/, recordShape, "Restore it, or delete it.");
    const versions = new Map(records.flatMap(({ cells }) => cells).map((each) => [each.id, each]));
    this.byCell = groupBy(versions.values(), keyOf);
    this.savedList = existsSync(this.listPath) ? readFileSync(this.listPath, "utf8") : undefined;
    this.shown = new Set(this.savedList?.match(/\w+/g));
  }

  /** False for a sheet of release 0.1 that this release has only read. */
  get isBegun(): boolean {
    return this.savedList !== undefined;
  }

  get versions(): CellVersion[] {
    return [...this.byCell.values()].flat();
  }

  get cells(): Cell[] {
    return [...this.byCell.values()].flatMap((own) => own.at(-1) ?? []);
  }

  /** Those that nothing replaces. Several were typed in different copies of the sheet. */
  latest(cell: Cell): CellVersion[] {
    const own = this.versionsOf(cell);
    const replaced = new Set(own.flatMap(({ after }) => after));
    return own.filter(({ id }) => !replaced.has(id));
  }

  /** The version itself, and all that led to it. */
  lineageOf(version: CellVersion): CellVersion[] {
    const found = new Set([version]);
    for (const { after } of found)
      for (const older of this.versionsOf(version)) if (after.includes(older.id)) found.add(older);
    return [...found];
  }

  shownIn(cell: Cell): CellVersion[] {
    return this.versionsOf(cell).filter(({ id }) => this.shown.has(id));
  }

  setShown(cell: Cell, versions: CellVersion[]): void {
    for (const { id } of this.shownIn(cell)) this.shown.delete(id);
    for (const { id } of versions) this.shown.add(id);
  }

  add(version: CellVersion): void {
    const own = this.versionsOf(version);
    if (own.some(({ id }) => id === version.id)) return;
    this.byCell.set(keyOf(version), [...own, version]);
    this.unsaved.push(version);
  }

  save(): void {
    const cells = this.unsaved.splice(0);
    if (cells.length > 0)
      writeRecord(
        join(this.folder, "cells.json"),
        `${JSON.stringify({ version: 1, cells }, null, 1)}\n`,
      );
    const list = [...this.shown]
      .sort()
      .map((id) => `${id}\n`)
      .join("");
    if (list !== this.savedList) writeAtomically(this.listPath, list);
    // Where the folder is kept in git, two markers' lists are joined without a conflict.
    if (!this.isBegun)
      writeAtomically(join(this.folder, ".gitattributes"), "shown.txt merge=union\n");
    this.savedList = list;
  }

  private versionsOf(cell: Cell): CellVersion[] {
    return this.byCell.get(keyOf(cell)) ?? [];
  }
}

/** Two folders that see the same change give it the same id. */
export function versionOf(
  cell: Cell,
  text: string,
  work: string | undefined,
  replaced: CellVersion[],
): CellVersion {
  const after = unique(replaced.map(({ id }) => id)).sort();
  const id = digestOf(JSON.stringify([keyOf(cell), text, work, after]));
  return { id, student: cell.student, column: cell.column, text, work, after };
}

export function keyOf({ student, column }: Cell): string {
  return `${columnKey(column)}\0${student}`;
}
