/** How near a case is to passing. It tells a search which half-fixed versions to go on with. */

import { passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Expected } from "../../model/values/expected.js";
import { membersOf, type Value } from "../../model/values/value.js";
import { groupBy, sum } from "../../support/collections.js";

const WORTH = { same: 1, slip: 0.7, different: 0 };

/** From 0 to 1. */
export function fitness(verdict: Verdict): number {
  if (passes(verdict)) return 1;
  const rows = verdict.steps.flatMap((step) => step.rows);
  const mismatches = verdict.steps.flatMap((step) => step.mismatches);
  const ending = lastEnding(verdict.observation);
  const dialogue = sum(rows, ({ match }) => WORTH[match]) / (rows.length || 1);
  const steps = verdict.steps.filter(passes).length / verdict.testCase.steps.length;
  const lacksName = ending.kind === "threw" && ending.error.unknownName !== undefined;
  const ends = mismatches.some(({ kind }) => kind === "ending") ? (lacksName ? 0 : 0.3) : 1;
  const value = mismatches.find((each) => each.kind === "return" || each.kind === "argument");
  const result = value ? likeness(value.expected, value.actual) : 0;
  return 0.4 * dialogue + 0.2 * steps + 0.1 * ends + 0.1 * result;
}

/** The share of their members that two values have in common, in any order. */
function likeness(expected: Expected, actual: Value): number {
  const [wanted, found] = [leavesOf(expected), leavesOf(actual)];
  const unmatched = groupBy(found, (leaf) => leaf);
  const shared = wanted.filter((leaf) => unmatched.get(leaf)?.pop() !== undefined);
  return shared.length / Math.max(wanted.length, found.length, 1);
}

function leavesOf(value: Expected | Value): string[] {
  return "text" in value
    ? [String(value.text)]
    : (membersOf(value) as (Expected | Value)[]).flatMap(leavesOf);
}
