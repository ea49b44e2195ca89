import type { Case } from "../model/course/case.js";
import type { TrialRun } from "../model/results/experiments.js";
import { type Ending, lastEnding, type Observation } from "../model/running/observation.js";
import { getOrInsert } from "../support/collections.js";
import type { RunnableWork } from "./prepare.js";
import { renumbered } from "./renumbering.js";
import { type Script, scriptFor } from "./script.js";

/** An edit can hang or die where no line is counted. A search stops at this much of such trouble. */
const MOST_TROUBLE = 6;
/** A death is over at once, but a hang takes a case's whole time. */
const TROUBLE_OF_A_HANG = 3;
/** A trial with a pool takes hundreds of times as long as the search allows for. */
const TROUBLE_OF_WORKERS = 1 / 8;

/** Runs each trial in a shared host. The list stops short once too many have hung. */
export function trialRunner(runnable: RunnableWork): (runs: TrialRun[]) => Promise<Observation[]> {
  const scripts = new Map<Case, Script>();
  let trouble = 0;
  return async (runs) => {
    const wanted = runs.map(({ testCase, trial }) => {
      // To wait for each line is most of what a short dialogue costs.
      const script = getOrInsert(scripts, testCase, () => scriptFor(testCase, runnable, true));
      return { ...script, task: { ...script.task, trial } };
    });
    const enough = (seen: Observation): boolean => {
      trouble += troubleOf(lastEnding(seen)) + (seen.startedWorkers ? TROUBLE_OF_WORKERS : 0);
      return trouble > MOST_TROUBLE;
    };
    // An edit can leave something running that keeps the host from starting the next.
    const observations = await runnable.runner
      .run(runnable.inspection, wanted, enough)
      .catch(() => {
        trouble++;
        return [];
      });
    // The search then ends, and still has to trace what it found.
    if (observations.length < runs.length && trouble > MOST_TROUBLE) trouble = MOST_TROUBLE / 2;
    return observations.map((seen, index) => {
      const { edits, traces } = (runs[index] as TrialRun).trial;
      const { files } = runnable.inspection.partialOutline;
      return traces && edits.length > 0 ? renumbered(seen, edits, files) : seen;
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
