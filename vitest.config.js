import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./grader/testing/skip-reporter.ts";

const PAGE = "grader/student-page/**/*.test.ts";

export default defineConfig({
  test: {
    // The students' page keeps both cores busy, which would starve the tests that wait on a terminal.
    projects: [
      {
        extends: true,
        test: { name: "terminal", include: ["grader/**/*.test.ts"], exclude: [PAGE] },
      },
      {
        extends: true,
        test: { name: "page", include: [PAGE], maxWorkers: 2, sequence: { groupOrder: 1 } },
      },
    ],
    reporters: ["default", new SkipReporter()],
    // Generous, so that a busy machine fails nothing. Speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Files share a process, and with it the analyser that takes a second to start.
    isolate: false,
    // One more than the cores, since tests wait on their programs.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
  },
});
