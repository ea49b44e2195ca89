/** The host: runs jobs, and reports on them as `model/running/protocol.ts` describes. */

import type { Job } from "../../../model/running/protocol.js";
import { codeForTrial } from "./modules/trial.js";
import { hookInput, isInputReusable, nodeLoop } from "./node/input.js";
import { hookOutput, shortenConsole } from "./node/output.js";
import { nodePlatform } from "./node/platform.js";
import { prepareForResets, resetHost } from "./node/reset.js";
import { terminal, waitForJob } from "./node/terminal.js";
import { nextTurn } from "./node/turns.js";
import { platform, usePlatform } from "./platform.js";
import { hookEndings } from "./task/endings.js";
import { runTask } from "./task/run-task.js";
import { current, RunningTask } from "./task/running-task.js";

/** A host that has grown by this share of the limit would leave the next task less room. */
const MOST_GROWTH = 1 / 8;

usePlatform(nodePlatform);
hookInput();
hookOutput();
hookEndings(process);
const startingBytes = platform.memoryBytes();
void serve();

async function serve(): Promise<never> {
  for (;;) {
    const job = waitForJob();
    const mustReset = job.isolation === "reset";
    if (mustReset) prepareForResets();
    if (job.isolation === "reload") shortenConsole();
    for (const task of job.tasks) {
      // So that nothing of the last task is still to come. A turn after a job's last task instead
      // would let standard input swallow the Enter that starts the next job.
      await nextTurn();
      // Its `finally` blocks and promises have run by now, and may have opened the keyboard again.
      if (mustReset && current) resetHost();
      const code = task.trial ? codeForTrial(job.code, task.trial, task.replace) : job.code;
      const running = new RunningTask({ ...job, code }, task, terminal, () => readyHost(job));
      await runTask(running, nodeLoop);
      if (mustReset) resetHost();
    }
  }
}

function readyHost({ isolation, memoryMb }: Job): boolean {
  const hasGrown = platform.memoryBytes() - startingBytes > memoryMb * MOST_GROWTH * 2 ** 20;
  if (isolation === "process" || hasGrown || !isInputReusable()) return false;
  if (isolation === "reset") resetHost();
  return true;
}
