/** Node's event loop, on a clock that never waits: a timer fires once nothing else is left to do. */

import type { EventLoop } from "../platform.js";
import { current } from "../task/running-task.js";
import { ownProcess } from "./process.js";
import { giveLine, hasOpenQuestion, isListening, noteQuestion, stdin } from "./stdin.js";

type Callback = (...args: unknown[]) => void;

const LONGEST_DELAY = 2 ** 31 - 1;

const { port1, port2 } = new MessageChannel();
const timers = new Map<number, Timeout>();
const turns: (() => void)[] = [];
let idle: { mayAsk(): boolean; resume(): void } | undefined;
let sleep: (seconds: number) => boolean;
let isRunning = false;
let time = 0;
let timersMade = 0;

class Timeout {
  readonly id = ++timersMade;
  readonly delay: number;
  due = 0;
  keepsAlive = true;

  constructor(
    readonly fire: () => void,
    delay: unknown,
    readonly repeats: boolean,
  ) {
    this.delay = Number(delay) >= 1 && Number(delay) <= LONGEST_DELAY ? Number(delay) : 1;
    this.refresh();
  }

  refresh(): this {
    this.due = time + this.delay;
    timers.delete(this.id);
    timers.set(this.id, this);
    return this;
  }

  ref(): this {
    return Object.assign(this, { keepsAlive: true });
  }

  unref(): this {
    return Object.assign(this, { keepsAlive: false });
  }

  [Symbol.toPrimitive](): number {
    return this.id;
  }
}

const timerThat =
  (repeats: boolean) =>
  (callback: Callback, delay?: unknown, ...args: unknown[]): Timeout => {
    if (typeof callback === "function") return new Timeout(() => callback(...args), delay, repeats);
    const received = callback === undefined ? "undefined" : `type ${typeof callback}`;
    const message = `The "callback" argument must be of type function. Received ${received}`;
    throw Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
  };
const clear = (timer: unknown): void => void timers.delete(Number(timer));

export const timerFunctions = {
  setTimeout: timerThat(false),
  setInterval: timerThat(true),
  clearTimeout: clear,
  clearInterval: clear,
};

export const workerLoop: EventLoop = {
  stdin,
  noteQuestion,
  hasOpenQuestion,
  nextTurn: () =>
    new Promise((resume) => {
      turns.push(resume);
      void run();
    }),
  whenIdle: (mayAsk = () => true) =>
    new Promise((resume) => {
      idle = { mayAsk, resume };
      void run();
    }),
};

/** `maySleep` moves the program's clock on, and says whether it is still within its limit. */
export function startLoop(maySleep: (seconds: number) => boolean): void {
  sleep = maySleep;
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    guarded(() => ownProcess().emit("unhandledRejection", event.reason, event.promise));
  });
  addEventListener("error", (event) => {
    event.preventDefault();
    ownProcess().emit("uncaughtException", event.error);
  });
}

export function resetLoop(): void {
  timers.clear();
  idle = undefined;
}

async function run(): Promise<void> {
  if (isRunning) return;
  isRunning = true;
  while (turns.length > 0 || idle) {
    // By the first, all promises have run. By the second, the browser has told of their rejections.
    await browsersTurn();
    await browsersTurn();
    if (turns.length > 0) for (const resume of turns.splice(0)) resume();
    else if (current.ended) idle = undefined;
    else guarded(takeTurn);
  }
  isRunning = false;
}

function browsersTurn(): Promise<unknown> {
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
}

/** The runner answers a question at once, but types to a mere listener only when all else is done. */
function takeTurn(): void {
  const waiting = [...timers.values()];
  if (hasOpenQuestion()) giveLine();
  else if (waiting.some(({ keepsAlive }) => keepsAlive))
    fire(waiting.reduce((first, timer) => (timer.due < first.due ? timer : first)));
  else if (isListening() && idle?.mayAsk()) giveLine();
  else {
    idle?.resume();
    idle = undefined;
  }
}

function fire(timer: Timeout): void {
  if (!sleep((timer.due - time) / 1000))
    current.abort({ kind: "over-limit", limit: "wall", stack: [] });
  time = timer.due;
  if (timer.repeats) timer.refresh();
  else timers.delete(timer.id);
  timer.fire();
}

function guarded(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    ownProcess().emit("uncaughtException", error as Error);
  }
}
