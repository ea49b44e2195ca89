import type { Case } from "../model/course/case.js";
import type { TrialOfCase } from "../model/results/experiments.js";
import type { Ending } from "../model/running/observation.js";
import { lastEnding, type Observation } from "../model/running/observation.js";
import type { RunnableWork } from "./prepare.js";
import type { Script } from "./script.js";
import { scriptFor } from "./scripts.js";

/** An edit can hang or die where no line is counted. A search stops at this much of such trouble. */
const MOST_TROUBLE = 6;
/** A death is over at once, but a hang takes a case's whole time. */
const TROUBLE_OF_A_HANG = 3;
/** A trial with a pool takes hundreds of times as long as the search allows for. */
const TROUBLE_OF_WORKERS = 1 / 8;

/** Runs cases on edited source, in one warm host. The list stops short once too many have hung. */
export function trialRunner(
  runnable: RunnableWork,
): (trials: TrialOfCase[]) => Promise<Observation[]> {
  const scripts = new Map<Case, Script>();
  let trouble = 0;
  return async (trials) => {
    const wanted = trials.map(({ testCase, trial }): Script => {
      const script = scripts.get(testCase) ?? scriptFor(testCase, runnable);
      scripts.set(testCase, script);
      return { ...script, task: { ...script.task, trial } };
    });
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
