/**
 * What a program has queued runs in an order that depends on where in the event loop it began. So
 * it is begun where Node would begin it.
 */

import { access } from "node:fs";
import type { Isolation } from "../../../../model/running/protocol.js";

const defer = setImmediate;
const { nextTick, getActiveResourcesInfo } = process;
/** Longer than the shortest timer, whose clock counts whole milliseconds. */
const SHORTEST_TIMER_MS = 2;

export function nextTurn(): Promise<void> {
  return new Promise((resume) => defer(resume));
}

/** Outside any promise, so `process.nextTick` comes before promises, and timers before immediates. */
export function beginAsScript(isolation: Isolation, begin: () => void): void {
  nextTick(() => {
    if (isolation === "process") Promise.resolve().then(() => nextTick(letTimersFallDue));
    begin();
  });
}

/** Within a promise, after a file was read: both orders are then the other way round. */
export async function turnOfModule(isolation: Isolation): Promise<void> {
  // Other code has no `setImmediate` with which to tell.
  if (isolation === "process") await new Promise((resume) => access("/", resume));
}

/** In Node this is a race, which the timer all but always wins. A grade must repeat. */
function letTimersFallDue(): void {
  const waiting = getActiveResourcesInfo();
  if (waiting.includes("Timeout") && waiting.includes("Immediate"))
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SHORTEST_TIMER_MS);
}
