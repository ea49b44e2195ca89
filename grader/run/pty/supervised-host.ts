import { needsLoading } from "../../model/course/case.js";
import type { Ending } from "../../model/running/observation.js";
import type { Task } from "../../model/running/protocol.js";
import type { Host, HostEvent, JobRequest } from "../executor.js";
import { HostProcess, type HostSetup } from "./host-process.js";
import { usageOf } from "./limits/process-tree.js";
import { type Allowance, type Excess, startWatchdog } from "./limits/watchdog.js";
import type { PtyEvent } from "./markers.js";
import { awaitBeginning, ImportWatch } from "./overhead.js";

/** What the host does not count, such as a child process's output, has only this to stop it. */
const UNCOUNTED_OUTPUT = 100_000;
/** Enough of the end of the output to hold a runtime's message about memory. */
const TAIL_LENGTH = 8000;
/** The host stops an endless loop itself, and can name it, so the watchdog waits a little longer. */
const GRACE_SECONDS = 0.5;

interface WatchedTask {
  allowance: Allowance;
  outputLeft: number;
  tail: string;
  excess?: Excess | "output";
  imports: ImportWatch;
  stopWatchdog(): void;
}

/** A host process, with each of its tasks held to the limits that it cannot enforce from inside. */
export class SupervisedHost implements Host {
  private readonly setup: HostSetup;
  private readonly process: HostProcess;
  private pending: Task[] = [];
  private task?: WatchedTask;
  private isAwaitingInput = false;

  constructor(setup: HostSetup) {
    this.setup = setup;
    this.process = new HostProcess(setup);
  }

  run(job: JobRequest): void {
    const { folder, limits } = this.setup;
    const { cpuSeconds, memoryMb } = limits;
    folder.writeJob({ ...job, cpuSeconds, memoryMb, token: this.process.token, root: folder.root });
    this.pending = job.tasks.toReversed();
    this.process.type("\r");
  }

  async next(): Promise<HostEvent> {
    this.task ??= await this.begin(this.pending.pop() as Task);
    const { task } = this;
    for (;;) {
      const event = await this.process.next();
      task.imports.check();
      const limit = this.limitPassed(task, event);
      if (limit) return this.finish({ type: "killed", ending: overLimit(limit) });
      if (typeof event === "string") return event;
      if (event?.type === "importing") task.imports.note(event.module);
      else if (event?.type === "end") return this.finish(event);
      else if (event?.type === "died") {
        const isOutOfMemory = this.setup.launcher.outOfMemory?.test(task.tail);
        const died: Ending = { kind: "died", status: event.status };
        return this.finish({ type: "killed", ending: isOutOfMemory ? overLimit("memory") : died });
      } else if (event && event.type !== "begin") {
        this.isAwaitingInput = event.type === "wait";
        return event;
      }
    }
  }

  type(text: string): void {
    this.isAwaitingInput = false;
    this.process.type(text);
  }

  kill(): void {
    this.stopWatching();
    this.process.kill();
  }

  private async begin({ steps, outputBytes }: Task): Promise<WatchedTask> {
    await awaitBeginning(this.process);
    const imports = new ImportWatch(this.process);
    // Loading the file has a time limit of its own.
    const phases = needsLoading(steps[0].action) ? 2 : 1;
    const allowance = {
      ...this.process.allowance,
      cpuSeconds: this.setup.limits.cpuSeconds * phases + GRACE_SECONDS,
      isExcused: () => imports.wasActive() || this.isAwaitingInput,
    };
    const task: WatchedTask = {
      allowance,
      outputLeft: outputBytes + UNCOUNTED_OUTPUT,
      tail: "",
      imports,
      stopWatchdog: startWatchdog(this.process, allowance, (excess) => {
        task.excess = excess;
        this.process.interrupt();
      }),
    };
    return task;
  }

  private limitPassed(task: WatchedTask, event: PtyEvent | undefined): WatchedTask["excess"] {
    if (typeof event === "string") {
      task.tail = (task.tail + event).slice(-TAIL_LENGTH);
      task.outputLeft -= event.replaceAll("\r", "").length;
      if (task.outputLeft < 0) return "output";
    }
    // Checked however a host ends, so that the moment at which the watchdog looks decides nothing.
    const isLast =
      typeof event === "object" &&
      (event.type === "died" || (event.type === "end" && event.needsNewHost));
    if ((isLast || task.excess) && task.allowance.isOverfilled?.()) return "disk";
    if (isLast && usageOf(this.process.pid).processes > task.allowance.processes)
      return "processes";
    return task.excess;
  }

  private finish(last: Extract<HostEvent, { type: "end" | "killed" }>): HostEvent {
    this.stopWatching();
    const { ending } = last;
    this.setup.folder.checkDisk(ending.kind === "over-limit" && ending.limit === "disk");
    return last;
  }

  private stopWatching(): void {
    this.task?.stopWatchdog();
    this.task?.imports.note(undefined);
    this.task = undefined;
  }
}

function overLimit(limit: Excess | "output"): Ending {
  return { kind: "over-limit", limit, stack: [] };
}
