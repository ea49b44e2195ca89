/** Keeps chance and the machine's load from deciding a test. */

import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { seededRandom } from "../../../support/random.js";

/** A time limit that is never met. The grader's own take its place, and do not go by the clock. */
export const NEVER_MS = 2 ** 31 - 1;
/** A timer that a test leaves behind is waited for, if it is no longer than this. */
const LONGEST_WAIT_MS = 1000;

export type Callable = (...args: unknown[]) => unknown;

export function seedChance(seed: number, math: Math = Math): void {
  const random = seededRandom(seed);
  const fill = <Bytes extends ArrayBufferView>(array: Bytes): Bytes => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => random() * 256));
    return array;
  };
  const hexDigit = (): string => Math.floor(random() * 16).toString(16);
  const randomUUID = (): string => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, hexDigit);
  const drawInt = (first: number, second?: number): number => {
    const [low, high] = second === undefined ? [0, first] : [first, second];
    return low + Math.floor(random() * (high - low));
  };
  // The forms that take a callback are left as they are.
  const whenSynchronous =
    <Args extends unknown[]>(real: unknown, ours: (...args: Args) => unknown) =>
    (...args: Args): unknown =>
      typeof args.at(-1) === "function" ? (real as Callable)(...args) : ours(...args);
  math.random = random;
  Object.assign(crypto.webcrypto, { getRandomValues: fill, randomUUID });
  Object.assign(crypto, {
    randomUUID,
    randomInt: whenSynchronous(crypto.randomInt, drawInt),
    randomBytes: whenSynchronous(crypto.randomBytes, (size: number) => fill(Buffer.alloc(size))),
  });
  syncBuiltinESMExports();
}

/**
 * Whether a framework would see a late failure in a timer depends on how fast it shuts down.
 * Returns what waits for those that are set.
 */
export function watchTimers(scope: Pick<typeof globalThis, "setTimeout">): () => Promise<void> {
  const [real, now] = [scope.setTimeout, performance.now.bind(performance)];
  let last = 0;
  scope.setTimeout = new Proxy(real, {
    apply(target, self, args): unknown {
      const delay = Number(args[1]) || 1;
      if (delay <= LONGEST_WAIT_MS) last = Math.max(last, now() + delay);
      return Reflect.apply(target, self, args);
    },
  });
  return () => new Promise((resume) => real(resume, Math.max(last - now(), 0) + 2));
}
