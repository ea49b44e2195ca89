import type { SimilarPair } from "../../model/results/similar.js";
import { visible } from "../../support/characters.js";
import { plural } from "../../support/words.js";
import { type Style, tableLines, wrap } from "./style.js";

export function similarReport(pairs: SimilarPair[], { colours, width }: Style): string[] {
  if (pairs.length === 0) return ["No two submissions share much code that is rare in the class."];
  const rows = [
    ["Alike", "Assignment", "Student", "Student", "In common"],
    ...pairs.map(
      ({ assignment, students: [left, right], earlier, similarity, fragments, identical }) => [
        `${Math.round(similarity * 100)}%`.padStart(5),
        ...[assignment, left, earlier === undefined ? right : `${right}, in ${earlier}`].map(
          visible,
        ),
        plural(linesIn(fragments), "line") +
          (identical ? `, the same in ${identical} submissions` : ""),
      ],
    ),
  ];
  const [heading = "", ...body] = tableLines(rows);
  const caution =
    "These are leads, and prove nothing: short programs are often alike by chance. " +
    "To read a pair side by side, run grade mark and choose Similar.";
  return [colours.bold(heading), ...body, "", ...wrap(caution, width).map(colours.dim)];
}

function linesIn(fragments: SimilarPair["fragments"]): number {
  const lines = fragments.flatMap(([{ file, line, endLine }]) =>
    Array.from({ length: endLine - line + 1 }, (_, offset) => `${file}:${line + offset}`),
  );
  return new Set(lines).size;
}
