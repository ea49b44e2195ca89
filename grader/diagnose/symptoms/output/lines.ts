/** Symptoms of single rows of a dialogue: a line that is changed, extra or missing. */

import { ignoredIn } from "../../../model/course/case.js";
import { ANY_TEXT_WORDS, foldText, type SeenLine } from "../../../model/running/dialogue.js";
import { isWithin } from "../../../model/source/outline.js";
import type { Place } from "../../../model/source/place.js";
import { firstDifference } from "../../../support/characters.js";
import { isAt, type Problem } from "../../problem.js";
import { rowEvidence } from "../evidence.js";
import { type Failure, locate, type PlacedRow, suspectIn } from "../failure.js";
import { type Symptom, symptomAt } from "../symptom.js";
import { type Difference, explainLine, literalsIn } from "./wording.js";

/** None for a row that matches, or that has a line on one side only. */
export function changedLine(failure: Failure, row: PlacedRow): Symptom[] {
  const { expected, actual } = row;
  if (row.match === "same" || row.matcher || !expected || !actual) return [];
  const { work, testCase } = failure;
  const [wanted = "", seen = ""] = [expected, actual].map(({ text }) =>
    foldText(text, ignoredIn(testCase, work.assignment)),
  );
  const patterned = testCase.wildcards && wanted.includes(ANY_TEXT_WORDS);
  const sameEnd = expected.typed === actual.typed && expected.open === actual.open;
  const symptom = (
    problem: Problem,
    nature: Symptom["nature"],
    kind: string,
    { at, found }: Omit<Difference, "problem">,
  ): Symptom => {
    const evidence = rowEvidence(failure, row, patterned ? undefined : at);
    const origin = originOf(failure, actual, at.actual + found.length);
    return symptomAt(failure, origin, problem, { evidence, nature, kind });
  };

  const literals = literalsIn(work.outline);
  const isPrompt = expected.typed !== undefined;
  const isProse =
    testCase.slips && !["", "symbols"].includes(shapeOf(wanted.replace(/[.,!?:;]/g, " ")));
  const pair = { expected: wanted, actual: seen, isPrompt, isProse, literals };
  const differences = sameEnd && !patterned ? explainLine(pair) : undefined;
  if (differences) {
    return differences.map(({ problem, ...where }) =>
      problem.code === "off-by-one"
        ? symptom(problem, "flow", "text", where)
        : withLiteral(failure, symptom(problem, "surface", problem.code, where), where, seen),
    );
  }

  const offset = firstDifference(wanted, seen);
  const where = { at: { expected: offset, actual: offset }, found: "" };
  if (row.match === "slip")
    return [symptom({ code: "punctuation" }, "surface", "punctuation", where)];
  if (wanted === seen && expected.typed === actual.typed) {
    const what = actual.open ? "no-line-break" : "extra-line-break";
    return [symptom({ code: "wrong-output", what }, "surface", "line-break", where)];
  }
  const worded = work.outline.strings.some(({ text }) =>
    coversDifference(text.slice(0, -1), seen, offset),
  );
  const what = isPrompt ? "prompt" : "line";
  return [symptom({ code: "wrong-output", what }, worded ? "flow" : "value", "text", where)];
}

export function extraLine(failure: Failure, row: PlacedRow, actual: SeenLine): Symptom {
  const mustBeSilent = failure.step.transcript.length === 0;
  const problem: Problem = { code: "extra-line", blank: actual.text === "", mustBeSilent };
  const evidence = rowEvidence(failure, row);
  return symptomAt(failure, originOf(failure, actual, 0), problem, { evidence });
}

export function missingLines(failure: Failure, row: PlacedRow, count: number): Symptom {
  const text = row.expected?.text ?? "";
  const previous = failure.printed[row.position - 1];
  // The statement that led to the previous line, in the function that goes on to print the next
  // one.
  const next = failure.printed[row.position]?.origins[0]?.stack[0];
  const stack = previous?.origins.at(-1)?.stack ?? [];
  const holder = failure.work.outline.functions.find(
    (fact) => fact.topLevel && next && isWithin(fact, next),
  );
  const after = stack.find((place) => holder && isWithin(holder, place)) ?? stack[0];
  return {
    problem: { code: "missing-line", count, blank: text === "", afterLine: after?.line },
    file: after?.file ?? locate(failure).file,
    evidence: rowEvidence(failure, row),
    nature: "flow",
    key: `missing ${shapeOf(text)}`,
  };
}

/** What stays the same when one statement prints different data: its first two words. */
export function shapeOf(text: string): string {
  const words = text
    .slice(0, 200)
    .toLowerCase()
    .match(/(?<=^|\s)\p{L}{2,}(?![\p{L}*_-])/gu);
  return words?.slice(0, 2).join(" ") ?? (text === "" ? "" : "symbols");
}

/**
 * The line that printed the text up to `offset`. Where a wrapper did the printing, the caller that
 * holds that text.
 */
export function originOf(failure: Failure, line: SeenLine, offset: number): Place | undefined {
  const { work } = failure;
  const origin = line.origins.findLast((candidate) => candidate.offset < offset) ?? line.origins[0];
  const holdsText = (place: Place): boolean =>
    work.outline.strings.some(
      ({ at, text }) => isAt(place, at) && coversDifference(text, line.text, offset),
    );
  const { stack = [] } = origin ?? {};
  return suspectIn(failure, stack.slice(Math.max(stack.findIndex(holdsText), 0)));
}

/** Text is often written in one place and printed in another. The place to fix is the first. */
function withLiteral(
  { work }: Failure,
  symptom: Symptom,
  { at, found }: Omit<Difference, "problem">,
  line: string,
): Symptom {
  const [holder, other] = work.outline.strings.filter(
    ({ text }) => text.includes(found) && coversDifference(text, line, at.actual + found.length),
  );
  if (!holder || other || isAt(symptom, holder.at)) return symptom;
  return { ...symptom, textAt: holder.at };
}

function coversDifference(literal: string, line: string, offset: number): boolean {
  const start = line.lastIndexOf(literal, offset);
  return literal.trim().length > 2 && start >= 0 && offset <= start + literal.length;
}
