/** Leaves out the middle of long loops and long traces, but never a row that is marked. */

import type { TraceRow } from "../../model/results/grade.js";
import type { TraceEvent } from "../../model/running/observation.js";

/** Of a long loop, this many rounds are shown at its start, and one at its end. */
const ROUNDS_SHOWN = 2;
const MOST_ROWS = 120;
/** What folds hold is stored with each result, so there is a limit to it. */
const MOST_FOLDED_ROWS = 200;

type Fold = Extract<TraceRow, { folded: number }>;

export function folded(
  events: TraceEvent[],
  rowsOf: (event: TraceEvent) => TraceRow[],
): TraceRow[] {
  let room = MOST_FOLDED_ROWS;
  const trimmed = (row: TraceRow): TraceRow => {
    if (!("folded" in row) || !row.rows) return row;
    const rows = row.rows.flatMap(unfolded);
    room -= rows.length;
    return room >= 0 ? { ...row, rows } : { folded: row.folded, unit: row.unit };
  };
  return shortened(foldLoops(events, rowsOf)).map(trimmed);
}

export function unfolded(row: TraceRow): TraceRow[] {
  return "folded" in row && row.rows ? row.rows.flatMap(unfolded) : [row];
}

/** A loop's head is a line that its call comes back to, without going above it in between. */
function foldLoops(events: TraceEvent[], rowsOf: (event: TraceEvent) => TraceRow[]): TraceRow[] {
  const rows: TraceRow[] = [];
  for (let index = 0; index < events.length; ) {
    const head = events[index] as TraceEvent;
    const starts = [index];
    for (let at = index + 1; at < events.length; at++) {
      const { frame, line } = events[at] as TraceEvent;
      if (frame < head.frame || (frame === head.frame && line < head.line)) break;
      if (frame === head.frame && line === head.line) starts.push(at);
    }
    const count = starts.length - 1;
    let fold: Fold | undefined;
    for (const [number, start] of starts.slice(0, -1).entries()) {
      const body = foldLoops(events.slice(start + 1, starts[number + 1]), rowsOf);
      const round = [...rowsOf(events[start] as TraceEvent), ...body];
      const isMiddle = count > 2 * ROUNDS_SHOWN && number >= ROUNDS_SHOWN && number < count - 1;
      if (!isMiddle || round.some(isMarked)) {
        fold = undefined;
        rows.push(...round);
        continue;
      }
      if (!fold) {
        fold = { folded: 0, unit: "round", rows: [] };
        rows.push(fold);
      }
      fold.folded++;
      fold.rows?.push(...round);
    }
    index = starts.at(-1) as number;
    rows.push(...rowsOf(events[index++] as TraceEvent));
  }
  return rows;
}

function isMarked(row: TraceRow): boolean {
  return "wrong" in row;
}

/** The start, the end, and what leads up to each mark. */
function shortened(rows: TraceRow[]): TraceRow[] {
  if (rows.length <= MOST_ROWS + 1) return rows;
  const marks = rows.flatMap((row, index) => (isMarked(row) ? index : []));
  const near = MOST_ROWS / 4;
  const isKept = (index: number): boolean =>
    index < near ||
    [...marks, rows.length].some((mark) => index > mark - near && index <= mark + 3);
  const kept: TraceRow[] = [];
  let fold: Fold | undefined;
  for (const [index, row] of rows.entries()) {
    if (isKept(index)) fold = undefined;
    else if (!fold) {
      fold = { folded: 0, unit: "line", rows: [] };
      kept.push(fold);
    }
    if (fold) fold.folded++;
    (fold?.rows ?? kept).push(row);
  }
  return kept;
}
