/** `grade merge`: takes other results folders, and single sheets, into one. They are only read. */

import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Grade } from "../../model/results/grade.js";
import { byAssignment } from "../../report/summary.js";
import { sum } from "../../support/collections.js";
import { isFolder } from "../../support/system/files.js";
import { copyRecords } from "../../support/system/records.js";
import { extensionsLayout } from "../deadlines/extensions.js";
import { copyJournals, readJournals } from "../marks/journal.js";
import { recordMarks } from "../marks/marks.js";
import { assignmentsIn, gradesIn, ResultsFolder, type SheetKind } from "../results/folder.js";
import { unreadFileWarnings } from "../results/unread-files.js";
import { extendMarksSheets, marksLayout } from "../sheets/marks-sheet.js";
import { columnNamed, readSheet } from "../sheets/staff-sheet.js";
import type { SheetLayout } from "../sheets/tracked-sheet.js";
import { chooseResults, type MergeInput } from "./results.js";
import { planSheet } from "./sheets.js";

interface MergeSummary {
  added: { results: number; changes: number; cells: number };
  /** What was chosen, where one side was plainly newer. */
  lines: string[];
  clashes: string[];
  warnings: string[];
}

/** All is read and checked before anything is written. */
export function mergeInto(results: ResultsFolder, paths: string[]): MergeSummary {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UserError(`${missing}: there is no such folder or file.`);
  const isNew = !isFolder(results.path) && paths.length > 0;
  const ours = isNew ? { folder: results, found: [] } : readInput(results);
  const others = paths.filter(isFolder).map((path) => readInput(new ResultsFolder(path)));
  const empty = (others.length > 0 ? others : [ours]).find(({ found }) => found.length === 0);
  if (empty) throw new UserError(`${empty.folder.path} holds no results, so nothing was merged.`);

  const { kept, lines } = chooseResults(ours, others);
  const ids = assignmentsIn(kept);
  const singles = paths
    .filter((path) => !isFolder(path))
    .map((path) => singleSheet(path, results, ids));
  const sheets = byAssignment(gradesIn(kept)).flatMap((merged) =>
    (["marks", "extensions"] as const).map((kind) => {
      const own = layoutIn(ours, kind, merged);
      const alone = singles
        .filter((sheet) => sheet.assignment === merged[0].assignment && sheet.kind === kind)
        .map(({ path }) => ({ ...own, path, historyPath: undefined }));
      return planSheet(own, [...others.map((other) => layoutIn(other, kind, merged)), ...alone]);
    }),
  );

  const countEntries = (): number => {
    const entries = ids.flatMap((id) => readJournals(results.journalsPath(id)).entries);
    return new Set(entries.map(({ id }) => id)).size;
  };
  const before = countEntries();
  results.create();
  recordMarks(results, gradesIn(ours.found), "writes");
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
  for (const found of kept) if (found.folder !== results) results.store(found);
  extendMarksSheets(results, gradesIn(kept));

  return {
    added: {
      results: kept.length - ours.found.length,
      changes: countEntries() - before,
      cells: sum(sheets, ({ filled }) => filled),
    },
    lines: [...lines, ...sheets.flatMap((sheet) => sheet.lines)],
    clashes: sheets.flatMap(({ clashes }) => clashes),
    warnings: others.flatMap(({ folder }) => unreadFileWarnings(folder, ids)),
  };
}

function readInput(folder: ResultsFolder): MergeInput {
  const { stored, problems } = folder.readAll();
  for (const id of assignmentsIn(stored))
    problems.push(...readJournals(folder.journalsPath(id)).problems);
  if (problems.length > 0) throw new UserError([...problems, "Nothing was merged."].join("\n"));
  return { folder, found: stored.map((each) => ({ ...each, folder })) };
}

/** Its assignment is that of the nearest folder above it that is named after one, or else the only one. */
function singleSheet(
  path: string,
  results: ResultsFolder,
  ids: string[],
): { path: string; assignment: string; kind: SheetKind } {
  const folders = dirname(resolve(path)).split("/").reverse();
  const named = folders.flatMap((name) =>
    ids.filter((id) => basename(results.folderOf(id)) === name),
  );
  const [assignment] = ids.length === 1 ? ids : named;
  if (assignment === undefined)
    throw new UserError(
      `${path}: it is not clear which assignment this sheet is for. Put it in that assignment's folder.`,
    );
  const kind = columnNamed(readSheet(path), "extension") < 0 ? "marks" : "extensions";
  return { path, assignment, kind };
}

/** Each copy of a sheet is read beside its own folder's results, since it was typed for that work. */
function layoutIn(input: MergeInput, kind: SheetKind, merged: [Grade, ...Grade[]]): SheetLayout {
  const [{ assignment }] = merged;
  const own = gradesIn(input.found).filter((grade) => grade.assignment === assignment);
  const students = new Set(own.map(({ student }) => student));
  const lacking = merged.filter(({ student }) => !students.has(student));
  const [first = merged[0], ...rest] = [...own, ...lacking];
  return kind === "marks"
    ? marksLayout(input.folder, [first, ...rest])
    : extensionsLayout(input.folder, assignment, [first, ...rest]);
}
