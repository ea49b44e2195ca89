/** The host in a browser's worker. It offers what a first course uses of Node, and leaves the rest. */

import type { Job } from "../../../../model/running/protocol.js";
import type { JobOrder } from "../../../../model/running/worker.js";
import { useOwnClock } from "../../../worker/clock.js";
import { useTerminalsLocale } from "../../../worker/locale.js";
import { RunnerLine } from "../../../worker/runner-line.js";
import type { NodeFacts } from "../../browser/node-facts.js";
import type { Code } from "../../code.js";
import { codeForTrial } from "../modules/trial.js";
import { type Channel, usePlatform } from "../platform.js";
import { hookEndings } from "../task/endings.js";
import { closeInterfaces } from "../task/input-libraries.js";
import { runTask } from "../task/run-task.js";
import { current, RunningTask } from "../task/running-task.js";
import { watchSorting } from "./engine.js";
import { resetLoop, startLoop, workerLoop } from "./event-loop.js";
import { changedFiles, useFiles } from "./fs.js";
import { forgetInputLibraries } from "./libraries.js";
import { useFacts } from "./partial.js";
import { workerPlatform } from "./platform.js";
import { ownProcess, resetProcess } from "./process.js";
import { bufferedBytes, resetRealm, shapeRealm } from "./realm.js";

export function serve(port: MessagePort): void {
  let order: JobOrder;
  const line: RunnerLine = new RunnerLine(port, {
    setUp(facts: NodeFacts) {
      useFacts(facts);
      usePlatform(workerPlatform);
      useOwnClock();
      useTerminalsLocale();
      startLoop((seconds) => line.sleep(seconds));
      hookEndings(ownProcess());
      shapeRealm(facts);
      watchSorting();
    },
    takeJob(latest) {
      order = latest;
    },
    async runTask(index, cpuSeconds) {
      const job = { ...(order.job as Job<Code>), cpuSeconds };
      const task = job.tasks[index] as Job["tasks"][number];
      if (current) await undoLastTask();
      useFiles(order.files);
      const code = task.trial ? codeForTrial(job.code, task.trial, task.replace) : job.code;
      const isReusable = (): boolean => job.isolation !== "process";
      await runTask(new RunningTask({ ...job, code }, task, channel, isReusable), workerLoop);
    },
    changedFolder: changedFiles,
    megabytes: () => bufferedBytes() / 2 ** 20,
  });
  const channel: Channel = {
    // All the lines that there are have been typed ahead.
    read: () => new Uint8Array(),
    write: (bytes) => line.write(bytes),
    report: (message) => line.report(message),
    close() {},
  };
}

async function undoLastTask(): Promise<void> {
  resetLoop();
  // Its promises may still be unwinding.
  await workerLoop.nextTurn();
  closeInterfaces();
  resetLoop();
  resetProcess();
  resetRealm();
  forgetInputLibraries();
}
