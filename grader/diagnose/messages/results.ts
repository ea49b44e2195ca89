import type { Dialect } from "../../model/dialect.js";
import { type Expected, isMatcher } from "../../model/values/expected.js";
import { showError } from "../../model/values/show.js";
import { isNothing, isNumeric, type Value } from "../../model/values/value.js";
import { code, listOf, shorten } from "../../support/words.js";
import type { ResultProblem } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

export const RESULT_MESSAGES: Catalogue<ResultProblem> = {
  "wrong-return": ({ expected, actual }, { actor, dialect }) => {
    if (isNothing(actual) && !isNothing(expected))
      return {
        message: `${actor} returns nothing.`,
        advice: "Every path through it needs a `return` with a value.",
      };
    if (isNothing(expected) && !isNothing(actual))
      return { message: `${actor} must not return a value.` };
    const kind = kindToReturn(expected, actual, dialect);
    return { message: `${actor} ${kind ? `must return ${kind}` : "returns the wrong value"}.` };
  },
  "failed-test": ({ name, error, givesNothing }) => {
    const words = error.nature === "assertion" ? error.message : showError(error);
    const [first = "", ...rest] = words
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    const subject = name === undefined ? "The tests cannot start" : `The test "${name}" fails`;
    const details = rest.length > 0 ? [first, ...rest].slice(0, 8) : [];
    return {
      message:
        first && rest.length === 0
          ? `${subject}: ${shorten(first, 300).replace(/(?<![.!?])$/, ".")}`
          : `${subject}.`,
      advice: [
        givesNothing &&
          "It gets nothing back. Every path through the function needs a `return` with a value.",
        details.map((line) => shorten(line, 200)).join(" · "),
      ]
        .filter(Boolean)
        .join(" "),
    };
  },
  "wrong-argument": ({ argument, change }, { actor }) => {
    const name = typeof argument === "string" ? code(argument) : `argument ${argument}`;
    if (change === "wrong") return { message: `${actor} leaves the wrong contents in ${name}.` };
    if (change === "unwanted")
      return {
        message: `${actor} changes ${name}, which must stay as it was.`,
        advice: "Work on a copy, or build a new one.",
      };
    return {
      message: `${actor} leaves ${name} unchanged.`,
      advice:
        "Change its items in place. " +
        "Giving the parameter a new value changes nothing for the caller.",
    };
  },
  "swapped-arguments": ({ pair }, { actor }) => {
    const names = pair.map((each) => (typeof each === "string" ? code(each) : `number ${each}`));
    return {
      message: `${actor} has two parameters the wrong way round.`,
      advice:
        `It gives the right results once ${listOf(names)} change places. ` +
        "Check their order, and which one it uses where.",
    };
  },
  "printed-not-returned": (_, { actor, dialect }) => ({
    message: `${actor} prints its result instead of returning it.`,
    advice: `${code(dialect.idioms.print)} only shows a value. Use \`return\` to hand it to the caller.`,
  }),
};

/** The kind of value that was wanted, where it is the kind that is wrong. */
function kindToReturn(expected: Expected, actual: Value, dialect: Dialect): string | undefined {
  if (expected.kind === "any" || expected.kind === "unordered" || expected.kind === "oneOf")
    return undefined;
  const wanted = dialect.kindName(isMatcher(expected) ? "string" : expected.kind);
  if (actual.kind !== "opaque" && dialect.kindName(actual.kind) === wanted) return undefined;
  if (isMatcher(expected) || expected.exact) return wanted;
  if (isNumeric(expected)) return isNumeric(actual) ? undefined : "a number";
  return expected.kind === "list" && actual.kind === "tuple" ? undefined : wanted;
}
