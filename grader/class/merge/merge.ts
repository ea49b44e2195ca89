/** `grade merge`: takes other results folders, and stray sheets, into one. They are only read. */

import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import { sum, unique } from "../../support/collections.js";
import { isFolder } from "../../support/system/files.js";
import { copyRecords } from "../../support/system/records.js";
import { extensionsLayout } from "../deadlines/extensions.js";
import { copyJournals, readJournals } from "../marks/journal.js";
import { recordMarks } from "../marks/recording.js";
import { ResultsFolder } from "../results/folder.js";
import { GradingLog } from "../results/grading-log.js";
import { unreadFileWarnings } from "../results/unread-files.js";
import { extendMarksSheets, marksLayout } from "../sheets/marks-sheet.js";
import { columnNamed, readSheet } from "../sheets/staff-sheet.js";
import type { SheetLayout } from "../sheets/tracked-sheet.js";
import { type FolderContents, planResults } from "./results.js";
import { planSheet, type SheetMerge } from "./sheets.js";

export interface Merged {
  added: { results: number; changes: number; cells: number };
  /** What was chosen, where one side was plainly newer. */
  lines: string[];
  clashes: string[];
  warnings: string[];
}

/** All is read and checked before anything is written. */
export function mergeInto(results: ResultsFolder, paths: string[]): Merged {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UserError(`${missing}: there is no such folder or file.`);
  const ours =
    isFolder(results.path) || paths.length === 0
      ? contentsOf(results)
      : { folder: results, stored: [], gradings: new Map() };
  const others = paths.filter(isFolder).map((path) => contentsOf(new ResultsFolder(path)));
  const empty = (others.length > 0 ? others : [ours]).find(({ stored }) => stored.length === 0);
  if (empty) throw new UserError(`${empty.folder.path} holds no results, so nothing was merged.`);

  const plan = planResults(ours, others);
  const grades = plan.stored.map(({ result }) => result);
  const ids = byAssignment(grades).map(([{ assignment }]) => assignment);
  const lone = paths.filter((path) => !isFolder(path)).map((path) => loneSheet(path, results, ids));
  const sheets = byAssignment(grades).flatMap((own) => planSheets(own, ours, others, lone));

  const countEntries = (): number =>
    new Set(
      ids.flatMap((id) => readJournals(results.journalsPath(id)).entries.map((entry) => entry.id)),
    ).size;
  const before = countEntries();
  results.create();
  recordMarks(
    results,
    ours.stored.map(({ result }) => result),
    "writes",
  );
  for (const { folder } of others)
    for (const id of ids) {
      copyJournals(folder.journalsPath(id), results.journalsPath(id));
      copyRecords(folder.journalsPath(id), results.journalsPath(id), /\.json$/);
      copyRecords(
        folder.historyPath(id, "results"),
        results.historyPath(id, "results"),
        /\.jsonl$/,
      );
    }
  for (const sheet of sheets) sheet.write();
  plan.write();
  extendMarksSheets(results, grades);

  return {
    added: {
      results: plan.added,
      changes: countEntries() - before,
      cells: sum(sheets, ({ filled }) => filled),
    },
    lines: [...plan.lines, ...sheets.flatMap(({ lines }) => lines)],
    clashes: sheets.flatMap(({ clashes }) => clashes),
    warnings: others.flatMap(({ folder }) => unreadFileWarnings(folder, ids)),
  };
}

function contentsOf(folder: ResultsFolder): FolderContents {
  const { stored, problems } = folder.readAll();
  const ids = unique(stored.map(({ result }) => result.assignment));
  for (const id of ids) problems.push(...readJournals(folder.journalsPath(id)).problems);
  if (problems.length > 0) throw new UserError([...problems, "Nothing was merged."].join("\n"));
  return { folder, stored, gradings: new Map(ids.map((id) => [id, new GradingLog(folder, id)])) };
}

interface LoneSheet {
  path: string;
  assignment: string;
  kind: "marks" | "extensions";
}

/** Its assignment is that of the nearest folder above it that is named after one, or else the only one. */
function loneSheet(path: string, results: ResultsFolder, ids: string[]): LoneSheet {
  const folders = dirname(resolve(path)).split("/").reverse();
  const named = folders.flatMap((name) =>
    ids.filter((id) => basename(results.folderOf(id)) === name),
  );
  const [assignment] = ids.length === 1 ? ids : named;
  if (assignment === undefined)
    throw new UserError(
      `${path}: it is not clear which assignment this sheet is for. Put it in that assignment's folder.`,
    );
  return {
    path,
    assignment,
    kind: columnNamed(readSheet(path), "extension") < 0 ? "marks" : "extensions",
  };
}

/** Each copy of a sheet is read beside its own folder's results, since it was typed for that work. */
function planSheets(
  merged: [Grade, ...Grade[]],
  ours: FolderContents,
  others: FolderContents[],
  lone: LoneSheet[],
): SheetMerge[] {
  const [{ assignment }] = merged;
  const layoutsIn = ({
    folder,
    stored,
  }: FolderContents): Record<LoneSheet["kind"], SheetLayout> => {
    const own = new Map(
      stored.flatMap(({ result }) =>
        result.assignment === assignment ? [[result.student, result] as const] : [],
      ),
    );
    const [first = merged[0], ...rest] = [
      ...own.values(),
      ...merged.filter(({ student }) => !own.has(student)),
    ];
    return {
      marks: marksLayout(folder, [first, ...rest]),
      extensions: extensionsLayout(folder, assignment, [first, ...rest]),
    };
  };
  const [own, copies] = [layoutsIn(ours), others.map(layoutsIn)];
  return (["marks", "extensions"] as const).map((kind) =>
    planSheet(own[kind], [
      ...copies.map((copy) => copy[kind]),
      ...lone
        .filter((sheet) => sheet.assignment === assignment && sheet.kind === kind)
        .map(({ path }) => ({ ...own[kind], path, historyPath: undefined })),
    ]),
  );
}
