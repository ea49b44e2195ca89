/** Says what kind of mistake an edit mends, once it is found. Every name comes from the student's own text. */

import type { FoundEdit } from "../../model/results/experiments.js";
import type { Flaw } from "../../model/source/flaws.js";
import { namesIn } from "../../model/source/names.js";
import type { Candidate } from "../edits/candidate.js";
import { endsBlock, type Gap } from "../source/layout.js";
import {
  assignmentIn,
  bodyOf,
  conditionAround,
  isLiteral,
  isLoop,
  linesOf,
  loopAround,
  nameOfFunction,
  variablesOf,
} from "../source/nodes.js";
import type { Ingredients } from "../values/ingredients.js";

/** `text` is all that the edit writes. */
type Edit = Candidate & Ingredients & { text: string };
/** Whether it fits, or the name that the flaw is then about. */
type Pattern = [Flaw, (edit: Edit) => boolean | string | undefined];

/** Beyond this, a piece of a line is no easier to take in than the line. */
const LONGEST_PIECE = 40;

const OF_A_GAP: Pattern[] = [
  ["no-special-case", ({ text }) => /^if\b.*\breturn\b/s.test(text)],
  [
    "no-return",
    ({ node, text }) =>
      /^return\b/.test(text) && bodyOf(node.scope).at(-1) === node && nameOfFunction(node.scope),
  ],
  ["no-else", ({ gap }) => gap?.side === "else"],
  ["runs-on", ({ text }) => /^(return|break|continue)\b/.test(text)],
  [
    "no-step",
    ({ node, text, gap }) => {
      const [name = ""] = namesIn(text);
      const loop = loopAround(node);
      const isSet = loop?.mentionsOf(name).some(({ role }) => role === "target");
      return (
        gap &&
        endsBlock(gap) &&
        loop?.field("condition")?.mentionsOf(name)[0] &&
        /^\S+ [-+]?= /.test(text) &&
        !isSet &&
        name
      );
    },
  ],
  ["missing", () => true],
];

const OF_A_STATEMENT: Pattern[] = [
  ["misplaced", ({ operator }) => operator === "move"],
  [
    "not-reset",
    ({ operator, node }) => operator === "insert" && assignmentIn(node)?.field("target")?.text,
  ],
  ["unconditional", ({ operator }) => operator === "wrap"],
  ["condition", ({ operator, node }) => operator === "unwrap" && node.kind === "if"],
  ["needless", ({ operator }) => operator === "delete"],
  [
    "tested-too-soon",
    ({ operator, node, changes }) =>
      operator === "reorder" &&
      node.kind === "if" &&
      changes.some(({ start }) => start === node.field("body")?.start),
  ],
  [
    "exchanged",
    ({ operator, node, changes }) =>
      operator === "reorder" &&
      node.kind !== "function" &&
      node.file.text.slice(changes[0]?.start, changes[0]?.end),
  ],
  ["swapped", ({ operator, node }) => operator === "reorder" && nameOfFunction(node)],
  ["checks-once", ({ node, text }) => node.kind === "if" && text === "while"],
  ["unchained", ({ node, text }) => node.kind === "if" && /^(else if|elif)$/.test(text)],
  ["chained", ({ node, text }) => node.kind === "if" && node.role === "else" && text === "if"],
  ["changes-constant", ({ node, text }) => text === "let" && namesIn(node.text)[1]],
  [
    "no-first-value",
    ({ node }) =>
      assignmentIn(node)?.field("value") === undefined && assignmentIn(node)?.field("target")?.text,
  ],
  [
    "not-a-member",
    ({ node, text, syntax }) =>
      text.startsWith(`${syntax.self}.`) && assignmentIn(node)?.field("target")?.text,
  ],
  [
    "prints-for-return",
    ({ node, text, syntax }) =>
      node.field("value")?.callee === syntax.print && /^return;?$/.test(text),
  ],
  [
    "not-printed",
    ({ node, text, syntax }) =>
      text.startsWith(`${syntax.print}(`) && !node.text.startsWith(syntax.print),
  ],
  [
    "result-unused",
    ({ node, changes }) =>
      node.kind === "expression" && !assignmentIn(node) && changes[0]?.start === changes[0]?.end,
  ],
  [
    "returns-too-soon",
    ({ node, text }) =>
      node.kind === "return" && loopAround(node) !== undefined && !/\breturn\b/.test(text),
  ],
  ["statement", () => true],
];

