/** A table of students that can be sorted and searched. The view says how. */

import type { ComponentChildren, JSX } from "preact";
import { sortedBy } from "../../../support/collections.js";
import { plural } from "../../../support/words.js";
import type { View, Viewing } from "../view.js";

export interface Column<Row> {
  key: string;
  title: string;
  outOf?: number;
  /** It sums up the columns before it. */
  isSum?: boolean;
  /** What it is sorted by, and shows unless it has `show`. */
  pointsOf(row: Row): number | null | undefined;
  show?(row: Row): ComponentChildren;
}

export interface Table<Row> {
  /** In the order of their names. */
  rows: Row[];
  columns: Column<Row>[];
  noteTitle: string;
  noteOn(row: Row): string;
  isFound(row: Row, sought: string): boolean;
  link(row: Row, view: View): JSX.Element;
}

/** Those with no points yet come last, whichever way it is sorted. */
export function rowsOf<Row>(table: Table<Row>, { sort = "student", find = "" }: View): Row[] {
  const found = table.rows.filter((row) => table.isFound(row, find));
  const [key, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  const column = table.columns.find((each) => each.key === key);
  if (!column) return sort === "-student" ? found.reverse() : found;
  return sortedBy(found, (row) => {
    const points = column.pointsOf(row);
    return [typeof points !== "number", direction * (points ?? 0)];
  });
}

interface Props<Row> extends Viewing {
  table: Table<Row>;
  /** It stands beside the count. */
  children?: ComponentChildren;
}

export function SortableTable<Row extends { student: string }>({
  table,
  view,
  change,
  children,
}: Props<Row>): JSX.Element {
  const { columns, noteTitle } = table;
  const rows = rowsOf(table, view);
  const heading = ({ key, title, outOf }: Omit<Column<Row>, "pointsOf">): JSX.Element => {
    const order =
      view.sort === key ? "ascending" : view.sort === `-${key}` ? "descending" : undefined;
    return (
      <th key={key} scope="col" aria-sort={order}>
        <button
          type="button"
          onClick={() => change?.({ ...view, sort: order === "ascending" ? `-${key}` : key })}
        >
          {title}
        </button>
        {/* Chromium leaves a button out of the headings that it repeats on each sheet. */}
        <strong class="printed">{title}</strong>
        {outOf !== undefined && <div class="quiet">/ {outOf}</div>}
      </th>
    );
  };
  return (
    <>
      <div class="table-top">
        <h3>Students</h3>
        <input
          type="search"
          placeholder="Find a student"
          aria-label="Find a student"
          value={view.find ?? ""}
          onInput={({ currentTarget }) => change?.({ ...view, find: currentTarget.value })}
        />
        <span class="quiet" role="status">
          {rows.length < table.rows.length && `${rows.length} of `}
          {plural(table.rows.length, "student")}
          {children}
        </span>
      </div>
      <div class="scrolls">
        <table class="sortable">
          <thead>
            <tr>
              {[{ key: "student", title: "Student" }, ...columns].map(heading)}
              <th scope="col">{noteTitle}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.student}>
                <th scope="row">{table.link(row, view)}</th>
                {columns.map(({ key, title, outOf, isSum, pointsOf, show = pointsOf }) => (
                  <td
                    key={key}
                    class={isSum ? "number sum" : "number"}
                    data-title={
                      show === pointsOf ? undefined : title + (outOf ? ` (of ${outOf})` : "")
                    }
                  >
                    {show(row) ?? "–"}
                  </td>
                ))}
                <td class="quiet">{table.noteOn(row)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
