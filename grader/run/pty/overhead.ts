/** Time that is ours and not the program's: starting a host, and importing a package. */

import type { HostProcess } from "./host-process.js";
import { type Allowance, startWatchdog } from "./limits/watchdog.js";

const OUR_ALLOWANCE: Allowance = {
  cpuSeconds: 30,
  wallSeconds: 30,
  processes: 1000,
  memoryMb: 1000,
};

/** No student code has run yet, so any failure here is ours. */
export async function awaitBeginning(host: HostProcess): Promise<void> {
  const stopWatching = startWatchdog(host, OUR_ALLOWANCE, () => host.interrupt());
  let said = "";
  let importing: string | undefined;
  try {
    for (;;) {
      const event = await host.next();
      if (typeof event === "string") said = (said + event).slice(0, 500);
      else if (event?.type === "importing") importing = event.module;
      else if (event?.type === "begin") return;
      else if (importing !== undefined) throw notImported(importing);
      else throw new Error(`The program could not be started: ${said.trim() || "no reason given"}`);
    }
  } finally {
    stopWatching();
  }
}

/** Holds the imports of the assignment's packages to our allowance. */
export class ImportWatch {
  private module?: string;
  private isRecent = false;
  private isOverdue = false;
  private stopWatching?: () => void;
  private readonly host: HostProcess;

  constructor(host: HostProcess) {
    this.host = host;
  }

  /** This module's import has begun, or with none the last has ended. */
  note(module: string | undefined): void {
    this.stopWatching?.();
    [this.module, this.isRecent] = [module, true];
    if (module === undefined) return;
    this.stopWatching = startWatchdog(this.host, OUR_ALLOWANCE, (excess) => {
      this.isOverdue = excess === "cpu" || excess === "wall";
      this.host.interrupt();
    });
  }

  /** Whether one has been under way since this was last asked. */
  wasActive(): boolean {
    const { isRecent } = this;
    this.isRecent = this.module !== undefined;
    return isRecent;
  }

  check(): void {
    if (this.isOverdue && this.module !== undefined) throw notImported(this.module);
  }
}

function notImported(module: string): Error {
  return new Error(
    `${module}, which the assignment allows, could not be imported within ${OUR_ALLOWANCE.cpuSeconds} seconds.`,
  );
}
