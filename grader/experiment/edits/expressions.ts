/** Possible mistakes in operators, numbers and the values that they give. */

import { allIn, holder, instead, part, parts } from "../../model/source/syntax-nodes.js";
import { alternatives, conditionAround, flawAt } from "./alternatives.js";
import {
  calleeOf,
  type Finder,
  nameOfFunction,
  operand,
  parametersOf,
  scopeOf,
  variablesNear,
} from "./setting.js";

export const otherOperator: Finder = (node, { book }) => {
  if (node.kind === "step")
    return alternatives(node, [
      node.text.replace(/\+\+|--/, (sign) => (sign === "++" ? "--" : "++")),
    ]);
  if (node.role !== "operator") return [];
  // To multiply or divide by one is a roundabout way to drop the operand.
  const isIdle = (other: string): boolean =>
    /^[*/]+$/.test(other) && part(node.parent, "right")?.text === "1";
  const flaw = conditionAround(node) ? "condition" : "operator";
  return (book.otherOperators[node.text] ?? [])
    .filter((other) => !isIdle(other))
    .map((other) => instead(node, flaw, other, node.text));
};

export const otherConstant: Finder = (node, { book }) => {
  if (node.kind === "boolean") return alternatives(node, book.truths);
  const value = Number(node.text);
  if (node.kind !== "number" || !Number.isInteger(value)) return [];
  return alternatives(node, [value + 1, value - 1].map(String));
};

export const droppedOperand: Finder = (node, { book }) => {
  if (node.kind === "not") return alternatives(node, [part(node, "value")?.text ?? node.text]);
  if (node.kind === "call" && node.parent?.kind !== "expression") {
    const [argument, ...others] = parts(node, "argument");
    const inner =
      others.length > 0 ? undefined : (argument ?? part(part(node, "callee"), "object"));
    return inner ? alternatives(node, [operand(inner)]) : [];
  }
  if (node.kind !== "binary" || book.comparisons.includes(part(node, "operator")?.text ?? ""))
    return [];
  return alternatives(
    node,
    [...parts(node, "left"), ...parts(node, "right")].map(({ text }) => text),
  );
};

export const otherSign: Finder = (node, { book }) => {
  if (node.kind === "other" && /^-\w+$/.test(node.text))
    return alternatives(node, [node.text.slice(1), `${node.text} - 1`]);
  const isPassed = node.role === "argument" && calleeOf(node.parent) !== book.print;
  return node.kind === "name" && isPassed ? alternatives(node, [`-${node.text}`]) : [];
};

/** A value that is worked out, and could be one off. */
export const offByOne: Finder = (node, { book }) => {
  const isResult = node.role === "value" && /^(return|assign)$/.test(node.parent?.kind ?? "");
  const isBound =
    node.role === "right" && book.comparisons.includes(part(node.parent, "operator")?.text ?? "");
  const isShown = holder(node, "string") !== undefined && !node.role;
  const counts = isResult || isBound || isShown || node.role === "key" || node.role === "argument";
  const moved = (by: string, back: RegExp): string =>
    back.test(node.text) ? node.text.replace(back, "") : `${node.text} ${by}`;
  return counts && /^(name|call|member|binary)$/.test(node.kind)
    ? alternatives(node, [moved("+ 1", /\s*-\s*1$/), moved("- 1", /\s*\+\s*1$/)])
    : [];
};

/** The likeliest of those, and one that a change elsewhere can often make up for by luck. */
export const rangeOffByOne: Finder = (node, setting) =>
  node.parent?.role === "iterable" ? offByOne(node, setting) : [];

export const converted: Finder = (node, { book }) => {
  const isKept = node.role === "value" && /^(return|assign)$/.test(node.parent?.kind ?? "");
  const isPassed = node.role === "argument" && calleeOf(node.parent) !== book.print;
  const isUsed =
    /^(name|index)$/.test(node.kind) &&
    (isPassed || /^(right|left|iterable)$/.test(node.role ?? ""));
  return (isKept || isUsed) && /^(name|call|binary|index)$/.test(node.kind)
    ? alternatives(node, [...book.conversions(node.text), book.length(operand(node))])
    : [];
};

export const aliased: Finder = (node, { book }) =>
  node.kind === "name" && node.role === "value" && node.parent?.kind === "assign"
    ? [instead(node, "aliased", book.copy(node.text), node.text)]
    : [];

/** Something that the file writes in full elsewhere, such as a word in place of its letter. */
export const cutShort: Finder = (node) => {
  if (!/^(name|index)$/.test(node.kind) || /^(target|object|callee|key)$/.test(node.role ?? ""))
    return [];
  const fuller = allIn(scopeOf(node), "index").filter(
    (other) => part(other, "object")?.text === node.text,
  );
  return alternatives(
    node,
    [...fuller, ...parts(node, "object")].map(({ text }) => text),
  );
};

export const hardCoded: Finder = (node, { book }) => {
  if (node.kind !== "number") return [];
  const names = variablesNear(node).filter((name) => name !== part(node.parent, "target")?.text);
  const flaw = Number(node.text) > 1 ? "hard-coded" : flawAt(node);
  const texts = [...names.map((name) => book.length(name)), ...names];
  return texts.map((text) => instead(node, flaw, text, node.text));
};

export const otherResult: Finder = (node, { book }) => {
  const value = node.kind === "return" ? part(node, "value") : undefined;
  if (node.kind === "return" && !value)
    return alternatives(
      node,
      variablesNear(node).map((name) => `return ${name}${book.terminator}`),
      "no-return",
    ).map((suggestion) => ({ ...suggestion, name: nameOfFunction(scopeOf(node)) }));
  if (!value) return [];
  const lengths = parametersOf(scopeOf(node)).map((name) => book.length(name));
  return alternatives(value, [...variablesNear(node), ...lengths, "0"]);
};
