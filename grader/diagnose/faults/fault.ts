/** Reads from two traces what a faulty line did when it went wrong. */

import type { CandidateEdit, Repair } from "../../model/results/experiments.js";
import type { TraceEvent } from "../../model/running/observation.js";
import type { Flaw } from "../../model/source/flaws.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sourceLine } from "../../model/source/outline.js";
import { isNumeric, type Value } from "../../model/values/value.js";
import { sortedBy } from "../../support/collections.js";
import { type Fault, isAt } from "../problem.js";
import { firstWrongLine } from "./trace-table.js";

const MOST_VALUES = 4;
const SETS_WRONGLY: Flaw[] = [
  "value",
  "operator",
  "constant",
  "wrong-name",
  "needless",
  "keeps-nothing",
];

export function faultOf(repair: Repair, others: Repair[], work: Inspected): Fault {
  const { flaw, name, at, governs, without } = repair;
  const events = without.observation.trace?.events ?? [];
  // Another edit that adds a line above leaves the numbers in the trace in doubt.
  const isShifted = others.some(
    (other) => other.at.file === at.file && other.at.line <= at.line && movesLines(other),
  );
  const index = isShifted ? -1 : momentOf(repair, events);
  const event = events[index];
  if (!event) return { flaw, name, values: [] };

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
  const partsWays = next !== lineAfter(repair.repaired.observation.trace?.events ?? [], index);
  const isKnown = governs !== undefined && first > at.line && partsWays;
  const branch = isKnown ? { loop: governs.loop, taken } : undefined;
  const values = mentionedIn(code, known).slice(0, MOST_VALUES);
  const [set] = mentionedIn(code, event.changed);
  return {
    flaw,
    name,
    values,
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

function movesLines({ edits, flaw }: CandidateEdit): boolean {
  return flaw === "needless" || edits.some(({ replacement }) => replacement.includes("\n"));
}

/** The last time that the line ran before the repaired program first did something else. */
function momentOf(repair: Repair, events: TraceEvent[]): number {
  const isHere = (event: TraceEvent): boolean => isAt(event, repair.at);
  const repaired = repair.repaired.observation.trace?.events ?? [];
  const isSame = (event: TraceEvent, other?: TraceEvent): boolean =>
    event.line === other?.line &&
    event.shown === other.shown &&
    JSON.stringify(event.changed) === JSON.stringify(other.changed);
  const wrongOutput = firstWrongLine(repair.without);
  const parting = movesLines(repair)
    ? -1
    : events.findIndex((event, index) => !isSame(event, repaired[index]));
  // A trace does not show which run of the line put the wrong text into a file.
  const writesFile = repair.without.steps.some(({ step }) => Object.keys(step.writes).length > 0);
  if (writesFile && parting < 0 && events.filter(isHere).length > 1) return -1;
  const limit = parting >= 0 ? parting : events.findLastIndex(({ shown }) => shown <= wrongOutput);
  // Where it goes another way, the first event to differ is the one after the decision.
  const tookTurn = parting > 0 && events[parting]?.line !== repaired[parting]?.line;
  return events.slice(0, tookTurn ? limit : limit + 1).findLastIndex(isHere);
}

/** The line to which the same call goes next. */
function lineAfter(events: TraceEvent[], index: number): number | undefined {
  return events.slice(index + 1).find(({ frame }) => frame === events[index]?.frame)?.line;
}
