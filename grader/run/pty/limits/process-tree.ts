/** What the system tells about a process and its descendants. */

import { attempt } from "../../../support/attempt.js";
import { sum } from "../../../support/collections.js";
import { type Member, membersFromProc, membersFromPs, treeFromProc } from "./process-readings.js";

export const isLinux: boolean = process.platform === "linux";

export interface Usage {
  cpuSeconds: number;
  /** Some process is running, or would be if a core were free. */
  runnable: boolean;
  processes: number;
  memoryMb: number;
}

const membersOf: (pid: number) => Member[] = isLinux ? membersFromProc : membersFromPs;

export function treeOf(pid: number): number[] {
  return isLinux ? treeFromProc(pid) : membersFromPs(pid).map((member) => member.pid);
}

export function usageOf(pid: number): Usage {
  const members = membersOf(pid);
  return {
    cpuSeconds: sum(members, ({ cpuSeconds }) => cpuSeconds),
    runnable: members.some(({ state }) => /^[RDU]/.test(state)),
    processes: members.length,
    memoryMb: sum(members, ({ memoryKb }) => memoryKb) / 1024,
  };
}

/** Kills the process group, and the descendants that have left it. */
export function killTree(pid: number): void {
  for (const target of [-pid, ...treeOf(pid)]) attempt(() => process.kill(target, "SIGKILL"));
}
