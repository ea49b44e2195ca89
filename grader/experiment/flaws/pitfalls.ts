/** Mistakes that show in the source, in any language. */

import type { Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { inserting, replacing } from "../../model/source/edit.js";
import type { Pitfall } from "../../model/source/edit-syntax.js";
import { namesIn } from "../../model/source/names.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { indented } from "../source/layout.js";
import {
  assignmentIn,
  bodyOf,
  isComparison,
  isLogic,
  isLoop,
  nameOfFunction,
  ownNodesOf,
  statementsIn,
  termsOf,
  variablesOf,
} from "../source/nodes.js";
import type { Ingredients } from "../values/ingredients.js";

type Finder = (node: SyntaxNode, ingredients: Ingredients) => Pitfall | undefined;

const comparesAsStatement: Finder = (node) =>
  node.parent?.kind === "expression" && isComparison(node)
    ? { node, flaw: "compares-as-statement" }
    : undefined;

/** It stands in the loop itself, or in the `else` of a first `if` that returns too. */
const returnsInFirstRound: Finder = (node) => {
  const body = node.parent?.kind === "block" ? node.parent : node;
  const outer = node.kind === "return" ? body.parent : undefined;
  const loop = outer?.kind === "if" ? outer.parent?.parent : outer;
  if (!outer || !loop || !isLoop(loop) || /\bcontinue\b/.test(loop.text)) return undefined;
  const isSure =
    outer === loop
      ? body.role === "body"
      : bodyOf(loop).includes(outer) &&
        body.role === "else" &&
        outer.children.length === 3 &&
        [bodyOf(outer), statementsIn(body)].every((each) => each.at(-1)?.kind === "return");
  return isSure && loop.kind === "for" ? { node, flaw: "returns-in-first-round" } : undefined;
};

const dropsResult: Finder = (node, { syntax }) => {
  const value = node.kind === "expression" ? node.field("value") : undefined;
  const callee = (value?.kind === "await" ? value.field("value") : value)?.callee ?? "";
  const loop = node.enclosing("while");
  const watched = namesIn(loop?.field("condition")?.text ?? "");
  const isStuck = (): boolean =>
    loop?.descendants("name").every((it) => it.role !== "target" || !watched.includes(it.text)) ??
    false;
  return syntax.onlyGives.test(callee) || (syntax.asks.test(callee) && isStuck())
    ? { node, flaw: "drops-result", name: callee }
    : undefined;
};

const notCalled: Finder = (node, { syntax, functions }) => {
  if (!/^(name|member)$/.test(node.kind) || /^(callee|target|argument)$/.test(node.role ?? ""))
    return undefined;
  const isOwn =
    node.role !== undefined &&
    functions.some((each) => nameOfFunction(each) === node.text) &&
    !variablesOf(node.scope).includes(node.text);
  const isMethod =
    node.kind === "member" &&
    node.field("object")?.text !== syntax.self &&
    (node.parent?.kind === "expression" || syntax.onlyGives.test(node.text));
  return isOwn || isMethod ? { node, flaw: "not-called", name: node.text } : undefined;
};

/** As in `answer == "y" or "yes"`. */
const halfComparison: Finder = (node, { syntax }) => {
  const isJoined = (each?: SyntaxNode): boolean => isLogic(each, syntax);
  const isBare = (each?: SyntaxNode): boolean =>
    /^(string|number)$/.test(each?.kind ?? "") || /^(\[\]|\(\))$/.test(each?.text ?? "");
  if (!isJoined(node) || isJoined(node.parent) || !isBare(node.field("right"))) return undefined;
  const terms = termsOf(node, isJoined);
  const model = terms.findLast((term) => !isBare(term));
  const compared = model?.field("right");
  if (!model || !compared || !isComparison(model)) return undefined;
  const opening = node.file.text.slice(model.start, compared.start);
  const changes = terms
    .filter(isBare)
    .map(({ start, file }) =>
      inserting(start, /\w/.test(file.text[start - 1] ?? "") ? ` ${opening}` : opening),
    );
  return { node, flaw: "half-comparison", name: node.field("right")?.text, changes };
};

/** A prompt that is printed, so that the answer is typed on the line below. */
const printedPrompt: Finder = (node, { syntax }) => {
  const call = node.kind === "expression" ? node.field("value") : undefined;
  const prompt = call?.callee === syntax.print ? call.field("argument") : undefined;
  const next = node.sibling(1);
  const asking = next && prompt && ownNodesOf(next).find(({ callee }) => syntax.asks.test(callee));
  if (!asking || next.descendants("block").length > 0) return undefined;
  const { text } = node.file;
  // The prompt stays where it is, so that its wording can be mended too.
  const changes = [
    replacing(
      { start: node.start, end: prompt.start },
      `${text.slice(next.start, asking.start)}${asking.callee}(`,
    ),
    replacing({ start: prompt.end, end: next.end }, `)${text.slice(asking.end, next.end)}`),
  ];
  return { node, flaw: "prompt-printed", changes };
};

/** As in `a = b` and then `b = a`. */
const lostSwap: Finder = (node, { syntax }) => {
  const [first, second] = [node, node.sibling(1)].map((it) => it?.isStatement && assignmentIn(it));
  const sidesOf = (each: SyntaxNode): string[] => each.children.map(({ text }) => text);
  if (!first || !second || first.operator !== "=") return undefined;
  const [lost = ""] = sidesOf(first);
  if (sidesOf(first).join() !== sidesOf(second).reverse().join()) return undefined;
  const keeping = indented(`${syntax.declaration}held = ${lost}${syntax.terminator}\n`, node);
  const changes = [
    inserting(node.start, keeping),
    replacing(second.field("value") as SyntaxNode, "held"),
  ];
  return { node, flaw: "lost-swap", name: lost, changes };
};

const FINDERS = [
  lostSwap,
  comparesAsStatement,
  returnsInFirstRound,
  dropsResult,
  notCalled,
  halfComparison,
  printedPrompt,
];

/** Those of the statement's own line or lines. */
export function pitfallsIn(statement: SyntaxNode, ingredients: Ingredients): Pitfall[] {
  const names = ingredients.functions.flatMap((each) => nameOfFunction(each) ?? []);
  return ownNodesOf(statement).flatMap((node) => [
    ...ingredients.syntax.pitfalls.flatMap((find) => find(node, names) ?? []),
    ...FINDERS.flatMap((find) => find(node, ingredients) ?? []),
  ]);
}

/** A method that its object lacks has not done what a flaw says of it, unless the flaw lost the object. */
export function isBorneOut(
  { node, flaw }: Pitfall,
  { observation }: Verdict,
  { syntax }: Ingredients,
): boolean {
  const ending = lastEnding(observation);
  if (ending.kind !== "threw" || ending.stack[0]?.line !== node.at.line) return true;
  const isLost = syntax.nothings.some((nothing) => ending.error.message.includes(nothing));
  return isLost || (flaw !== "keeps-nothing" && flaw !== "drops-result");
}
