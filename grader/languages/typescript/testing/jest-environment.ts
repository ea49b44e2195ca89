/** jest's own environment for Node, which also chooses the tests that run, and reports each. */

import { createRequire } from "node:module";
import { join } from "node:path";
import { describeFailure, linesOfTestsIn } from "./failures.js";
import { failLastTest, isWanted, job, send, testNamer } from "./reporting.js";
import { seedChance, watchTimers } from "./steadiness.js";

/** A test or a group, as jest-circus has it. */
interface Entry {
  name: string;
  children?: Entry[];
  hooks?: { timeout?: number }[];
  mode?: string;
  asyncError?: Error;
  errors: unknown[];
}

interface TestEvent {
  name: string;
  test?: Entry;
  describeBlock?: Entry;
  hook?: { type: string };
  error?: unknown;
}

const fromCourse = createRequire(join(job.folders[0] ?? "", "index.js"));
const fromJest = createRequire(createRequire(fromCourse.resolve("jest")).resolve("@jest/core"));
const { TestEnvironment } = createRequire(fromJest.resolve("jest-config"))("jest-environment-node");

export default class ReportingEnvironment extends TestEnvironment {
  private readonly names = new Map<Entry, string>();
  private readonly nameOf = testNamer();
  private readonly timersAreOver = watchTimers(this.global);

  async handleTestEvent(
    { name: event, test, describeBlock, hook, error }: TestEvent,
    state: { rootDescribeBlock: Entry },
  ): Promise<void> {
    const name = (test && this.names.get(test)) ?? "";
    const lines = (): number[] => linesOfTestsIn(test?.asyncError?.stack);
    if (event === "setup") {
      seedChance(job.seed, this.global.Math);
      send({ type: "ready" });
    } else if (event === "run_start") {
      this.choose(state.rootDescribeBlock, []);
      send({ type: "collected" });
    } else if (event === "run_describe_finish" && describeBlock === state.rootDescribeBlock) {
      await this.timersAreOver();
    } else if (event === "hook_failure" && hook?.type === "afterAll") {
      failLastTest(failureOf(error));
    } else if (test && event === "test_start" && isWanted(name)) {
      send({ type: "test", name, lines: lines() });
    } else if (test && /^test_(done|skip|todo)$/.test(event) && isWanted(name)) {
      const failure = test.errors.length > 0 ? failureOf(test.errors[0]) : undefined;
      send({ type: "test-over" });
      send({
        type: "result",
        name,
        lines: lines(),
        outcome: failure ? "failed" : event === "test_done" ? "passed" : "skipped",
        failure,
      });
    }
  }

  private choose({ children = [], hooks = [] }: Entry, titles: string[]): void {
    for (const hook of hooks) hook.timeout = undefined;
    for (const child of children) {
      if (child.children) this.choose(child, [...titles, child.name]);
      else {
        const name = this.nameOf([...titles, child.name]);
        this.names.set(child, name);
        // One at a time, so that it is clear which one hangs.
        Object.assign(child, { timeout: undefined, concurrent: false });
        if (!isWanted(name)) child.mode = "skip";
      }
    }
  }
}

/** jest may pair an error with another that only says where the test is. */
function failureOf(error: unknown): ReturnType<typeof describeFailure> {
  return describeFailure(Array.isArray(error) ? (error[0] ?? error[1]) : error);
}
