/** What is wrong on a faulty line. None of it gives the change away, unless the flaw is evident. */

import type { Dialect } from "../../model/dialect.js";
import type { Fix } from "../../model/results/grade.js";
import type { Flaw } from "../../model/source/flaws.js";
import { showValue } from "../../model/values/show.js";
import type { Value } from "../../model/values/value.js";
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
    "This `return` ends the loop in its first round, so the rest is never looked at.",
  "returns-too-soon": () => "This `return` ends the loop while there is still more to look at.",
  "checks-once": () => "This `if` checks only once, and the check may be needed again and again.",
  unchained: () =>
    "This `if` starts afresh, so it is looked at even when the one above has been true.",
  "runs-on": () =>
    "After this line the program goes on to what follows the block, when it should not.",
  "never-changes": (name) => `${name} should change in this block, and nothing ever changes it.`,
  "joins-with-commas": (name) => `This puts a comma between the items of ${name}.`,
  quoted: (name) => `In quotes, ${name} is only a piece of text.`,
  exchanged: (name) => `${name} and another parameter are in each other's places on this line.`,
  "out-of-order": () => "Two of the values in this text are in each other's places.",
  "drops-result": (name) => `The result of ${name} is thrown away here: nothing keeps it.`,
  shadows: (name) =>
    `This line makes a second variable called ${name}. The one outside the block does not change.`,
  "shadows-outer": (name) =>
    `This line makes a second variable called ${name}. The one outside the function does not change.`,
  "loops-over-indexes": (name) =>
    `With \`in\`, ${name} is each position ("0", "1" and so on), and not each item.`,
  "not-called": (name) => `${name} is named here and never called. A call needs \`()\`.`,
  "not-awaited": (name) => `${name} finishes later, and this line goes on without waiting for it.`,
  "not-interpolated": () =>
    "In plain quotes, the part in braces is shown as it is written, and not as its value.",
  "keeps-nothing": () =>
    "This method changes the list itself and does not give it back, so the list is lost here.",
  "always-true-assertion": () =>
    "With brackets around both parts, this `assert` tests a pair, which is always true.",
  "hides-built-in": (name) => `This variable hides the built-in ${name}, which is then called.`,
  "half-comparison": (name) =>
    `${name} stands alone here, and is compared with nothing. Each side needs a whole comparison.`,
  "chained-comparison": () =>
    "Comparisons do not chain. The first gives `true` or `false`, and the second compares that.",
  "not-a-member": (name) =>
    `On its own, ${name} is a plain name. It is not the ${name} that belongs to the object.`,
  "not-initialiser": (name) =>
    `${name} is not the name of the method that sets up a new object, so it is never run.`,
  "no-self": (name) => `${name} has no parameter for the object, which a method is given first.`,
  backwards: () => "This assignment goes the wrong way. `=` changes what is on its left.",
  ungrouped: () => "The operators on this line take effect in another order than is needed.",
  "no-first-value": (name) => `${name} is given no first value, so it starts as \`undefined\`.`,
  "changes-constant": (name) => `${name} is made with \`const\`, and a later line changes it.`,
  wording: () => "The text on this line is not the expected one.",
  condition: (_, { branch }) => {
    if (!branch) return "This condition does not decide as it should.";
    if (branch.loop)
      return branch.taken ? "This loop goes on when it should stop." : "This loop stops too soon.";
    return `This condition is ${branch.taken ? "true when it should be false" : "false when it should be true"}.`;
  },
  value: (piece, { name }) =>
    name === undefined
      ? "This line works out the wrong value."
      : `On this line, ${piece} does not give the value that is needed.`,
  operator: (name) => `The ${name} on this line is not the operator that is needed.`,
  constant: () => "The value that is written on this line is not the right one.",
  "wrong-name": (name) => `This line uses ${name} where it needs something else.`,
  "hard-coded": (name) => `This line always uses ${name}, which is not right in every case.`,
  swapped: (name) => `What is in the brackets of ${name} is in the wrong order here.`,
  aliased: (name) => `This line makes no copy of ${name}: both names stand for the same list.`,
  "no-guard": (name) => `This function goes wrong when ${name} is empty.`,
  "no-return": (name) => `${name} can reach its end without returning anything.`,
  "no-step": (name) => `This loop needs ${name} to change in each round, and it does not.`,
  "not-reset": (name) =>
    `${name} is set here only once, so it still holds its old value when it should start afresh.`,
  "not-printed": () => "This line works out something to show, and does not print it.",
  "prints-for-return": () => "This line prints a value that it should return.",
  "exits-to-print": (name) =>
    `${name} ends the whole program as a failure. This line should only show its text.`,
  "prompt-printed": () =>
    "This prompt is printed as a line of its own, so the answer is typed below it.",
  "helper-unused": (name) => `This line reads the input itself, and so misses what ${name} does.`,
  misplaced: () =>
    "This line runs at the wrong time. Look at where it stands, and at which block it is in.",
  needless: () => "This line runs when it should not.",
  "result-unused": () => "What this line works out is thrown away: nothing keeps it.",
};

/** The values say nothing more of these. */
const WITHOUT_VALUES: Flaw[] = [
  "wording",
  "no-guard",
  "runs-on",
  "quoted",
  "no-return",
  "not-reset",
  "prompt-printed",
  "helper-unused",
  "exits-to-print",
  "not-awaited",
  "not-interpolated",
  "not-called",
  "not-a-member",
  "not-initialiser",
  "no-self",
  "no-first-value",
  "changes-constant",
];

export function faultMessage(fault: Fault, dialect: Dialect): string {
  const what = FLAWS[fault.flaw](code(fault.name ?? "it"), fault);
  const detail = pastTheEnd(fault) ?? valuesSentence(fault, dialect);
  return detail && !WITHOUT_VALUES.includes(fault.flaw) ? `${what} ${detail}` : what;
}

function pastTheEnd({ overrun }: Fault): string | undefined {
  if (!overrun) return undefined;
  const { index, sequence, length } = overrun;
  return `It still runs when ${code(index)} is ${length}, but the last index of ${code(sequence)} is ${length - 1}.`;
}

function valuesSentence({ values, result }: Fault, dialect: Dialect): string | undefined {
  const shown = (value: Value): string => code(shorten(showValue(value, dialect), 40));
  const read = values.map(({ name, value }) => `${code(name)} is ${shown(value)}`);
  const set = result && `sets ${code(result.name)} to ${shown(result.value)}`;
  if (read.length === 0) return set && `It ${set}.`;
  return `When it goes wrong, ${listOf(read)}${set ? `, and it ${set}` : ""}.`;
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
