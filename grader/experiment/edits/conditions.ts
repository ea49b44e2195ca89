/** Possible mistakes in comparisons, and in how they are joined. */

import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { part, parts, replacing } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { alternatives } from "./alternatives.js";
import { type Finder, flagTests, operand } from "./setting.js";

function isLogic(node: SyntaxNode | undefined, book: EditSyntax): boolean {
  return [book.and, book.or].includes(part(node, "operator")?.text ?? "");
}

export const comparesAsStatement: Finder = (node, { book }) => {
  const operator = node.parent?.kind === "expression" ? part(node, "operator") : undefined;
  const target = part(node, "left");
  if (!operator || !target || !book.comparisons.includes(operator.text)) return [];
  const values = unique([part(node, "right")?.text, ...book.truths]);
  return alternatives(
    node,
    values.map((value) => `${target.text} = ${value}`),
    "compares-as-statement",
  );
};

export const negated: Finder = (node, { book }) => {
  const isJoined = /^(left|right)$/.test(node.role ?? "") && isLogic(node.parent, book);
  const isPlainComparison = book.comparisons.includes(part(node, "operator")?.text ?? "");
  const isTest = node.role === "condition" || (isJoined && !isPlainComparison);
  return isTest && node.kind !== "not" ? alternatives(node, [book.not(node.text)]) : [];
};

/** Two texts or lists compared as they are, where their lengths are meant. */
export const comparesWhole: Finder = (node, { book }) => {
  const [left, operator, right] = node.kind === "binary" ? node.children : [];
  return left?.kind === "name" && right?.kind === "name" && /^[<>]/.test(operator?.text ?? "")
    ? alternatives(node, [`${book.length(left.text)} ${operator?.text} ${book.length(right.text)}`])
    : [];
};

/** As in `answer == "y" or "yes"`. */
export const halfComparison: Finder = (node, { book }) => {
  const isJoined = (each?: SyntaxNode): boolean => isLogic(each, book);
  const isBare = (each?: SyntaxNode): boolean => /^(string|number)$/.test(each?.kind ?? "");
  if (!isJoined(node) || isJoined(node.parent) || !isBare(part(node, "right"))) return [];
  const termsOf = (each: SyntaxNode): SyntaxNode[] =>
    isJoined(each) ? [...parts(each, "left"), ...parts(each, "right")].flatMap(termsOf) : [each];
  const terms = termsOf(node);
  const model = terms.findLast((term) => !isBare(term));
  const compared = part(model, "right");
  if (!model || !compared || !book.comparisons.includes(part(model, "operator")?.text ?? ""))
    return [];
  const opening = node.file.text.slice(model.start, compared.start);
  const changes = terms.filter(isBare).map((term) => replacing(term, opening + term.text));
  return [{ node, flaw: "half-comparison", name: part(node, "right")?.text, changes }];
};

/** A loop that ignores a flag which the function sets. */
export const missingConjunct: Finder = (node, { book }) => {
  if (node.role !== "condition" || !node.parent) return [];

  // An `if` that follows another was often meant as its `else`.
  const siblings = node.parent.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node.parent) - 1];
  const earlier = previous?.kind === "if" ? parts(previous, "condition") : [];
  const tests = [
    ...flagTests(node, book),
    ...earlier.map((condition) => book.not(operand(condition))),
  ];
  const own = node.text.includes(` ${book.or} `) ? `(${node.text})` : node.text;
  return alternatives(node, [...tests.map((test) => `${own} ${book.and} ${test}`), ...tests]);
};
