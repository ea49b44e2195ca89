import { DEFAULT_EXPORT } from "../../model/dialect.js";
import { groupBy } from "../../support/collections.js";
import { code, listOf } from "../../support/words.js";
import type { Obstacle } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

export const OBSTACLE_MESSAGES: Catalogue<Obstacle> = {
  "syntax-error": ({ message, exact }, { file = "" }) => ({
    message: `A syntax error keeps ${code(file)} from running: ${message}`,
    advice: exact ? undefined : "The cause is on this line, or shortly before it.",
  }),
  "failed-import": ({ module }) => ({ message: `The import of ${code(module)} fails.` }),
  "not-imported": ({ names }) => {
    const lines = [...groupBy(names, ({ file }) => file)].map(
      ([file, own]) => `${listOf(own.map(({ name }) => code(name)))} from ${code(file)}`,
    );
    return {
      message: `This file uses ${listOf(names.map(({ name }) => code(name)))} without importing ${names.length === 1 ? "it" : "them"}.`,
      advice: `At the top, import ${lines.join(", and ")}.`,
    };
  },
  "missing-export": ({ path, names, provided }, { dialect }) => {
    if (names.includes(DEFAULT_EXPORT))
      return {
        message: `${code(path)} has no default export.`,
        advice: dialect.advice.noDefaultExport,
      };
    return {
      message: `${code(path)} does not export ${listOf(names.map(code), "or")}.`,
      advice: provided
        ? "That file is provided, so the course's copy takes the place of yours. " +
          "Put anything that you added to it in a file of your own."
        : "Check the spelling, and that the function is there for others to import.",
    };
  },
  "missing-file": ({ wanted, link, similar }) =>
    link
      ? {
          message: `${code(link)} is a link to something outside the submission.`,
          advice: "Hand in the file itself.",
        }
      : {
          message: `${code(wanted)} was not handed in.`,
          advice: similar && `If ${code(similar)} is that file, rename it.`,
        },
  "missing-function": ({ name, kind, owner, nested, similar, found }) => {
    const absent = owner ? `${code(owner)} has no` : "There is no";
    const advice = similar
      ? `If ${code(similar)} is meant to be it, rename that: the name must match exactly.`
      : (foundAdvice(found) ?? "The handout says what it must do.");
    return {
      message: `${absent} ${kind === "name" ? "" : `${kind} `}${code(name)}.`,
      advice: nested
        ? "It is inside another function or block. Move it to the top level of the file."
        : advice,
    };
  },
  "missing-literal": ({ text }) => ({
    message: `Your code must contain the string ${code(JSON.stringify(text))}, and does not.`,
    advice:
      "Write it in one piece, exactly as the handout does. A check puts another in its place.",
  }),
  "ignored-helper": ({ name, hasOwn }, { actor }) => ({
    message: `${actor} never calls the provided ${code(name)}.`,
    advice:
      "The checks decide what it returns, so they pass only if you use it. " +
      `Import it${hasOwn ? ", in place of your own" : ""}, and call it.`,
  }),
  "unused-stub": ({ name }, { actor }) => ({
    message: `${actor} must use ${code(name)}, and never calls it.`,
    advice: "The checks decide what it returns, so they pass only if you use it.",
  }),
  "not-written": ({ names: [first = "", ...later], started, found }) => ({
    message: `${started ? "Next, write" : "A good place to start is"} ${code(first)}.`,
    advice:
      (foundAdvice(found) ?? "It is not written yet. The handout says what it must do.") +
      (later.length === 0 ? "" : ` Still to come after it: ${listOf(later.map(code))}.`),
  }),
};

function foundAdvice(found: string[] = []): string | undefined {
  if (found.length === 0) return undefined;
  const names = listOf(found.slice(0, 5).map(code));
  return `Your file has ${names}. If ${found.length === 1 ? "that" : "one of those"} is meant to be it, rename it: the name must match exactly.`;
}
