/** The lines that ran, each with what it changed and printed. */

import { foldedText, type TraceRow } from "../../model/results/grade.js";
import type { Place } from "../../model/source/place.js";
import { visible } from "../../support/characters.js";
import { showLine } from "../lines.js";
import { padEnd, type Style, truncate, widest, wrap } from "./style.js";

export function traceReport(rows: TraceRow[], style: Style): string[] {
  const { dim, red, cyan } = style.colours;
  const lines = rows.flatMap((row) => ("folded" in row ? [] : row));
  const hasSeveralFiles = lines.some(({ file }) => file !== lines[0]?.file);
  const placeOf = ({ file, line }: Place): string =>
    hasSeveralFiles ? `${visible(file.slice(file.lastIndexOf("/") + 1))}:${line}` : String(line);
  const margin = Math.max(4, widest(lines.map(placeOf)));
  const column = Math.min(
    Math.max(6, widest(lines.map(({ source }) => source)) + 2),
    Math.floor((style.width - margin - 7) * 0.55),
  );
  const rest = style.width - margin - column - 7;
  const cells = (mark: string, place: string, source: string, effect: string): string =>
    `${mark} ${dim(place.padStart(margin))}  ${padEnd(truncate(source, column), column)} ${dim("│")} ${effect}`.trimEnd();
  const body = rows.flatMap((row) => {
    if ("folded" in row) return dim(`  ${"⋮".padStart(margin)}  ${foldedText(row)}`);
    const changes = row.changes.map((change) => truncate(visible(change), rest));
    const output = row.output.map((line) =>
      (row.wrong && !row.note ? red : cyan)(truncate(`▸ ${showLine(line)}`, rest)),
    );
    const note = wrap(visible(row.note ?? ""), rest, true).map((line) => red(line));
    const [first = "", ...more] = [...output, ...changes, ...note];
    const source = (row.resumes ? "↳ " : "") + visible(row.source);
    return [
      cells(row.wrong ? red("✗") : " ", placeOf(row), source, first),
      ...more.map((effect) => cells(" ", "", "", effect)),
    ];
  });
  return [dim(cells(" ", "line", "code", "what changed, and ▸ output")), ...body];
}
