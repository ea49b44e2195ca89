/** The right pieces, put together in the wrong order. */

import { replacing } from "../../model/source/edit.js";
import type { Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import {
  type EditOperator,
  flawAt,
  isComparison,
  nameOfFunction,
  operandsOf,
  termsOf,
} from "./operator.js";

const HOLDS_A_VALUE = /^(name|index|member)$/;

function exchanging(first: SyntaxNode, second: SyntaxNode): Suggestion["changes"] {
  return [replacing(first, second.text), replacing(second, first.text)];
}

export const swappedOperands: EditOperator = (node) => {
  const isOrdered = node.kind === "binary" && /^[-+/%]+$/.test(node.operator);
  // In `a * 9 / 5`, the neighbour of `5` is `9`.
  const left = node.field("left");
  const neighbours =
    left?.kind === "binary" && isOrdered ? [...left.fields("right"), ...node.fields("right")] : [];
  const members = isOrdered
    ? operandsOf(node)
    : [...node.fields("argument"), ...node.fields("parameter")];
  const pairsIn = (list: SyntaxNode[]): Suggestion[] =>
    list.flatMap((first, index) =>
      list.slice(index + 1, index + 3).map((second) => ({
        node: first,
        flaw: isOrdered ? flawAt(node) : "swapped",
        name: node.callee || nameOfFunction(node),
        changes: exchanging(first, second),
      })),
    );
  return [members, neighbours].flatMap(pairsIn);
};

/** The values in a text, whether it is joined with `+` or has them in braces. */
export const exchangedPieces: EditOperator = (node) => {
  const isSum = (each?: SyntaxNode): boolean => each?.kind === "binary" && each.operator === "+";
  const terms = isSum(node) && !isSum(node.parent) ? termsOf(node, isSum) : [];
  const pieces = node.kind === "string" ? node.children : terms;
  const values = pieces.filter(({ kind }) => kind !== "text" && kind !== "string");
  if (values.length === pieces.length) return [];
  return values.slice(1).map((second, index) => {
    const first = values[index] as SyntaxNode;
    return { node: first, flaw: "out-of-order", changes: exchanging(first, second) };
  });
};

/** A row and a column in each other's places. */
export const swappedKeys: EditOperator = (node) => {
  const row = node.kind === "index" ? node.field("object") : undefined;
  const [first, second] = [row?.field("key"), node.field("key")];
  if (!first || !second || first.text === second.text) return [];
  const name = row?.field("object")?.text;
  return [{ node, flaw: "swapped", name, changes: exchanging(first, second) }];
};

export const backwards: EditOperator = (node) => {
  const [target, value] = [node.field("target"), node.field("value")];
  if (!target || !value || node.operator !== "=") return [];
  const isReversible = HOLDS_A_VALUE.test(target.kind) && HOLDS_A_VALUE.test(value.kind);
  return isReversible ? [node.suggest("backwards", `${value.text} = ${target.text}`)] : [];
};

/** Two tests in a row, of which the later was to come first. */
export const swappedTests: EditOperator = (node) => {
  const next = node.sibling(1);
  const isPair = node.kind === "if" && node.parent?.kind === "block" && next?.kind === "if";
  return isPair ? [{ node, flaw: "misplaced", changes: exchanging(node, next) }] : [];
};

/** Brackets that are missing, as in `a + b / 2`. */
export const ungrouped: EditOperator = (node, { editSyntax }) => {
  const groupable = (each?: SyntaxNode): string =>
    each?.kind === "binary" && !isComparison(each, editSyntax) ? each.operator : "";
  const own = groupable(node);
  /** The operands on one side of `inner` that are nearest to this operator, at each depth. */
  const nearEnds = (inner: SyntaxNode | undefined, side: "left" | "right"): SyntaxNode[] => {
    const isAssociative = groupable(inner) === own && own !== "-" && own !== "/";
    const end = own && groupable(inner) && !isAssociative ? inner?.field(side) : undefined;
    return end ? [end, ...nearEnds(end, side)] : [];
  };
  const bracketing = ({ start }: SyntaxNode, { end }: SyntaxNode): Suggestion => ({
    node,
    flaw: "ungrouped",
    changes: [replacing({ start, end }, `(${node.file.text.slice(start, end)})`)],
  });
  return [
    ...nearEnds(node.field("right"), "left").map((last) => bracketing(node, last)),
    ...nearEnds(node.field("left"), "right").map((first) => bracketing(first, node)),
  ];
};
