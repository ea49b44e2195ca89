/** Gathers the symptoms of all cases into causes. */
import { reachedFrom } from "../model/call-graph.js";
import { isOrdinary } from "../model/case.js";
import type { Inspected } from "../model/inspected.js";
import type { Verdicts } from "../model/verdict.js";
import { groupBy, unique } from "../support/collections.js";
import { code } from "../support/words.js";
import { symptomsOf } from "./case-symptoms.js";
import { blockedCheck } from "./obstacles.js";
import { type Failure, type Symptom, subjectOf } from "./symptom.js";

export interface Sighting {
  symptom: Symptom;
  check: string;
  failure?: Failure;
}

export interface Cause {
  /** The sighting that the finding quotes: a visible one wherever there is one. */
  example: Sighting;
  sightings: Sighting[];
}

/** Failures that give the callers of a function something wrong to work with. */
const SPREADS = ["wrong-return", "wrong-argument", "printed-not-returned", "invisible-character", "off-by-one"];

export function findCauses(work: Inspected, verdicts: Verdicts): Cause[] {
  const failures = verdicts.cases
    .filter(({ outcome }) => outcome !== "passed")
    .map((verdict) => ({ ...verdict, work }));
  const known = new Set<string>();
  const sightings: Sighting[] = [];
  for (const ordinary of [true, false]) {
    for (const failure of failures.filter(({ testCase }) => isOrdinary(testCase) === ordinary)) {
      for (const symptom of symptomsOf(failure, verdicts.swaps, known)) {
        sightings.push({ symptom, check: failure.testCase.id, failure });
        if (ordinary) known.add(symptom.key);
      }
    }
  }
  for (const { id, blockedBy } of verdicts.source) {
    if (blockedBy) sightings.push({ symptom: blockedCheck(work, blockedBy), check: id });
  }
  const causes = [...groupBy(sightings, ({ symptom }) => symptom.key).values()].map((group) => ({
    example: exampleOf(group),
    sightings: group,
  }));
  return blameHelpers(causes.sort((a, b) => depthOf(a) - depthOf(b)));
}

export function isHidden({ failure, symptom }: Sighting): boolean {
  return failure?.testCase.hidden === true && symptom.nature !== "blocking";
}

/** How many of the student's functions the example depends on. A helper has fewer than its callers. */
function depthOf({ example: { failure } }: Cause): number {
  const subject = failure && subjectOf(failure);
  return failure && subject ? functionsUsedBy(failure).size : Number.MAX_SAFE_INTEGER;
}

function functionsUsedBy(failure: Failure): Set<string> {
  const { outline, entries } = failure.work;
  const reached = reachedFrom(outline.uses, subjectOf(failure)?.id ?? entries[failure.testCase.file] ?? "");
  return new Set(outline.functions.filter(({ id }) => reached.has(id)).map(({ id }) => id));
}

/** The plainest sighting: visible, worth points, in the smallest piece of code, and with the explanation that fits all. */
function exampleOf(group: [Sighting, ...Sighting[]]): Sighting {
  // A number that is one off in some cases and further off in others is not "one off".
  const doubtful = group.some(({ symptom }) => symptom.code !== "off-by-one");
  const rank = (sighting: Sighting): number => {
    const { failure, symptom } = sighting;
    const flaws = [
      isHidden(sighting),
      doubtful && symptom.code === "off-by-one",
      failure?.testCase.weight === 0,
      !failure || !subjectOf(failure),
    ];
    return flaws.reduce((total, flawed) => total * 2 + Number(flawed), 0);
  };
  return group.reduce((best, next) => (rank(next) < rank(best) ? next : best));
}

/** A wrong value in a caller of a broken helper is put down to the helper. Other trouble there is only said to depend on it. */
function blameHelpers(causes: Cause[]): Cause[] {
  const kept: Cause[] = [];
  for (const cause of causes) {
    const { symptom, failure } = cause.example;
    const helper =
      failure && symptom.nature !== "surface" && symptom.nature !== "blocking"
        ? brokenHelperOf(failure, kept)
        : undefined;
    if (!helper || (isHidden(helper.cause.example) !== isHidden(cause.example) && isHidden(helper.cause.example)))
      kept.push(cause);
    else if (symptom.nature === "value" || helper.cause.example.symptom.code === "printed-not-returned") {
      helper.cause.sightings = unique([...helper.cause.sightings, ...cause.sightings]);
    } else {
      const advice = `This code uses ${code(helper.name)}. Mend that first, and this may go with it.`;
      kept.push({ ...cause, example: { ...cause.example, symptom: { ...symptom, advice } } });
    }
  }
  return kept;
}

function brokenHelperOf(failure: Failure, earlier: Cause[]): { cause: Cause; name: string } | undefined {
  const used = functionsUsedBy(failure);
  for (const cause of earlier) {
    const helper = cause.example.failure && subjectOf(cause.example.failure);
    const { code: kind, evidence } = cause.example.symptom;
    if (helper && helper !== subjectOf(failure) && used.has(helper.id) && SPREADS.includes(kind) && evidence?.values)
      return { cause, name: helper.name };
  }
  return undefined;
}
