import { needsLoading } from "../../model/course/case.js";
import type { Swap } from "../../model/results/experiments.js";
import { printsNothing } from "../../model/results/verdict.js";
import { endingSymptom, errorSymptom } from "./endings.js";
import type { Failure } from "./failure.js";
import { missingMember } from "./missing-names.js";
import { notRun } from "./obstacles.js";
import { dialogueSymptoms } from "./output/dialogue.js";
import { printedNotReturned, resultSymptom, swappedArguments } from "./results.js";
import { testSymptom } from "./suites.js";
import { plainSymptom, type Symptom } from "./symptom.js";
import { lostAtLoading, runsOnImport, strayCode } from "./top-level.js";
import { ignoredHelper, noOutput, notWritten, readsAhead, unusedStub } from "./unstarted.js";

/** What went wrong in one step. `known` holds the keys of symptoms that ordinary cases show. */
export function symptomsOf(failure: Failure, swaps: Swap[], known: Set<string>): Symptom[] {
  const { step, seen, mismatches } = failure;
  if (step.action.kind === "test") return [testSymptom(failure)];
  const whole = explainsAll(failure, swaps);
  if (whole) return [whole];

  const wrongEnding = mismatches.some(({ kind }) => kind === "ending" || kind === "message");
  const stop = wrongEnding ? endingSymptom(failure, seen.ending) : undefined;
  // A crash that the ordinary cases have too is not about the error, nor about importing.
  const alreadyKnown = stop !== undefined && known.has(stop.key);
  if (step.throws && wrongEnding)
    return [alreadyKnown ? stop : errorSymptom(failure, step.throws, stop)];
  if (step.action.kind === "import")
    return [alreadyKnown && seen.dialogue.length === 0 ? stop : runsOnImport(failure)];
  if (printsNothing(failure) && seen.ending.kind === "finished") return [noOutput(failure)];
  const certain =
    printedNotReturned(failure) ??
    (failure.outcome === "failed" && !stop
      ? (ignoredHelper(failure) ?? unusedStub(failure))
      : undefined);
  if (certain) return [certain];

  const symptoms = channelSymptoms(failure, stop);
  if (symptoms.length === 0) return [plainSymptom(failure)];
  // A case that costs nothing has one point to make.
  const point = symptoms.findIndex(({ nature }) => nature !== "surface");
  return failure.testCase.weight === 0 && point >= 0 ? symptoms.slice(0, point + 1) : symptoms;
}

/** A cause beside which nothing else in the step is worth a word. */
function explainsAll(failure: Failure, swaps: Swap[]): Symptom | undefined {
  const { ending } = failure.seen;
  const lost = lostAtLoading(failure);
  if (lost) return lost;
  if (ending.kind === "not-run") return notRun(failure, ending.reason);
  return (
    missingMember(failure) ??
    notWritten(failure) ??
    readsAhead(failure) ??
    swappedArguments(failure, swaps) ??
    (needsLoading(failure.step.action) ? undefined : strayCode(failure))
  );
}

function channelSymptoms(failure: Failure, stop: Symptom | undefined): Symptom[] {
  const { ending } = failure.seen;
  const wrongStatus = stop?.problem.code === "wrong-exit";
  const spoken = dialogueSymptoms(failure, stop !== undefined && !wrongStatus);
  // After a wrong turn in the dialogue, a wrong result, status or assertion is no news.
  const astray = spoken.some(({ nature }) => nature !== "surface");
  const follows =
    astray && (wrongStatus || (ending.kind === "threw" && ending.error.nature === "assertion"));
  const last = stop ?? (astray ? undefined : resultSymptom(failure));
  return last && !follows ? [...spoken, last] : spoken;
}
