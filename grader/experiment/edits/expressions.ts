/** Possible mistakes in operators, numbers and the values that they give. */

import type { EditSyntax, Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import {
  alternatives,
  conditionAround,
  type EditContext,
  type EditOperator,
  flawAt,
  isComparison,
  isValueOf,
  nameOfFunction,
  operand,
  operandsOf,
  parametersOf,
  variablesNear,
  variablesOf,
} from "./operator.js";

export function otherOperators(node: SyntaxNode, others: string[] = []): Suggestion[] {
  const flaw = conditionAround(node) ? "condition" : "operator";
  return others.map((other) => node.suggest(flaw, other, node.text));
}

export function otherStep(node: SyntaxNode): Suggestion[] {
  const turned = node.text.replace(/\+\+|--/, (sign) => (sign === "++" ? "--" : "++"));
  return alternatives(node, [turned]);
}

export const otherOperator: EditOperator = (node, { editSyntax }) => {
  if (node.kind === "step") return otherStep(node);
  if (node.role !== "operator") return [];
  // To multiply or divide by one is a roundabout way to drop the operand.
  const isByOne = node.parent?.field("right")?.text === "1";
  const others = editSyntax.otherOperators[node.text];
  return otherOperators(node, isByOne ? others?.filter((other) => !/^[*/]+$/.test(other)) : others);
};

/** The other truth, or the numbers one above and one below. */
export function nextConstants(node: SyntaxNode, { truths }: EditSyntax): Suggestion[] {
  if (node.kind === "boolean") return alternatives(node, truths);
  const value = Number(node.text.replaceAll("_", ""));
  return node.kind === "number" ? alternatives(node, [value + 1, value - 1].map(String)) : [];
}

export const otherConstant: EditOperator = (node, { editSyntax }) =>
  node.kind === "boolean" || Number.isInteger(Number(node.text))
    ? nextConstants(node, editSyntax)
    : [];

export function droppedOperand(
  node: SyntaxNode,
  { editSyntax }: Pick<EditContext, "editSyntax">,
): Suggestion[] {
  if (node.kind === "not") return alternatives(node, [node.field("value")?.text ?? node.text]);
  if (node.kind === "call" && node.parent?.kind !== "expression") {
    const [inner = node.field("callee")?.field("object"), other] = node.fields("argument");
    return inner && !other ? alternatives(node, [operand(inner)]) : [];
  }
  const texts = operandsOf(node).map(({ text }) => text);
  return node.kind === "binary" && !isComparison(node, editSyntax) ? alternatives(node, texts) : [];
}

export const otherSign: EditOperator = (node, { editSyntax }) => {
  if (node.kind === "other" && /^-\w+$/.test(node.text))
    return alternatives(node, [node.text.slice(1), `${node.text} - 1`]);
  const isPassed = node.role === "argument" && node.parent?.callee !== editSyntax.print;
  return node.kind === "name" && isPassed ? alternatives(node, [`-${node.text}`]) : [];
};

/** A value that is worked out, and could be one off. */
export const offByOne: EditOperator = (node, { editSyntax }) => {
  const isResult = isValueOf(node, "return", "assign");
  const isBound = node.role === "right" && isComparison(node.parent, editSyntax);
  const isShown = node.enclosing("string") !== undefined && !node.role;
  const counts = isResult || isBound || isShown || node.role === "key" || node.role === "argument";
  const moved = (by: string, back: RegExp): string =>
    back.test(node.text) ? node.text.replace(back, "") : `${node.text} ${by}`;
  return counts && /^(name|call|member|binary)$/.test(node.kind)
    ? alternatives(node, [moved("+ 1", /\s*-\s*1$/), moved("- 1", /\s*\+\s*1$/)])
    : [];
};

/** The likeliest of those, and one that a change elsewhere can often make up for by luck. */
export const rangeOffByOne: EditOperator = (node, context) =>
  node.parent?.role === "iterable" ? offByOne(node, context) : [];

export const converted: EditOperator = (node, { editSyntax }) => {
  const isKept = isValueOf(node, "return", "assign");
  const isPassed = node.role === "argument" && node.parent?.callee !== editSyntax.print;
  const isUsed =
    /^(name|index)$/.test(node.kind) &&
    (isPassed || /^(right|left|iterable)$/.test(node.role ?? ""));
  return (isKept || isUsed) && /^(name|call|binary|index)$/.test(node.kind)
    ? alternatives(node, [...editSyntax.conversions(node.text), editSyntax.length(operand(node))])
    : [];
};

export const aliased: EditOperator = (node, { editSyntax }) =>
  node.kind === "name" && isValueOf(node, "assign")
    ? [node.suggest("aliased", editSyntax.copy(node.text), node.text)]
    : [];

/** Something that the file writes in full elsewhere, such as a word in place of its letter. */
export const cutShort: EditOperator = (node) => {
  if (!/^(name|index)$/.test(node.kind) || /^(target|object|callee|key)$/.test(node.role ?? ""))
    return [];
  const fuller = node.scope
    .descendants("index")
    .filter((other) => other.field("object")?.text === node.text);
  const texts = [...fuller, ...node.fields("object")].map(({ text }) => text);
  return alternatives(node, texts);
};

export const hardCoded: EditOperator = (node, { editSyntax }) => {
  if (node.kind !== "number") return [];
  const names = variablesNear(node).filter((name) => name !== node.parent?.field("target")?.text);
  const flaw = Number(node.text) > 1 ? "hard-coded" : flawAt(node);
  const texts = [...names.map(editSyntax.length), ...names];
  return texts.map((text) => node.suggest(flaw, text, node.text));
};

export const otherResult: EditOperator = (node, { editSyntax }) => {
  if (node.kind !== "return") return [];
  const [value, scope] = [node.field("value"), node.scope];
  const lengths = parametersOf(scope).map(editSyntax.length);
  if (value) return alternatives(value, [...variablesOf(scope), ...lengths, "0"]);
  return variablesOf(scope).map((name) =>
    node.suggest("no-return", `return ${name}${editSyntax.terminator}`, nameOfFunction(scope)),
  );
};
