/** Possible mistakes in reaching the items of a list, a text or a table. */

import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { allIn, holder, instead, part } from "../../model/source/syntax-nodes.js";
import { flawAt } from "./alternatives.js";
import { type Finder, parametersOf, scopeOf, variablesNear } from "./setting.js";

/** The variables that this function indexes or measures. */
function indexedNear(node: SyntaxNode, book: EditSyntax): string[] {
  const { text } = scopeOf(node);
  return variablesNear(node).filter(
    (name) => text.includes(`${name}[`) || text.includes(book.length(name)),
  );
}

/** A position, where the item at that position is meant. */
export const positionForItem: Finder = (node, { book }) => {
  const isRead = /^(left|right|value|argument)$/.test(node.role ?? "");
  if (node.kind !== "name" || !isRead || !holder(node, "for", "while")) return [];
  const sequences = indexedNear(node, book);
  if (sequences.includes(node.text) || !variablesNear(node).includes(node.text)) return [];
  return sequences.map((name) => instead(node, flawAt(node), `${name}[${node.text}]`));
};

/** A smallest or largest so far that starts from a number, and not from an item. */
export const startsFromNumber: Finder = (node) => {
  const isStart = node.role === "value" && node.parent?.kind === "assign";
  return node.kind === "number" && isStart && !holder(node, "for", "while")
    ? parametersOf(scopeOf(node)).map((name) => instead(node, "constant", `${name}[0]`))
    : [];
};

/** A position or an item that is worked out again, where a variable already holds it. */
export const alreadyHeld: Finder = (node) => {
  const isKept = node.kind === "index" && node.role === "value" && node.parent?.kind === "assign";
  return isKept || (node.role === "key" && node.kind !== "name")
    ? variablesNear(node).map((name) => instead(node, flawAt(node), name))
    : [];
};

/** The number of a table's rows, where that of its columns is meant. */
export const wrongDimension: Finder = (node, { book }) => {
  if (node.kind !== "name" || node.parent?.text !== book.length(node.text)) return [];
  const isTable = allIn(scopeOf(node), "index").some(
    (cell) => part(part(cell, "object"), "object")?.text === node.text,
  );
  return isTable ? [instead(node.parent, flawAt(node), book.length(`${node.text}[0]`))] : [];
};
