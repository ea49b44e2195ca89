/** The term as a table: in a terminal, as CSV, and as a page. */

import type { Grade } from "../../model/results/grade.js";
import { visible } from "../../support/characters.js";
import { sum } from "../../support/collections.js";
import { asCell, csvText } from "../csv.js";
import { Data, htmlDocument } from "../system/document.js";
import { type Style, tableLines, truncate, widest, wrap } from "../terminal/style.js";
import { TermOverview } from "./overview.js";
import { type Cell, METHOD, type Note, percentOf, soFar, type Term } from "./term.js";

const NAME_WIDTH = 28;
const SIGNS: Partial<Record<Note, string>> = { late: "L", "to mark": "*" };

export function termReport({ assignments, students }: Term, { colours, width }: Style): string[] {
  const shown = ({ points, notes }: Cell): string => {
    if (notes.every((note) => note in SIGNS))
      return `${points}${notes.map((note) => SIGNS[note]).join("")}`;
    return notes.includes("missing") ? colours.red(notes.join()) : notes.join();
  };
  const columns = [
    ["Student", "", ...students.map(({ student }) => truncate(visible(student), NAME_WIDTH))],
    ...assignments.map(({ id, outOf }, index) => [
      visible(id),
      `/ ${outOf}`,
      ...students.map(({ cells }) => shown(cells[index] as Cell)),
    ]),
    ["So far", "", ...students.map(soFar)],
  ];
  const tables = blocksOf(columns, width).flatMap((block) => {
    const cells = (block[0] ?? []).map((_, row) => block.map((column) => column[row] ?? ""));
    const [heading = "", ...rows] = tableLines(cells);
    return [colours.bold(heading), ...rows, ""];
  });
  const behind = students.flatMap(({ student, behind: why }) =>
    why ? `  ${visible(student)}: ${why}` : [],
  );
  return [
    ...tables,
    ...(behind.length > 0 ? [colours.bold("Falling behind"), ...behind, ""] : []),
    ...wrap(`L is late, and * has points still to mark. ${METHOD}`, width).map(colours.dim),
  ];
}

export function termCsv({ assignments, students }: Term): string {
  const header = [
    "student",
    ...assignments.flatMap(({ id }) => [id, `${id} status`]),
    "points so far",
    "out of",
    "percent",
    "falling behind",
  ];
  const rows = students.map((each) => [
    asCell(each.student),
    ...each.cells.flatMap(({ points, notes }) => [points, notes.join(", ")]),
    each.earned,
    each.outOf,
    percentOf(each),
    each.behind,
  ]);
  return csvText([header, ...rows]);
}

/** A student's name leads to their points, findings and comments. With the source, it would be too large. */
export function termPage({ assignments, students }: Term): string {
  const term = { assignments, students: students.map((each) => ({ ...each, grades: [] })) };
  const body = (
    <>
      <div id="page">
        <main class="report">
          <TermOverview term={term} view={{}} />
        </main>
      </div>
      <Data id="term" value={term} />
      {students.map(({ grades }, index) => (
        <Data key={index} id={`grades-${index}`} value={grades.map(inBrief)} />
      ))}
    </>
  );
  return htmlDocument({ title: "The term", body, script: "term-page.js" });
}

function inBrief({ detail: _detail, ...grade }: Grade): Grade {
  const parts = grade.parts.map((part) => ({
    ...part,
    checks: part.checks.filter(({ status, hidden }) => hidden || status !== "passed"),
  }));
  return { ...grade, parts };
}

/** A term too wide for the terminal goes on in a second table, under the same names. */
function blocksOf([names = [], ...others]: string[][], width: number): string[][][] {
  const blocks: string[][][] = [];
  for (const column of others) {
    const last = blocks.at(-1);
    if (last && sum(last, (cells) => widest(cells) + 2) + widest(column) <= width)
      last.push(column);
    else blocks.push([names, column]);
  }
  return blocks;
}
