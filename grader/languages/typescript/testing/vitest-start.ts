/**
 * Runs one file under the course's vitest, whatever the file is called, with no settings but ours.
 * vitest's worker also loads this ahead of the tests, and then it only sets up.
 */

import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { TestFailure } from "../../../model/running/tests.js";
import { describeFailure } from "./failures.js";
import { enterTestedFolder, failLastTest, isWanted, job, send } from "./reporting.js";
import type { Callable } from "./steadiness.js";
import { setUpVitest, TIMED } from "./vitest-setup.js";
import { type Task, testsIn, type VitestError } from "./vitest-tasks.js";

const PREPARED = "prepared-vitest";

/** Gives tests that import vitest's functions the global ones, which have been prepared. */
const importsGlobals = {
  name: "imports-globals",
  // Vite resolves "vitest" without asking. This comes late, since `vi.mock` is hoisted by that name.
  enforce: "post",
  transform: (code: string, id: string) =>
    id === `\0${PREPARED}`
      ? undefined
      : { code: code.replace(/\bfrom\s*["']vitest["']/g, `from "${PREPARED}"`), map: null },
  resolveId: (id: string) => (id === PREPARED ? `\0${PREPARED}` : undefined),
  load: (id: string) =>
    id === `\0${PREPARED}`
      ? `export * from "vitest"; export const { ${TIMED} } = globalThis;`
      : undefined,
};

async function runTests(): Promise<void> {
  const {
    root,
    entry,
    folders: [folder = ""],
  } = job;
  symlinkSync(folder, join(root, "node_modules"));
  const api = createRequire(join(folder, "index.js")).resolve("vitest/node");
  const { startVitest } = await import(pathToFileURL(api).href);
  const settings = {
    root,
    config: false,
    watch: false,
    cache: false,
    globals: true,
    silent: true,
    include: [entry.replace(/[^\w/.]/g, "\\$&")],
    includeTaskLocation: true,
    setupFiles: [__filename],
    passWithNoTests: true,
    allowOnly: true,
    pool: "threads",
    reporters: [{}],
    // The grader's own limits apply, which a busy machine does not bring nearer.
    testTimeout: 0,
    hookTimeout: 0,
  };
  // Without it, a snapshot that is missing would be written, and pass.
  if (job.tested !== undefined) process.env.CI = "true";
  enterTestedFolder();
  // Vite would otherwise look "localhost" up, which fails in the sandbox.
  const { state } = await startVitest("test", [], settings, {
    server: { host: "127.0.0.1" },
    plugins: [importsGlobals],
    cacheDir: ".vite",
    css: { postcss: {} },
  });
  for (const file of state.getFiles()) report(file);
  for (const error of state.getUnhandledErrors())
    send({ type: "error", failure: failureOf(error) });
  send({ type: "complete", passed: !process.exitCode });
}

function report(file: Task): void {
  const tests = testsIn(file);
  // It runs no hook in a file whose tests are all skipped.
  if (tests.size > 0) send({ type: "collected" });
  const visit = (task: Task): void => {
    const [test, state] = [tests.get(task), task.result?.state];
    const [failure] = task.result?.errors?.map(failureOf) ?? [];
    task.tasks?.forEach(visit);
    if (test && isWanted(test.name)) {
      const outcome = state === "pass" ? "passed" : state === "fail" ? "failed" : "skipped";
      send({ type: "result", ...test, outcome, failure });
    } else if (!test && failure) {
      send({ type: "error", failure });
      if (hasRun(task)) failLastTest(failure);
    }
  };
  visit(file);
}

/** If so, a hook that has failed came after the tests. */
function hasRun({ tasks, result }: Task): boolean {
  return tasks?.some(hasRun) ?? (result?.state === "pass" || result?.state === "fail");
}

function failureOf(error: VitestError): TestFailure {
  const { message = "", expected, actual, stacks } = error;
  const isEquality =
    /^expected .* to (be|(deeply |strictly )?equal) /s.test(message) &&
    !/ (not to|to not) |\(?close to|greater|less/.test(message);
  const oneLine = (text: string): string =>
    message.startsWith("expected '")
      ? JSON.stringify(text)
      : text.replace(/,?\n\s*([\]}])/g, " $1").replace(/\n\s*/g, " ");
  const values =
    isEquality && expected !== undefined && actual !== undefined
      ? { expected: oneLine(expected).slice(0, 2000), actual: oneLine(actual).slice(0, 2000) }
      : undefined;
  // These have been through the source maps.
  const stack = stacks?.map(({ file, line }) => `    at ${file}:${line}`).join("\n");
  return describeFailure({ ...error, message, code: undefined, ...(stack && { stack }) }, values);
}

if (require.main === module) void runTests();
else setUpVitest(globalThis as unknown as Record<string, Callable>);
