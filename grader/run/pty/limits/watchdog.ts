import { usageOf } from "./process-tree.js";

export interface Allowance {
  cpuSeconds: number;
  wallSeconds: number;
  processes: number;
  memoryMb: number;
  isOverfilled?(): boolean;
  /** Whether any of the time since it was last asked is not the program's. */
  isExcused?(): boolean;
}

export type Excess = "cpu" | "wall" | "processes" | "memory" | "disk";

/**
 * Room for the runtime itself, and for the host to notice that memory is short before we or the
 * kernel do.
 */
export const MEMORY_HEADROOM_MB = 256;

const POLL_SECONDS = 0.1;
const BUSY_CHARACTERS = 1000;

/**
 * Stops what the host cannot stop from inside: a hang in native code, a sleep, a swarm of
 * processes. Time spent waiting for a core counts for nothing, so load cannot fail a program.
 * Returns the function that calls it off.
 */
export function startWatchdog(
  host: { pid: number; received: number },
  allowance: Allowance,
  onExcess: (excess: Excess) => void,
): () => void {
  let cpuBefore: number | undefined;
  const charged = { cpu: 0, asleep: 0 };
  let latest = { cpu: 0, asleep: 0 };
  let peakMb = 0;
  let { received } = host;
  const timer = setInterval(() => {
    const usage = usageOf(host.pid);
    peakMb = Math.max(peakMb, usage.memoryMb);
    // A program that prints faster than we read is waiting for us, not sleeping.
    const isAsleep = !usage.runnable && host.received - received < BUSY_CHARACTERS;
    // Time is charged one look late, since the message that excuses it may still be unread.
    const isExcused = allowance.isExcused?.();
    if (!isExcused) {
      charged.cpu += latest.cpu;
      charged.asleep += latest.asleep;
    }
    const cpu = usage.cpuSeconds - (cpuBefore ?? usage.cpuSeconds);
    latest = isExcused ? { cpu: 0, asleep: 0 } : { cpu, asleep: isAsleep ? POLL_SECONDS : 0 };
    [cpuBefore, received] = [usage.cpuSeconds, host.received];
    if (usage.processes > allowance.processes) onExcess("processes");
    else if (allowance.isOverfilled?.()) onExcess("disk");
    else if (usage.memoryMb > allowance.memoryMb + MEMORY_HEADROOM_MB) onExcess("memory");
    else if (charged.cpu > allowance.cpuSeconds) {
      // Filling memory takes time too, and which limit it meets first is chance.
      onExcess(peakMb > allowance.memoryMb / 2 ? "memory" : "cpu");
    } else if (charged.asleep > allowance.wallSeconds) onExcess("wall");
  }, POLL_SECONDS * 1000);
  return () => clearInterval(timer);
}
