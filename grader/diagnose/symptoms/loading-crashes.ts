/**
 * A statement that crashes as its file loads is given up, and the functions keep their points. The
 * student must still hear of it, since anywhere else that file cannot be run or imported.
 */

import { needsLoading } from "../../model/course/case.js";
import type { Verdict } from "../../model/results/verdict.js";
import type { Place } from "../../model/source/place.js";
import { groupBy } from "../../support/collections.js";
import { type Diagnosis, isAt, namesOf } from "../problem.js";
import type { Crash } from "./endings.js";

type LoadingCrash = Crash & { at: Place };

/** `told` is what the failing cases have shown, which may be the same mistake. */
export function loadingCrashes(verdicts: Verdict[], told: Diagnosis[]): Diagnosis[] {
  const visible = verdicts.filter(({ testCase }) => !testCase.hidden);
  const found: Diagnosis[] = [];
  for (const ofFile of groupBy(visible, ({ testCase }) => testCase.file).values()) {
    const crash = ofFile.map(firstCrash).find(Boolean);
    if (!crash || !(isMisspelling(crash) || isCertain(ofFile))) continue;
    const { error, stack, at } = crash;
    const { file, line } = stack[0] ?? at;
    const isTold = [...told.filter(({ hidden }) => !hidden), ...found].some(
      (other) =>
        isAt(other, { file, line }) || namesOf(other.problem)?.includes(error.unknownName ?? ""),
    );
    const problem = { code: "crash", error, callerLine: stack[1]?.line } as const;
    if (!isTold) found.push({ problem, file, line, checks: [] });
  }
  return found;
}

/** A later one may only lack what an earlier statement was to give. What the machine lacks is no mistake. */
function firstCrash({ observation }: Verdict): LoadingCrash | undefined {
  const [first] = observation.abandoned;
  return first?.ending.kind === "threw" && !first.ending.error.lack
    ? { ...first.ending, at: first.at }
    : undefined;
}

function isMisspelling({ error, stack }: Crash): boolean {
  return error.unknownName !== undefined && stack.length === 1;
}

/** No wrong function explains it, and no want of the arguments or files of some other case. */
function isCertain(verdicts: Verdict[]): boolean {
  return verdicts.every(
    (verdict) =>
      verdict.outcome === "passed" &&
      needsLoading(verdict.testCase.steps[0].action) &&
      firstCrash(verdict) !== undefined,
  );
}
