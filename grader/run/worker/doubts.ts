/**
 * A browser's time, memory and stack are not a terminal's. An ending counts only where it is too
 * plain for that to matter, and the case is otherwise left for the instructor's run.
 */

import type { Limits } from "../../model/course/assignment.js";
import { type Ending, leaving } from "../../model/running/observation.js";
import type { Usage } from "../../model/running/worker.js";
import type { WorkerRuntime } from "./pool.js";

/** A program that finishes must have used no more than this share of a limit. */
const SAFE_SHARE = { time: 1 / 2, memory: 1 / 4 };
/** Once tasks that ran out of time have taken so long together, the rest get only what is safe. */
const PATIENCE_SECONDS = 15;
const TEXT_OR_COMMENT = /(["'`])(?:\\.|(?!\1).)*\1|\/\/.*|\/\*[\s\S]*?\*\//g;
const LARGE_NUMBER = /(?<![\w.])(\d[\d_]{3}|[\d.]+e\d)/;
const LARGE_INPUT = /\d{4}|^.{2000}/s;

/** For one working folder, and so for one grading. */
export class Doubts {
  private overrunSeconds = 0;

  constructor(
    private readonly limits: Limits,
    private readonly runtime: WorkerRuntime,
  ) {}

  /** For the next task. */
  cpuSeconds(): number {
    const isPatient = this.overrunSeconds < PATIENCE_SECONDS;
    return this.limits.cpuSeconds * (isPatient ? this.runtime.slowness : SAFE_SHARE.time);
  }

  /** Gives the ending that takes a task's place, if it is in doubt. It was allowed `cpuSeconds`. */
  ofUsage(ending: Ending, { seconds, megabytes }: Usage, cpuSeconds: number): Ending | undefined {
    const { limits } = this;
    const isStopped = ending.kind === "looped" || ending.kind === "over-limit";
    if (isStopped && seconds >= cpuSeconds) {
      this.overrunSeconds += cpuSeconds;
      if (cpuSeconds >= limits.cpuSeconds) return undefined;
      const because =
        "Your program ran out of time in other checks, so this page did not wait for it.";
      return leaving(because, ending.kind === "looped" ? ending.loop : undefined);
    }
    if (isStopped || ending.kind === "not-run") return undefined;
    if (seconds > limits.cpuSeconds * SAFE_SHARE.time)
      return leaving("Your program is too slow here to tell whether it keeps to the time limit.");
    if (megabytes > limits.memoryMb * SAFE_SHARE.memory)
      return leaving(
        "Your program uses too much memory here to tell whether it keeps to the limit.",
      );
    return undefined;
  }

  /**
   * A worker's stack is smaller than a terminal's, though it holds thousands of calls. Recursion
   * that ends needs a large number or a long input to go so deep.
   */
  ofDepth(ending: Ending, sources: () => string[], input: () => string): Ending | undefined {
    if (ending.kind !== "threw" || ending.error.nature !== "overflow") return undefined;
    const isLarge = (source: string): boolean =>
      LARGE_NUMBER.test(source.replace(TEXT_OR_COMMENT, ""));
    if (this.runtime.countsCalls || !(LARGE_INPUT.test(input()) || sources().some(isLarge)))
      return undefined;
    const because =
      "Your program's calls go deeper than this browser allows. See whether a function calls itself without end.";
    return leaving(because, ending.stack[0]);
  }
}
