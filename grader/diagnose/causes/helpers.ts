/** Puts the failures of callers down to the broken helper that they use. */

import { type FunctionFact, isWithin } from "../../model/source/outline.js";
import { sortedBy } from "../../support/collections.js";
import type { Problem } from "../problem.js";
import { reachedBy } from "../symptoms/failure.js";
import { type Cause, isHidden, type Symptom } from "../symptoms/symptom.js";

/** A helper that fails in these ways hands its callers a wrong value. */
const WRONG_RESULT: Problem["code"][] = [
  "wrong-return",
  "wrong-argument",
  "printed-not-returned",
  "invisible-character",
  "off-by-one",
];
/** And in these, leaves them out of step with the input. */
const WRONG_READING: Problem["code"][] = ["unused-input", "wanted-more-input", "wrong-output"];

/**
 * Orders causes from helpers up to their callers. What a helper surely explains joins it; the rest
 * is said to depend on it.
 */
export function blameHelpers(causes: Cause[]): Cause[] {
  const kept: Cause[] = [];
  const broken: { cause: Cause; helper: FunctionFact }[] = [];
  for (const original of sortedBy(causes, (cause) => [depthOf(cause)])) {
    const { symptom, failure } = original.example;
    const reached = failure && symptom.nature !== "blocking" ? reachedBy(failure) : undefined;
    const used = broken
      .filter(({ helper }) => reached && (helper === failure?.subject || reached.has(helper.id)))
      // A cause that only hidden cases show must not swallow one that the student can see.
      .filter(({ cause }) => !isHidden(cause.example) || isHidden(original.example));
    const culprit = used.find(({ cause, helper }) =>
      explains(cause.example.symptom, helper, symptom, helper === failure?.subject),
    );
    if (culprit) {
      culprit.cause.occurrences = culprit.cause.occurrences.concat(original.occurrences);
      continue;
    }
    const other = used.find(({ helper }) => helper !== failure?.subject);
    const dependsOn = mayGoWithHelper(symptom) ? other?.helper.name : undefined;
    const example = { ...original.example, symptom: { ...symptom, dependsOn } };
    const cause = { ...original, example };
    kept.push(cause);
    const helper = failure?.subject;
    if (helper && helper.name !== failure.work.language.dialect.main && breaksCallers(symptom))
      broken.push({ cause, helper });
  }
  return kept;
}

function mayGoWithHelper({ nature, evidence, problem }: Symptom): boolean {
  return nature !== "surface" && evidence !== undefined && problem.code !== "runs-on-import";
}

function breaksCallers({ problem, evidence, nature }: Symptom): boolean {
  const givesWrongResult = WRONG_RESULT.includes(problem.code) && evidence?.values !== undefined;
  return givesWrongResult || nature === "turn" || problem.code === "crash";
}

function explains(
  earlier: Symptom,
  helper: FunctionFact,
  later: Symptom,
  sameFunction: boolean,
): boolean {
  // An assertion that is the wrong way round refuses good arguments and lets bad ones pass.
  if (earlier.problem.code === "crash")
    return sameFunction && later.problem.code === "missing-assertion" && isWithin(helper, earlier);
  if (later.problem.code === "invisible-character")
    return earlier.problem.code === later.problem.code;
  if (later.nature === "surface") return false;
  if (earlier.nature === "turn")
    return WRONG_READING.includes(later.problem.code) || later.nature === "value";
  if (sameFunction) return false;
  return (
    later.nature === "value" ||
    earlier.problem.code === "printed-not-returned" ||
    isWithin(helper, later)
  );
}

/** How many of the student's functions the example depends on. A helper has fewer than its callers. */
function depthOf({ example: { failure } }: Cause): number {
  if (!failure?.subject) return Number.MAX_SAFE_INTEGER;
  const reached = reachedBy(failure);
  return failure.work.outline.functions.filter(({ id }) => reached.has(id)).length;
}
