/** The host: runs jobs on the pty, and reports on them as `model/running/protocol.ts` describes. */

import fs from "node:fs";
import type { Job } from "../../../model/running/protocol.js";
import type { Code } from "../code.js";
import { readRaw } from "./channel.js";
import { handlesCrashes } from "./errors.js";
import { Idleness, isShared } from "./idleness.js";
import { Keyboard } from "./input.js";
import { hookOutput, shortenConsole } from "./output.js";
import { perform } from "./perform.js";
import { RunningTask } from "./running-task.js";
import { useStudentStacks } from "./stack.js";
import { tidyUp, watchForLeftovers } from "./tidying.js";
import { codeForTrial } from "./trial.js";
import { nextTurn } from "./turns.js";

const jobPath = process.argv[2] ?? "";
const { readFileSync: readJob, realpathSync: realPathOf } = fs;

let running: RunningTask;
const keyboard = new Keyboard(() => running);
const idleness = new Idleness(keyboard);
hookOutput(() => running);

// A listener of the program's own takes over.
process.on("uncaughtException", (error) => handlesCrashes() || running.crash(error));
process.on("unhandledRejection", (error) => {
  if (process.listenerCount("unhandledRejection") === 1)
    process.emit("uncaughtException", error as Error);
});
process.exit = (status) => running.exit(status ?? process.exitCode);

void serve();

/** Every guard asks for two on every load, and plain code can move no file. */
function rememberRealPaths(): void {
  const known = new Map<unknown, unknown>();
  const remembered = (path: fs.PathLike, options?: BufferEncoding): unknown =>
    options
      ? realPathOf(path, options)
      : (known.get(path) ?? known.set(path, realPathOf(path)).get(path));
  Object.assign(fs, { realpathSync: Object.assign(remembered, realPathOf) });
}

async function serve(): Promise<never> {
  for (;;) {
    readRaw(16);
    const job = JSON.parse(readJob(jobPath, "utf8")) as Job<Code>;
    const mustTidy = job.isolation === "reset";
    if (mustTidy) watchForLeftovers();
    if (isShared(job)) {
      shortenConsole(() => running);
      rememberRealPaths();
    }
    for (const task of job.tasks) {
      // So that nothing of the last task is still to come. A turn after a job's last task instead
      // would let standard input swallow the Enter that starts the next job.
      await nextTurn();
      // Its `finally` blocks and promises have run by now, and may have opened the keyboard again.
      if (mustTidy && running) tidyUp(keyboard);
      const code = task.trial ? codeForTrial(job.code, task.trial, task.replace) : job.code;
      useStudentStacks(code);
      running = new RunningTask({ ...job, code }, task, keyboard);
      const own = running;
      // The runner may type as soon as it hears of the end, so the terminal must be ready by then.
      if (mustTidy) own.beforeEnd = () => tidyUp(keyboard);
      const performing = perform({ job: running.job, task, running, keyboard, idleness });
      await Promise.race([performing.catch((error) => own.crash(error)), own.over]);
      running.cleanUp?.();
      if (mustTidy) tidyUp(keyboard);
    }
  }
}
