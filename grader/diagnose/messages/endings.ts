import { type Dialect, mistakeIn } from "../../model/dialect.js";
import type { Ending, Limit } from "../../model/running/observation.js";
import { showError, showValue } from "../../model/values/show.js";
import { textValue } from "../../model/values/value.js";
import { code, shorten } from "../../support/words.js";
import type { EndingProblem } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

const LIMITS: Record<Limit, [problem: string, advice: string]> = {
  lines: ["does not come to an end", "Look for a loop or a recursion that goes on for ever."],
  cpu: [
    "was still computing when its time ran out",
    "Look for a loop or a recursion that does not come to an end.",
  ],
  wall: [
    "stopped making progress and never finished",
    "Look for something that it waits for, and that never comes.",
  ],
  memory: ["ran out of memory", "Look for a list or a string that grows without end."],
  output: [
    "prints far more than it should, and was stopped",
    "Look for a loop or a recursion that prints and never ends.",
  ],
  disk: [
    "wrote far more to files than it should, and was stopped",
    "Look for a loop that writes without end.",
  ],
  processes: ["started too many processes", "This assignment needs only one."],
};

export const ENDING_MESSAGES: Catalogue<EndingProblem> = {
  "missing-assertion": ({ ending, complained }, { actor, dialect }) => ({
    message: `${actor} must refuse these arguments with an assertion.`,
    advice:
      (complained ? "Printing a message does not stop the function. " : "") +
      `Start the function with ${code(dialect.idioms.assertion)}, ` +
      "stating what must be true of them.",
    values: { expected: "a failed assertion", actual: whatItDid(ending, dialect) },
  }),
  "wrong-error": ({ wanted, ending, message }, { actor, dialect }) => {
    const { raise } = dialect.idioms;
    const error = ending.kind === "threw" || ending.kind === "exited" ? ending.error : undefined;
    if (message && error) {
      const values = {
        expected: showValue(message, dialect),
        actual: showValue(textValue(error.message), dialect),
      };
      return { message: `${actor} ${raise}s the right error with the wrong message.`, values };
    }
    const expected = wanted === "any" ? "an error" : wanted;
    return {
      message: `${actor} must ${raise} ${wanted === "any" ? expected : code(wanted)} here.`,
      advice:
        ending.kind === "threw"
          ? undefined
          : `Test for this case first, and use ${code(raise)}. Printing a message or returning a value is not enough.`,
      values: {
        expected,
        actual:
          ending.kind === "threw"
            ? shorten(showError(ending.error), 200)
            : whatItDid(ending, dialect),
      },
    };
  },
  "wrong-exit": ({ wanted, ending }, { actor, dialect }) => {
    const status = wanted === "nonzero" ? "any status but 0" : `status ${wanted}`;
    const found = ending.kind === "exited" ? ending.status : 0;
    return {
      message: `${actor} must exit with ${status} here.`,
      advice:
        ending.kind === "exited"
          ? undefined
          : `Call ${code(dialect.idioms.exit)} with that status.`,
      values: {
        expected: status,
        actual: ending.kind === "returned" ? whatItDid(ending, dialect) : `status ${found}`,
      },
    };
  },
  "exits-early": ({ status, inFunction }, { actor }) =>
    inFunction
      ? {
          message: `${actor} ends the whole program instead of returning.`,
          advice: "Remove this call, and let the function return.",
        }
      : {
          message: `Your program ends with exit status ${status}, which means failure.`,
          advice: "Let it run to its end instead.",
        },
  crash: ({ error, callerLine, callee }, { dialect }) => {
    const { name, message, nature, unknownName } = error;
    const said = firstLineOf(message);
    const ending = said ? `: ${said}` : ".";
    if (nature === "overflow")
      return {
        message: "A function calls itself without end.",
        advice: "It needs a base case, and each call must come closer to that case.",
      };
    if (callee) {
      const trouble = nature === "assertion" ? "an assertion fails" : `it crashes with ${name}`;
      return {
        message: `This line gives ${code(callee)} a value that it cannot take, and ${trouble}${ending}`,
        advice: `${code(callee)} passes its own checks, so look at what is passed to it.`,
      };
    }
    if (nature === "assertion") {
      const advice = callerLine
        ? `Check the arguments of the call on line ${callerLine}, and the condition.`
        : "Check its condition: it must be true for these arguments.";
      return { message: `An assertion fails that should be true here${ending}`, advice };
    }
    if (name === "")
      return {
        message: `Your code throws ${said}, which nothing catches.`,
        advice: dialect.advice.throwErrors,
      };
    const advice = unknownName
      ? `Check that ${code(unknownName)} is spelt correctly, ` +
        "and is defined or imported before this line runs."
      : mistakeIn(error, dialect.mistakes)?.advice;
    return { message: `Your code crashed with ${name}${ending}`, advice };
  },
  died: ({ status }, { actor }) => ({
    message: `${actor} was ended by the system, with status ${status}.`,
  }),
  "endless-loop": (_, { line }) => ({
    message: `The loop on line ${line} never ends.`,
    advice: "Check that each round of the loop brings it closer to its end.",
  }),
  "over-limit": ({ limit }, { actor }) => ({
    message: `${actor} ${LIMITS[limit][0]}.`,
    advice: LIMITS[limit][1],
  }),
  stalled: (_, { actor, dialect }) => ({
    message: `${actor} waits for a result that never comes.`,
    advice: dialect.advice.neverSettles,
  }),
};

/** An error's text may be long, and may run over many lines. */
export function firstLineOf(text: string): string {
  return shorten(text.split("\n")[0] ?? "", 200);
}

function whatItDid(ending: Ending, dialect: Dialect): string {
  if (ending.kind === "returned")
    return `no error, and the result ${shorten(showValue(ending.value, dialect), 1000)}`;
  if (ending.kind === "exited") return `an exit with status ${ending.status}`;
  return ending.kind === "threw"
    ? `the error ${firstLineOf(ending.error.name || ending.error.message)}`
    : "no error";
}
