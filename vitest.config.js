import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./grader/testing/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["grader/**/*.test.ts"],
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
