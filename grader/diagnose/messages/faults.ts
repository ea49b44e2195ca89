/** What is wrong on a faulty line. None of it gives the change away, unless the flaw is evident. */

import type { Dialect } from "../../model/dialect.js";
import type { Fix } from "../../model/results/grade.js";
import type { Flaw } from "../../model/source/flaws.js";
import { showValue } from "../../model/values/show.js";
import type { Value } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import { code, listOf, shorten } from "../../support/words.js";
import type { Fault } from "../problem.js";

type FlawMessage = (name: string, fault: Fault) => string;

const FLAWS: Record<Flaw, FlawMessage> = {
  "assigns-in-condition": () =>
    "A single `=` assigns, so this condition changes a variable and compares nothing.",
  "compares-as-statement": () =>
    "This line compares two values and changes nothing. A single `=` assigns.",
  "stray-semicolon": () =>
    "The `;` after the brackets ends this statement, so the lines below do not belong to it.",
  "returns-in-first-round": () =>
    "This `return` ends the loop in its first round, so the other items are never looked at.",
  "drops-result": (name) =>
    `This line calls ${name} and throws the result away. Store it in a variable.`,
  shadows: (name) =>
    `This line makes a second variable called ${name}. The one outside the block does not change.`,
  "shadows-outer": (name) =>
    `This line makes a second variable called ${name}. The one outside the function does not change.`,
  "loops-over-indexes": (name) =>
    `With \`in\`, ${name} is each index ("0", "1" and so on), and not each item.`,
  "not-called": (name) => `${name} is named here and never called. A call needs \`()\`.`,
  "not-awaited": (name) =>
    `This line does not wait for ${name} to finish. The call needs \`await\`.`,
  "not-interpolated": () =>
    "With these quotes, the part in braces is shown as it is written, and not as its value.",
  "keeps-nothing": (name) =>
    `${name} does not give back the list that it works on, so the list is lost here.`,
  "always-true-assertion": () =>
    "With brackets around both parts, this `assert` tests a pair, which is always true.",
  "hides-built-in": (name) =>
    `This variable is called ${name}, so the built-in function of that name can no longer be called.`,
  "half-comparison": (name) =>
    `${name} stands alone here, and is compared with nothing. Each side needs a whole comparison.`,
  "chained-comparison": () =>
    "Comparisons do not chain. The first gives `true` or `false`, and the second compares that.",
  "lost-swap": (name) =>
    `This line overwrites ${name} before the next line reads it, so the two values are not swapped.`,
  "no-self": (name) => `${name} is a method, so its first parameter must be \`self\`.`,
  "prompt-printed": () =>
    "This prompt is printed as a line of its own, so the answer is typed below it.",

  wording: () => "The text on this line is not the expected one.",
  condition: (_, { branch }) => {
    if (!branch) return "This condition is not the right one.";
    if (branch.loop)
      return branch.taken ? "This loop goes on when it should stop." : "This loop stops too soon.";
    return `This condition is ${branch.taken ? "true when it should be false" : "false when it should be true"}.`;
  },
  value: (piece, { name }) =>
    name === undefined
      ? "This line works out the wrong value."
      : `On this line, ${piece} is not the value that is needed.`,
  operator: (name) => `The ${name} on this line is not the operator that is needed.`,
  constant: () => "The value that this line assigns is not the right one.",
  "wrong-name": (name) => `${name} is the wrong name to use on this line.`,
  "hard-coded": (name) => `This line always uses ${name}, which is not right in every case.`,
  quoted: (name) => `In quotes, ${name} is only a piece of text.`,
  "not-a-member": (name) =>
    `On its own, ${name} is a plain name. It is not the ${name} that belongs to the object.`,
  "not-initialiser": (name) =>
    `${name} is not the name of the method that sets up a new object, so it is never run.`,
  aliased: (name) => `This line makes no copy of ${name}: both names stand for the same list.`,
  arguments: (name) => `This call does not give ${name} the arguments that it needs.`,
  "helper-unused": (name) => `This line reads the input itself, and should call ${name} for it.`,
  "exits-to-print": (name) =>
    `${name} ends the whole program with an error. This line should only print its text.`,

  swapped: (name) => `What is in the brackets of ${name} is in the wrong order here.`,
  exchanged: (name) => `${name} and another variable are in each other's places on this line.`,
  backwards: () => "This assignment goes the wrong way. `=` changes what is on its left.",
  ungrouped: () =>
    "This line does its operations in the wrong order. Brackets say which comes first.",
  "tested-too-soon": () =>
    "This condition is tested too soon: it also catches cases that belong to the next branch.",

  statement: () => "This line does not do what is needed here.",
  "no-first-value": (name) => `${name} is given no first value, so it starts as \`undefined\`.`,
  unset: (name) => `${name} needs a first value before this line uses it.`,
  "changes-constant": (name) => `${name} is made with \`const\`, and a later line changes it.`,
  "not-printed": () => "This line works out something to show, and does not print it.",
  "prints-for-return": () => "This line prints a value that it should return.",
  "result-unused": () => "This line works out a value and then throws it away.",
  "returns-too-soon": () => "This `return` ends the loop while there is still more to look at.",
  "checks-once": () => "This `if` checks only once. It should be a loop that checks again.",
  unchained: () =>
    "This `if` is tested even when the one above was true. It should be a branch of that one.",
  chained: () =>
    "This condition is skipped when the one above is true. It should be an `if` of its own.",
  misplaced: () =>
    "This line is in the wrong place. Check which block it is in, and which lines come before it.",
  unconditional: () => "This line should run only in some cases, and nothing tests for them.",
  needless: () => "This line does something that should not happen.",

  missing: (_, { side }) => `A step is missing just ${whereOf(side)}.`,
  "no-special-case": (_, { side }) =>
    `A special case is not handled. A test for it is missing ${whereOf(side)}.`,
  "no-else": () => "Something must also happen when this condition is false.",
  "no-return": (name) => `${name} can reach its end without returning anything.`,
  "no-step": (name) => `The loop needs ${name} to change in each round, and nothing changes it.`,
  "not-reset": (name) =>
    `${name} is set here only once. It keeps its old value when it should start again.`,
  "runs-on": (_, { side }) =>
    `The program should leave the loop or the function just ${whereOf(side)}, and it goes on.`,
};

