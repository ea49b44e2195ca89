import { randomBytes } from "node:crypto";
import { writeSync } from "node:fs";
import { type IPty, spawn } from "node-pty";
import type { Limits } from "../../model/course/assignment.js";
import type { Launcher } from "../../model/language.js";
import { PROGRAMS_ENVIRONMENT } from "../../model/running/protocol.js";
import { cleanUpOnExit } from "../../support/system/cleanup.js";
import type { Account } from "./account.js";
import { killTree } from "./limits/process-tree.js";
import { type Allowance, MEMORY_HEADROOM_MB } from "./limits/watchdog.js";
import { MarkerSplitter, type PtyEvent } from "./markers.js";
import { SANDBOX_PROCESSES, type Sandbox, sandboxed } from "./sandbox.js";
import type { WorkFolder } from "./work-folder.js";

export interface Containment {
  sandbox?: Sandbox;
  account?: Account;
}

export interface HostSetup {
  launcher: Launcher;
  folder: WorkFolder;
  limits: Limits;
  sandbox?: Sandbox;
}

export function newToken(): string {
  return randomBytes(8).toString("hex");
}

/**
 * Sets the limits, offers the program first if the machine runs out of memory, and outlives the
 * host to report its death: a pty drops what is unread when its last process ends.
 */
const WRAPPER = `memory=$1; blocks=$2; token=$3; shift 3
ulimit -c 0; ulimit -f "$blocks"; ulimit -d "$memory" 2>/dev/null
{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null
"$@"
printf '\\033]%s;{"type":"died","status":%d}\\007' "$token" $?
exec sleep 600`;

/** One host on its own pty. */
export class HostProcess {
  readonly pid: number;
  /** The limits, with room for the processes that are ours rather than the program's. */
  readonly allowance: Allowance;
  readonly kill: () => void;
  /** How many characters it has written so far. */
  received = 0;
  private readonly pty: IPty;
  private readonly queue: PtyEvent[] = [];
  private wake?: () => void;
  private gone = false;

  constructor(
    { launcher, folder, limits, sandbox }: HostSetup,
    readonly token: string = newToken(),
  ) {
    const { memoryMb, diskMb } = limits;
    const host = [...launcher.command, folder.jobPath];
    const command = sandbox
      ? sandboxed(sandbox, host, [...launcher.readable, folder.jobPath], folder.root)
      : host;
    const ours = 1 + launcher.helperProcesses + (sandbox ? SANDBOX_PROCESSES : 0);
    this.allowance = {
      ...limits,
      processes: limits.processes + ours,
      isOverfilled: () => folder.isOverfilled(diskMb),
    };
    const memoryKb = String((memoryMb + MEMORY_HEADROOM_MB + (launcher.reservedMb ?? 0)) * 1024);
    // In blocks of 512 bytes. One file can pass the limit, and so be seen to, but not by much.
    const fileBlocks = String(Math.ceil(diskMb + 1) * 2048);
    const wrapped = ["-c", WRAPPER, "grade", memoryKb, fileBlocks, this.token, ...command];
    this.pty = spawn("/bin/sh", wrapped, {
      name: "dumb",
      cols: 80,
      rows: 24,
      cwd: folder.root,
      ...folder.account,
      // Nothing of the instructor's environment.
      env: { ...PROGRAMS_ENVIRONMENT, HOME: folder.root, TMPDIR: folder.root },
    });
    this.pid = this.pty.pid;
    this.kill = cleanUpOnExit(() => {
      if (!this.gone) killTree(this.pid);
      this.gone = true;
    });

    const splitter = new MarkerSplitter(this.token);
    this.pty.onData((chunk) => {
      this.received += chunk.length;
      this.receive(splitter.feed(chunk));
    });
    this.pty.onExit(({ exitCode, signal }) => {
      this.kill();
      this.receive([{ type: "died", status: signal ? 128 + signal : exitCode }]);
    });
  }

  type(text: string): void {
    try {
      // node-pty's own write goes through the thread pool, and logs an error if the program has
      // just ended.
      if (!this.gone) writeSync((this.pty as IPty & { fd: number }).fd, text);
    } catch {
      // It has just ended, which is reported as its death.
    }
  }

  /** The next output or message. Gives nothing when `interrupt` is called first. */
  async next(): Promise<PtyEvent | undefined> {
    if (this.queue.length === 0) {
      await new Promise<void>((resume) => {
        this.wake = resume;
      });
    }
    return this.queue.shift();
  }

  interrupt(): void {
    this.wake?.();
  }

  private receive(events: PtyEvent[]): void {
    for (const event of events) this.queue.push(event);
    if (events.length > 0) this.wake?.();
  }
}
