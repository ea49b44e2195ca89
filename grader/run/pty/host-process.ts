import { randomBytes } from "node:crypto";
import { writeSync } from "node:fs";
import { type IPty, spawn } from "node-pty";
import type { Limits } from "../../model/course/assignment.js";
import type { Launcher } from "../../model/language.js";
import { cleanUpOnExit } from "../../support/system/cleanup.js";
import { MarkerSplitter, type Piece } from "./markers.js";
import { killTree } from "./process-tree.js";
import { SANDBOX_PROCESSES, type Sandbox, sandboxed } from "./sandbox.js";
import { MEMORY_HEADROOM_MB } from "./watchdog.js";
import type { Workspace } from "./workspace.js";

export interface HostSetup {
  launcher: Launcher;
  workspace: Workspace;
  limits: Limits;
  sandbox?: Sandbox;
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
  readonly token: string = randomBytes(8).toString("hex");
  readonly pid: number;
  /** The processes that are ours rather than the program's. */
  readonly overhead: number;
  readonly kill: () => void;
  /** How many characters it has written so far. */
  received = 0;
  private readonly pty: IPty;
  private readonly queue: Piece[] = [];
  private wake?: () => void;
  private gone = false;

  constructor({ launcher, workspace, limits: { memoryMb, diskMb }, sandbox }: HostSetup) {
    const host = [...launcher.command, workspace.jobPath];
    const command = sandbox
      ? sandboxed(sandbox, host, [...launcher.readable, workspace.jobPath], workspace.root)
      : host;
    this.overhead = 1 + launcher.helperProcesses + (sandbox ? SANDBOX_PROCESSES : 0);
    const memoryKb = String((memoryMb + MEMORY_HEADROOM_MB + (launcher.reservedMb ?? 0)) * 1024);
    // In blocks of 512 bytes. One file can pass the limit, and so be seen to, but not by much.
    const fileBlocks = String(Math.ceil(diskMb + 1) * 2048);
    const wrapped = ["-c", WRAPPER, "grade", memoryKb, fileBlocks, this.token, ...command];
    this.pty = spawn("/bin/sh", wrapped, {
      name: "dumb",
      cols: 80,
      rows: 24,
      cwd: workspace.root,
      ...workspace.account,
      env: environment(workspace),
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

  /** The next piece of output or message. Gives nothing when `interrupt` is called first. */
  async next(): Promise<Piece | undefined> {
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

  private receive(pieces: Piece[]): void {
    for (const piece of pieces) this.queue.push(piece);
    if (pieces.length > 0) this.wake?.();
  }
}

/**
 * Nothing of the instructor's environment. Without these, Node would colour numbers and its prompts
 * would repaint.
 */
function environment({ root }: Workspace): Record<string, string> {
  return {
    PATH: "/usr/local/bin:/usr/bin:/bin",
    HOME: root,
    TMPDIR: root,
    // The sandbox has no list of users in which to look the name up.
    USER: "student",
    TERM: "dumb",
    NO_COLOR: "1",
    LANG: "C.UTF-8",
    TZ: "UTC",
  };
}
