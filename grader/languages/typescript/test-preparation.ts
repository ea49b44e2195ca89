/**
 * Runs just before a student's tests, so that neither chance nor the machine's load decides them.
 * The grader's own limits take the place of the framework's, which go by the clock.
 */

import crypto from "node:crypto";
import { createRequire, syncBuiltinESMExports } from "node:module";
import timers from "node:timers";
import { seededRandom } from "../../support/random.js";

/** The functions of vitest's that take a time limit. */
export const TIMED: string[] =
  "test it describe suite beforeAll afterAll beforeEach afterEach".split(" ");

/** A timer that a test leaves behind is waited for, if it is no longer than this. */
const LONGEST_WAIT_MS = 1000;
const NEVER_MS = 2 ** 31 - 1;

type Callable = (...args: unknown[]) => unknown;

export function prepareForTests(): void {
  seedChance();
  if ("afterAll" in globalThis) prepareVitest(globalThis as unknown as Record<string, Callable>);
  else prepareNodeTest();
}

function seedChance(): void {
  const random = seededRandom(1);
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
  Math.random = random;
  Object.assign(crypto.webcrypto, { getRandomValues: fill, randomUUID });
  Object.assign(crypto, {
    randomUUID,
    randomInt: whenSynchronous(crypto.randomInt, drawInt),
    randomBytes: whenSynchronous(crypto.randomBytes, (size: number) => fill(Buffer.alloc(size))),
  });
  syncBuiltinESMExports();
}

function prepareNodeTest(): void {
  // The framework takes its timer as it loads, and keeps every time limit in one function.
  const real = timers.setTimeout;
  const patient = (callback: Callable, delay: number, ...rest: unknown[]): NodeJS.Timeout =>
    real(callback, plainStack().includes("at stopTest ") ? NEVER_MS : delay, ...rest);
  Object.assign(timers, { setTimeout: patient });
  createRequire(process.execPath)("node:test");
  Object.assign(timers, { setTimeout: real });

  // The player ends at an error that nothing catches. The framework goes on, and writes its report.
  const taken = new Set<string>();
  process.on("newListener", (event: string) => {
    const isCrash = event === "uncaughtException" || event === "unhandledRejection";
    if (!isCrash || taken.has(event) || process.listenerCount(event) === 0) return;
    taken.add(event);
    process.removeAllListeners(event);
  });
}

/** The player shows only the student's own lines in a stack. */
function plainStack(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: undefined, stackTraceLimit: 10 });
  const { stack = "" } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

function prepareVitest(globals: Record<string, Callable>): void {
  for (const name of TIMED) globals[name] = withoutTimeLimit(globals[name] as Callable);
  const vi = globals.vi as unknown as { setConfig: Callable };
  vi.setConfig = withoutTimeLimit(vi.setConfig);

  // Whether vitest would see a late failure in a timer depends on how fast it shuts down.
  const real = setTimeout;
  let longest = 0;
  globalThis.setTimeout = new Proxy(real, {
    apply(target, self, args): unknown {
      const delay = Number(args[1]) || 1;
      if (delay <= LONGEST_WAIT_MS) longest = Math.max(longest, delay);
      return Reflect.apply(target, self, args);
    },
  });
  globals.afterAll?.(() => new Promise((resume) => real(resume, longest + 1)));
}

/** Also for what it leads to, as in `test.each(rows)("name", body, 50)`. */
function withoutTimeLimit(declare: Callable): Callable {
  const wrapped = (value: unknown): unknown =>
    typeof value === "function" ? withoutTimeLimit(value as Callable) : value;
  const unlimited = (argument: unknown, index: number, all: unknown[]): unknown => {
    if (typeof argument === "number" && typeof all[index - 1] === "function") return 0;
    if (argument?.constructor !== Object) return argument;
    const entries = Object.entries(argument);
    return Object.fromEntries(entries.filter(([key]) => !/^(t|testT|hookT)imeout$/.test(key)));
  };
  return new Proxy(declare, {
    get(target, key): unknown {
      const isFixed = Object.getOwnPropertyDescriptor(target, key)?.writable === false;
      return isFixed ? Reflect.get(target, key) : wrapped(Reflect.get(target, key));
    },
    apply: (target, self, args) => wrapped(Reflect.apply(target, self, args.map(unlimited))),
  });
}
