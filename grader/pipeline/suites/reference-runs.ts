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
import { runSuite, type TestResult } from "../../run/suites/run-suite.js";
import { assembleCopy } from "../../submissions/work-copy.js";
import { unique } from "../../support/collections.js";
import { textFile } from "../../support/content.js";
import { shorten } from "../../support/words.js";
import { referenceWorks } from "../reference.js";

/** Runs an assignment's suites on its reference, or else on a stand-in. */
export interface ReferenceRuns {
  /** Every test, or those that are wanted. It throws if the suite cannot be run. */
  run(suite: Suite, wanted?: string[]): Promise<TestResult[]>;
  /** Whether no student could pass the test. */
  isBroken(test: TestResult): boolean;
}

const LACKING = /^(ModuleNotFoundError|FixtureLookupError)|Cannot find (module|package)/;

export function referenceRuns(
  assignment: Assignment,
  language: Language,
  executor: Executor,
): ReferenceRuns {
  const [reference] = referenceWorks(assignment, [language]);
  return {
    async run(suite, wanted) {
      const work = reference ?? standIn(suite, assignment, language);
      const tested = { work, copy: assembleCopy(work), packages: await checkRequirements(work) };
      const { results, obstacle } = await runSuite(tested, suite, executor, wanted);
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
      const message = `${suite.path} cannot be run ${subject}${wanted ? ", once some tests are left out" : ""}. ${reasonFor(obstacle)}`;
      throw new CourseError([{ at: suite.definedAt, message }]);
    },
    isBroken: ({ outcome, failure }) =>
      reference
        ? outcome !== "passed"
        : failure !== undefined && LACKING.test(showError(failure.error)),
  };
}

function standIn(suite: Suite, assignment: Assignment, language: Language): Work {
  const text = language.testing?.standIn(unique(namesIn(suite.source)), false) ?? "";
  const names = assignment.files.filter(({ isTests }) => !isTests).map(({ name }) => name);
  const paths = Object.fromEntries(names.map((name) => [name, name + language.extensions[0]]));
  const files = Object.values(paths).map((path) => textFile(path, text));
  const submission = { student: assignment.id, location: "", files, refused: [] };
  return { submission, assignment, language, paths, notes: [], rivals: [] };
}

/** With `isSecret`, it gives no value, since a student may read a grader error. */
export function reasonFor(
  { failure, ending }: Pick<TestResult, "failure" | "ending">,
  isSecret = false,
): string {
  if (!failure)
    return ending?.kind === "over-limit"
      ? "It had to be stopped."
      : ending
        ? "It ended the program."
        : "";
  const { error, stack, values } = failure;
  const where = stack[0] ? `At ${formatPlace(stack[0])}: ` : "";
  if (isSecret) return `${where}${error.name}.`;
  const what = values
    ? `expected ${values.expected}, found ${values.actual}`
    : showError(error).split("\n")[0];
  return `${where}${shorten(what ?? "", 200).replace(/\.?$/, ".")}`;
}
