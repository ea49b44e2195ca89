/** Loads a task's file, and takes its steps. */

import type { Ending } from "../../../../model/running/observation.js";
import type { TaskStep } from "../../../../model/running/protocol.js";
import { endingFor } from "../errors.js";
import { Loader } from "../modules/loader.js";
import { startFile } from "../modules/start-file.js";
import { type EventLoop, platform } from "../platform.js";
import { argumentFor, toValue } from "../values.js";
import { muted } from "./dialogue.js";
import { crash, crashAtTopLevel, fail, finish } from "./endings.js";
import { hookInputLibrary } from "./input-libraries.js";
import { finishLoading } from "./loading.js";
import type { RunningTask } from "./running-task.js";
import { Session } from "./session.js";
import { removeStubs } from "./stubs.js";
import { supervise } from "./supervise.js";

/** Settles as the task ends, whatever the program is still waiting for. */
export async function runTask(running: RunningTask, loop: EventLoop): Promise<void> {
  const steps = takeSteps(running, loop).catch((error) => crash(running, error));
  await Promise.race([steps, running.over]);
  removeStubs();
}

async function takeSteps(running: RunningTask, loop: EventLoop): Promise<void> {
  const { job, task } = running;
  const supervisor = supervise(running);
  const loader = new Loader(job, task, {
    ...supervisor,
    onLibrary: (name, library) => hookInputLibrary(name, library, loop),
  });
  const session = new Session(loader);
  await load(running, loader, loop);
  if (!running.loading) return finish(running);
  supervisor.restart();
  finishLoading(running);
  for (const step of task.steps) {
    const ending = await takeStep(running, session, step, loop);
    if (running.ended) return;
    running.endStep(ending);
  }
}

/** Runs the file until nothing is left to happen. */
async function load(running: RunningTask, loader: Loader, loop: EventLoop): Promise<void> {
  const { isolation } = running.job;
  const { kind } = running.task.steps[0].action;
  const stopIntervals =
    kind === "program" || isolation === "reload" ? undefined : ignoreIntervals();
  let finished = false;
  const onCrash = (error: unknown): void => {
    if (kind === "program") crashAtTopLevel(running, error);
    else fail(running, error);
  };
  startFile(loader, onCrash).then(() => {
    finished = true;
  }, onCrash);
  // An import may open the terminal for later, so long as it asks nothing.
  await loop.whenIdle(() => kind === "program" || (kind === "import" && loop.hasOpenQuestion()));
  stopIntervals?.();
  if (!finished || running.ended) running.abort({ kind: "stalled" });
}

async function takeStep(
  running: RunningTask,
  session: Session,
  { action }: TaskStep,
  loop: EventLoop,
): Promise<Ending> {
  const { isolation } = running.job;
  const args = action.kind === "call" ? action.args.map(argumentFor) : [];
  const act = async (): Promise<Ending> => {
    const result = await new Promise((resolve, reject) =>
      platform.beginAsScript(isolation, () => session.act(action, args).then(resolve, reject)),
    );
    // Whatever it prints or asks through a callback is still its own.
    if (isolation !== "reload") await loop.nextTurn();
    if (loop.hasOpenQuestion()) await loop.whenIdle();
    return muted(running, () => ({
      kind: "returned",
      value: toValue(result),
      args: args.map(toValue),
    }));
  };
  const outcome = act().catch((error) => muted(running, () => endingFor(error, false)));
  const stalled = loop.whenIdle().then((): Ending => ({ kind: "stalled" }));
  if (isolation === "reload") await stalled;
  return Promise.race([outcome, stalled]);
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
