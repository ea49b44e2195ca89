/** What an assignment bans or requires. */

import type { CONSTRUCTS } from "../../model/source/outline.js";
import { code } from "../../support/words.js";
import type { ProblemOf } from "../problem.js";
import type { Catalogue } from "./catalogue.js";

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

const WORDS: Record<(typeof CONSTRUCTS)[number] | "recursion", ConstructWords> = {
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
    subject: (text) => `${code(text)} is a loop in disguise, and`,
    instead: "Write the loop out.",
    noun: "`map`, `filter` or one of their kin",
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

function wordsForConstruct(construct: string): ConstructWords {
  const name = code(construct.slice(construct.indexOf(":") + 1));
  if (construct.startsWith("call:"))
    return { subject: () => `Calling ${name}`, instead: "Write that step yourself.", noun: name };
  if (construct.startsWith("import:"))
    return {
      subject: () => `Importing ${name}`,
      instead: "Do without it.",
      noun: `the module ${name}`,
    };
  return WORDS[construct as keyof typeof WORDS];
}

export const CONSTRUCT_MESSAGES: Catalogue<ProblemOf<"banned" | "must-use">> = {
  banned: ({ ban, text }) => {
    const { subject, instead } = wordsForConstruct(ban);
    return { message: `${subject(text)} is not allowed in this assignment.`, advice: instead };
  },
  "must-use": ({ construct, within }) => ({
    message: `${within ? code(within) : "The program"} must use ${wordsForConstruct(construct).noun}.`,
    advice: "The handout asks for it, so that you practise it.",
  }),
};
