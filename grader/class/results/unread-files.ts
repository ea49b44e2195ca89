/** Files in a results folder that look as if they hold marks, and are not read. */

import { join, posix } from "node:path";
import { unique } from "../../support/collections.js";
import { filesUnder } from "../../support/system/files.js";
import { shellWord } from "../../support/words.js";
import type { ResultsFolder } from "./folder.js";

const SPREADSHEET = /\.(csv|tsv|xls[xmb]?|f?ods|numbers)(?!\w)/i;
const LIKE_OURS = /marks|extension/i;
/** An open workbook's lock, an editor's backup, or a write of ours that is under way. */
const TEMPORARY = /^~|~$|\.\d+\.tmp$/;

/** A warning for each, in the assignments' folders and above them. */
export function unreadFileWarnings(results: ResultsFolder, assignments: string[]): string[] {
  const folders = assignments.map((id) => results.folderOf(id));
  const read = assignments.flatMap((id) => [
    results.sheetPath(id, "marks"),
    results.sheetPath(id, "extensions"),
  ]);
  const warnings = filesUnder(results.path).flatMap(({ path: relative }) => {
    const [path, name] = [join(results.path, relative), posix.basename(relative)];
    const home = folders.find((folder) => path.startsWith(`${folder}/`));
    const [, nested] = /^(.+)\/[^/]+\/marks\.csv$/i.exec(relative) ?? [];
    if (nested !== undefined) {
      const other = join(results.path, nested);
      return `${other} is another results folder, and is not read. Take it in with: grade merge ${shellWord(results.path)} ${shellWord(other)}, and then delete it.`;
    }
    if ((!home && relative !== name) || read.includes(path) || TEMPORARY.test(name)) return [];
    if (/\.jsonl(?!\w)/i.test(name)) {
      const isRead = /^[^/]+\/(marks|history)\/.*\.jsonl$/is.test(relative);
      return isRead
        ? []
        : `${path} is not read. A marker's file must end in .jsonl, and be in its assignment's marks/ folder.`;
    }
    const isSheet = home
      ? SPREADSHEET.test(name) || (LIKE_OURS.test(name) && !/\.(json|html)$/.test(name))
      : SPREADSHEET.test(name) && LIKE_OURS.test(name);
    if (!isSheet) return [];
    const remedy =
      home && /\.(csv|tsv|txt)$/i.test(name)
        ? `Take it in with: grade merge ${shellWord(results.path)} ${shellWord(path)}, and then delete it.`
        : "Save what it holds in one of those, and move it elsewhere.";
    return `${path} is not read: only marks.csv and extensions.csv in an assignment's folder are. ${remedy}`;
  });
  return unique(warnings);
}
