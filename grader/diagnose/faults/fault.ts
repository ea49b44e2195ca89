/** Reads from two traces what a faulty line did when it went wrong. */

import type { CandidateEdit, Repair } from "../../model/results/experiments.js";
import type { TraceEvent } from "../../model/running/observation.js";
import type { Flaw } from "../../model/source/flaws.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sourceLine } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import { isNumeric, type Value } from "../../model/values/value.js";
import type { Fault } from "../problem.js";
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

  const ownFrame = (each: TraceEvent): boolean => each.frame === event.frame;
  const earlier = events.slice(0, index).filter(ownFrame);
  const known: Record<string, Value> = Object.assign(
    {},
    ...earlier.flatMap(({ began, changed }) => [began, changed]),
    event.began,
  );
  const source = sourceLine(work.outline, at);
  const code = source.replace(/"[^"{]*"|'[^'{]*'/g, "");
  const mentioned = (values: Record<string, Value>): Fault["values"] =>
    Object.entries(values)
      .filter(([, value]) => !isUntelling(value))
      .map(([variable, value]) => ({
        name: variable,
        value,
        position: code.search(new RegExp(`(?<![\\w.$])${variable.replace(/[.$]/g, "\\$&")}\\b`)),
      }))
      .filter(({ position }) => position >= 0)
      .sort((a, b) => a.position - b.position)
      .map(({ position: _position, ...variable }) => variable);

  const next = events.slice(index + 1).find(ownFrame);
  const [first = 0, last = 0] = governs?.lines ?? [];
  const taken = next !== undefined && next.line >= first && next.line <= last;
  const isKnown = governs !== undefined && first > at.line && partsWays(repair, events, index);
  const branch = isKnown ? { loop: governs.loop, taken } : undefined;
  const values = mentioned(known).slice(0, MOST_VALUES);
  return {
    flaw,
    name,
    values,
    branch,
    result: governs || !SETS_WRONGLY.includes(flaw) ? undefined : mentioned(event.changed)[0],
    overrun: branch?.loop && taken ? overrunIn(values, bodyOf(repair, work)) : undefined,
  };
}

/** Such as an open file, which prints as its type in angle brackets. */
function isUntelling(value: Value): boolean {
  return value.kind === "opaque" && value.shown.startsWith("<");
}

function bodyOf({ at, governs }: Repair, { outline }: Inspected): string {
  const [first = 1, last = 0] = governs?.lines ?? [];
  const { text = "" } = outline.files.find(({ path }) => path === at.file) ?? {};
  return text
    .split("\n")
    .slice(first - 1, last)
    .join("\n");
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
  const isHere = ({ file, line }: Place): boolean =>
    file === repair.at.file && line === repair.at.line;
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

/** Whether the repaired program goes to another line from this one. */
function partsWays({ repaired }: Repair, events: TraceEvent[], index: number): boolean {
  const [own, other] = [events, repaired.observation.trace?.events ?? []].map(
    (all) => all.slice(index + 1).find(({ frame }) => frame === all[index]?.frame)?.line,
  );
  return own !== other;
}
