import type { Assignment } from "../../model/course/assignment.js";
import type { Suite } from "../../model/course/suite.js";
import { CourseError } from "../../model/errors.js";
import type { Language } from "../../model/language.js";
import { namesIn } from "../../model/source/names.js";
import { formatPlace } from "../../model/source/place.js";
import { showError } from "../../model/values/show.js";
import type { Work } from "../../model/work.js";
import type { Executor } from "../../run/executor.js";
import { checkRequirements } from "../../run/prepare.js";
import { runSuite, type SuiteRun, type TestResult } from "../../run/suites/run-suite.js";
import { assembleCopy } from "../../submissions/work-copy.js";
import { unique } from "../../support/collections.js";
import { textFile } from "../../support/content.js";
import { referenceWorks } from "../reference.js";

/** Finds a suite's tests by running it on the reference, or else on a stand-in. */
export async function declaredTests(
  suite: Suite,
  assignment: Assignment,
  language: Language,
  executor: Executor,
): Promise<TestResult[]> {
  const [reference] = referenceWorks(assignment, [language]);
  const work = reference ?? standIn(suite, assignment, language);
  const tested = { work, copy: assembleCopy(work), packages: await checkRequirements(work) };
  const { results, obstacle } = await runSuite(tested, suite, executor);
  const tests = [...results.values()];
  // A hook that fails may have had tests skipped, which would then be left out for everyone.
  const isInDoubt =
    obstacle &&
    (!obstacle.failure ||
      obstacle.whileLoading ||
      tests.some(({ outcome }) => outcome === "skipped"));
  if (!isInDoubt) return tests;
  const subject = reference
    ? "on the reference"
    : `without a reference in ${assignment.referenceFolder()}`;
  throw new CourseError([
    {
      at: suite.definedAt,
      message: `${suite.path} cannot be run ${subject}. ${reasonFor(obstacle)}`,
    },
  ]);
}

function standIn(suite: Suite, assignment: Assignment, language: Language): Work {
  const text = language.testing?.standIn(unique(namesIn(suite.source)), false) ?? "";
  const names = assignment.files.filter(({ isTests }) => !isTests).map(({ name }) => name);
  const paths = Object.fromEntries(names.map((name) => [name, name + language.extensions[0]]));
  const files = Object.values(paths).map((path) => textFile(path, text));
  const submission = { student: assignment.id, location: "", files, refused: [] };
  return { submission, assignment, language, paths, notes: [], rivals: [] };
}

function reasonFor({ failure, ending }: NonNullable<SuiteRun["obstacle"]>): string {
  if (!failure)
    return ending?.kind === "over-limit" ? "It had to be stopped." : "It ended the program.";
  const [at] = failure.stack;
  return `${at ? `At ${formatPlace(at)}: ` : ""}${showError(failure.error).split("\n")[0]}`;
}
