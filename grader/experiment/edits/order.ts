/** The right pieces, put together in the wrong order. */

import type { Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import { instead, part, parts, replacing } from "../../model/source/syntax-nodes.js";
import { flawAt } from "./alternatives.js";
import { calleeOf, type Finder, nameOfFunction } from "./setting.js";

const HOLDS_A_VALUE = /^(name|index|member)$/;

function exchanging(first: SyntaxNode, second: SyntaxNode): Suggestion["changes"] {
  return [replacing(first, second.text), replacing(second, first.text)];
}

export const swappedOperands: Finder = (node) => {
  const isOrdered = node.kind === "binary" && /^[-+/%]+$/.test(part(node, "operator")?.text ?? "");
  // In `a * 9 / 5`, the neighbour of `5` is `9`.
  const left = part(node, "left");
  const neighbours =
    left?.kind === "binary" && isOrdered ? [...parts(left, "right"), ...parts(node, "right")] : [];
  const members = isOrdered
    ? [...parts(node, "left"), ...parts(node, "right")]
    : [...parts(node, "argument"), ...parts(node, "parameter")];
  const pairsIn = (list: SyntaxNode[]): Suggestion[] =>
    list.flatMap((first, index) =>
      list.slice(index + 1, index + 3).map((second) => ({
        node: first,
        flaw: isOrdered ? flawAt(node) : "swapped",
        name: calleeOf(node) || nameOfFunction(node),
        changes: exchanging(first, second),
      })),
    );
  return [members, neighbours].flatMap(pairsIn);
};

/** The values in a text, whether it is joined with `+` or has them in braces. */
export const exchangedPieces: Finder = (node) => {
  const isSum = (each?: SyntaxNode): boolean =>
    each?.kind === "binary" && part(each, "operator")?.text === "+";
  const termsOf = (each: SyntaxNode): SyntaxNode[] =>
    isSum(each) ? [...parts(each, "left"), ...parts(each, "right")].flatMap(termsOf) : [each];
  const pieces =
    node.kind === "string"
      ? node.children
      : isSum(node) && !isSum(node.parent)
        ? termsOf(node)
        : [];
  const values = pieces.filter(({ kind }) => kind !== "text" && kind !== "string");
  if (values.length === pieces.length) return [];
  return values.slice(1).map((second, index): Suggestion => {
    const first = values[index] as SyntaxNode;
    return {
      node: first,
      flaw: "out-of-order",
      changes: exchanging(first, second),
    };
  });
};

/** A row and a column in each other's places. */
export const swappedKeys: Finder = (node) => {
  const row = node.kind === "index" ? part(node, "object") : undefined;
  const [first, second] = [part(row, "key"), part(node, "key")];
  if (!first || !second || first.text === second.text) return [];
  const name = part(row, "object")?.text;
  return [{ node, flaw: "swapped", name, changes: exchanging(first, second) }];
};

export const backwards: Finder = (node) => {
  const [target, value] = [part(node, "target"), part(node, "value")];
  if (!target || !value || part(node, "operator")?.text !== "=") return [];
  const isReversible = HOLDS_A_VALUE.test(target.kind) && HOLDS_A_VALUE.test(value.kind);
  return isReversible ? [instead(node, "backwards", `${value.text} = ${target.text}`)] : [];
};

/** Two tests in a row, of which the later was to come first. */
export const swappedTests: Finder = (node) => {
  const next = node.parent?.children[node.parent.children.indexOf(node) + 1];
  const isPair = node.kind === "if" && node.parent?.kind === "block" && next?.kind === "if";
  return isPair ? [{ node, flaw: "misplaced", changes: exchanging(node, next) }] : [];
};

/** Brackets that are missing, as in `a + b / 2`. */
export const ungrouped: Finder = (node, { book }) => {
  const operatorOf = (each: SyntaxNode | undefined): string | undefined => {
    const text = each?.kind === "binary" ? part(each, "operator")?.text : undefined;
    return text === undefined || book.comparisons.includes(text) ? undefined : text;
  };
  const own = operatorOf(node);
  /** The operands on one side of `inner` that are nearest to this operator, at each depth. */
  const nearEnds = (inner: SyntaxNode | undefined, side: "left" | "right"): SyntaxNode[] => {
    const isAssociative = operatorOf(inner) === own && own !== "-" && own !== "/";
    const end = own && operatorOf(inner) && !isAssociative ? part(inner, side) : undefined;
    return end ? [end, ...nearEnds(end, side)] : [];
  };
  const bracketing = ({ start }: SyntaxNode, { end }: SyntaxNode): Suggestion => ({
    node,
    flaw: "ungrouped",
    changes: [replacing({ start, end }, `(${node.file.text.slice(start, end)})`)],
  });
  return [
    ...nearEnds(part(node, "right"), "left").map((last) => bracketing(node, last)),
    ...nearEnds(part(node, "left"), "right").map((first) => bracketing(first, node)),
  ];
};
