import { needsLoading } from "../../model/course/case.js";
import type { Ending } from "../../model/running/observation.js";
import type { Task } from "../../model/running/protocol.js";
import type { Host, HostEvent, JobRequest } from "../executor.js";
import { HostProcess, type HostSetup } from "./host-process.js";
import { usageOf } from "./limits/process-tree.js";
import { type Allowance, type Excess, startWatchdog } from "./limits/watchdog.js";
import type { PtyEvent } from "./markers.js";

/** What the host does not count, such as a child process's output, has only this to stop it. */
const UNCOUNTED_OUTPUT = 100_000;
/** Enough of the end of the output to hold a runtime's message about memory. */
const TAIL_LENGTH = 8000;
/** The host stops an endless loop itself, and can name it, so the watchdog waits a little longer. */
const GRACE_SECONDS = 0.5;

/** For the time that is ours and not the program's: starting a host, and importing a package. */
const OUR_ALLOWANCE = { cpuSeconds: 30, wallSeconds: 30, processes: 1000, memoryMb: 1000 };

/** A host process, with each of its tasks held to the limits that it cannot enforce from inside. */
export class SupervisedHost implements Host {
  private readonly process: HostProcess;
  private pending: Task[] = [];
  private stopTaskWatchdog?: () => void;
  private stopImportWatchdog?: () => void;
  private excess?: Excess | "output";
  private outputLeft = 0;
  private tail = "";
  /** The package that is being imported. */
  private importing?: string;
  private hasImportedLately = false;
  private isImportOverdue = false;
  private isAwaitingInput = false;

  constructor(private readonly setup: HostSetup) {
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
    if (!this.stopTaskWatchdog) await this.begin(this.pending.pop() as Task);
    for (;;) {
      const event = await this.process.next();
      if (this.isImportOverdue && this.importing !== undefined) throw this.failure();
      const limit = this.limitPassed(event);
      if (limit) return this.finish({ type: "killed", ending: overLimit(limit) });
      if (typeof event === "string") return event;
      if (event?.type === "importing") this.watchImport(event.module);
      else if (event?.type === "end") return this.finish(event);
      else if (event?.type === "died") {
        const isOutOfMemory = this.setup.launcher.outOfMemory?.test(this.tail);
        const died: Ending = { kind: "died", status: event.status };
        return this.finish({ type: "killed", ending: isOutOfMemory ? overLimit("memory") : died });
      } else if (event && event.type !== "begin") {
        this.isAwaitingInput = event.type === "wait" && !event.isAnswered;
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

  /** No student code has run yet, so any failure here is ours. */
  private async begin({ steps, outputBytes }: Task): Promise<void> {
    const { process } = this;
    this.tail = "";
    this.stopTaskWatchdog = startWatchdog(process, OUR_ALLOWANCE, () => process.interrupt());
    for (;;) {
      const event = await process.next();
      if (typeof event === "string") this.tail = (this.tail + event).slice(0, 500);
      else if (event?.type === "importing") this.importing = event.module;
      else if (event?.type === "begin") break;
      else throw this.failure();
    }
    this.stopWatching();
    // Loading the file has a time limit of its own.
    const phases = needsLoading(steps[0].action) ? 2 : 1;
    const allowance: Allowance = {
      ...process.allowance,
      cpuSeconds: this.setup.limits.cpuSeconds * phases + GRACE_SECONDS,
      isExcused: () => {
        const { hasImportedLately } = this;
        this.hasImportedLately = this.importing !== undefined;
        return hasImportedLately || this.isAwaitingInput;
      },
    };
    this.outputLeft = outputBytes + UNCOUNTED_OUTPUT;
    this.stopTaskWatchdog = startWatchdog(process, allowance, (excess) => {
      this.excess = excess;
      process.interrupt();
    });
  }

  /** This module's import has begun, or with none the last has ended. */
  private watchImport(module: string | undefined): void {
    this.stopImportWatchdog?.();
    this.importing = module;
    this.hasImportedLately = true;
    if (module === undefined) return;
    this.stopImportWatchdog = startWatchdog(this.process, OUR_ALLOWANCE, (excess) => {
      this.isImportOverdue = excess === "cpu" || excess === "wall";
      this.process.interrupt();
    });
  }

  private failure(): Error {
    return new Error(
      this.importing === undefined
        ? `The program could not be started: ${this.tail.trim() || "no reason given"}`
        : `${this.importing}, which the assignment allows, could not be imported within ${OUR_ALLOWANCE.cpuSeconds} seconds.`,
    );
  }

  private limitPassed(event: PtyEvent | undefined): Excess | "output" | undefined {
    const { allowance, pid } = this.process;
    if (typeof event === "string") {
      this.tail = (this.tail + event).slice(-TAIL_LENGTH);
      this.outputLeft -= event.replaceAll("\r", "").length;
      if (this.outputLeft < 0) return "output";
    }
    // Checked however a host ends, so that the moment at which the watchdog looks decides nothing.
    const isLast =
      typeof event === "object" &&
      (event.type === "died" || (event.type === "end" && event.needsNewHost));
    if ((isLast || this.excess) && allowance.isOverfilled?.()) return "disk";
    if (isLast && usageOf(pid).processes > allowance.processes) return "processes";
    return this.excess;
  }

  private finish(last: Extract<HostEvent, { type: "end" | "killed" }>): HostEvent {
    this.stopWatching();
    const { ending } = last;
    this.setup.folder.checkDisk(ending.kind === "over-limit" && ending.limit === "disk");
    return last;
  }

  private stopWatching(): void {
    this.stopTaskWatchdog?.();
    this.stopImportWatchdog?.();
    this.stopTaskWatchdog = undefined;
    this.importing = undefined;
    this.hasImportedLately = false;
  }
}

function overLimit(limit: Excess | "output"): Ending {
  return { kind: "over-limit", limit, stack: [] };
}
