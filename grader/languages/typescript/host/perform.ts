/** Takes the steps of one task. */

import { join } from "node:path";
import { needsLoading } from "../../../model/course/case.js";
import type { Ending } from "../../../model/running/observation.js";
import type { Job, Task, TaskStep } from "../../../model/running/protocol.js";
import type { Code } from "../code.js";
import { handlesCrashes, markDeliberate, TASK_ENDED } from "./errors.js";
import { type Idleness, isShared } from "./idleness.js";
import type { Keyboard } from "./input.js";
import { Loader } from "./loader.js";
import { LoopWatch } from "./loop-watch.js";
import type { RunningTask } from "./running-task.js";
import { Session } from "./session.js";
import { Stubs } from "./stubs.js";
import { beginAsScript, nextTurn } from "./turns.js";
import { argumentFor, toValue } from "./values.js";

export interface Stage {
  job: Job<Code>;
  task: Task;
  running: RunningTask;
  keyboard: Keyboard;
  idleness: Idleness;
}

const hostPath = process.argv[1] ?? "";

export async function perform(stage: Stage): Promise<void> {
  const { job, task, running } = stage;
  const { action } = task.steps[0];
  const argv =
    action.kind === "program" ? [join(job.root, task.entry), ...action.argv] : [hostPath];
  process.argv = [process.execPath, ...argv];
  const stubs = new Stubs(task, running);
  const watch = new LoopWatch(job, running);
  running.cleanUp = () => stubs.remove();
  const loader = createLoader(stage, stubs, watch);
  const session = new Session(loader, task, job.code);
  await load(stage, loader);
  if (!needsLoading(action)) return running.finish();
  // What the file did as it loaded is not the steps' business.
  stubs.restart();
  watch.restart();
  running.finishLoading();
  for (const step of task.steps) {
    const ending = await take(step, session, stage);
    if (running.ended) return;
    running.endStep(ending);
  }
}

/** Runs the file until nothing is left to happen. */
async function load(
  { job, task, running, keyboard, idleness }: Stage,
  loader: Loader,
): Promise<void> {
  const { kind } = task.steps[0].action;
  const stopIntervals = kind === "program" || isShared(job) ? undefined : ignoreIntervals();
  let finished = false;
  const crash = (error: unknown): void => {
    if (kind === "program" && handlesCrashes()) process.emit("uncaughtException", error as Error);
    else running.fail(error);
  };
  loader.load(task.entry, crash).then(() => {
    finished = true;
  }, crash);
  // An import may open the terminal for later, so long as it asks nothing.
  await idleness.reached(
    job,
    () => kind === "program" || (kind === "import" && keyboard.hasOpenQuestion),
  );
  stopIntervals?.();
  if (!finished || running.ended) running.abort({ kind: "stalled" });
}

async function take({ action }: TaskStep, session: Session, stage: Stage): Promise<Ending> {
  const { job, running, keyboard, idleness } = stage;
  const args = action.kind === "call" ? action.args.map(argumentFor) : [];
  const attempt = async (): Promise<Ending> => {
    const result = await new Promise((resolve, reject) =>
      beginAsScript(job.isolation, () => session.perform(action, args).then(resolve, reject)),
    );
    // Whatever it prints or asks through a callback is still its own.
    if (!isShared(job)) await nextTurn();
    if (keyboard.hasOpenQuestion) await idleness.reached(job, () => true);
    return running.muted(() => ({
      kind: "returned",
      value: toValue(result),
      args: args.map(toValue),
    }));
  };
  const outcome = attempt().catch((error) => running.endingFor(error));
  const stalled = idleness.reached(job, () => true).then((): Ending => ({ kind: "stalled" }));
  if (isShared(job)) await stalled;
  return Promise.race([outcome, stalled]);
}

function createLoader(
  { job, task, running, keyboard }: Stage,
  stubs: Stubs,
  watch: LoopWatch,
): Loader {
  return new Loader(job, {
    main: task.steps[0].action.kind === "program" ? task.entry : undefined,
    literal: (text) => (Object.hasOwn(task.replace, text) ? (task.replace[text] as string) : text),
    thrown: markDeliberate,
    caught: () => {
      if (running.ended) throw TASK_ENDED;
    },
    enter: (statement) => running.enter(statement),
    abandon: (error) => running.abandon(error),
    unpack: (value) => (running.loading ? (value ?? []) : value),
    at: (...probe) => running.tracer?.at(...probe),
    lap: (file, line, column, rounds) => watch.lap(file, line, column, rounds),
    onHelper: (exports) => stubs.applyTo(exports),
    onLibrary: (name, library) => keyboard.hookLibrary(name, library),
    onLoad: (from, load) => running.noteLoad(from, load),
  });
}

/** An import is over when only repeating timers are left. Returns what ends those. */
function ignoreIntervals(): () => void {
  const repeat = setInterval;
  const timers: NodeJS.Timeout[] = [];
  globalThis.setInterval = ((...args: Parameters<typeof repeat>) => {
    timers.push(repeat(...args).unref());
    return timers.at(-1);
  }) as typeof repeat;
  return () => {
    globalThis.setInterval = repeat;
    for (const timer of timers) clearInterval(timer);
  };
}
