/** What each kind of mistake is called for the staff. None holds a name or a value of the student's. */

import type { FindingCode } from "../../model/results/finding.js";
import type { Flaw } from "../../model/source/flaws.js";
import type { Place } from "../../model/source/place.js";
import { isNothing } from "../../model/values/value.js";
import { code, listOf } from "../../support/words.js";
import { type Diagnosis, type Fault, findingCode, type Problem } from "../problem.js";
import { kindOfCrash } from "./crash-titles.js";
import { VAGUE_FLAWS } from "./faults.js";
import { wordsForConstruct } from "./source.js";

const FLAWS: Record<Flaw, string> = {
  "assigns-in-condition": "a condition assigns with `=`",
  "compares-as-statement": "`==` stands for an assignment",
  "stray-semicolon": "a stray `;` ends a loop or an `if`",
  "returns-in-first-round": "a `return` ends the loop in its first round",
  "drops-result": "the result of a call is thrown away",
  shadows: "a block declares a variable again",
  "shadows-outer": "a local variable hides an outer one",
  "loops-over-indexes": "`for … in` gives indexes, and not items",
  "not-called": "a function is named and never called",
  "not-awaited": "a call lacks `await`",
  "not-interpolated": "braces are printed, and not their value",
  "keeps-nothing": "a list is replaced by the result of a method that changes it",
  "always-true-assertion": "an `assert` tests a pair, which is always true",
  "hides-built-in": "a variable hides a built-in function",
  "half-comparison": "one side of a condition compares nothing",
  "chained-comparison": "comparisons are chained",
  "lost-swap": "a swap overwrites one of its values",
  "no-self": "a method lacks `self`",
  "prompt-printed": "a prompt is printed as a line of its own",
  wording: "the wording differs",
  condition: "a condition is wrong",
  value: "a value is worked out wrongly",
  operator: "an operator is the wrong one",
  constant: "a variable is set to the wrong value",
  "wrong-name": "the wrong variable or function is used",
  "hard-coded": "a value is hard-coded",
  quoted: "a name or a number is in quotes",
  "not-a-member": "a member is named without its object",
  "not-initialiser": "the constructor has the wrong name",
  aliased: "a list is shared, and not copied",
  arguments: "a call has the wrong arguments",
  "helper-unused": "input is read without the function that is for it",
  "exits-to-print": "it exits where it should print",
  swapped: "arguments are in the wrong order",
  exchanged: "two variables are in each other's places",
  backwards: "an assignment goes the wrong way",
  ungrouped: "an expression lacks brackets",
  "tested-too-soon": "branches are in the wrong order",
  statement: "a statement does the wrong thing",
  "no-first-value": "a variable has no first value",
  unset: "a variable is used before it is set",
  "changes-constant": "a `const` is changed",
  "not-printed": "a result is never printed",
  "prints-for-return": "it prints its result instead of returning it",
  "result-unused": "a value is worked out and thrown away",
  "returns-too-soon": "a `return` ends the loop too soon",
  "checks-once": "an `if` stands for a loop",
  unchained: "an `if` should be a branch of the one above",
  chained: "a branch should be an `if` of its own",
  misplaced: "a line is in the wrong place",
  unconditional: "a line lacks its condition",
  needless: "a line should not be there",
  missing: "a step is missing",
  "no-special-case": "a special case is not handled",
  "no-else": "an `else` is missing",
  "no-return": "it can reach its end without returning",
  "no-step": "the loop never moves on",
  "not-reset": "a variable is not reset",
  "runs-on": "it goes on where it should stop",
};

