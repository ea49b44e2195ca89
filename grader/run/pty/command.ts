/** Runs a command that does not speak the protocol, contained as a host is. */

import type { Limits } from "../../model/course/assignment.js";
import type { WorkCopy } from "../../model/files.js";
import type { Launcher } from "../../model/language.js";
import type { Job } from "../../model/running/protocol.js";
import type { Containment } from "../driver.js";
import { HostProcess } from "./host-process.js";
import { type Allowance, startWatchdog } from "./watchdog.js";
import { Workspace } from "./workspace.js";

export interface CommandResult {
  /** The text of the file that it was to write. */
  output?: string;
  /** It met a limit, and was killed. */
  stopped: boolean;
  /** Its exit status, where it ended by itself. */
  status?: number;
}

export interface Command {
  launcher: Launcher;
  /** For a launcher that plays a program. */
  job(root: string): Job;
  outputPath: string;
}

export async function runCommand(
  { launcher, job, outputPath }: Command,
  copy: WorkCopy,
  limits: Limits,
  { sandbox, account }: Containment,
): Promise<CommandResult> {
  const workspace = new Workspace(copy, account);
  try {
    workspace.writeJob(job(workspace.root));
    const process = new HostProcess({ launcher, workspace, limits, sandbox });
    const allowance = {
      ...limits,
      processes: limits.processes + process.overhead,
      isOverfilled: () => workspace.isOverfilled(limits.diskMb),
    };
    const ending = await waitFor(process, allowance).finally(process.kill);
    workspace.checkDisk(ending.stopped);
    const output = workspace.read([outputPath], "")[outputPath];
    return {
      ...ending,
      output: typeof output === "string" && !ending.stopped ? output : undefined,
    };
  } finally {
    workspace.remove();
  }
}

async function waitFor(process: HostProcess, allowance: Allowance): Promise<CommandResult> {
  const result: CommandResult = { stopped: false };
  const stopWatching = startWatchdog(process, allowance, () => {
    result.stopped = true;
    process.interrupt();
  });
  try {
    while (!result.stopped && result.status === undefined) {
      const piece = await process.next();
      if (typeof piece === "object" && piece.type === "died") result.status = piece.status;
    }
    return result;
  } finally {
    stopWatching();
  }
}
