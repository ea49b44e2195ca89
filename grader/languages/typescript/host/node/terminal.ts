/**
 * The channel on a pty, as `model/running/protocol.ts` describes it. It is opened before any hook is
 * set, so nothing that a program does can disturb it.
 */

import fs from "node:fs";
import { type Job, MARKER_END, markerStart } from "../../../../model/running/protocol.js";
import type { Code } from "../../code.js";
import type { Channel } from "../platform.js";

const { closeSync, fstatSync, openSync, readFileSync, readSync, writeSync } = fs;
const { stringify } = JSON;

const jobPath = process.argv[2] ?? "";
// A descriptor of its own stays blocking when Node makes standard input non-blocking.
const tty = openSync("/dev/tty", "r+");
const devices = [fstatSync(0).rdev, fstatSync(tty).rdev];
/** Input libraries open the terminal for themselves, and may be stopped before they close it. */
const openedByProgram = new Set<number>();
const unsent: Uint8Array[] = [];
let job: Job<Code>;

export const terminal: Channel = {
  read(mostBytes) {
    const buffer = Buffer.alloc(mostBytes);
    return buffer.subarray(0, readSync(tty, buffer, 0, mostBytes, null));
  },
  write(bytes) {
    unsent.push(Buffer.from(bytes));
    // Only under "reload" is there no other way of writing, which could overtake this.
    if (job.isolation !== "reload") flush();
  },
  report(message) {
    unsent.push(Buffer.from(markerStart(job.token) + stringify(message) + MARKER_END));
    const canWait = message.type === "wait" && message.isAnswered && job.isolation === "reload";
    if (message.type !== "origin" && !canWait) flush();
  },
  // To exit could lose the last of the output.
  close() {
    try {
      for (;;) terminal.read(1024);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  },
};

function flush(): void {
  const bytes = Buffer.concat(unsent.splice(0));
  for (let written = 0; written < bytes.length; ) written += writeSync(tty, bytes, written);
}

export function waitForJob(): Job<Code> {
  terminal.read(16);
  job = JSON.parse(readFileSync(jobPath, "utf8"));
  return job;
}

export function isTerminal(fd: unknown): boolean {
  if (fd === 0 || fd === 1 || fd === 2) return true;
  if (typeof fd !== "number") return false;
  const stats = fstatSync(fd);
  return stats.isCharacterDevice() && devices.includes(stats.rdev);
}

export function noteOpenedTerminals(): void {
  fs.openSync = (...args) => {
    const fd = openSync(...args);
    if (args[0] === "/dev/tty") openedByProgram.add(fd);
    return fd;
  };
  fs.closeSync = (fd) => {
    openedByProgram.delete(fd);
    closeSync(fd);
  };
}

export function closeOpenedTerminals(): void {
  for (const fd of openedByProgram) fs.closeSync(fd);
}