/** These only say that something on the line is wrong, which a crash there says better. */
export const VAGUE_FLAWS: Flaw[] = [
  "condition",
  "value",
  "operator",
  "constant",
  "wrong-name",
  "statement",
  "needless",
];
/** The values of variables help to make sense of these. */
const WITH_VALUES: Flaw[] = [
  ...VAGUE_FLAWS,
  "hard-coded",
  "swapped",
  "exchanged",
  "ungrouped",
  "backwards",
  "returns-too-soon",
  "tested-too-soon",
  "unconditional",
  "arguments",
];

function whereOf(side: Fault["side"]): string {
  if (side === "after-block") return "after the block that starts on this line";
  return side === "before" ? "before this line" : "after this line";
}

/** Of the edits on one line. Only the first has its values told. */
export function faultMessage(
  faults: [Fault, ...Fault[]],
  crashes: boolean,
  dialect: Dialect,
): string {
  const [first] = faults;
  const told = faults.filter(
    ({ flaw }, index) => !VAGUE_FLAWS.includes(flaw) || (index === 0 && !crashes),
  );
  const sentences = told.map((fault) => FLAWS[fault.flaw](code(fault.name ?? "it"), fault));
  const detail =
    WITH_VALUES.includes(first.flaw) && (pastTheEnd(first) ?? valuesSentence(first, dialect));
  return [...unique(sentences), detail].filter(Boolean).join(" ");
}

function pastTheEnd({ overrun }: Fault): string | undefined {
  if (!overrun) return undefined;
  const { index, sequence, length } = overrun;
  return `It still runs when ${code(index)} is ${length}, but the last index of ${code(sequence)} is ${length - 1}.`;
}

function valuesSentence(
  { values, result, isLastRun }: Fault,
  dialect: Dialect,
): string | undefined {
  const shown = (value: Value): string => code(shorten(showValue(value, dialect), 40));
  const read = values.map(({ name, value }) => `${code(name)} is ${shown(value)}`);
  const set = result && `sets ${code(result.name)} to ${shown(result.value)}`;
  const when = isLastRun ? "The last time that it runs" : "When it goes wrong";
  if (read.length === 0) return set && (isLastRun ? `${when}, it ${set}.` : `It ${set}.`);
  return `${when}, ${listOf(read)}${set ? `, and it ${set}` : ""}.`;
}

export function changeAdvice({ line, before, after }: Fix["edits"][number]): string {
  const quoted = (lines: string): string =>
    lines
      .split("\n")
      .map((each) => code(each.trim()))
      .join(", then ");
  if (after === "") return `Take out ${quoted(before)} on line ${line}.`;
  if (before === "")
    return `After line ${line - 1}, add ${quoted(after)}, indented by ${after.search(/\S/)}.`;
  const indent = before.trim() === after.trim() ? `, indented by ${after.search(/\S/)}` : "";
  return `Change line ${line} to ${quoted(after)}${indent}.`;
}
