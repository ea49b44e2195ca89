/** The conformance table holds what someone thought of. These programs mix it in ways no one did. */

import fc from "fast-check";
import { test } from "vitest";
import { expectAsInPlainRuntime } from "../testing/conformance.js";
import { javascriptPrograms } from "../testing/javascript-programs.js";

/** A test keeps its terminals until it ends, so a long run is made of many. */
const RUNS_IN_A_TEST = 20;
const tests = Math.ceil(Number(process.env.FUZZ_RUNS ?? RUNS_IN_A_TEST) / RUNS_IN_A_TEST);
const seeds = Array.from({ length: tests }, (_, index) => index + 1);

test.each(seeds)("generated JavaScript behaves as in plain node, with seed %d", (seed) =>
  fc.assert(
    fc.asyncProperty(javascriptPrograms, (program) =>
      expectAsInPlainRuntime("javascript", program),
    ),
    // Each step of shrinking would start several processes, and the programs are short as it is.
    { seed, numRuns: RUNS_IN_A_TEST, endOnFailure: true },
  ),
);
