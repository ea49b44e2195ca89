import type { Job } from "../../../model/running/protocol.js";
import type { Place } from "../../../model/source/place.js";
import { FIRST_LOOP_CHECK } from "../code.js";
import { TASK_ENDED } from "./errors.js";
import { programCpuSeconds } from "./package-time.js";
import type { RunningTask } from "./running-task.js";

interface LoopRun {
  place: Required<Place>;
  rounds: number;
  startedAt: number;
  seenAt: number;
}

const CHECK_EVERY_MS = 5;
const LONGEST_LAP = 1024;
/**
 * Running out of memory after this many rounds is a loop that does not end, more than it is a need
 * for memory.
 */
const ENDLESS_ROUNDS = 1_000_000;

const { memoryUsage } = process;
const { now } = Date;

/**
 * Holds one task to its time and memory from inside its loops, and so can name the loop at fault.
 */
export class LoopWatch {
  private readonly runs = new Map<string, LoopRun[]>();
  private cpuAtStart = programCpuSeconds();
  private checkedAt = now();
  private readonly job: Job;
  private readonly task: RunningTask;

  constructor(job: Job, task: RunningTask) {
    this.job = job;
    this.task = task;
  }

  restart(): void {
    this.cpuAtStart = programCpuSeconds();
    this.runs.clear();
  }

  lap(file: string, line: number, column: number, rounds: number): number {
    if (this.task.ended) throw TASK_ENDED;
    const time = now();
    const run = this.runOf(file, line, column, time);
    if (rounds === FIRST_LOOP_CHECK) run.startedAt = time;
    run.seenAt = time;
    run.rounds = rounds;

    if (this.hasOutstayed(run)) this.task.abort({ kind: "looped", loop: run.place });
    if (time - this.checkedAt >= CHECK_EVERY_MS) {
      this.checkedAt = time;
      this.checkLimits(run);
    }
    return rounds + Math.min(rounds >> 1, LONGEST_LAP);
  }

  private runOf(file: string, line: number, column: number, time: number): LoopRun {
    const inFile = this.runs.get(file) ?? [];
    const known = inFile.find(({ place }) => place.line === line && place.column === column);
    if (known) return known;
    const run = { place: { file, line, column }, rounds: 0, startedAt: time, seenAt: time };
    this.runs.set(file, [...inFile, run]);
    return run;
  }

  private hasOutstayed({ place: { file, line, column }, rounds }: LoopRun): boolean {
    const { suspects } = this.job;
    return (
      suspects !== undefined &&
      rounds >= suspects.rounds &&
      suspects.loops.some(
        (loop) => loop.file === file && loop.line === line && loop.column === column,
      ) &&
      this.cpuSeconds() > suspects.cpuSeconds
    );
  }

  private cpuSeconds(): number {
    return programCpuSeconds() - this.cpuAtStart;
  }

  private checkLimits(current: LoopRun): void {
    const outOfTime = this.cpuSeconds() > this.job.cpuSeconds;
    if (!outOfTime && memoryUsage.rss() <= this.job.memoryMb * 2 ** 20) return;

    // The loop at fault is the one that has gone on longest, which need not be the innermost.
    const span = (run: LoopRun): number => run.seenAt - run.startedAt;
    const culprit = [...this.runs.values()]
      .flat()
      .reduce((a, b) => (span(b) > span(a) ? b : a), current);
    const hoarding =
      memoryUsage.rss() > this.job.memoryMb * 2 ** 19 && culprit.rounds < ENDLESS_ROUNDS;
    if (hoarding) this.task.abort({ kind: "over-limit", limit: "memory", stack: [culprit.place] });
    this.task.abort({ kind: "looped", loop: culprit.place });
  }
}
