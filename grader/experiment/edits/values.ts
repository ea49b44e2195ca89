/** A value that is put together from the wrong pieces, or from too few. */

import {
  allIn,
  holder,
  instead,
  isStatement,
  part,
  parts,
  replacing,
  rootOf,
} from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import {
  calleeOf,
  type Finder,
  nameOfFunction,
  operand,
  parametersOf,
  scopeOf,
  variablesNear,
} from "./setting.js";

/** Quotes around what should be a truth, a number or a variable. */
export const quotedValue: Finder = (node, { book }) => {
  const [piece, other] = node.kind === "string" ? node.children : [];
  if (piece?.kind !== "text" || other) return [];
  const isValue =
    /^\d+$/.test(piece.text) || [...book.truths, ...variablesNear(node)].includes(piece.text);
  return isValue ? [instead(node, "quoted", piece.text, piece.text)] : [];
};

/**
 * Two parameters in each other's places, in one statement. Exchanging them in the heading would
 * pass too, so this is tried only where a caller's own names show the heading to be right.
 */
export const exchangedParameters: Finder = (node) => {
  const scope = scopeOf(node);
  const isWhole =
    node.role === "condition" || (isStatement(node) && allIn(node, "block").length === 0);
  if (!isWhole || scope.kind !== "function") return [];
  const parameters = parametersOf(scope);
  const mentions = allIn(node, "name").filter(({ text }) => parameters.includes(text));
  const [first, second, third] = unique(mentions.map(({ text }) => text));
  if (!first || !second || third) return [];
  const isVouchedFor = allIn(rootOf(node), "call").some(
    (call) =>
      calleeOf(call) === nameOfFunction(scope) &&
      parts(call, "argument")
        .map(({ text }) => text)
        .join() === parameters.join(),
  );
  const changes = mentions.map((name) => replacing(name, name.text === first ? second : first));
  return isVouchedFor ? [{ node, flaw: "exchanged", name: first, changes }] : [];
};

/** A result that leaves out what the function was given, or a count that goes the wrong way. */
export const missingOperand: Finder = (node) => {
  const isKept = node.role === "value" && node.parent?.kind === "return";
  const isPassed = node.role === "argument" && holder(node, "while", "for") !== undefined;
  if (node.kind !== "name" || !(isKept || isPassed)) return [];
  const others = parametersOf(scopeOf(node)).filter((name) => name !== node.text);
  const bounds = parts(holder(node, "while"), "condition").flatMap((condition) =>
    allIn(condition, "binary"),
  );
  const limits = bounds.flatMap((each) =>
    part(each, "left")?.text === node.text ? parts(each, "right") : [],
  );
  const texts = isKept
    ? others.flatMap((name) => [`${name} + ${node.text}`, `${name} - ${node.text}`])
    : limits.map((limit) => `${operand(limit)} - ${node.text}`);
  return texts.map((text) => instead(node, "value", text));
};

/** What is to be built up, started from something other than nothing. */
export const emptyStart: Finder = (node) => {
  const isStart =
    node.role === "value" && node.parent?.kind === "assign" && !holder(node, "for", "while");
  if (!isStart || !/^(name|number|other|index)$/.test(node.kind)) return [];
  return ["[]", '""', "0", "{}"]
    .filter((text) => text !== node.text)
    .map((text) => instead(node, "constant", text));
};
