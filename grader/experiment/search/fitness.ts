/** How near a case is to passing. It tells a search which half-fixed versions to go on with. */

import { passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { type Datum, datumOf, keyOf, typeOf } from "../../model/values/datum.js";
import { getOrInsert, groupBy, sum } from "../../support/collections.js";

const WORTH = { same: 1, slip: 0.7, different: 0 };

const known = new WeakMap<Verdict, number>();

/** From 0 to 1. */
export function fitness(verdict: Verdict): number {
  return passes(verdict) ? 1 : getOrInsert(known, verdict, () => fitnessOfFailure(verdict));
}

function fitnessOfFailure(verdict: Verdict): number {
  const rows = verdict.steps
    .flatMap((step) => step.rows)
    .filter((row) => row.matcher?.kind !== "any");
  const mismatches = verdict.steps.flatMap((step) => step.mismatches);
  const ending = lastEnding(verdict.observation);
  const isBroken = ending.kind === "not-run";
  const pair = comparedIn(verdict);
  const ends = mismatches.some(({ kind }) => kind === "ending") ? (isBroken ? 0 : 0.1) : 0.25;
  const result = ends + (ends < 0.25 ? 0 : 0.6 * (pair ? likeness(...pair) : 1));
  const dialogue =
    rows.length === 0 ? result : sum(rows, ({ match }) => WORTH[match]) / rows.length;
  const steps = verdict.steps.filter(passes).length;
  return (steps + 0.7 * dialogue + 0.2 * result) / verdict.testCase.steps.length;
}

/** The first value that is wrong: what was expected, and what was found. */
export function comparedIn({ steps }: Verdict): [expected: Datum, actual: Datum] | undefined {
  const mismatches = steps.flatMap((step) => step.mismatches);
  const value = mismatches.find((each) => each.kind === "return" || each.kind === "argument");
  return value && [datumOf(value.expected), datumOf(value.actual)];
}

/** The same for two runs that did the same. */
export function behaviourOf({ steps }: Verdict): string {
  const seen = steps.map(({ seen: { dialogue, ending } }) => [
    dialogue.map(({ text }) => text),
    ending.kind === "threw"
      ? ending.error.message
      : ending.kind === "returned"
        ? ending
        : ending.kind,
  ]);
  return JSON.stringify(seen);
}

/** By their type, by how close two numbers are, by the members that they share, and by their order. */
function likeness(expected: Datum, actual: Datum): number {
  if (typeOf(expected) !== typeOf(actual)) return actual === null ? 0 : 0.1;
  if (typeof expected === "number" && typeof actual === "number")
    return 0.25 + 0.25 / (1 + (4 * Math.abs(expected - actual)) / (1 + Math.abs(expected)) || 99);
  const [wanted, found] = [membersIn(expected), membersIn(actual)];
  const pairsIn = (all: string[]): string[] => all.map((each, at) => `${all[at - 1]} ${each}`);
  const leavesIn = (all: string[]): string[] => all.join().match(/[^,[\])]+/g) ?? [];
  const shares = [leavesIn, (all: string[]) => all, pairsIn].map((split) =>
    sharedIn(split(wanted), split(found)),
  );
  return 0.25 + sum(shares, (share) => share / 4);
}

function membersIn(datum: Datum): string[] {
  const hasMembers = typeof datum === "string" || Array.isArray(datum) || datum instanceof Map;
  return Array.from<Datum>(hasMembers ? datum : [datum])
    .slice(0, 100)
    .map(keyOf);
}

function sharedIn(wanted: string[], found: string[]): number {
  const unmatched = groupBy(found, (each) => each);
  const shared = wanted.filter((each) => unmatched.get(each)?.pop() !== undefined);
  return shared.length / Math.max(wanted.length, found.length, 1);
}
