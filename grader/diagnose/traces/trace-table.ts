/** The lines that one case ran, up to where it goes wrong, each with what it changed and printed. */

import type { TraceRow } from "../../model/results/grade.js";
import type { Verdict } from "../../model/results/verdict.js";
import { plainLine } from "../../model/running/dialogue.js";
import { MOST_TRACE_EVENTS, type TraceEvent } from "../../model/running/observation.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sourceLine } from "../../model/source/outline.js";
import { showValue } from "../../model/values/show.js";
import { shorten } from "../../support/words.js";
import { maskerFor } from "../masking.js";
import { isAt } from "../problem.js";
import { folded } from "./folding.js";
import { type FaultyRun, marksOf } from "./marks.js";

type LineRow = Extract<TraceRow, { line: number }>;

export function traceTable(verdict: Verdict, work: Inspected, faulty?: FaultyRun): TraceRow[] {
  const [maskSource, mask] = [maskerFor(work), maskerFor(work, verdict.testCase)];
  const { events = [], length = 0 } = verdict.observation.trace ?? {};
  const dialogue = verdict.steps.flatMap(({ seen }) => seen.dialogue);
  const isCut = events.length >= MOST_TRACE_EVENTS;
  const { wrongLine, notes } = marksOf(verdict, work, faulty);
  const shown = events.filter((event) => event.shown <= wrongLine);

  const changesIn = (values: TraceEvent["began"] = {}): string[] =>
    Object.entries(values).map(
      ([name, value]) => `${name} = ${shorten(mask(showValue(value, work.language.dialect)), 60)}`,
    );
  const rowAt = (event: TraceEvent, changes: string[]): LineRow => {
    const source = shorten(maskSource(sourceLine(work.outline, event).trim()), 200);
    return { file: event.file, line: event.line, source, changes, output: [] };
  };
  const rows = new Map<TraceEvent, TraceRow[]>();
  /** The lines whose calls have not returned, each with the row on which it goes on. */
  const waiting: { event: TraceEvent; row: LineRow }[] = [];
  for (const [index, event] of shown.entries()) {
    const next = events[index + 1];
    const callerAt = waiting.findIndex((each) => each.event.frame === next?.frame);
    const isCalling = next !== undefined && next.frame !== event.frame && callerAt < 0;
    const own = rowAt(event, changesIn({ ...event.began, ...(!isCalling && event.changed) }));
    const resumed: LineRow = { ...rowAt(event, changesIn(event.changed)), resumes: true };
    const until = Math.min(next?.shown ?? (isCut ? event.shown : dialogue.length), wrongLine + 1);
    for (let at = event.shown; at < until; at++) {
      const line = dialogue[at];
      const origin = line?.origins.at(-1)?.stack[0];
      const caller =
        origin && !isAt(event, origin) && waiting.findLast((it) => isAt(it.event, origin));
      const row = caller ? caller.row : own;
      if (line && (row.output.length < 5 || at === wrongLine))
        row.output.push(plainLine({ ...line, text: shorten(mask(line.text), 200) }));
      if (at === wrongLine) row.wrong = true;
    }
    const note = notes.get(event);
    if (note)
      Object.assign(isCalling && resumed.changes.length > 0 ? resumed : own, {
        wrong: true,
        note: mask(note),
      });

    const isLast = index === shown.length - 1;
    const returned = waiting
      .splice(isLast ? 0 : callerAt < 0 ? waiting.length : callerAt)
      .reverse();
    // A trace that stops at a wrong output has not seen its callers finish.
    const goingOn = returned
      .map(({ row }) => (isLast && next ? { ...row, changes: [] } : row))
      .filter(({ changes, output }) => changes.length + output.length > 0);
    if (isCalling) waiting.push({ event, row: resumed });
    rows.set(event, [own, ...goingOn]);
  }
  const table = folded(shown, (event) => rows.get(event) ?? []);
  const isUnfinished = isCut && shown.length === events.length && length > events.length;
  return isUnfinished ? [...table, { folded: length - events.length, unit: "line" }] : table;
}
