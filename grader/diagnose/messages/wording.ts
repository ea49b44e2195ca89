import { characterName } from "../../support/characters.js";
import { plural } from "../../support/words.js";
import type { WordingProblem } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

export const WORDING_MESSAGES: Catalogue<WordingProblem> = {
  "invisible-character": ({ character, extra, inResult }, { actor }) => {
    const holder = inResult ? `The result of ${actor}` : "Your output";
    return {
      message: `${holder} ${extra ? "holds" : "lacks"} ${characterName(character)}, which is hard to see.`,
      advice: extra
        ? "It often comes with text pasted from a web page or a document. " +
          "Delete that text and type it again."
        : "Copy the text from the handout.",
    };
  },
  "trailing-space": ({ count }) => ({
    message: `Your output has ${extraSpaces(count)} at the end of a line.`,
    advice: "You cannot see it in a terminal, but it counts. Delete it.",
  }),
  "extra-space": ({ count }) => ({ message: `Your output has ${extraSpaces(count)}.` }),
  "missing-space": ({ afterPrompt }) =>
    afterPrompt
      ? {
          message: "A space is missing at the end of a prompt.",
          advice: "Put it inside the quotes, so that the answer stands apart.",
        }
      : { message: "A space is missing from your output." },
  "letter-case": ({ wanted, found }) => ({
    message: `Capital letters matter: "${found}" must be "${wanted}".`,
  }),
  spelling: ({ wanted, found }) => ({
    message: `One word differs: "${found}" must be "${wanted}".`,
  }),
  punctuation: ({ marks }) => {
    if (!marks) return { message: "A line differs in its spaces, capitals or punctuation." };
    const { wanted, found } = marks;
    if (found === "") return { message: `A "${wanted}" is missing from your output.` };
    if (wanted === " ") return { message: `The "${found}" in your output must be a space.` };
    if (wanted === "") return { message: `Your output has an extra "${found}".` };
    return { message: `The punctuation differs: "${found}" must be "${wanted}".` };
  },
  "off-by-one": ({ expected, actual }, { hasLoop }) => ({
    message: `A number is one too ${actual > expected ? "high" : "low"}: ${actual} instead of ${expected}.`,
    advice: hasLoop ? "Check where your loop starts and stops, and when it counts." : undefined,
  }),
};

function extraSpaces(count: number): string {
  return count === 1 ? "an extra space" : plural(count, "extra space");
}
