/** The term's table, as a page shows it. */

import type { JSX } from "preact";
import { readable } from "../../support/characters.js";
import { holds, listOf, plural } from "../../support/words.js";
import { SortableTable, type Table } from "../html/class/sortable.js";
import { StudentLink } from "../html/class/table.js";
import type { Viewing } from "../html/view.js";
import {
  type Cell,
  METHOD,
  type Note,
  percentOf,
  type Standing,
  soFar,
  type Term,
} from "./term.js";

const STATES = ["behind", "missing", "late", "to mark"];

export function TermOverview({ term, ...viewing }: Viewing & { term: Term }): JSX.Element {
  const behind = term.students.filter((each) => each.behind).length;
  return (
    <div class="term">
      <h1>The term</h1>
      <p class="lead">
        {plural(term.students.length, "student")} · {behind} falling behind
      </p>
      <p class="quiet">
        {METHOD} To list only some students, search for{" "}
        {listOf(
          STATES.map((state) => `“${state}”`),
          "or",
        )}
        .
      </p>
      <SortableTable table={termTable(term)} {...viewing} />
    </div>
  );
}

export function termTable({ assignments, students }: Term): Table<Standing> {
  return {
    rows: students,
    columns: [
      ...assignments.map(({ id, title, outOf }, index) => ({
        key: `assignment:${id}`,
        title: readable(title),
        outOf,
        pointsOf: ({ cells }: Standing) => cells[index]?.points,
        show: ({ cells }: Standing) => <Points cell={cells[index] as Cell} />,
      })),
      { key: "so-far", title: "So far", isSum: true, pointsOf: percentOf, show: soFar },
    ],
    noteTitle: "Falling behind",
    noteOn: ({ behind = "" }) => behind,
    isFound: ({ student, cells, behind }, sought) => {
      const state = sought.trim().toLowerCase().replace("falling ", "");
      if (!STATES.includes(state)) return holds(student, sought);
      return state === "behind"
        ? behind !== undefined
        : cells.some(({ notes }) => notes.includes(state as Note));
    },
    link: ({ student }, view) => <StudentLink view={{ ...view, student }} />,
  };
}

function Points({ cell: { points, notes, toMark } }: { cell: Cell }): JSX.Element {
  const words = notes.map((note) => (note === "to mark" ? `${toMark} to mark` : note));
  return (
    <>
      {points}
      <small class={notes.includes("missing") ? "bad" : "quiet"}> {words.join(", ")}</small>
    </>
  );
}
