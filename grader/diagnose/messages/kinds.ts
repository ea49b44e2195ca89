/** Chooses the words for a kind of mistake. */

import type { Flaw } from "../../model/source/flaws.js";
import { isNothing } from "../../model/values/value.js";
import { code, listOf } from "../../support/words.js";
import { type Diagnosis, type Fault, findingCode, type Problem } from "../problem.js";
import { kindOfCrash, withoutOwnWords } from "./crash-titles.js";
import { VAGUE_FLAWS } from "./faults.js";
import { wordsForConstruct } from "./source.js";
import { FLAW_TITLES, SYMPTOM_TITLES } from "./titles.js";
import { WORDING_MESSAGES } from "./wording.js";

/** Either of these mends many a crash, and which is found says nothing of the mistake. */
const GUARDS: Flaw[] = ["no-special-case", "unset"];
/** With the vague flaws, these are found for many unlike mistakes. */
const UNSPECIFIC: Flaw[] = ["missing", "misplaced", "arguments", "unconditional"];
/** No mistake in logic shows as one of these. */
const SLIPS: Problem["code"][] = [
  "trailing-space",
  "extra-space",
  "missing-space",
  "letter-case",
  "punctuation",
];
/** A line that ends by returning or assigning a literal. To start from 0 or 1 is logic, and no such value. */
const FIXED_VALUE =
  /(?:\breturn|(?<![=!<>+*/%-])=(?! *[01] *;? *$)) *(?:-?[\d.]+|true|false|none|null|"[^"]*"|'[^']*') *;? *$/i;

interface Kind {
  /** To follow the name of a function. */
  words: string;
  /** Another way of writing the same mistake could get other words. */
  isVague: boolean;
  /** It is only in how a line of output is worded. */
  isWording?: boolean;
}

/** `source` is the line that it is on. */
export function kindOfMistake({ problem, fault, line }: Diagnosis, source: string): Kind {
  const isWording =
    problem.code === "missing-line" ||
    (problem.code in WORDING_MESSAGES && problem.code !== "off-by-one");
  const ofProblem = { words: kindOfProblem(problem, source), isVague: true, isWording };
  if (!fault || (fault.crashAt && GUARDS.includes(fault.flaw))) return ofProblem;
  const { flaw, name = "", crashAt, isOwnSymptom = true } = fault;
  if (![...VAGUE_FLAWS, ...UNSPECIFIC].includes(flaw))
    return {
      words: FLAW_TITLES[flaw],
      isVague: false,
      isWording: flaw === "wording" || flaw === "prompt-printed",
    };
  if ((crashAt && crashAt.line === line) || (isOwnSymptom && SLIPS.includes(problem.code)))
    return ofProblem;
  const isValue = flaw === "value" || flaw === "constant";
  if (isValue && !fault.branch && (FIXED_VALUE.test(source) || Number(name) > 1))
    return { words: "a fixed value is the wrong one", isVague: false };
  return {
    words: (VAGUE_FLAWS.includes(flaw) && kindOnLine(fault, source)) || FLAW_TITLES[flaw],
    isVague: true,
  };
}

/** What the line is for says more than the edit that mends it. */
function kindOnLine({ branch }: Fault, source: string): string | undefined {
  if (branch?.loop) return branch.taken ? "the loop goes on too long" : "the loop stops too soon";
  if (/^\s*return\b/.test(source)) return "a `return` gives the wrong value";
  // A line that holds a body too may be wrong in either.
  const [, keyword] = /^\W*(?:else\s+)?(for|while|if|elif)\b.*[:{]\s*$/.exec(source) ?? [];
  if (keyword === "for" || keyword === "while") return "the loop has the wrong bounds";
  return keyword && FLAW_TITLES.condition;
}

function kindOfProblem(problem: Problem, source: string): string {
  switch (problem.code) {
    case "crash":
      return kindOfCrash(problem.error, source);
    case "wrong-return":
      return isNothing(problem.actual) ? "it returns nothing" : SYMPTOM_TITLES["wrong-return"];
    case "syntax-error":
    case "type-error":
      return `${SYMPTOM_TITLES[problem.code]}: ${withoutOwnWords(problem.message)}`;
    case "punctuation":
      return problem.marks?.wanted.trim()
        ? `a "${problem.marks.wanted}" is wanted`
        : SYMPTOM_TITLES.punctuation;
    case "banned":
      return `${wordsForConstruct(problem.ban).noun} is used, which is banned`;
    case "must-use":
      return `${wordsForConstruct(problem.construct).noun} is never used`;
    case "must-call":
      return `${listOf(problem.names.map(code), "or")} is never called`;
    case "ignored-helper":
    case "unused-stub":
      return `${code(problem.name)} is never called`;
    case "missing-file":
      return `${code(problem.wanted)} was not handed in`;
    case "unused-import":
      return "an import is never used";
    default:
      return SYMPTOM_TITLES[findingCode(problem) as keyof typeof SYMPTOM_TITLES];
  }
}
