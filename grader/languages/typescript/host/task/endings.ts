/** The ways in which a Node program ends, as endings of its task. */

import type { Ending } from "../../../../model/running/observation.js";
import { attempt } from "../../../../support/attempt.js";
import { ABANDONED, endingFor, TASK_ENDED } from "../errors.js";
import { currentStack, isInHelper } from "../stack.js";
import { muted } from "./dialogue.js";
import { noteAbandoned, refuseIfLoading } from "./loading.js";
import { current, type RunningTask } from "./running-task.js";

/** What the program knows by the global name. */
let events: NodeJS.Process;

export function hookEndings(own: NodeJS.Process): void {
  events = own;
  events.on("uncaughtException", (error) => handlesCrashes() || crash(current, error));
  events.on("unhandledRejection", (error) => {
    if (events.listenerCount("unhandledRejection") === 1)
      events.emit("uncaughtException", error as Error);
  });
  events.exit = (code) => {
    const status = Number(code ?? events.exitCode ?? 0) & 255;
    const ending: Ending = {
      kind: "exited",
      status,
      stack: currentStack(),
      byHelper: isInHelper(),
    };
    refuseIfLoading(current, ending);
    tellExitListeners(status);
    return current.abort(ending);
  };
}

/** Whether the program listens for crashes, as the host does. Its listener then takes over. */
function handlesCrashes(): boolean {
  return events.listenerCount("uncaughtException") > 1;
}

/** For an error at the top level of a whole program. */
export function crashAtTopLevel(running: RunningTask, error: unknown): void {
  if (handlesCrashes()) events.emit("uncaughtException", error as Error);
  else fail(running, error);
}

/** For an error that nothing caught, in a callback or a promise. */
export function crash(running: RunningTask, error: unknown): void {
  if (running.ended || error === ABANDONED || error === TASK_ENDED) return;
  if (running.loading) noteAbandoned(running, endingFor(error, true));
  else fail(running, error);
}

/** For an error after which the file cannot be used. */
export function fail(running: RunningTask, error: unknown): void {
  const { loading } = running;
  if (loading) loading.statement = undefined;
  else if (!running.ended) attempt(() => tellExitListeners(1));
  running.end(muted(running, () => endingFor(error, loading !== undefined)));
}

/** The whole program, or the import, has run to its end. */
export function finish(running: RunningTask): void {
  tellExitListeners(Number(events.exitCode ?? 0));
  const status = Number(events.exitCode ?? 0) & 255;
  running.end(status === 0 ? { kind: "finished" } : { kind: "exited", status, stack: [] });
}

function tellExitListeners(status: number): void {
  const listeners = events.listeners("exit");
  events.removeAllListeners("exit");
  for (const listener of listeners) listener(status);
}
