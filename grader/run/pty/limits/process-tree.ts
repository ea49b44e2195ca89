/** Reads a tree of processes from Linux's /proc, or from `ps` where there is none, as on macOS. */

import { readdirSync, readFileSync } from "node:fs";
import { execaSync } from "execa";
import { attempt } from "../../../support/attempt.js";
import { sum } from "../../../support/collections.js";

interface Member {
  pid: number;
  /** The system's letter for it, such as R for running. */
  state: string;
  cpuSeconds: number;
  memoryKb: number;
}

/** Linux reports CPU time in hundredths of a second, whatever the kernel's own tick. */
const TICKS_PER_SECOND = 100;

export const isLinux: boolean = process.platform === "linux";

interface Usage {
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

function treeFromProc(pid: number): number[] {
  const tree = [pid];
  for (const member of tree) {
    for (const thread of attempt(() => readdirSync(`/proc/${member}/task`)) ?? []) {
      const children = readProc(member, `task/${thread}/children`) ?? "";
      tree.push(...children.split(" ").filter(Boolean).map(Number));
    }
  }
  return tree;
}

export function membersFromProc(root: number): Member[] {
  return treeFromProc(root).flatMap((pid) => {
    const stat = readProc(pid, "stat");
    if (stat === undefined) return [];
    // The command's name may hold spaces, so fields are counted from its closing bracket.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return {
      pid,
      state: fields[0] ?? "",
      cpuSeconds: sum(fields.slice(11, 15), Number) / TICKS_PER_SECOND,
      memoryKb: Number(/^RssAnon:\s*(\d+)/m.exec(readProc(pid, "status") ?? "")?.[1] ?? 0),
    };
  });
}

export function membersFromPs(root: number): Member[] {
  const columns = ["ppid", "pid", "state", "time", "rss"].flatMap((name) => ["-o", `${name}=`]);
  const { stdout = "" } = execaSync("ps", ["-A", ...columns], { reject: false });
  const all = stdout.split("\n").map((line) => {
    const [parent, pid, state = "", time = "", rss] = line.trim().split(/\s+/);
    // macOS gives minutes and seconds, and others hours too.
    const cpuSeconds = time.split(":").reduce((total, part) => total * 60 + Number(part), 0);
    return { parent: Number(parent), pid: Number(pid), state, cpuSeconds, memoryKb: Number(rss) };
  });
  const tree = all.filter(({ pid }) => pid === root);
  for (const { pid } of tree) tree.push(...all.filter(({ parent }) => parent === pid));
  return tree;
}

function readProc(pid: number, file: string): string | undefined {
  return attempt(() => readFileSync(`/proc/${pid}/${file}`, "utf8"));
}
