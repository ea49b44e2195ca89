/** Joins copies of a staff sheet, cell by cell. */

import { existsSync } from "node:fs";
import { UserError } from "../../model/errors.js";
import { listOf } from "../../support/words.js";
import { cellOf, headerProblems, maximumIn } from "../sheets/staff-sheet.js";
import { type RestoredCell, type SheetLayout, TrackedSheet } from "../sheets/tracked-sheet.js";

interface SheetMerge {
  /** How many cells were empty, and are filled. */
  filled: number;
  /** A line for each other cell that changes. */
  lines: string[];
  clashes: string[];
  write(): void;
}

export function planSheet(ours: SheetLayout, others: SheetLayout[]): SheetMerge {
  const tracked = new TrackedSheet(ours);
  tracked.join(others.map((layout) => checked(new TrackedSheet(layout), tracked, layout).history));
  const { history, restored } = tracked;
  const where = ({ student, column }: RestoredCell): string =>
    `${ours.path}: under ${column}, ${student}`;
  const settled = restored.filter(({ clashing }) => !clashing);
  return {
    filled: settled.filter(({ before }) => before === "").length,
    lines: settled
      .filter(({ before }) => before !== "")
      .map(
        (cell) =>
          `${where(cell)} has ${cell.text === "" ? "nothing" : `"${cell.text}"`} in place of "${cell.before}", which is older.`,
      ),
    clashes: restored.flatMap((cell) =>
      cell.clashing
        ? `${where(cell)} has ${listOf(cell.clashing.map((text) => `"${text}"`))} from different copies. The cell holds both: keep one.`
        : [],
    ),
    write: () => {
      if (existsSync(ours.path) || history.cells.length > 0) tracked.writeBack();
    },
  };
}

/** Marks under a misspelt heading would be left behind, and those out of another maximum misread. */
function checked(
  copy: TrackedSheet,
  ours: TrackedSheet,
  { valueColumns }: SheetLayout,
): TrackedSheet {
  const { sheet } = copy;
  const problems = headerProblems(sheet, ["student", ...valueColumns]);
  for (const column of valueColumns) {
    const [own, other] = [maximumIn(ours.sheet, column), maximumIn(sheet, column)];
    const isUsed = sheet.body.some((row) => cellOf(sheet, row, column) !== "");
    if (isUsed && own !== undefined && other !== undefined && own !== other)
      problems.push(
        `${sheet.path}: marks under ${column} are out of ${other}, and those in ${ours.sheet.path} out of ${own}. Check them, and make the headings agree.`,
      );
  }
  if (problems.length > 0) throw new UserError([...problems, "Nothing was merged."].join("\n"));
  return copy;
}
