/** Runs the cases that are tests of a suite. */

import { type Case, frameworkName } from "../../model/course/case.js";
import type { Suite } from "../../model/course/suite.js";
import type { Observation } from "../../model/running/observation.js";
import type { CompiledWork } from "../../model/work.js";
import type { Executor } from "../executor.js";
import { observationOf } from "./observations.js";
import { runSuite, type SuiteRun } from "./run-suite.js";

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
    const [shown = [], hidden = []] = [false, true].map((side) =>
      cases.filter((each) => isOwn(each) && each.hidden === side),
    );
    const observe = async (version: Suite, own: Case[], names: string[]): Promise<SuiteRun> => {
      const run = await runSuite(compiled, version, executor, names);
      const students = ownFiles.filter((path) => path !== run.entry);
      for (const testCase of own)
        observations.set(
          testCase,
          observationOf(frameworkName(testCase), run, version.source, students),
        );
      return run;
    };
    // A program can read the suite that it runs under, and could show it in a visible test's failure.
    const first =
      shown.length > 0
        ? await observe({ ...suite, ...suite.withoutHidden }, shown, shown.map(frameworkName))
        : undefined;
    // Hidden tests may count on what the visible ones before them did.
    const names = assignment.cases
      .filter(isOwn)
      .map(frameworkName)
      .filter((name) => !first?.results.get(name)?.ending);
    if (hidden.length > 0) await observe(suite, hidden, names);
  }
  return observations;
}
