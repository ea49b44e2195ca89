/** Runs a suite's tests on one copy of the work. One that hangs or exits fails alone. */

import { dirname, join } from "pathe";
import type { Suite } from "../../model/course/suite.js";
import type { StoredFile, WorkCopy } from "../../model/files.js";
import type { Ending } from "../../model/running/observation.js";
import type {
  DeclaredTest,
  FrameworkRun,
  TestFailure,
  TestOutcome,
} from "../../model/running/tests.js";
import type { CompiledWork } from "../../model/work.js";
import { bytesOf, textFile } from "../../support/content.js";
import { filesUsedBy } from "../../support/suite-files.js";
import type { Executor } from "../executor.js";

export interface TestResult extends DeclaredTest, TestOutcome {
  /** How the framework's process ended, where that is why the test failed. */
  ending?: Ending;
  /** It never began, since the file of tests did not load. */
  whileLoading?: boolean;
}

export interface SuiteRun {
  /** The suite's path in the working folder. */
  entry: string;
  results: Map<string, TestResult>;
  /** What kept the rest from having a result. */
  obstacle?: Pick<TestResult, "failure" | "ending" | "whileLoading">;
}

/** A student's own settings for a framework could change what the instructor's tests do. */
const SETTINGS = /(^|\/)(conftest\.py$|__mocks__\/|__snapshots__\/)/;

/** With no `wanted`, every test that the suite declares. */
export async function runSuite(
  tested: Omit<CompiledWork, "inspection">,
  suite: Suite,
  executor: Executor,
  wanted?: string[],
): Promise<SuiteRun> {
  const own = tested.copy.entries[suite.file] ?? Object.values(tested.copy.entries)[0] ?? "";
  const copy = withSuite(tested.copy, suite, dirname(own));
  const entry = join(dirname(own), suite.path);
  const { framework, unskip, seed = 1 } = suite;
  const results = new Map<string, TestResult>();
  const skip: string[] = [];
  for (;;) {
    const request = { entry, tested: own, framework, unskip, seed, only: wanted, skip };
    const run = await executor.runTests({ ...tested, copy }, request);
    for (const { outcome, ...test } of run.tests)
      if (outcome && results.get(test.name)?.outcome !== "failed")
        results.set(test.name, { ...test, outcome });
    const missing = wanted?.filter((name) => !results.has(name));
    const culprit = culpritOf(run, missing);
    if (culprit === undefined || skip.includes(culprit))
      return { entry, results, obstacle: obstacleIn(run) };
    const lines = run.tests.find(({ name }) => name === culprit)?.lines ?? [];
    results.set(culprit, { name: culprit, lines, outcome: "failed", ending: run.ending });
    if (wanted?.every((name) => results.has(name))) return { entry, results };
    // Those that passed run again, since a later test may count on what they did.
    skip.push(culprit);
  }
}

/** The test that the process ended in, or else the one whose hooks it must have been running. */
function culpritOf(
  { stoppedIn, tests, errors, isCollected, isComplete }: FrameworkRun,
  missing: string[] = [],
): string | undefined {
  if (isComplete || !isCollected) return undefined;
  if (stoppedIn !== undefined || errors.length > 0) return stoppedIn;
  return missing.find((name) => !tests.some((test) => test.name === name));
}

function obstacleIn({
  errors,
  ending,
  isCollected,
  isComplete,
}: FrameworkRun): SuiteRun["obstacle"] {
  const failure: TestFailure | undefined = errors[0];
  if (isComplete && !failure) return undefined;
  return { failure, ending: failure ? undefined : ending, whileLoading: !isCollected };
}

/** The suite stands beside the file that it tests. */
function withSuite(copy: WorkCopy, suite: Suite, home: string): WorkCopy {
  const given = Object.entries(suite.given).map(([path, content]): StoredFile => {
    const bytes = bytesOf(content);
    return { path, size: bytes.length, read: () => bytes };
  });
  const ours = [...filesUsedBy(suite), ...given].map((file) => ({
    ...file,
    path: join(home, file.path),
    provided: true,
  }));
  const all = [...ours, { ...textFile(join(home, suite.path), suite.source), provided: false }];
  const paths = new Set(all.map(({ path }) => path));
  // A file of the student's may stand where ours need a folder.
  const isInTheWay = (path: string): boolean =>
    paths.has(path) || all.some((file) => file.path.startsWith(`${path}/`));
  const kept = copy.files.filter(
    ({ path, provided }) => !isInTheWay(path) && (provided || !SETTINGS.test(path)),
  );
  return { ...copy, files: [...kept, ...all] };
}