const OF_AN_EXPRESSION: Pattern[] = [
  ["wording", ({ operator, node }) => operator === "reword" && /\w/.test(node.text)],
  [
    "wording",
    ({ node, syntax }) =>
      node.kind === "string" &&
      !/\w/.test(node.text) &&
      node.statement.field("value")?.callee === syntax.print,
  ],
  ["not-initialiser", ({ node }) => node.role === "name" && node.text],
  ["not-a-member", ({ node, text, syntax }) => text === `${syntax.self}.${node.text}` && node.text],
  [
    "exits-to-print",
    ({ node, text, syntax }) =>
      node.role === "callee" && text.startsWith(syntax.print) && node.text,
  ],
  [
    "helper-unused",
    ({ node, text, syntax, functions }) =>
      syntax.asks.test(node.callee) &&
      functions.map(nameOfFunction).find((name) => text.startsWith(`${name}(`)),
  ],
  [
    "quoted",
    ({ node, text, changes }) =>
      node.kind === "string" &&
      text === "" &&
      changes[0]?.start === node.start &&
      node.text.slice(1, -1),
  ],
  [
    "hard-coded",
    ({ node, text, operator }) =>
      operator === "replace" &&
      namesIn(text).some((name) => variablesOf(node.scope).includes(name)) &&
      (node.kind === "string"
        ? /\b\d+\b/.exec(node.text)?.[0]
        : Number(node.text) > 1 && node.text),
  ],
  // Nobody means to assign to a loop's own variable.
  [
    "statement",
    ({ operator, node }) =>
      operator === "reorder" &&
      node.kind === "assign" &&
      namesIn(loopAround(node)?.field("target")?.text ?? "").includes(
        node.field("value")?.text ?? "",
      ),
  ],
  ["backwards", ({ operator, node }) => operator === "reorder" && node.kind === "assign"],
  ["ungrouped", ({ operator, text }) => operator === "reorder" && text === "()"],
  ["swapped", ({ operator, node }) => operator === "reorder" && node.callee],
  ["condition", ({ node }) => conditionAround(node) !== undefined],
  ["arguments", ({ operator, node }) => /^(insert|delete)$/.test(operator) && node.callee],
  [
    "aliased",
    ({ node, text, syntax }) =>
      node.kind === "name" &&
      node.parent?.kind === "assign" &&
      [syntax.operations.toList].flat()[0]?.replace("$1", "") === text &&
      node.text,
  ],
  ["operator", ({ node }) => node.role === "operator" && node.text],
  [
    "wrong-name",
    ({ node, operator, text }) =>
      operator === "replace" &&
      /^(name|token)$/.test(node.kind) &&
      /^[\p{L}_$][\w.]*$/u.test(text) &&
      node.text,
  ],
  [
    "constant",
    ({ node }) => isLiteral(node) && node.role === "value" && node.parent?.kind === "assign",
  ],
  [
    "value",
    ({ node }) =>
      node.text.length <= LONGEST_PIECE && !/[\n`]/.test(node.text) ? node.text : true,
  ],
];

export function describe(candidate: Candidate, ingredients: Ingredients): FoundEdit {
  const { node, changes, gap, operator, pitfall, isBorrowed } = candidate;
  const [own, ...others] = candidate.parts ?? [candidate];
  const text = own.changes
    .map(({ replacement }) => replacement)
    .filter((each) => each.trim() !== ingredients.syntax.maths.import)
    .join("")
    .trim();
  const edit = { ...own, changes: own.changes, ...ingredients, text };
  const isInsertion = gap !== undefined && operator === "insert";
  const patterns = isInsertion ? OF_A_GAP : node.isStatement ? OF_A_STATEMENT : OF_AN_EXPRESSION;
  const [flaw, fits] = patterns.find(([, test]) => test(edit)) as Pattern;
  const name = fits(edit);
  const named = pitfall ?? { flaw, name: typeof name === "string" ? name : undefined };
  const place =
    isInsertion && !pitfall ? placeOfGap(gap, flaw) : { at: (pitfall?.node ?? node).at };
  const branch =
    named.flaw === "condition" && node.isStatement ? node : conditionAround(node)?.parent;
  const [first, ...rest] = branch?.isStatement ? bodyOf(branch) : [];
  return {
    ...place,
    flaw: named.flaw,
    name: named.name,
    edits: changes.map((change) => ({ ...change, at: node.at })),
    alsoAt: others.map((other) => other.node.at),
    isStructural: node.isStatement && (operator !== "replace" || text.includes("\n")),
    isBorrowed: isBorrowed ?? false,
    governs: branch && first && { loop: isLoop(branch), lines: linesOf(first, rest.at(-1)) },
  };
}

/** What is missing from a function as a whole is told at its heading, and the rest as near as can be. */
function placeOfGap({ neighbour, side }: Gap, flaw: Flaw): Pick<FoundEdit, "at" | "side"> {
  if (flaw === "no-return") return { at: neighbour.scope.at };
  if (side !== "after" || !neighbour.field("body")) return { at: neighbour.at, side };
  const next = neighbour.sibling(1);
  return next ? { at: next.at, side: "before" } : { at: neighbour.at, side: "after-block" };
}
