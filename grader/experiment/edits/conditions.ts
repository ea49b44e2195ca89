/** Possible mistakes in comparisons, and in how they are joined. */

import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import {
  alternatives,
  type EditOperator,
  flagTests,
  isComparison,
  isLogic,
  operand,
  termsOf,
} from "./operator.js";

export const comparesAsStatement: EditOperator = (node, { editSyntax }) => {
  const target = node.parent?.kind === "expression" ? node.field("left") : undefined;
  if (!target || !isComparison(node, editSyntax)) return [];
  const values = [node.field("right")?.text, ...editSyntax.truths];
  const assignments = values.map((value) => `${target.text} = ${value}`);
  return alternatives(node, assignments, "compares-as-statement");
};

export const negated: EditOperator = (node, { editSyntax }) => {
  const isJoined = /^(left|right)$/.test(node.role ?? "") && isLogic(node.parent, editSyntax);
  const isTest = node.role === "condition" || (isJoined && !isComparison(node, editSyntax));
  return isTest && node.kind !== "not" ? alternatives(node, [editSyntax.not(node.text)]) : [];
};

/** Two texts or lists compared as they are, where their lengths are meant. */
export const comparesWhole: EditOperator = (node, { editSyntax }) => {
  const { length } = editSyntax;
  const [left, operator, right] = node.kind === "binary" ? node.children : [];
  if (left?.kind !== "name" || right?.kind !== "name" || !/^[<>]/.test(node.operator)) return [];
  return alternatives(node, [`${length(left.text)} ${operator?.text} ${length(right.text)}`]);
};

/** As in `answer == "y" or "yes"`. */
export const halfComparison: EditOperator = (node, { editSyntax }) => {
  const isJoined = (each?: SyntaxNode): boolean => isLogic(each, editSyntax);
  const isBare = (each?: SyntaxNode): boolean => /^(string|number)$/.test(each?.kind ?? "");
  if (!isJoined(node) || isJoined(node.parent) || !isBare(node.field("right"))) return [];
  const terms = termsOf(node, isJoined);
  const model = terms.findLast((term) => !isBare(term));
  const compared = model?.field("right");
  if (!model || !compared || !isComparison(model, editSyntax)) return [];
  const opening = node.file.text.slice(model.start, compared.start);
  const changes = terms.filter(isBare).map((term) => replacing(term, opening + term.text));
  return [{ node, flaw: "half-comparison", name: node.field("right")?.text, changes }];
};

/** A loop that ignores a flag which the function sets. */
export const missingConjunct: EditOperator = (node, { editSyntax }) => {
  if (node.role !== "condition" || !node.parent) return [];

  // An `if` that follows another was often meant as its `else`.
  const previous = node.parent.sibling(-1);
  const earlier = previous?.kind === "if" ? previous.fields("condition") : [];
  const tests = [
    ...flagTests(node, editSyntax),
    ...earlier.map((condition) => editSyntax.not(operand(condition))),
  ];
  const own = node.text.includes(` ${editSyntax.or} `) ? `(${node.text})` : node.text;
  return alternatives(node, [...tests.map((test) => `${own} ${editSyntax.and} ${test}`), ...tests]);
};
