/** A value that is put together from the wrong pieces, or that is the wrong item of a list. */

import { replacing } from "../../model/source/edit.js";
import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import {
  alternatives,
  type EditOperator,
  flawAt,
  isValueOf,
  loopAround,
  nameOfFunction,
  operand,
  parametersOf,
  variablesNear,
} from "./operator.js";

/** Quotes around what should be a truth, a number or a variable. */
export const quotedValue: EditOperator = (node, { editSyntax }) => {
  const [piece, other] = node.kind === "string" ? node.children : [];
  if (piece?.kind !== "text" || other) return [];
  const isValue =
    /^\d+$/.test(piece.text) || [...editSyntax.truths, ...variablesNear(node)].includes(piece.text);
  return isValue ? [node.suggest("quoted", piece.text, piece.text)] : [];
};

/**
 * Two parameters in each other's places, in one statement. Exchanging them in the heading would
 * pass too, so this is tried only where a caller's own names show the heading to be right.
 */
export const exchangedParameters: EditOperator = (node) => {
  const { scope } = node;
  const isWhole =
    node.role === "condition" || (node.isStatement && node.descendants("block").length === 0);
  if (!isWhole || scope.kind !== "function") return [];
  const parameters = parametersOf(scope);
  const mentions = node.descendants("name").filter(({ text }) => parameters.includes(text));
  const [first, second, third] = unique(mentions.map(({ text }) => text));
  if (!first || !second || third) return [];
  const isVouchedFor = node.root
    .descendants("call")
    .filter((call) => call.callee === nameOfFunction(scope))
    .some((call) => `${call.fields("argument").map(({ text }) => text)}` === `${parameters}`);
  const changes = mentions.map((name) => replacing(name, name.text === first ? second : first));
  return isVouchedFor ? [{ node, flaw: "exchanged", name: first, changes }] : [];
};

/** A result that leaves out what the function was given, or a count that goes the wrong way. */
export const missingOperand: EditOperator = (node) => {
  const isKept = isValueOf(node, "return");
  const isPassed = node.role === "argument" && loopAround(node) !== undefined;
  if (node.kind !== "name" || !(isKept || isPassed)) return [];
  const others = parametersOf(node.scope).filter((name) => name !== node.text);
  const limits = (node.enclosing("while")?.fields("condition") ?? [])
    .flatMap((condition) => condition.descendants("binary"))
    .flatMap((each) => (each.field("left")?.text === node.text ? each.fields("right") : []));
  const texts = isKept
    ? others.flatMap((name) => [`${name} + ${node.text}`, `${name} - ${node.text}`])
    : limits.map((limit) => `${operand(limit)} - ${node.text}`);
  return texts.map((text) => node.suggest("value", text));
};

/** What is to be built up, started from something other than nothing. */
export const emptyStart: EditOperator = (node) => {
  const isStart = isValueOf(node, "assign") && !loopAround(node);
  if (!isStart || !/^(name|number|other|index)$/.test(node.kind)) return [];
  return alternatives(node, ["[]", '""', "0", "{}"], "constant");
};

/** The variables that this function indexes or measures. */
function indexedNear(node: SyntaxNode, editSyntax: EditSyntax): string[] {
  const { text } = node.scope;
  return variablesNear(node).filter(
    (name) => text.includes(`${name}[`) || text.includes(editSyntax.length(name)),
  );
}

/** A position, where the item at that position is meant. */
export const positionForItem: EditOperator = (node, { editSyntax }) => {
  const isRead = /^(left|right|value|argument)$/.test(node.role ?? "");
  if (node.kind !== "name" || !isRead || !loopAround(node)) return [];
  const sequences = indexedNear(node, editSyntax);
  if (sequences.includes(node.text) || !variablesNear(node).includes(node.text)) return [];
  return sequences.map((name) => node.suggest(flawAt(node), `${name}[${node.text}]`));
};

/** A smallest or largest so far that starts from a number, and not from an item. */
export const startsFromNumber: EditOperator = (node) =>
  node.kind === "number" && isValueOf(node, "assign") && !loopAround(node)
    ? parametersOf(node.scope).map((name) => node.suggest("constant", `${name}[0]`))
    : [];

/** A position or an item that is worked out again, where a variable already holds it. */
export const alreadyHeld: EditOperator = (node) => {
  const isKept = node.kind === "index" && isValueOf(node, "assign");
  return isKept || (node.role === "key" && node.kind !== "name")
    ? variablesNear(node).map((name) => node.suggest(flawAt(node), name))
    : [];
};

/** The number of a table's rows, where that of its columns is meant. */
export const wrongDimension: EditOperator = (node, { editSyntax }) => {
  if (node.kind !== "name" || node.parent?.text !== editSyntax.length(node.text)) return [];
  const isTable = node.scope
    .descendants("index")
    .some((cell) => cell.field("object")?.field("object")?.text === node.text);
  return isTable ? [node.parent.suggest(flawAt(node), editSyntax.length(`${node.text}[0]`))] : [];
};
