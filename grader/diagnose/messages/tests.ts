/** What is wrong with a student's own tests. */

import type { UncoveredBehaviour } from "../../model/results/violation.js";
import { unique } from "../../support/collections.js";
import { code, listOf, plural } from "../../support/words.js";
import type { ProblemOf } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

const MOST_LISTED = 4;

export const TEST_MESSAGES: Catalogue<ProblemOf<"no-tests" | "wrong-test" | "weak-tests">> = {
  "no-tests": ({ unloadable, exits }, { file = "", dialect }) => {
    if (exits)
      return {
        message: `This line ends the program as soon as ${code(file)} is imported, so no test runs.`,
        advice: `Remove it, or put it under a guard, as in ${code(dialect.idioms.guard)}.`,
      };
    return unloadable
      ? {
          message: `The tests in ${code(file)} cannot be run against a right solution.`,
          advice:
            "Run them yourself, and check that they import only what the handout asks for, " +
            "and that they come to an end.",
        }
      : {
          message: `There is no test in ${code(file)}.`,
          advice: "Check that each is named and declared as the handout shows.",
        };
  },
  "wrong-test": ({ names, outside }) => {
    if (outside)
      return {
        message: "Your tests fail on a right solution, in code that runs around or after a test.",
        advice:
          "Look at what is checked in a test that holds other tests, in a hook, or in a timer. " +
          "Tests earn points only once all of that passes on a right solution.",
      };
    const named =
      names.length === 0 ? "A test of yours" : listOf(names.slice(0, MOST_LISTED).map(code));
    return {
      message: `${named} ${names.length > 1 ? "fail" : "fails"} on a right solution.`,
      advice:
        "It expects something that the handout does not say. " +
        "Tests earn points only once they all pass on a right solution.",
    };
  },
  "weak-tests": ({ total, missed }) => {
    const gaps = unique(missed.map(behaviourOf));
    const listed = gaps.length > MOST_LISTED ? [...gaps.slice(0, MOST_LISTED), "more"] : gaps;
    return {
      message: `Your tests let ${missed.length} of ${plural(total, "wrong version")} pass.`,
      advice: `No test covers: ${listed.join("; ")}.`,
    };
  },
};

function behaviourOf({ description, function: name, shownBy }: UncoveredBehaviour): string {
  if (description) return `a version that ${description}`;
  const subject = name ? code(name) : "the program";
  return shownBy ? `what ${subject} does in "${shownBy}"` : `an edge case of ${subject}`;
}
