import type { Expected } from "../../model/values/expected.js";
import { matcherWords, regexWords } from "../../model/values/matcher-words.js";
import { unique } from "../../support/collections.js";
import { code, plural, shorten } from "../../support/words.js";
import type { NearMiss, OutputProblem } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

export const OUTPUT_MESSAGES: Catalogue<OutputProblem> = {
  "wrong-output": ({ what }, { actor, dialect }) =>
    ({
      line: { message: "A line of your output is not the expected one." },
      prompt: { message: "A prompt is not the expected one." },
      path: {
        message: `From here on, ${actor.replace("Your", "your")} prints other lines than it should.`,
      },
      "answer-on-next-line": {
        message: "The answer must be typed on the same line as its prompt.",
        advice: `Pass the prompt to ${code(dialect.idioms.input)}, with no line break at its end.`,
      },
      "no-line-break": { message: "The last line of your output has no line break." },
      "extra-line-break": { message: "Your output must not end in a line break." },
      unexplained: { message: `${actor} does not behave as this check expects.` },
    })[what],
  "unmet-output": ({ expected, nearly }) => ({
    message: `Your output must ${demandOf(expected)}.`,
    advice: nearly && nearMissAdvice(nearly),
  }),
  "must-ask": ({ hasAsked }, { actor, hasLoop }) => ({
    message: `${actor} must ask ${hasAsked ? "again" : "for input"} here, but it finishes.`,
    advice: hasAsked ? askingAdvice(hasLoop) : undefined,
  }),
  "extra-line": ({ blank, mustBeSilent }, { actor }) => {
    const reason = mustBeSilent ? ", and must print nothing" : " that should not be there";
    return {
      message: `${actor} prints ${blank ? "a blank line" : "a line"}${reason}.`,
      advice: "Remove it, or print it only when it belongs.",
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
      absent: { message: silent, advice: "Check that a line which prints is reached." },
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
  "wanted-more-input": ({ idle }, { actor, dialect, hasLoop }) =>
    idle
      ? {
          message: `${actor} is still waiting for input when it should be over.`,
          advice: dialect.advice.stillListening,
        }
      : {
          message: `${actor} asks for more input when it should be finished.`,
          advice: hasLoop ? "Check the condition that ends your loop." : undefined,
        },
  "reads-ahead": (_, { actor, dialect }) => ({
    message: `${actor} reads all of the input at once, and so cannot answer each line in turn.`,
    advice: `Read one line at a time, as ${code(dialect.idioms.input)} does.`,
  }),
  "unused-input": ({ count }, { actor, hasLoop }) => ({
    message: `${actor} finishes too early, with ${plural(count, "answer")} still to be typed.`,
    advice: askingAdvice(hasLoop),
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

function askingAdvice(hasLoop: boolean): string | undefined {
  return hasLoop ? "Check the condition that ends your loop." : undefined;
}

/** What follows "must". */
function demandOf(expected: Expected): string {
  if (expected.kind === "contains") return `show ${expected.pieces.map(quoted).join(", then ")}`;
  if (expected.kind === "oneOf") return unique(expected.items.map(demandOf)).join(", or ");
  if (expected.kind === "regex") return `be ${regexWords(expected, quoted)}`;
  if (expected.kind !== "string") return `be ${matcherWords(expected)}`;
  return expected.text.trim() === "" ? "be empty" : `be ${quoted(expected.text)}`;
}

function nearMissAdvice({ piece, found, how }: NearMiss): string {
  if (how === "too-early") return `It shows ${quoted(piece)} too early.`;
  if (how === "letter-case") return `It shows ${quoted(found)}, and capital letters matter.`;
  return `It shows ${quoted(found)}, which is not the same as ${quoted(piece)}.`;
}

function quoted(text: string): string {
  return code(shorten(text.trim().replaceAll("\n", " ⏎ "), 80));
}
