import type { Dialect } from "../../model/dialect.js";
import type { SignatureFlaw, SourceProblem } from "../../model/results/violation.js";
import { code, listOf, plural, shorten } from "../../support/words.js";
import type { ProblemOf } from "../problem.js";
import type { Catalogue, MessageContext, Words } from "./catalogue.js";

type OfRules = Exclude<
  SourceProblem,
  ProblemOf<"banned" | "must-use" | "no-tests" | "wrong-test" | "weak-tests">
>;

const HABITS: Dialect["habits"] = {
  any: { problem: "switches type checking off", advice: "State the real type." },
  suppression: { problem: "hides an error", advice: "Remove it, and mend what it hides." },
};

export const SOURCE_MESSAGES: Catalogue<OfRules> = {
  "must-call": ({ names, within }) => ({
    message: `${within ? code(within) : "The program"} never calls ${listOf(names.map(code), "or")}.`,
    advice:
      `The handout asks you to call ${names.length === 1 ? "it" : "them"}, ` +
      "rather than do the same work again.",
  }),
  "must-import": ({ module }) => ({
    message: `The assignment asks you to import ${code(module)}.`,
    advice: "Import it at the top of the file, and use it.",
  }),
  "must-recurse": ({ name }) => ({
    message: `${code(name)} must be recursive.`,
    advice: "Have it call itself on a smaller problem, with a case that stops.",
  }),
  "wrong-signature": ({ name, flaw, declaration }) => ({
    message: signatureFlaw(code(name), flaw),
    advice: `Declare it as ${code(declaration)}.`,
  }),
  author: ({ describe, variable, flaw }, { dialect }) => {
    const advice = `Write ${code(dialect.idioms.author)} near the top, with ${describe} between the quotes.`;
    if (variable === undefined)
      return { message: "The file does not say who its author is.", advice };
    if (flaw === "unset")
      return { message: `${code(variable)} is given no value: that takes \`=\`.`, advice };
    const need = flaw ? "be a string, written in quotes" : `hold ${describe}`;
    return { message: `${code(variable)} must ${need}.`, advice };
  },
  "missing-comment": missingComment,
  "type-error": ({ message }) => ({
    message: `The type check found an error: ${shorten(message, 300)}`,
    advice: "Your editor underlines the spot.",
  }),
  habit: ({ habit, text, advice }, { dialect }) => {
    const words = dialect.habits[habit] ?? HABITS[habit];
    return { message: `${code(text)} ${words?.problem}.`, advice: advice ?? words?.advice };
  },
  "unused-name": ({ names }) => {
    const listed = names.map((name) => (name === undefined ? "a name" : code(name)));
    return {
      message: `${listOf(listed)} ${listed.length === 1 ? "is" : "are"} never used.`,
      advice: "Use it where you meant to, or delete it.",
    };
  },
  "unused-import": ({ name }, { line }) => ({
    message: `${name === undefined ? "This line" : code(name)} is imported but never used.`,
    advice: `Editors add imports as you type. Remove it from line ${line}.`,
  }),
  "missing-module": ({ module, reason, meant }, { line }) => ({
    message: `${code(module)} cannot be imported: ${reason}.`,
    advice: meant
      ? `Did you mean ${code(meant)}?`
      : `If you do not use what line ${line} imports, your editor added it: delete the line.`,
  }),
};

function signatureFlaw(name: string, flaw: SignatureFlaw): string {
  if (flaw.kind === "count")
    return `${name} must have ${plural(flaw.wanted, "parameter")}, and has ${flaw.found}.`;
  const { param, wanted, found } = flaw;
  const types = `${code(wanted)}, not ${code(found ?? "")}`;
  if (param === undefined)
    return found ? `${name} must return ${types}.` : `${name} does not state its return type.`;
  const subject = `The parameter ${code(param)} of ${name}`;
  return found ? `${subject} must be of type ${types}.` : `${subject} has no stated type.`;
}

function missingComment(
  { names, isStarters, docstring }: ProblemOf<"missing-comment">,
  { dialect, file = "" }: MessageContext,
): Words {
  const [noun, form] = [docstring ? "docstring" : "comment", code(dialect.idioms.comment)];
  if (!names) {
    return {
      message: isStarters
        ? `The ${noun} at the top of ${code(file)} is still the starter's.`
        : `${code(file)} has no ${noun} at its top.`,
      advice: `Start the file with a ${form} of your own that says what the program is for.`,
    };
  }
  const lack = `${names.length === 1 ? "has" : "have"} no ${noun}${isStarters ? " of your own" : ""}`;
  return {
    message: `${listOf(names.map(code))} ${lack}.`,
    advice: `Give each function a ${form} that says what it does. ${dialect.advice.commentPlace}`,
  };
}
