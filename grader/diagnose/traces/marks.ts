/** Where a traced case goes wrong: at the faulty line, and where that shows. */

import type { Repair } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import { MOST_TRACE_EVENTS, type TraceEvent } from "../../model/running/observation.js";
import { type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import type { Place } from "../../model/source/place.js";
import { showError, showValue } from "../../model/values/show.js";
import { shorten } from "../../support/words.js";
import { eventsOf, momentOf } from "../faults/fault.js";
import { isAt } from "../problem.js";

/** A faulty line, and which of its runs goes wrong, counted from 0. */
export interface FaultyRun {
  at: Place;
  run: number;
  side?: Repair["side"];
}

interface Marks {
  /** How many lines of the dialogue come before the wrong one that the trace ends at. */
  wrongLine: number;
  notes: Map<TraceEvent, string>;
}

export function faultyRunOf(repair: Repair): FaultyRun | undefined {
  const { at, side, without } = repair;
  const { index, isWrong } = momentOf(repair);
  const run = eventsOf(without)
    .slice(0, index)
    .filter((event) => isAt(event, at)).length;
  return index >= 0 && isWrong ? { at, run, side } : undefined;
}

export function marksOf(verdict: Verdict, work: Inspected, faulty?: FaultyRun): Marks {
  const events = eventsOf(verdict);
  const event = faulty && events.filter((each) => isAt(each, faulty.at))[faulty.run];
  const rows = verdict.steps.flatMap((step) => step.rows);
  // Counted in the lines that the program printed. An earlier one that is wrong is another finding's.
  let printed = 0;
  const wrong = rows.flatMap(({ match, actual }) => {
    const position = actual ? printed++ : printed;
    return match === "same" || position < (event?.shown ?? 0)
      ? []
      : { position, isSlip: match === "slip" };
  });
  const first =
    wrong.find(({ position, isSlip }) => !isSlip || !event || position === event.shown) ?? wrong[0];
  const notes = new Map<TraceEvent, string>();
  if (event)
    notes.set(event, faulty.side ? "something is missing here" : "it first goes wrong here");
  const [last, note] = (events.length < MOST_TRACE_EVENTS && endOf(verdict, events, work)) || [];
  if (last && note) notes.set(last, note);
  const isCrashFirst =
    note !== undefined && last !== undefined && last.shown <= (first?.position ?? 0);
  return { wrongLine: first && !isCrashFirst ? first.position : Number.POSITIVE_INFINITY, notes };
}

/** The line at which a crash, a wrong result or a wrong argument comes about. */
function endOf(
  verdict: Verdict,
  events: TraceEvent[],
  work: Inspected,
): [TraceEvent | undefined, string] | undefined {
  const { seen, mismatches } = verdict.steps.at(-1) ?? {};
  const show: (value: Parameters<typeof showValue>[0]) => string = (value) =>
    shorten(showValue(value, work.language.dialect), 60);
  const [mismatch] = mismatches?.filter(({ kind }) => kind !== "dialogue") ?? [];
  if (seen?.ending.kind === "threw" && mismatch) {
    const [place] = seen.ending.stack;
    const said = shorten(showError(seen.ending.error).split("\n")[0] ?? "", 100);
    return [events.findLast((event) => place && isAt(event, place)), `stops with ${said}`];
  }
  // In a session, each step has a call of its own.
  const outermost =
    verdict.steps.length > 1 ? events : events.filter(({ frame }) => frame === events[0]?.frame);
  if (mismatch?.kind === "return")
    return [
      outermost.at(-1),
      `the result is ${show(mismatch.actual)}, and should be ${show(mismatch.expected)}`,
    ];
  if (mismatch?.kind !== "argument") return undefined;
  const name = subjectOfCase(verdict.testCase, work)?.params[mismatch.index]?.name ?? "";
  const changing = mismatch.unchanged
    ? undefined
    : outermost.findLast(({ changed }) => name in changed);
  const subject = name || "the argument";
  return [
    changing ?? outermost.at(-1),
    `${subject} ends as ${show(mismatch.actual)}, and should be ${show(mismatch.expected)}`,
  ];
}
