/** Reads from two traces what a faulty line did when it went wrong. */

import type { Repair } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import { lastEnding, MOST_TRACE_EVENTS, type TraceEvent } from "../../model/running/observation.js";
import type { Flaw } from "../../model/source/flaws.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sourceLine } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import { isNumeric, type Value } from "../../model/values/value.js";
import { sortedBy } from "../../support/collections.js";
import { type Fault, isAt } from "../problem.js";

const MOST_VALUES = 4;
const SETS_WRONGLY: Flaw[] = [
  "value",
  "operator",
  "constant",
  "wrong-name",
  "statement",
  "needless",
  "keeps-nothing",
];

/** One run of a faulty line. */
interface Moment {
  index: number;
  /** It is the one that goes wrong, and not just the last. */
  isWrong: boolean;
}

export function faultOf(repair: Repair, work: Inspected): Fault {
  const { flaw, name, side, at, governs, without } = repair;
  const events = eventsOf(without);
  const { index, isWrong } = momentOf(repair);
  const event = events[index];
  const ending = lastEnding(without.observation);
  const lacksName = ending.kind === "threw" && ending.error.unknownName !== undefined;
  if (!event || (lacksName && crashesAt(without, at))) return { flaw, name, side, values: [] };

  const earlier = events.slice(0, index).filter(({ frame }) => frame === event.frame);
  const known: Record<string, Value> = Object.assign(
    {},
    ...earlier.flatMap(({ began, changed }) => [began, changed]),
    event.began,
  );
  const code = sourceLine(work.outline, at).replace(/"[^"{]*"|'[^'{]*'/g, "");

  const next = lineAfter(events, index);
  const [first = 0, last = 0] = governs?.lines ?? [];
  const taken = next !== undefined && next >= first && next <= last;
  const partsWays = !repair.isStructural && next !== lineAfter(eventsOf(repair.repaired), index);
  const isKnown =
    governs !== undefined && first > at.line && partsWays && isWrong && !crashesAt(without, at);
  const branch = isKnown ? { loop: governs.loop, taken } : undefined;
  // A variable that the line declares has no value yet, whatever it had in the last round.
  const read = code.replace(/^\s*(let|const) \w+/, "");
  const values = mentionedIn(read, known).slice(0, MOST_VALUES);
  const [set] = mentionedIn(code, event.changed);
  return {
    flaw,
    name,
    side,
    values,
    isLastRun: !isWrong,
    branch,
    result: governs || !SETS_WRONGLY.includes(flaw) ? undefined : set,
    overrun: branch?.loop && taken ? overrunIn(values, bodyOf(repair, work)) : undefined,
  };
}

/** The variables that a line of code names, in its order. */
function mentionedIn(code: string, variables: Record<string, Value>): Fault["values"] {
  const positionOf = (name: string): number =>
    code.search(new RegExp(`(?<![\\w.$])${name.replace(/[.$]/g, "\\$&")}\\b`));
  return sortedBy(Object.entries(variables), ([name]) => [positionOf(name)])
    .filter(([name, value]) => positionOf(name) >= 0 && !isUntelling(value))
    .map(([name, value]) => ({ name, value }));
}

/** Such as an open file, which prints as its type in angle brackets. */
function isUntelling(value: Value): boolean {
  return value.kind === "opaque" && value.shown.startsWith("<");
}

function bodyOf({ at, governs }: Repair, { outline }: Inspected): string {
  const [first = 1, last = 0] = governs?.lines ?? [];
  const lines = outline.files.find(({ path }) => path === at.file)?.text.split("\n") ?? [];
  return lines.slice(first - 1, last).join("\n");
}

/** A number that only happens to equal a length is no index, so the body must use it as one. */
function overrunIn(values: Fault["values"], body: string): Fault["overrun"] {
  const valueNamed = (name: string): Value | undefined =>
    values.find((each) => each.name === name)?.value;
  for (const [, sequence = "", index = ""] of body.matchAll(/([\w.$]+)\[\s*([\w.$]+)\s*\]/g)) {
    const [length, position] = [lengthOf(valueNamed(sequence)), valueNamed(index)];
    if (length && position && isNumeric(position) && Number(position.text) === length)
      return { index, sequence, length };
  }
  return undefined;
}

function lengthOf(value: Value | undefined): number | undefined {
  if (value?.kind !== "string") return value && "items" in value ? value.items.length : undefined;
  // Languages differ over the length of an emoji.
  return [...value.text].length === value.text.length ? value.text.length : undefined;
}

/** Without those of lines that an edit added. */
export function eventsOf({ observation }: Verdict): TraceEvent[] {
  return observation.trace?.events.filter(({ line }) => line > 0) ?? [];
}

function crashesAt({ observation }: Verdict, at: Place): boolean {
  const ending = lastEnding(observation);
  return ending.kind === "threw" && isAt(ending.stack[0], at);
}

/** The last time that the line ran before the repaired program first did something else. */
export function momentOf({ at, without, repaired, isStructural }: Repair): Moment {
  const [events, others] = [eventsOf(without), eventsOf(repaired)];
  const runs = events.flatMap((event, index) => (isAt(event, at) ? index : []));
  const parting = isStructural
    ? firstOtherValue(without, repaired)
    : firstOtherEvent(events, others);
  const wrongRow = without.steps
    .flatMap(({ rows }) => rows)
    .findIndex(({ match }) => match !== "same");
  const printing = wrongRow < 0 ? -1 : events.findLastIndex(({ shown }) => shown <= wrongRow);
  const limits = [parting, printing].filter((limit) => limit >= 0);
  const index = runs.findLast((run) => run <= Math.min(...limits)) ?? -1;
  const isWhole = (without.observation.trace?.events.length ?? 0) < MOST_TRACE_EVENTS;
  const isDecisive =
    limits.length > 0 || (isWhole && (runs.length === 1 || crashesAt(without, at)));
  return { index: isDecisive || isWhole ? index : -1, isWrong: isDecisive };
}

function firstOtherEvent(events: TraceEvent[], others: TraceEvent[]): number {
  const isSame = (event: TraceEvent, other?: TraceEvent): boolean =>
    event.line === other?.line &&
    event.shown === other.shown &&
    JSON.stringify(event.changed) === JSON.stringify(other.changed);
  const index = events.findIndex((event, at) => !isSame(event, others[at]));
  // Where it goes another way, the first event to differ is the one after the decision.
  return index > 0 && events[index]?.line !== others[index]?.line ? index - 1 : index;
}

/** The event at which some variable first takes another value, whichever line gives it. */
function firstOtherValue(without: Verdict, repaired: Verdict): number {
  const [own = [], others = []] = [without, repaired].map(({ observation }) =>
    (observation.trace?.events ?? []).flatMap((event) =>
      [event.began ?? {}, event.changed]
        .flatMap(Object.entries)
        .map((entry) => ({ event, key: JSON.stringify(entry) })),
    ),
  );
  const first = own.find(({ key }, at) => key !== others[at]?.key);
  return first ? eventsOf(without).indexOf(first.event) : -1;
}

/** The line to which the same call goes next. */
function lineAfter(events: TraceEvent[], index: number): number | undefined {
  return events.slice(index + 1).find(({ frame }) => frame === events[index]?.frame)?.line;
}
