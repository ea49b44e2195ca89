import type { Limits } from "../../model/course/assignment.js";
import { needsLoading } from "../../model/course/case.js";
import { type Ending, leaving } from "../../model/running/observation.js";
import { END_OF_INPUT, type Task } from "../../model/running/protocol.js";
import type { Report, Usage } from "../../model/running/worker.js";
import { decodeText } from "../../support/decode.js";
import type { Host, HostEvent, JobRequest } from "../executor.js";
import type { Doubts } from "./doubts.js";
import type { MemoryFolder } from "./memory-folder.js";
import type { Lease, WorkerPool } from "./pool.js";

export const ROOT = "/tmp/grade/work";

/** For starting a runtime on a slow laptop. */
const STARTING_SECONDS = 120;
/** The host stops an endless loop itself, and can name it, so the worker is given a little longer. */
const GRACE_SECONDS = 2;

export interface HostSetup {
  pool: WorkerPool;
  folder: MemoryFolder;
  limits: Limits;
  doubts: Doubts;
  /** Asked when a worker has gone silent: whether its whole process has died. */
  hasCrashed(): Promise<boolean>;
  signal?: AbortSignal;
  /** For a game, whose sleep is shown. */
  game?: { times: number[]; onSleep(seconds: number): void };
}

interface OpenTask {
  task: Task;
  cpuSeconds: number;
  deadline: { seconds: number };
  hasBegun?: boolean;
  used?: Usage;
  doubt?: Ending;
}

/** A host in a worker, with each of its tasks held to the limits that it cannot enforce itself. */
export class WorkerHost implements Host {
  private lease?: Promise<Lease>;
  private pending: Task[] = [];
  private open?: OpenTask;

  constructor(private readonly setup: HostSetup) {}

  run(request: JobRequest): void {
    const { pool, folder, limits, game } = this.setup;
    const { cpuSeconds, memoryMb, wallSeconds } = limits;
    const job = { ...request, cpuSeconds, memoryMb, token: "", root: ROOT };
    const order = {
      type: "job" as const,
      job,
      files: folder.given,
      wallSeconds,
      times: game?.times,
    };
    this.pending = request.tasks.toReversed();
    this.lease ??= pool.lease();
    this.lease.then(({ worker }) => {
      worker.send(order);
      // The next starts up while this one works.
      if (request.isolation === "process") pool.warmUp();
    });
  }

  async next(): Promise<HostEvent> {
    const { worker } = await (this.lease as Lease | Promise<Lease>);
    if (!this.open) {
      this.setup.signal?.throwIfAborted();
      const [task, cpuSeconds] = [this.pending.pop() as Task, this.setup.doubts.cpuSeconds()];
      this.open = { task, cpuSeconds, deadline: { seconds: STARTING_SECONDS } };
      worker.send({ type: "task", cpuSeconds });
    }
    for (;;) {
      const report = await worker.next(this.open.deadline);
      if (report === undefined) return this.giveUp(this.open);
      const event = this.follow(report, this.open);
      if (event !== undefined) return event;
    }
  }

  /** The host has taken the end of input for granted, and can be given nothing else. */
  type(text: string): void {
    if (text !== END_OF_INPUT) throw new Error("A worker's input must be typed ahead.");
  }

  kill(): void {
    const isIdle = this.open === undefined;
    this.lease?.then((lease) => lease.end(isIdle));
    this.lease = undefined;
  }

  private follow(report: Report, open: OpenTask): HostEvent | undefined {
    const { folder, game, doubts, pool } = this.setup;
    if (typeof report === "string") return report;
    switch (report.type) {
      case "begin":
        open.hasBegun = true;
        // Loading the file has a time limit of its own.
        open.deadline.seconds =
          open.cpuSeconds * (needsLoading(open.task.steps[0].action) ? 2 : 1) + GRACE_SECONDS;
        return undefined;
      case "files":
        folder.latest = report.files;
        return undefined;
      case "slept":
        return void game?.onSleep(report.seconds);
      case "used":
        open.used = report;
        return undefined;
      case "failure":
        throw new Error(`The program could not be started: ${report.message}`);
      case "importing":
      case "died":
        return undefined;
      case "step":
        open.doubt ??= this.doubtOfDepth(report.ending, open.task);
        return report;
      case "end": {
        this.open = undefined;
        if (pool.runtime.isShared && this.pending.length === 0) this.kill();
        // A trial decides no point, and is held to a count of lines.
        if (game || open.task.trial) return report;
        const endings = [report.ending, ...report.abandoned.map(({ ending }) => ending)];
        for (const ending of endings) open.doubt ??= this.doubtOfDepth(ending, open.task);
        const doubt = doubts.ofUsage(report.ending, open.used as Usage, open.cpuSeconds);
        return { ...report, ending: doubt ?? open.doubt ?? report.ending };
      }
      default:
        return report;
    }
  }

  private doubtOfDepth(ending: Ending, { steps }: Task): Ending | undefined {
    const { folder, doubts } = this.setup;
    const sources = (): string[] => [...folder.given.values()].map(decodeText);
    return doubts.ofDepth(ending, sources, () => JSON.stringify(steps));
  }

  /** The worker hangs where no loop is watched, or is gone. */
  private async giveUp({ hasBegun, cpuSeconds }: OpenTask): Promise<HostEvent> {
    const { hasCrashed, doubts } = this.setup;
    if (await hasCrashed()) {
      const because = "Your program used more memory than this browser could give it.";
      return { type: "killed", ending: leaving(because) };
    }
    if (!hasBegun) throw new Error("The program could not be started in this browser.");
    const ending: Ending = { kind: "over-limit", limit: "cpu", stack: [] };
    const used = { seconds: cpuSeconds, megabytes: 0 };
    return { type: "killed", ending: doubts.ofUsage(ending, used, cpuSeconds) ?? ending };
  }
}
