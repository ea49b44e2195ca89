/** The term as a table: in a terminal, as CSV, and as a page. */

import { readable, visible } from "../../support/characters.js";
import { sum } from "../../support/collections.js";
import { asCell, csvText } from "../csv.js";
import { htmlDocument } from "../system/document.js";
import { type Style, tableLines, truncate, widest, wrap } from "../terminal/style.js";
import { type Cell, type Note, percentOf, type Standing, type Term } from "./term.js";

const NAME_WIDTH = 28;
const SIGNS: Partial<Record<Note, string>> = { late: "L", "to mark": "*" };
const METHOD =
  "Points so far count missing work as 0, and leave out what is not due, not yet marked, stale or ungraded.";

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

export function termPage({ assignments, students }: Term): string {
  const plain = (title: string): { title: string; outOf?: number } => ({ title });
  const headings = [plain("Student"), ...assignments, plain("So far"), plain("Falling behind")];
  const body = (
    <main class="report">
      <h1>The term</h1>
      <p class="quiet">{METHOD}</p>
      <div class="scrolls">
        <table class="sortable">
          <thead>
            <tr>
              {headings.map(({ title, outOf }, index) => (
                <th key={index} scope="col">
                  <strong>{readable(title)}</strong>
                  {outOf !== undefined && <div class="quiet">/ {outOf}</div>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {students.map((each) => (
              <tr key={each.student}>
                <th scope="row">{readable(each.student)}</th>
                {each.cells.map(({ points, notes }, index) => (
                  <td key={index} class="number">
                    {notes.length > 0 && (
                      <small class={notes.includes("missing") ? "bad" : "quiet"}>
                        {notes.join(", ")}{" "}
                      </small>
                    )}
                    {points}
                  </td>
                ))}
                <td class="number sum">{soFar(each)}</td>
                <td class="bad">{each.behind}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </main>
  );
  return htmlDocument({ title: "The term", body });
}

function soFar(standing: Standing): string {
  return standing.outOf > 0
    ? `${standing.earned} / ${standing.outOf}, ${percentOf(standing)}%`
    : "–";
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
