/** Makes a case of a run of the reference, and proves that it replays. */

import { isDeepStrictEqual } from "node:util";
import type { Case, Step } from "../../model/course/case.js";
import { UserError } from "../../model/errors.js";
import { NO_MORE_INPUT, typedIn } from "../../model/running/dialogue.js";
import type { NotRun, Observation } from "../../model/running/observation.js";
import { formatPlace } from "../../model/source/place.js";
import type { CompiledWork } from "../../model/work.js";
import { expecting, expectingStep, stubsFor } from "../../pipeline/generating/expecting.js";
import { passes, perform } from "../../pipeline/generating/perform.js";
import type { RunnableWork } from "../../run/prepare.js";
import { inReference } from "../reference.js";

/** Enough that a coin toss is unlikely to fall the same way in all. */
const OTHER_SEEDS = [101, 102, 103, 104, 105, 106];

export const NOT_REPEATABLE =
  "The reference does not do the same twice, so no student could match it. " +
  "Move whatever is random into a provided helper, whose results a case can stub.";

/** Like `expecting`, but proves that the case replays exactly, or else throws what is wrong. */
export async function capture(
  reference: RunnableWork,
  base: Case,
  seen: Observation,
): Promise<Case> {
  let testCase = expecting(base, seen, reference);
  if (!testCase) throw new UserError(`The reference ${troubleIn(base, seen, reference)}.`);
  for (;;) {
    const candidate: Case = testCase;
    const reseeded = OTHER_SEEDS.map((seed) => ({ testCase: candidate, seed }));
    const runs = await perform(reference, reseeded);
    const differing = runs.find((run) => !passes(reference, { ...candidate, ignore: [] }, run));
    if (!differing) return candidate;
    // A helper may draw on some chance that we do not see.
    const unsteady = seen.helperCalls.find((call, index) => {
      const other = differing.helperCalls[index];
      return other?.name === call.name && !isDeepStrictEqual(other.result, call.result);
    });
    if (!unsteady || unsteady.name in candidate.stubs) throw new UserError(NOT_REPEATABLE);
    const stubs = stubsFor([unsteady.name], seen.helperCalls);
    testCase = { ...candidate, stubs: { ...candidate.stubs, ...stubs } };
  }
}

function troubleIn({ steps }: Case, seen: Observation, reference: CompiledWork): string {
  const { assignment } = reference.work;
  const { ending, dialogue } =
    seen.steps.find((own, index) => !expectingStep(steps[index] as Step, own, reference)) ??
    seen.steps[0];
  const [place] = "stack" in ending ? ending.stack : ending.kind === "looped" ? [ending.loop] : [];
  const where = place ? ` at ${formatPlace(inReference(assignment, place))}` : "";
  if (ending.kind === "starved" || typedIn(dialogue).includes(NO_MORE_INPUT))
    return `was still asking for input${where} when the input ended`;
  switch (ending.kind) {
    case "threw":
      return `crashed${where}: ${ending.error.name} ${ending.error.message}`.trim();
    case "returned":
      return "gave back something that a fixture cannot state. Record a property of it with --run";
    case "not-run":
      return obstacleText(ending.reason);
    default:
      return `had to be stopped${where}`;
  }
}

function obstacleText(reason: NotRun): string {
  if (reason.kind === "bad-import")
    return `cannot import "${reason.module}". If that is a package, list it under "packages" in assignment.yaml`;
  if (reason.kind === "bad-case") return `could not be run. ${reason.message.replace(/\.$/, "")}`;
  if (reason.kind === "syntax-error")
    return `has a syntax error in ${formatPlace({ file: reason.file, line: reason.error?.line })}`;
  return reason.kind === "missing-function" ? `has no "${reason.name}"` : "could not be run";
}
