/** Runs the cases that are tests of a suite. */

import { type Case, frameworkName } from "../../model/course/case.js";
import type { Suite } from "../../model/course/suite.js";
import type { Observation } from "../../model/running/observation.js";
import type { CompiledWork } from "../../model/work.js";
import type { Executor } from "../executor.js";
import { observationOf } from "./observations.js";
import { runSuite, type SuiteRun, type TestResult } from "./run-suite.js";

export async function runTests(
  compiled: CompiledWork,
  cases: Case[],
  executor: Executor,
): Promise<Map<Case, Observation>> {
  const { assignment } = compiled.work;
  const ownFiles = compiled.copy.files.filter(({ provided }) => !provided).map(({ path }) => path);
  const observations = new Map<Case, Observation>();
  for (const suite of assignment.suites) {
    const isOwn = ({ steps: [{ action }] }: Case): boolean =>
      action.kind === "test" && action.suite === suite.id;
    const own = cases.filter(isOwn);
    const visible = { ...suite, ...suite.withoutHidden };
    const observe = async (version: Suite, told: Case[], wanted: Case[]): Promise<SuiteRun> => {
      const run = await runSuite(compiled, version, executor, wanted.map(frameworkName));
      const students = ownFiles.filter((path) => path !== run.entry);
      for (const test of told) {
        const { source } = test.hidden ? suite : visible;
        observations.set(test, observationOf(frameworkName(test), run, source, students));
      }
      return run;
    };
    // Hidden tests may count on what the visible ones before them did.
    const whole = own.some(({ hidden }) => hidden)
      ? await observe(suite, own, assignment.cases.filter(isOwn))
      : undefined;
    // A program can read the suite that it runs under, and could show it in a visible test's failure.
    // A pass says nothing, and nor does a test that had to be stopped.
    const resultOf = (test: Case): TestResult | undefined =>
      whole?.results.get(frameworkName(test));
    const shown = own.filter(
      (test) => !test.hidden && resultOf(test)?.ending?.kind !== "over-limit",
    );
    if (shown.some((test) => resultOf(test)?.outcome !== "passed"))
      await observe(visible, shown, shown);
  }
  return observations;
}
