/** The worksheet's column of feedback, which Moodle takes as HTML. */

import { UserError } from "../../model/errors.js";
import type { RedactedGrade } from "../../model/results/grade.js";
import { fullPoints, signed } from "../../model/results/points.js";
import { readable } from "../../support/characters.js";
import type { Sheet, SheetRow } from "../../support/sheet.js";
import { adjustmentsOf } from "../adjustments.js";
import { commentsOn } from "../comments.js";
import { escapeMarkup } from "../markup.js";
import { withoutStaffRecord } from "../staff-only.js";
import { columnHeaded } from "./moodle-columns.js";

export interface FilledRow {
  row: SheetRow;
  name: string;
  grade: RedactedGrade;
}

/** What someone has typed in Moodle is never overwritten. It gives a warning for each such cell. */
export function fillComments(sheet: Sheet, filled: FilledRow[]): string[] {
  const column = columnHeaded(sheet, "comments");
  if (column === undefined)
    throw new UserError(
      `${sheet.path} has no column "Feedback comments". Turn that feedback type on in Moodle, and download it again.`,
    );
  return filled.flatMap(({ row, name, grade }) => {
    const [old, comment] = [row.cells[column]?.trim() ?? "", commentOf(withoutStaffRecord(grade))];
    if (old !== "" && old !== comment)
      return `The comment for ${name || grade.student} is left as it was, and may be out of date. Empty its cell to have a new one.`;
    sheet.set(row, column, comment);
    return [];
  });
}

function commentOf(grade: RedactedGrade): string {
  const manual = grade.parts.filter(({ kind, score }) => kind === "manual" && score !== null);
  const lines = [
    ...(grade.total === null ? [] : [`Total: ${grade.total} / ${fullPoints(grade)}`]),
    `Automatic: ${grade.score ?? "–"} / ${grade.maxScore}`,
    ...grade.findings.map(({ message, file, line }) =>
      line === undefined ? message : `${file}:${line}: ${message}`,
    ),
    ...manual.flatMap(({ title, score, maxScore, items = [] }) => [
      `${title}: ${score} / ${maxScore}`,
      ...items.map(({ text, points }) => `${signed(points)} ${text}`),
    ]),
    // The automatic points are already less their deductions.
    ...adjustmentsOf({ ...grade, deductions: 0 }).map(({ label, points }) => `${label}, ${points}`),
    ...commentsOn(grade),
  ];
  return lines
    .map((line) => `<p>${escapeMarkup(readable(line)).replaceAll("\n", "<br>")}</p>`)
    .join("");
}
