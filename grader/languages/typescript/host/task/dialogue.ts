/** What the program prints and asks, and the lines of its source that do so. */

import type { Place } from "../../../../model/source/place.js";
import { currentStack } from "../stack.js";
import { refuseIfLoading } from "./loading.js";
import type { RunningTask } from "./running-task.js";

/** Finding a write's origin is slow, and the first few thousand say enough. */
const TRACED_WRITES = 2000;
const LOADING_OUTPUT_BYTES = 1_000_000;
const NEWLINE = 10;

/** `isRepaint`: a library is redrawing the line that is being typed, so no line of source prints it. */
export function print(running: RunningTask, bytes: Uint8Array, isRepaint = false): void {
  running.throwIfEnded();
  const { output, loading, channel } = running;
  const { trial, outputBytes } = running.task;
  output.bytes += bytes.length;
  if (output.bytes > (loading ? LOADING_OUTPUT_BYTES : outputBytes))
    running.abort({ kind: "over-limit", limit: "output", stack: currentStack() });
  if (loading || output.isMuted) return;
  if (trial?.traces) output.linesShown += bytes.filter((byte) => byte === NEWLINE).length;
  if (++output.writes <= TRACED_WRITES && (!trial || trial.traces === "variables"))
    channel.report({ type: "origin", stack: isRepaint ? [] : currentStack() });
  channel.write(bytes);
}

/** Tells the runner that a line is wanted. `isPlain`: by a blocking read, which can take one typed ahead. */
export function ask(running: RunningTask, stack: Place[], isPlain = false): void {
  running.throwIfEnded();
  if (running.loading) running.refusedInput = true;
  refuseIfLoading(running, { kind: "starved", stack, idle: false, whileLoading: true });
  if (!running.isPiped) running.output.linesShown++;
  running.channel.report(
    running.isPiped
      ? { type: "read" }
      : { type: "wait", stack, ...(isPlain && running.typeAhead() && { isAnswered: true }) },
  );
}

/** For looking at a result, which can run getters of the student's. */
export function muted<Result>({ output }: RunningTask, look: () => Result): Result {
  output.isMuted = true;
  try {
    return look();
  } finally {
    output.isMuted = false;
  }
}
