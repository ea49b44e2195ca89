/**
 * Loaded before our player runs a file of `node:test`, and then again as that framework's reporter.
 * A test within another counts as part of it.
 */

import { AsyncLocalStorage } from "node:async_hooks";
import Module from "node:module";
import timers from "node:timers";
import type { DeclaredTest } from "../../../model/running/tests.js";
import { CRASHED } from "../code.js";
import { describeFailure, linesOfTestsIn } from "./failures.js";
import {
  enterTestedFolder,
  failLastTest,
  isAnyWantedIn,
  isWanted,
  job,
  send,
  testNamer,
} from "./reporting.js";
import { type Callable, NEVER_MS, seedChance } from "./steadiness.js";

type Declare = Callable & Record<string, Callable>;

interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    skip?: unknown;
    todo?: unknown;
    details?: { type?: string; error?: Error & { failureType?: string } };
  };
}

/** The titles of the groups around the code that is running. Within a test there are none. */
const groups = new AsyncLocalStorage<string[] | null>();
const nameOf = testNamer();
/** By the name that the framework is given, whose mark tells it from a group and an inner test. */
const declared = new Map<string, DeclaredTest>();
const MARK = "\u200B";
const LAST_HOOKS_MS = 2000;
const realTimeout = timers.setTimeout;

function patientFramework(): Declare {
  // The framework takes its timer as it loads, and keeps every time limit in one function.
  const patient = (callback: Callable, delay: number, ...rest: unknown[]): NodeJS.Timeout =>
    realTimeout(callback, plainStack().includes("at stopTest ") ? NEVER_MS : delay, ...rest);
  Object.assign(timers, { setTimeout: patient });
  const framework = Module.createRequire(process.execPath)("node:test");
  Object.assign(timers, { setTimeout: realTimeout });
  return framework;
}

/** The player shows only the student's own lines in a stack. */
function plainStack(): string {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: undefined, stackTraceLimit: 40 });
  const { stack = "" } = new Error();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return stack;
}

/** With its `.skip`, `.todo` and `.only`. */
function reporting(declare: Declare, isGroup: boolean): Callable {
  const wrapped =
    (preset: object): Callable =>
    (...args) => {
      const titles = groups.getStore();
      const body = args.find((each) => typeof each === "function") as Callable | undefined;
      const title = typeof args[0] === "string" ? args[0] : body?.name || "a test";
      const options: Record<string, unknown> = {
        ...(args.find((each) => typeof each === "object") as object),
        ...preset,
        // One at a time, so that it is clear which one hangs.
        ...(titles !== null && { concurrency: 1 }),
      };
      if (titles === null) return declare(title, options, body);
      const path = [...(titles ?? []), title];
      if (declared.size === 0) queueMicrotask(() => send({ type: "collected" }));
      // Its hooks would run all the same.
      if (isGroup && !isAnyWantedIn(path)) return Promise.resolve();
      if (isGroup && !options.skip)
        return declare(title, options, function (this: unknown, ...given: unknown[]) {
          return groups.run(path, () => body?.apply(this, given));
        });
      const test = {
        name: nameOf(path),
        lines: linesOfTestsIn(plainStack().replaceAll("submission:", "")),
      };
      if (!isWanted(test.name)) return Promise.resolve();
      declared.set(MARK + test.name, test);
      const run = function (
        this: unknown,
        context: { after: Callable },
        ...rest: unknown[]
      ): unknown {
        send({ type: "test", ...test });
        context.after(() => send({ type: "test-over" }));
        return groups.run(null, () => body?.call(this, context, ...rest));
      };
      // A second parameter asks for a callback.
      return declare(
        MARK + test.name,
        options,
        Object.defineProperty(run, "length", { value: body?.length ?? 0 }),
      );
    };
  const forms = ["skip", "todo", "only"].map((form) => [form, wrapped({ [form]: true })]);
  return Object.assign(wrapped({}), Object.fromEntries(forms));
}

/** The player ends at an error that nothing catches. The framework goes on, and reports it. */
function leaveCrashesToFramework(): void {
  const taken = new Set<string>();
  process.on("newListener", (event: string) => {
    const isCrash = event === "uncaughtException" || event === "unhandledRejection";
    if (!isCrash || taken.has(event) || process.listenerCount(event) === 0) return;
    taken.add(event);
    process.removeAllListeners(event);
  });
}

async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  let inner: unknown;
  for await (const { type, data } of events) {
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { error } = data.details ?? {};
    const isEcho =
      error?.failureType === "subtestsFailed" || error?.failureType === "cancelledByParent";
    if (error && !isEcho) inner ??= error.cause ?? error;
    const test = declared.get(data.name);
    if (!test && (data.details?.type === "suite" || data.nesting === 0) && inner) {
      send({ type: "error", failure: describeFailure(inner) });
      if (error?.message.includes("after hook")) failLastTest(describeFailure(inner));
      inner = undefined;
    }
    if (!test) continue;
    const outcome =
      data.skip || data.todo || error?.failureType === "cancelledByParent"
        ? "skipped"
        : error
          ? "failed"
          : "passed";
    send({
      type: "result",
      ...test,
      outcome,
      failure: outcome === "failed" ? describeFailure(inner ?? error) : undefined,
    });
    inner = undefined;
    // A timer that the program has left running would keep the framework from ending.
    if (declared.delete(data.name) && declared.size === 0 && job.only)
      realTimeout(
        () => declared.size === 0 && send({ type: "complete", passed: true }),
        LAST_HOOKS_MS,
      ).unref();
  }
  isReported = true;
  yield "";
}

let isReported = false;
const framework = patientFramework();
const [test, describe] = [
  reporting(framework, false),
  reporting(framework.describe as Declare, true),
];
const ours = Object.defineProperties(
  test,
  Object.getOwnPropertyDescriptors({
    ...framework,
    ...test,
    test,
    it: test,
    describe,
    suite: describe,
  }),
);
const loader = Module as unknown as { _load: Callable };
const { _load: load } = loader;
loader._load = (...args) => (args[0] === "node:test" ? ours : load.apply(Module, args));
leaveCrashesToFramework();
seedChance(job.seed);
enterTestedFolder();
process.on(CRASHED, (error) => send({ type: "error", failure: describeFailure(error) }));
process.on("exit", () => isReported && send({ type: "complete", passed: !process.exitCode }));
send({ type: "ready" });

// Node takes a reporter from the module as a whole.
Object.assign(module, { exports: report });
