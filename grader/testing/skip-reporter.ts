import { relative } from "node:path";
import type { Reporter, TestModule } from "vitest/node";
import { groupBy } from "../support/collections.js";
import { plural } from "../support/words.js";

/** Ends a run by naming what was skipped, and why. In CI, a skipped test fails the run. */
export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules.flatMap(({ children, moduleId }) =>
      [...children.allTests("skipped")].map((test) => ({
        file: relative(".", moduleId),
        reason: (test.result() as { note?: string }).note,
      })),
    );
    // Those with no reason were left out by the command line, as by `-t`.
    const named = skipped.filter(({ reason }) => reason !== undefined || process.env.CI);
    for (const [reason = "no reason given", tests] of groupBy(named, (test) => test.reason)) {
      console.log(`Skipped ${plural(tests.length, "test")} (${reason}):`);
      for (const [file, own] of groupBy(tests, (test) => test.file))
        console.log(`  ${file} (${own.length})`);
    }
    if (!process.env.CI || skipped.length === 0) return;
    console.error("CI must skip no test.");
    process.exitCode = 1;
  }
}
