/** Symptoms of a run that crashed, exited or had to be stopped. */

import { type ExpectedError, inLanguage, needsLoading } from "../../model/course/case.js";
import { mistakeIn } from "../../model/dialect.js";
import type { Ending } from "../../model/running/observation.js";
import type { Place } from "../../model/source/place.js";
import { findingCode, type Problem } from "../problem.js";
import { crashSymptom } from "./crashes.js";
import { type Failure, type Symptom, symptomAt } from "./symptom.js";

export function endingSymptom(
  failure: Failure,
  ending: Ending = failure.seen.ending,
): Symptom | undefined {
  const { action, exit } = failure.step;
  const symptom = (at: Place | undefined, problem: Problem): Symptom => {
    const found = symptomAt(failure, at, problem, { kind: findingCode(problem) });
    // Without a line, the same trouble in a helper and in its callers would pass for several.
    return at ? found : { ...found, key: `${findingCode(problem)} ${failure.testCase.file}` };
  };
  const hasEnded = ["finished", "returned", "exited"].includes(ending.kind);
  if (exit !== undefined && hasEnded)
    return symptom("stack" in ending ? ending.stack[0] : undefined, {
      code: "wrong-exit",
      wanted: exit,
      ending,
    });

  switch (ending.kind) {
    case "threw":
      return crashSymptom(failure, ending);
    case "looped":
      return symptom(ending.loop, { code: "endless-loop" });
    case "over-limit":
      return symptom(ending.stack[0], { code: "over-limit", limit: ending.limit });
    case "exited":
      return symptom(ending.stack[0], {
        code: "exits-early",
        status: ending.status,
        inFunction: needsLoading(action),
      });
    case "stalled":
      return symptom(undefined, { code: "stalled" });
    case "died":
      return symptom(undefined, { code: "died", status: ending.status });
    default:
      return undefined;
  }
}

/** For a step that expects an error, and did not get that one. */
export function errorSymptom(failure: Failure, { name }: ExpectedError, stop?: Symptom): Symptom {
  const { ending, dialogue } = failure.seen;
  const wanted = inLanguage(name, failure.work.language.id) ?? "";
  const message = failure.mismatches.find((mismatch) => mismatch.kind === "message")?.expected;
  const { mistakes } = failure.work.language.dialect;
  if (stop && ending.kind === "threw" && mistakeIn(ending.error, mistakes)) return stop;
  if (wanted === "assertion" && !message)
    return symptomAt(failure, undefined, {
      code: "missing-assertion",
      ending,
      complained: dialogue.length > 0,
    });
  if (stop && (ending.kind === "looped" || ending.kind === "over-limit")) return stop;
  const at = ending.kind === "threw" ? ending.stack[0] : undefined;
  return symptomAt(failure, at, { code: "wrong-error", wanted, ending, message });
}