const SYMPTOMS: Record<Exclude<FindingCode, `banned/${string}`>, string> = {
  "trailing-space": "a line ends in a space",
  "extra-space": "there is an extra space",
  "missing-space": "a space is missing",
  "letter-case": "the capitals differ",
  punctuation: "the punctuation differs",
  spelling: "a word differs",
  "invisible-character": "a character that is hard to see differs",
  "off-by-one": "a number is off by one",
  "extra-line": "it prints an extra line",
  "missing-line": "a line is missing",
  "wrong-output": "the output is wrong",
  "no-output": "nothing is printed",
  "wanted-more-input": "it asks for too much input",
  "unused-input": "it stops asking too soon",
  "wrong-return": "it returns the wrong value",
  "wrong-argument": "an argument holds the wrong contents afterwards",
  "swapped-arguments": "two parameters are the wrong way round",
  "printed-not-returned": FLAWS["prints-for-return"],
  "missing-assertion": "it accepts arguments that it should refuse",
  "wrong-error": "it does not give the right error",
  "wrong-exit": "the exit status is wrong",
  "wrong-file": "a file is not written as it should be",
  "failed-test": "a test fails",
  "unused-stub": "a function that the checks replace is never called",
  "exits-early": "it exits too soon",
  "runs-on-import": "code runs on import",
  crash: "it crashes",
  "endless-loop": "it never ends",
  "too-much-output": "it prints without end",
  "out-of-memory": "it runs out of memory",
  "too-many-processes": "it starts too many processes",
  "too-much-disk": "it writes too much to files",
  "timed-out": "it waits for ever",
  "syntax-error": "there is a syntax error",
  "bad-import": "an import is wrong",
  "missing-file": "a file was not handed in",
  "missing-function": "it is missing",
  "missing-literal": "a string that the handout prescribes is missing",
  "not-written": "it is not written yet",
  "too-large": "the work is too large",
  "wrong-signature": "its signature is wrong",
  "must-call": "a function that must be called is not",
  "must-import": "a module that must be imported is not",
  "only-imports": "a module is imported that is not allowed",
  "must-recurse": "it is not recursive",
  "must-use": "a required construct is not used",
  "no-tests": "there are too few tests that run",
  "wrong-test": "a test of the student's fails",
  "weak-tests": "the student's tests miss mistakes",
  author: "the author is not given as asked",
  "missing-comment": "comments are missing",
  "type-error": "the type check finds an error",
  "no-any": "type checking is switched off",
  "no-var": "`var` is used",
  "strict-equality": "a comparison is not the strict one",
  "unused-name": "a name is never used",
  "hidden-case": "a hidden check fails",
  "grader-error": "the grader failed",
};

/** Either of these mends many a crash, and which is found says nothing of the mistake. */
const GUARDS: Flaw[] = ["no-special-case", "unset"];

/** To follow the name of a function. `source` is the line that it is on. */
export function kindOfMistake({ problem, fault, line }: Diagnosis, source: string): string {
  const isCrashAlone = (flaw: Flaw, at?: Partial<Place>): boolean =>
    at !== undefined && (GUARDS.includes(flaw) || (at.line === line && VAGUE_FLAWS.includes(flaw)));
  if (!fault || isCrashAlone(fault.flaw, fault.crashAt)) return kindOfProblem(problem, source);
  return (VAGUE_FLAWS.includes(fault.flaw) && kindOnLine(fault, source)) || FLAWS[fault.flaw];
}

/** Which edit mends a line depends on how it is written, and what the line is for does not. */
function kindOnLine({ branch }: Fault, source: string): string | undefined {
  if (branch?.loop) return branch.taken ? "the loop goes on too long" : "the loop stops too soon";
  const [, keyword] = /^\W*(?:else\s+)?(for|while|if|elif|return)\b/.exec(source) ?? [];
  if (keyword === "return") return "a `return` gives the wrong value";
  if (keyword === "for" || keyword === "while") return "the loop has the wrong bounds";
  return keyword && FLAWS.condition;
}

function kindOfProblem(problem: Problem, source: string): string {
  switch (problem.code) {
    case "crash":
      return kindOfCrash(problem.error, source);
    case "wrong-return":
      return isNothing(problem.actual) ? "it returns nothing" : SYMPTOMS["wrong-return"];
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
      return SYMPTOMS[findingCode(problem) as keyof typeof SYMPTOMS];
  }
}
