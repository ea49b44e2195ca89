/** Sets aside the checks that are left for the instructor's run, so that no later stage sees them. */

import type { Check } from "../model/course/case.js";
import type { Verdict } from "../model/results/verdict.js";
import { endingsOf, type Left } from "../model/running/observation.js";
import type { Work } from "../model/work.js";
import type { GradeOptions } from "./options.js";

export function leftBeforeRunning(
  { assignment, language }: Work,
  { reasonToLeave }: GradeOptions,
): Map<Check, Left> {
  return new Map(
    [...assignment.cases, ...assignment.sourceChecks].flatMap((check) => {
      const because = reasonToLeave?.(check, language.id);
      return because === undefined ? [] : [[check, { because }]];
    }),
  );
}

export function leftWhileRunning(verdicts: Verdict[]): [Check, Left][] {
  return verdicts.flatMap(({ testCase, observation }) =>
    endingsOf(observation).flatMap((ending): [Check, Left][] =>
      ending.kind === "not-run" && ending.reason.kind === "left"
        ? [[testCase, { because: ending.reason.because, at: ending.reason.at }]]
        : [],
    ),
  );
}

export function withoutChecks(work: Work, left: Map<Check, Left>): Work {
  if (left.size === 0) return work;
  const { assignment } = work;
  const cases = assignment.cases.filter((each) => !left.has(each));
  const sourceChecks = assignment.sourceChecks.filter((each) => !left.has(each));
  return { ...work, assignment: { ...assignment, cases, sourceChecks } };
}
