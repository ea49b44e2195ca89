import type { Case } from "../model/course/case.js";
import { type Ending, lastEnding, type Observation } from "../model/running/observation.js";
import type { Trial } from "../model/running/protocol.js";
import type { RunnableWork } from "./prepare.js";
import { scriptFor } from "./script.js";

/** An edit can hang or die where no line is counted. A search stops at this much of such trouble. */
const MOST_TROUBLE = 6;
/** A death is over at once, but a hang takes a case's whole time. */
const TROUBLE_OF_A_HANG = 3;
/** A trial with a pool takes hundreds of times as long as the search allows for. */
const TROUBLE_OF_WORKERS = 1 / 8;

/** Runs each case under each trial, in a shared host. The list stops short once too many have hung. */
export function trialRunner(
  runnable: RunnableWork,
): (cases: Case[], trials: Trial[]) => Promise<Observation[]> {
  let trouble = 0;
  return async (cases, trials) => {
    const scripts = cases.map((testCase) => scriptFor(testCase, runnable));
    const wanted = trials.flatMap((trial) =>
      scripts.map((script) => ({ ...script, task: { ...script.task, trial } })),
    );
    if (trouble > MOST_TROUBLE) return [];
    const enough = (seen: Observation): boolean => {
      trouble += troubleOf(lastEnding(seen)) + (seen.startedWorkers ? TROUBLE_OF_WORKERS : 0);
      return trouble > MOST_TROUBLE;
    };
    // An edit can leave something running that keeps the host from starting the next.
    return runnable.runner.run(runnable.inspection, wanted, enough).catch(() => {
      trouble++;
      return [];
    });
  };
}

function troubleOf(ending: Ending): number {
  if (ending.kind === "died") return 1;
  if (ending.kind === "looped") return TROUBLE_OF_A_HANG;
  if (ending.kind !== "over-limit" || ending.limit === "lines" || ending.limit === "output")
    return 0;
  return ending.limit === "cpu" || ending.limit === "wall" ? TROUBLE_OF_A_HANG : 1;
}
