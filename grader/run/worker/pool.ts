import pLimit from "p-limit";
import type { Thread } from "../../model/running/worker.js";
import { HostWorker } from "./host-worker.js";

/** How one language's programs run in a browser. */
export interface WorkerRuntime {
  /** Gives a thread that has been sent its `set-up`. */
  start(): Promise<Thread>;
  /** It is slow to start, but makes itself as new for each job. All hosts then take turns in one. */
  isShared: boolean;
  /** How many times as long a program may take here as on a terminal. */
  slowness: number;
  /** Calls go as deep here as on a terminal, since the language counts them. */
  countsCalls: boolean;
}

export interface Lease {
  worker: HostWorker;
  /** `isIdle`: the worker is in the middle of no task. */
  end(isIdle: boolean): void;
}

/** The workers of one language. As one is given up, the next starts. */
export class WorkerPool {
  private readonly inTurn = pLimit(1);
  private readonly lent = new Set<HostWorker>();
  private spare?: HostWorker;

  constructor(readonly runtime: WorkerRuntime) {}

  warmUp(): HostWorker {
    if (!this.spare || this.spare.isStopped) this.spare = new HostWorker(this.runtime.start);
    return this.spare;
  }

  lease(): Promise<Lease> {
    if (!this.runtime.isShared) return Promise.resolve(this.lend(() => {}));
    return new Promise((grant) =>
      this.inTurn(() => new Promise<void>((release) => grant(this.lend(release)))),
    );
  }

  /** For when the process that they share has died. */
  stopAll(): void {
    for (const worker of [...this.lent, this.spare]) worker?.stop();
  }

  private lend(release: () => void): Lease {
    const { isShared } = this.runtime;
    const worker = this.warmUp();
    this.lent.add(worker);
    if (!isShared) this.spare = undefined;
    return {
      worker,
      end: (isIdle) => {
        this.lent.delete(worker);
        if (!isShared || !isIdle) worker.stop();
        this.warmUp();
        release();
      },
    };
  }
}
