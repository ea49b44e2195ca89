/** Joins copies of a staff sheet, cell by cell. */

import { existsSync } from "node:fs";
import { UserError } from "../../model/errors.js";
import { listOf } from "../../support/words.js";
import { cellOf, headerProblems, maximumIn } from "../sheets/staff-sheet.js";
import { type SheetLayout, TrackedSheet } from "../sheets/tracked-sheet.js";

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
  tracked.join(others.map((layout) => checked(new TrackedSheet(layout), tracked).history));
  const write = (): void => {
    if (existsSync(ours.path) || tracked.history.cells.length > 0) tracked.writeBack();
  };
  const plan: SheetMerge = { filled: 0, lines: [], clashes: [], write };
  for (const { student, column, before, text, clashing } of tracked.restored.values()) {
    const texts = (clashing ?? [text]).map((each) => (each === "" ? "nothing" : `"${each}"`));
    const has = `${ours.path}: under ${column}, ${student} has ${listOf(texts)}`;
    if (clashing) plan.clashes.push(`${has} from different copies. The cell holds both: keep one.`);
    else if (before === "") plan.filled++;
    else plan.lines.push(`${has} in place of "${before}", which is older.`);
  }
  return plan;
}

/** Marks under a misspelt heading would be left behind, and those out of another maximum misread. */
function checked(copy: TrackedSheet, ours: TrackedSheet): TrackedSheet {
  const { sheet } = copy;
  const { valueColumns } = copy.layout;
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
