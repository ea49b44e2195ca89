/** The lines that one case ran, up to its first wrong output, with long loops folded. */

import type { TraceRow } from "../../model/results/grade.js";
import type { Verdict } from "../../model/results/verdict.js";
import { plainLine } from "../../model/running/dialogue.js";
import { MOST_TRACE_EVENTS, type TraceEvent } from "../../model/running/observation.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sourceLine } from "../../model/source/outline.js";
import { showValue } from "../../model/values/show.js";
import { shorten } from "../../support/words.js";
import { maskerFor } from "../masking.js";

/** Of a long loop, this many rounds are shown at its start, and one at its end. */
const ROUNDS_SHOWN = 2;
const MOST_ROWS = 120;

/** How many lines of the dialogue are right before the first that is not. */
export function firstWrongLine({ steps }: Verdict): number {
  const rows = steps.flatMap((step) => step.rows);
  const wrong = rows.findIndex(({ match }) => match !== "same");
  return wrong < 0 ? Number.POSITIVE_INFINITY : wrong;
}

export function traceTable(verdict: Verdict, work: Inspected): TraceRow[] {
  const [maskSource, mask] = [maskerFor(work), maskerFor(work, verdict.testCase)];
  const { events = [], length = 0 } = verdict.observation.trace ?? {};
  const dialogue = verdict.steps.flatMap(({ seen }) => seen.dialogue);
  const wrong = firstWrongLine(verdict);
  const isCut = events.length >= MOST_TRACE_EVENTS;
  const shown = events.filter((event) => event.shown <= wrong);
  const rowOf = (event: TraceEvent): TraceRow => {
    const next = events[events.indexOf(event) + 1];
    const until = Math.min(next?.shown ?? (isCut ? event.shown : dialogue.length), wrong + 1);
    const changes = Object.entries({ ...event.began, ...event.changed }).map(
      ([name, value]) => `${name} = ${shorten(mask(showValue(value, work.language.dialect)), 60)}`,
    );
    const output = dialogue
      .slice(event.shown, until)
      .slice(0, 5)
      .map((line) => plainLine({ ...line, text: shorten(mask(line.text), 200) }));
    const source = shorten(maskSource(sourceLine(work.outline, event).trim()), 200);
    return {
      file: event.file,
      line: event.line,
      source,
      changes,
      output,
      ...(until > wrong && { wrong: true }),
    };
  };
  const rows = shortened(folded(shown)).map((each) => ("folded" in each ? each : rowOf(each)));
  const isUnfinished = isCut && shown.length === events.length && length > events.length;
  return isUnfinished ? [...rows, { folded: length - events.length, unit: "line" }] : rows;
}

type Folding = TraceEvent | Extract<TraceRow, { folded: number }>;

/** A loop's head is a line that its call comes back to, without going above it in between. */
function folded(events: TraceEvent[]): Folding[] {
  const rows: Folding[] = [];
  for (let index = 0; index < events.length; ) {
    const head = events[index] as TraceEvent;
    const starts = [index];
    for (let at = index + 1; at < events.length; at++) {
      const { frame, line } = events[at] as TraceEvent;
      if (frame < head.frame || (frame === head.frame && line < head.line)) break;
      if (frame === head.frame && line === head.line) starts.push(at);
    }
    const rounds = starts.length - 1;
    for (const [number, start] of starts.slice(0, -1).entries()) {
      const isLeftOut = rounds > 2 * ROUNDS_SHOWN && number >= ROUNDS_SHOWN && number < rounds - 1;
      const body = events.slice(start + 1, starts[number + 1]);
      if (!isLeftOut) rows.push(events[start] as TraceEvent, ...folded(body));
      else if (number === ROUNDS_SHOWN)
        rows.push({ folded: rounds - ROUNDS_SHOWN - 1, unit: "round" });
    }
    index = starts.at(-1) as number;
    rows.push(events[index++] as TraceEvent);
  }
  return rows;
}

/** The end matters most. */
function shortened(rows: Folding[]): Folding[] {
  const surplus = rows.length - MOST_ROWS;
  return surplus > 1
    ? rows.toSpliced(MOST_ROWS / 4, surplus, { folded: surplus, unit: "line" })
    : rows;
}
