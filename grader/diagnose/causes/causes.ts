/** Gathers the symptoms of all cases into causes. */

import { isOrdinaryStep } from "../../model/course/case.js";
import type { Experiments } from "../../model/results/experiments.js";
import type { Verdicts } from "../../model/results/verdict.js";
import { type Inspected, trustedFunctions } from "../../model/source/inspected.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import { symptomsOf } from "../symptoms/case-symptoms.js";
import { failuresIn } from "../symptoms/failure.js";
import { blockedCheck } from "../symptoms/obstacles.js";
import { type Cause, isHidden, type Occurrence } from "../symptoms/symptom.js";
import { blameHelpers } from "./helpers.js";

/** `explained` holds the ids of the cases that a repair accounts for. */
export function findCauses(
  work: Inspected,
  verdicts: Verdicts,
  { swaps }: Experiments,
  explained: Set<string>,
): Cause[] {
  // What a student is told must not rest on what hidden cases show.
  const visible = verdicts.cases.filter(({ testCase }) => !testCase.hidden);
  const [trusted, whollyTrusted] = [visible, verdicts.cases].map((cases) =>
    trustedFunctions(cases, work),
  );
  const failures = verdicts.cases
    .filter(({ testCase }) => !explained.has(testCase.id))
    .flatMap((verdict) =>
      failuresIn(verdict, work, verdict.testCase.hidden ? whollyTrusted : trusted),
    );
  const known = new Set<string>();
  const occurrences: Occurrence[] = [];
  for (const ordinary of [true, false]) {
    for (const failure of failures.filter(({ step }) => isOrdinaryStep(step) === ordinary)) {
      for (const symptom of symptomsOf(failure, swaps, known)) {
        occurrences.push({ symptom, check: failure.testCase.id, failure });
        if (ordinary) known.add(symptom.key);
      }
    }
  }
  for (const { id, blockedBy } of verdicts.source) {
    if (blockedBy) occurrences.push({ symptom: blockedCheck(work, blockedBy), check: id });
  }
  const causes = [...groupBy(occurrences, ({ symptom }) => symptom.key).values()].map((group) => ({
    example: exampleOf(group),
    occurrences: group,
  }));
  return blameHelpers(causes);
}

/**
 * The plainest occurrence: visible, worth points, in the smallest piece of code, and with the
 * explanation that fits all.
 */
function exampleOf(group: [Occurrence, ...Occurrence[]]): Occurrence {
  // A number that is one off in some cases and further off in others is not "one off".
  const doubtful = group.some(({ symptom }) => symptom.problem.code !== "off-by-one");
  const flawsOf = (occurrence: Occurrence): boolean[] => {
    const { failure, symptom } = occurrence;
    const main = failure?.work.language.dialect.main;
    return [
      isHidden(occurrence),
      doubtful && symptom.problem.code === "off-by-one",
      failure?.testCase.weight === 0,
      !failure || (failure.subject?.name ?? main) === main,
    ];
  };
  return sortedBy(group, flawsOf)[0] as Occurrence;
}
