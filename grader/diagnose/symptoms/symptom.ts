import type { Place } from "../../model/source/place.js";
import type { LocatedProblem, Problem } from "../problem.js";
import { evidenceOf, rowEvidence, valueEvidence } from "./evidence.js";
import { actorOf, type Failure, locate } from "./failure.js";

/** One thing that went wrong in one case. */
export interface Symptom extends LocatedProblem {
  /** Symptoms with the same key have the same cause. */
  key: string;
  /**
   * `blocking`: the source alone keeps the case from running. `surface`: the wording is off and the
   * logic is not in question. `value`: a result is wrong, which a broken helper could explain.
   * `turn`: the dialogue takes another path. `flow`: anything else.
   */
  nature: "blocking" | "surface" | "value" | "turn" | "flow";
}

/** A symptom, and the check in which it was seen. */
export interface Occurrence {
  symptom: Symptom;
  check: string;
  failure?: Failure;
}

export interface Cause {
  /** The occurrence that the finding quotes: a visible one wherever there is one. */
  example: Occurrence;
  occurrences: Occurrence[];
}

/** What blocks a case is found in the source, and so tells nothing of the case. */
export function isHidden({ failure, symptom }: Occurrence): boolean {
  return failure?.testCase.hidden === true && symptom.nature !== "blocking";
}

export function keyOf(kind: string, { file, line }: Partial<Place>): string {
  return `${kind} ${file}:${line}`;
}

/** A symptom at a place, or else at the called function. Its kind and place make its key. */
export function symptomAt(
  failure: Failure,
  at: Place | undefined,
  problem: Problem,
  more: Partial<Symptom> & { kind?: string } = {},
): Symptom {
  const place = locate(failure, at);
  const { kind = problem.code, evidence = evidenceOf(failure), ...rest } = more;
  const key = keyOf(kind, place);
  return { problem, actor: actorOf(failure), ...place, evidence, nature: "flow", key, ...rest };
}

/** The first difference, with nothing inferred from it. */
export function plainSymptom(failure: Failure): Symptom {
  const { rows, mismatches, testCase } = failure;
  const row = rows.find(({ match }) => match !== "same");
  const values = mismatches.find((each) => each.kind === "return" || each.kind === "argument");
  const evidence = row
    ? rowEvidence(failure, row)
    : values
      ? valueEvidence(failure, values)
      : evidenceOf(failure);
  const problem: Problem = { code: "wrong-output", what: "unexplained" };
  const file = failure.work.entries[testCase.file];
  return { problem, file, evidence, nature: "flow", key: testCase.id };
}
