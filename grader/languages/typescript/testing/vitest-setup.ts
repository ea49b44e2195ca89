/** Runs in vitest's worker, just before the file of tests. */

import type { DeclaredTest } from "../../../model/running/tests.js";
import { isWanted, job, send } from "./reporting.js";
import { type Callable, seedChance, watchTimers } from "./steadiness.js";
import { type Task, testsIn } from "./vitest-tasks.js";

/** The functions of vitest's that take a time limit. */
export const TIMED: string[] =
  "test it describe suite beforeAll afterAll beforeEach afterEach".split(" ");

export function setUpVitest(globals: Record<string, Callable>): void {
  seedChance(job.seed);
  for (const name of TIMED) globals[name] = withoutTimeLimit(globals[name] as Callable);
  const vi = globals.vi as unknown as { setConfig: Callable };
  vi.setConfig = withoutTimeLimit(vi.setConfig);
  globals.afterAll?.(watchTimers(globalThis));

  let tests = new Map<Task, DeclaredTest>();
  // vitest reads a hook's parameters from its source, and its versions differ in what they pass.
  globals.beforeAll?.(function () {
    // biome-ignore lint/complexity/noArguments: see above
    const file: Task = [...arguments].find((each) => each?.tasks);
    tests = testsIn(file);
    takeInTurn(file);
    for (const [task, { name }] of tests) if (!isWanted(name)) task.mode = "skip";
    send({ type: "collected" });
  });
  globals.beforeEach?.(({ task, onTestFinished }: { task: Task; onTestFinished: Callable }) => {
    send({ type: "test", ...(tests.get(task) as DeclaredTest) });
    onTestFinished(() => send({ type: "test-over" }));
  });
  send({ type: "ready" });
}

/** One at a time, so that it is clear which one hangs. */
function takeInTurn(task: Task): void {
  Object.assign(task, { concurrent: false }).tasks?.forEach(takeInTurn);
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
