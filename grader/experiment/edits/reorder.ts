/** The right pieces, in another order. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import {
  assignmentIn,
  isComparison,
  isLiteral,
  isLogic,
  operandsOf,
  ownNodesOf,
  termsOf,
} from "../source/nodes.js";
import type { Candidate, EditOperator } from "./candidate.js";

type Pair = [SyntaxNode, SyntaxNode];

function exchanging(node: SyntaxNode, cost: number, ...pairs: Pair[]): Candidate[] {
  if (pairs.every(([first, second]) => first.text === second.text)) return [];
  const changes = pairs.flatMap(([first, second]) => [
    replacing(first, second.text),
    replacing(second, first.text),
  ]);
  return [{ operator: "reorder", node, changes, cost }];
}

function nearPairsIn<Item>(list: Item[]): [Item, Item][] {
  return list.flatMap((first, index) =>
    list.slice(index + 1, index + 3).map((second): [Item, Item] => [first, second]),
  );
}

/** Operands, arguments, parameters, keys, the values in a text, or the sides of an assignment. */
export const exchanged: EditOperator = (node, { site }) => {
  const isArithmetic = (each?: SyntaxNode): boolean =>
    each?.kind === "binary" && !isComparison(each) && !isLogic(each, site.situation.syntax);
  const isChain = isArithmetic(node) && !isArithmetic(node.parent);
  const [target, value] = [node.field("target"), node.field("value")];
  const isReversible =
    node.operator === "=" &&
    [target, value].every((each) => /^(name|index|member)$/.test(each?.kind ?? ""));
  const lists = [
    isComparison(node) ? [] : operandsOf(node),
    isChain ? termsOf(node, isArithmetic) : [],
    node.fields("argument"),
    node.fields("parameter"),
    [...(node.field("object")?.fields("key") ?? []), ...node.fields("key")],
    /^(string|other)$/.test(node.kind) && !node.isStatement
      ? node.children.filter(({ kind }) => kind !== "text" && kind !== "token")
      : [],
    isReversible ? [target as SyntaxNode, value as SyntaxNode] : [],
  ];
  // To change a heading is dearer than to change the line that misreads it.
  const cost = node.kind === "function" ? 4.4 : 2.7;
  return lists.flatMap(nearPairsIn).flatMap((pair) => exchanging(node, cost, pair));
};

/** Two variables throughout a statement, the values of two constants, or two branches. */
export const exchangedAcross: EditOperator = (statement, { site }) => {
  if (!statement.isStatement) return [];
  const variables = site.variables().map(({ text }) => text);
  const mentions = ownNodesOf(statement).filter(
    ({ kind, text }) => kind === "name" && variables.includes(text),
  );
  const distinct = unique(mentions.map(({ text }) => text));
  const ofNames = nearPairsIn(distinct.length > 3 ? [] : distinct).map(
    (pair): Candidate => ({
      operator: "reorder",
      node: statement,
      changes: mentions
        .filter(({ text }) => pair.includes(text))
        .map((name) => replacing(name, pair[Number(name.text === pair[0])] as string)),
      cost: 3.3,
    }),
  );

  const constantIn = (each?: SyntaxNode): SyntaxNode[] =>
    (each && assignmentIn(each)?.fields("value").filter(isLiteral)) ?? [];
  const ofConstants = constantIn(statement).flatMap((own) =>
    [1, 2]
      .flatMap((offset) => constantIn(statement.sibling(offset)))
      .filter(({ kind }) => kind === own.kind)
      .flatMap((other) => exchanging(own, 2.6, [own, other])),
  );

  const next =
    statement.field("else") ?? (statement.role === "else" ? statement.sibling(1) : undefined);
  const pairOf = (role: "condition" | "body"): Pair =>
    [statement.field(role), next?.field(role)] as Pair;
  const isPair = statement.kind === "if" && next?.kind === "if";
  return [
    ...ofNames,
    ...ofConstants,
    ...(isPair ? exchanging(statement, 3.2, pairOf("condition"), pairOf("body")) : []),
  ];
};

/** Brackets around two operands that are not taken together, as in `a + b / 2`. */
export const regrouped: EditOperator = (node) => {
  const groupable = (each?: SyntaxNode): string =>
    each?.kind === "binary" && !isComparison(each) ? each.operator : "";
  const own = groupable(node);
  /** The operands on one side of `inner` that are nearest to this operator, at each depth. */
  const nearEnds = (inner: SyntaxNode | undefined, side: "left" | "right"): SyntaxNode[] => {
    const isAssociative = groupable(inner) === own && own !== "-" && own !== "/";
    const end = own && groupable(inner) && !isAssociative ? inner?.field(side) : undefined;
    return end ? [end, ...nearEnds(end, side)] : [];
  };
  const bracketing = ({ start }: SyntaxNode, { end }: SyntaxNode): Candidate => ({
    operator: "reorder",
    node,
    changes: [inserting(start, "("), inserting(end, ")")],
    cost: 2.7,
  });
  return [
    ...nearEnds(node.field("right"), "left").map((last) => bracketing(node, last)),
    ...nearEnds(node.field("left"), "right").map((first) => bracketing(first, node)),
  ];
};
