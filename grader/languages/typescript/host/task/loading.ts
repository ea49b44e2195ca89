/** While a file loads for its names, a top-level statement that asks, exits or crashes is given up. */

import type { Ending } from "../../../../model/running/observation.js";
import type { Place } from "../../../../model/source/place.js";
import { ABANDONED, endingFor } from "../errors.js";
import type { RunningTask } from "./running-task.js";

/** A statement that goes on asking after this many refusals is catching them. */
const MOST_REFUSALS = 20;

/** Whether the statement is to run. */
export function enter(running: RunningTask, statement: Place): boolean {
  if (!running.loading) return true;
  const { skipped = [], announces } = running.task;
  if (skipped.some(({ file, line }) => file === statement.file && line === statement.line))
    return false;
  running.loading = { statement, refusals: 0 };
  if (announces) running.channel.report({ type: "loading", statement });
  return true;
}

/** Gives up the statement that threw, or throws on where nothing may be given up. */
export function abandon(running: RunningTask, error: unknown): void {
  if (!running.loading || running.ended) throw error;
  if (error === ABANDONED) return;
  const ending = endingFor(error, true);
  if (ending.kind === "over-limit") running.abort(ending);
  noteAbandoned(running, ending);
}

/** Gives up the statement that wants to ask or to exit. */
export function refuseIfLoading(running: RunningTask, ending: Ending): void {
  const { loading } = running;
  if (!loading) return;
  if (++loading.refusals > MOST_REFUSALS) running.abort(ending);
  if (loading.refusals === 1) noteAbandoned(running, ending);
  throw ABANDONED;
}

export function noteAbandoned({ abandoned, loading, task }: RunningTask, ending: Ending): void {
  const outermost = "stack" in ending ? ending.stack.at(-1) : undefined;
  abandoned.push({ at: outermost ?? loading?.statement ?? { file: task.entry, line: 1 }, ending });
}

export function finishLoading(running: RunningTask): void {
  running.loading = undefined;
  running.output.bytes = 0;
  if (running.task.announces) running.channel.report({ type: "loading" });
}
