import { code, plural } from "../../support/words.js";
import type { OutputProblem } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

export const OUTPUT_MESSAGES: Catalogue<OutputProblem> = {
  "wrong-output": ({ what }, { actor, dialect }) =>
    ({
      line: { message: "A line of your output is not the expected one." },
      prompt: { message: "A prompt is not the expected one." },
      path: {
        message: `${actor} takes a different path here than it should.`,
        advice: "Check the condition that leads to this line.",
      },
      "answer-on-next-line": {
        message: "The answer must be typed on the same line as its prompt.",
        advice: `Pass the prompt to ${code(dialect.idioms.input)}, with no line break at its end.`,
      },
      "no-line-break": { message: "The last line of your output has no line break." },
      "extra-line-break": { message: "Your output must not end in a line break." },
      unexplained: { message: `${actor} does not behave as this check expects.` },
    })[what],
  "extra-line": ({ blank, mustBeSilent }, { actor }) => {
    const reason = mustBeSilent ? "it should not: it must print nothing" : "should not be there";
    return {
      message: `${actor} prints ${blank ? "a blank line" : "a line"} that ${reason}.`,
      advice: "Remove it, or check the condition under which it is printed.",
    };
  },
  "missing-line": ({ count, blank, afterLine }) => {
    const what = count > 1 ? `${count} lines are` : blank ? "A blank line is" : "A line is";
    const when = afterLine === undefined ? "at the very start" : `after line ${afterLine} has run`;
    return { message: `${what} missing from your output.`, advice: `It belongs ${when}.` };
  },
  "no-output": ({ main: state, guarded }, { dialect }) => {
    const main = code(dialect.main);
    const start = code(guarded ? dialect.idioms.guard : `${dialect.main}()`);
    const silent = "Your program prints nothing.";
    return {
      absent: { message: silent, advice: "A function runs only when something calls it." },
      called: {
        message: silent,
        advice: `Check that the call of ${main} is reached. The usual way is ${start}`,
      },
      uncalled: {
        message: `Nothing ran, because ${main} is never called.`,
        advice: `End the file with ${start}`,
      },
      "calls-itself": {
        message: `Nothing ran, because the only call of ${main} is inside ${main} itself.`,
        advice: "Move it, with its guard, out of the function to the left margin.",
      },
    }[state];
  },
  "wanted-more-input": ({ idle }, { actor, dialect }) =>
    idle
      ? {
          message: `${actor} is still waiting for input when it should be over.`,
          advice: dialect.advice.stillListening,
        }
      : {
          message: `${actor} asks for more input when it should be finished.`,
          advice: "Check the condition that ends the loop around this question.",
        },
  "reads-ahead": (_, { actor, dialect }) => ({
    message: `${actor} reads all of the input at once, and so cannot answer each line in turn.`,
    advice: `Read one line at a time, as ${code(dialect.idioms.input)} does.`,
  }),
  "unused-input": ({ count }, { actor }) => ({
    message: `${actor} finishes too early, with ${plural(count, "answer")} still to be typed.`,
    advice: "Check the condition that decides whether to ask again.",
  }),
  "runs-on-import": ({ leftover }, { file = "", line, dialect }) => {
    const subject = line === undefined ? "Some code" : `Line ${line} of ${code(file)}`;
    return {
      message: `${subject} runs as soon as the file is ${leftover ? "run or " : ""}imported.`,
      advice: leftover
        ? "It looks like a test of your own. Remove it before you hand in."
        : `Put what starts the program under a guard: ${code(dialect.idioms.guard)}`,
    };
  },
  "wrong-file": ({ name, state }, { actor }) => {
    if (state === "different")
      return { message: `${actor} writes the wrong contents to ${code(name)}.` };
    return state === "empty"
      ? {
          message: `${actor} leaves ${code(name)} empty.`,
          advice: "Check that the lines which write to it are reached.",
        }
      : {
          message: `${actor} does not write the file ${code(name)}.`,
          advice: "Check the name under which it opens the file.",
        };
  },
};
