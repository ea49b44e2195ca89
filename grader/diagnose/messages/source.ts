/** What is wrong with the source: a rule that it breaks, or a construct that is banned or required. */

import type { Dialect } from "../../model/dialect.js";
import type { SignatureFlaw, SourceProblem } from "../../model/results/violation.js";
import type { CONSTRUCTS } from "../../model/source/outline.js";
import { code, listOf, plural, shorten } from "../../support/words.js";
import type { ProblemOf } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

type OfRules = Exclude<
  SourceProblem,
  ProblemOf<"no-tests" | "few-tests" | "idle-tests" | "wrong-test" | "weak-tests">
>;

const HABITS: Dialect["habits"] = {
  any: { problem: "switches type checking off", advice: "State the real type." },
  suppression: { problem: "hides an error", advice: "Remove it, and fix the error." },
};

interface ConstructWords {
  /** To start "… is not allowed" with. */
  subject(text: string): string;
  instead: string;
  /** To end "… must use" with. */
  noun: string;
}

const SEARCH_BY_HAND =
  "Look at one item at a time in a loop of your own, or call a function of yours that does.";
const loop = (text: string): string => `A ${code(text)} loop`;

const CONSTRUCT_WORDS: Record<(typeof CONSTRUCTS)[number] | "recursion", ConstructWords> = {
  "for-loop": {
    subject: loop,
    instead: "Use a `while` loop with a counter.",
    noun: "a `for` loop",
  },
  "while-loop": {
    subject: loop,
    instead: "The handout says how to repeat instead.",
    noun: "a `while` loop",
  },
  "do-while": {
    subject: loop,
    instead: "Do the first step before a plain `while` loop.",
    noun: "a `do … while` loop",
  },
  "iteration-method": {
    subject: (text) => `${code(text)} does the work of a loop, and`,
    instead: "Write the loop out.",
    noun: "`map`, `filter` or a method like them",
  },
  comprehension: {
    subject: () => "Building a collection in one expression",
    instead: "Start with an empty one, and add to it in a loop.",
    noun: "a comprehension, or what does its work in your language",
  },
  in: {
    subject: (text) => `The ${code(text)} operator`,
    instead: SEARCH_BY_HAND,
    noun: "the `in` operator",
  },
  "search-method": {
    subject: (text) => `Searching with ${code(text)}`,
    instead: SEARCH_BY_HAND,
    noun: "a method that searches",
  },
  break: {
    subject: code,
    instead: "Put that test in the loop's condition instead.",
    noun: "`break`",
  },
  "string-method": {
    subject: (text) => `The string method ${code(text)}`,
    instead: "Work with the string's length and its single characters instead.",
    noun: "a string method",
  },
  slice: { subject: () => "Slicing", instead: "Copy the items one at a time.", noun: "a slice" },
  class: { subject: () => "A class", instead: "Use functions and plain data.", noun: "a class" },
  try: { subject: code, instead: "Test for the problem before it happens.", noun: "`try`" },
  lambda: {
    subject: () => "A function with no name",
    instead: "Define it as an ordinary function.",
    noun: "a function with no name",
  },
  recursion: { subject: () => "Recursion", instead: "Use a loop instead.", noun: "recursion" },
};

export function wordsForConstruct(construct: string): ConstructWords {
  const name = code(construct.slice(construct.indexOf(":") + 1));
  if (construct.startsWith("call:"))
    return { subject: () => `Calling ${name}`, instead: "Write that step yourself.", noun: name };
  if (construct.startsWith("import:"))
    return {
      subject: () => `Importing ${name}`,
      instead: "Do without it.",
      noun: `the module ${name}`,
    };
  return CONSTRUCT_WORDS[construct as keyof typeof CONSTRUCT_WORDS];
}

export const SOURCE_MESSAGES: Catalogue<OfRules> = {
  banned: ({ ban, text }) => {
    const { subject, instead } = wordsForConstruct(ban);
    return { message: `${subject(text)} is not allowed in this assignment.`, advice: instead };
  },
  "must-use": ({ construct, within }) => ({
    message: `${within ? code(within) : "The program"} must use ${wordsForConstruct(construct).noun}.`,
    advice: "The handout asks for it, so that you practise it.",
  }),
  "must-call": ({ names, within }) => ({
    message: `${within ? code(within) : "The program"} never calls ${listOf(names.map(code), "or")}.`,
    advice:
      `The handout asks you to call ${names.length === 1 ? "it" : "them"}, ` +
      "rather than do the same work again.",
  }),
  "must-import": ({ modules }) => ({
    message: `The assignment asks you to import ${listOf(modules.map(code), "or")}.`,
    advice: "Import it at the top of the file, and use it.",
  }),
  "only-imports": ({ module, allowed }) => ({
    message: `${code(module)} may not be imported in this assignment.`,
    advice:
      allowed.length > 0
        ? `You may import only ${listOf(allowed.map(code))}.`
        : "Write it without any library.",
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
      return { message: `${code(variable)} is given no value. Use \`=\` to give it one.`, advice };
    const need = flaw ? "be a string, written in quotes" : `hold ${describe}`;
    return { message: `${code(variable)} must ${need}.`, advice };
  },
  "missing-comment": ({ names, isStarters, docstring }, { dialect, file = "" }) => {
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
  },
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
