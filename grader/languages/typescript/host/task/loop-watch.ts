/** Holds a task to its time and memory from inside its loops, and so can name the loop at fault. */

import type { Place } from "../../../../model/source/place.js";
import { FIRST_LOOP_CHECK } from "../../code.js";
import { platform } from "../platform.js";
import type { RunningTask } from "./running-task.js";

interface LoopRun {
  place: Required<Place>;
  rounds: number;
  startedAt: number;
  seenAt: number;
}

const CHECK_EVERY_MS = 5;
const MOST_ROUNDS_UNCHECKED = 1024;
/** To run out of memory after this many rounds is a loop that does not end, more than a need for memory. */
const ENDLESS_ROUNDS = 1_000_000;

const { now } = Date;

/** The time is counted from now. What it gives returns the round at which to call it again. */
export function watchLoops(
  running: RunningTask,
): (loop: Required<Place>, rounds: number) => number {
  const { suspects, cpuSeconds, memoryMb } = running.job;
  const runs: LoopRun[] = [];
  const cpuAtStart = platform.cpuSeconds();
  const hasUsed = (seconds: number): boolean => platform.cpuSeconds() - cpuAtStart > seconds;
  let checkedAt = now();

  const checkLimits = (innermost: LoopRun): void => {
    const shareOfMemory = platform.memoryBytes() / (memoryMb * 2 ** 20);
    if (!hasUsed(cpuSeconds) && shareOfMemory <= 1) return;
    // The loop at fault is the one that has gone on longest, which need not be the innermost.
    const span = (run: LoopRun): number => run.seenAt - run.startedAt;
    const { place, rounds } = runs.reduce((a, b) => (span(b) > span(a) ? b : a), innermost);
    if (shareOfMemory > 1 / 2 && rounds < ENDLESS_ROUNDS)
      running.abort({ kind: "over-limit", limit: "memory", stack: [place] });
    running.abort({ kind: "looped", loop: place });
  };

  return (place, rounds) => {
    running.throwIfEnded();
    const isThis = ({ file, line, column }: Place): boolean =>
      line === place.line && column === place.column && file === place.file;
    const time = now();
    let run = runs.find((each) => isThis(each.place));
    if (!run) {
      run = { place, rounds, startedAt: time, seenAt: time };
      runs.push(run);
    }
    if (rounds === FIRST_LOOP_CHECK) run.startedAt = time;
    run.seenAt = time;
    run.rounds = rounds;

    const isSuspect = suspects && rounds >= suspects.rounds && suspects.loops.some(isThis);
    if (isSuspect && hasUsed(suspects.cpuSeconds)) running.abort({ kind: "looped", loop: place });
    if (time - checkedAt >= CHECK_EVERY_MS) {
      checkedAt = time;
      checkLimits(run);
    }
    return rounds + Math.min(rounds >> 1, MOST_ROUNDS_UNCHECKED);
  };
}
