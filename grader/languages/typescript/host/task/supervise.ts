/** What the hooks in the student's code do while it is graded. */

import { markDeliberate } from "../errors.js";
import type { Supervisor } from "../modules/loader.js";
import { platform } from "../platform.js";
import { currentStack } from "../stack.js";
import { abandon, enter } from "./loading.js";
import { watchLoops } from "./loop-watch.js";
import type { RunningTask } from "./running-task.js";
import { Stubs } from "./stubs.js";
import { traceLines } from "./tracer.js";

/** `restart` is for when the file has loaded, since what it did till then is not the steps' business. */
export function supervise(running: RunningTask): Supervisor & { restart(): void } {
  const { replace, trial } = running.task;
  const stubs = new Stubs(running);
  const lineCounter = trial && traceLines(running, trial);
  let checkLoop = watchLoops(running);
  return {
    hooksFor: (file) => ({
      enter: (line) => enter(running, { file, line }),
      abandon: (error) => abandon(running, error),
      unpack: (value) => (running.loading ? (value ?? []) : value),
      literal: (text) => (Object.hasOwn(replace, text) ? (replace[text] as string) : text),
      thrown: markDeliberate,
      caught(error) {
        running.throwIfEnded();
        platform.onCaught?.(error);
      },
      checkLoop: (line, column, rounds) => checkLoop({ file, line, column }, rounds),
      at: lineCounter?.(file),
    }),
    onHelper: (exports) => stubs.applyTo(exports),
    onComputedImport(file, load) {
      const key = `${file} ${load.module}`;
      if (!running.loads.has(key))
        running.loads.set(key, { ...load, at: currentStack()[0] ?? { file, line: 1 } });
    },
    restart() {
      stubs.restart();
      checkLoop = watchLoops(running);
    },
  };
}
