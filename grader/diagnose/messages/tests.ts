/** What is wrong with a student's own tests. */

import type { UncoveredBehaviour } from "../../model/results/violation.js";
import { unique } from "../../support/collections.js";
import { code, listOf, plural } from "../../support/words.js";
import type { ProblemOf } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

const MOST_LISTED = 4;

export const TEST_MESSAGES: Catalogue<
  ProblemOf<"no-tests" | "few-tests" | "idle-tests" | "wrong-test" | "weak-tests">
> = {
  "no-tests": ({ unloadable, exits, onOwn }, { file = "", dialect }) => {
    if (exits)
      return {
        message: `This line ends the program as soon as ${code(file)} is imported, so no test runs.`,
        advice: `Remove it, or put it under a guard, as in ${code(dialect.idioms.guard)}.`,
      };
    return unloadable
      ? {
          message: `The tests in ${code(file)} cannot be run against ${onOwn ? "your own code" : "a right solution"}.`,
          advice:
            "Run them yourself, and check that they import only what the handout asks for, " +
            "and that they come to an end.",
        }
      : {
          message: `There is no test in ${code(file)}.`,
          advice: "Check that each is named and declared as the handout shows.",
        };
  },
  "few-tests": ({ found, atLeast }, { file = "" }) => ({
    message: `${code(file)} has ${plural(found, "test")}, and must have at least ${atLeast}.`,
  }),
  "idle-tests": ({ tested }) => ({
    message: `Your tests never call anything in ${code(tested)}.`,
    advice: "Import a function from it, call it in a test, and check what it gives.",
  }),
  "wrong-test": ({ names, outside, onOwn }) => {
    const solution = onOwn ? "your own code" : "a right solution";
    if (outside)
      return {
        message: `Your tests fail on ${solution}, in code that runs around or after a test.`,
        advice:
          "Look at what is checked in a test that holds other tests, in a hook, or in a timer. " +
          `Tests earn points only once all of that passes on ${solution}.`,
      };
    const named =
      names.length === 0 ? "A test of yours" : listOf(names.slice(0, MOST_LISTED).map(code));
    return {
      message: `${named} ${names.length > 1 ? "fail" : "fails"} on ${solution}.`,
      advice: onOwn
        ? "Run your tests yourself, and fix the code or the test."
        : "It expects something that the handout does not say. " +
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
