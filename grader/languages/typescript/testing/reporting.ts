/** What our plug-ins for the three frameworks share. `model/running/tests.ts` describes the messages. */

import { openSync, readFileSync, writeSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { GROUP_SEPARATOR } from "../../../model/course/suite.js";
import { MARKER_END, markerStart } from "../../../model/running/protocol.js";
import type { TestFailure, TestJob, TestMessage } from "../../../model/running/tests.js";

// A framework's worker has the environment of its parent, but not the arguments.
process.env.GRADE_TEST_JOB ??= process.argv.at(-1);

export const job: TestJob = JSON.parse(readFileSync(process.env.GRADE_TEST_JOB ?? "", "utf8"));

// A descriptor of its own stays blocking, so that a message is out before a test can hang.
const terminal = openSync("/dev/tty", "w");
const { stringify } = JSON;
const [only, skip] = [job.only && new Set(job.only), new Set(job.skip)];

let lastResult: Extract<TestMessage, { type: "result" }> | undefined;

export function send(message: TestMessage): void {
  if (message.type === "result" && message.outcome !== "skipped") lastResult = message;
  const bytes = Buffer.from(markerStart(job.token) + stringify(message) + MARKER_END);
  for (let written = 0; written < bytes.length; ) written += writeSync(terminal, bytes, written);
}

/** In a suite, a hook that fails after its tests fails the last of them, as a teardown does under pytest. */
export function failLastTest(failure: TestFailure): void {
  if (job.tested !== undefined && lastResult?.outcome === "passed")
    send({ ...lastResult, outcome: "failed", failure });
}

/** Gives what names each test, when it is called for them in the order of their declaration. */
export function testNamer(): (titles: string[]) => string {
  const counts = new Map<string, number>();
  return (titles) => {
    const name = titles.join(GROUP_SEPARATOR);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count > 1 ? `${name} #${count}` : name;
  };
}

export function isWanted(name: string): boolean {
  return (only?.has(name) ?? true) && !skip.has(name);
}

export function isAnyWantedIn(group: string[]): boolean {
  const start = group.join(GROUP_SEPARATOR) + GROUP_SEPARATOR;
  return job.only?.some((name) => name.startsWith(start) && isWanted(name)) ?? true;
}

/** A suite runs in the folder of the file that it tests, and may start that file with `node`. */
export function enterTestedFolder(): void {
  process.env.PATH = dirname(process.execPath) + delimiter + process.env.PATH;
  if (job.tested !== undefined) process.chdir(join(job.root, dirname(job.tested)));
}
