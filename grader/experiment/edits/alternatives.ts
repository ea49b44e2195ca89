/** Other texts for an expression, and what kind of flaw each would show. */

import type { Flaw, Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import { instead, isStatement, part } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";

/** The condition that a node is part of, if any. */
export function conditionAround(node: SyntaxNode): SyntaxNode | undefined {
  if (node.role === "condition") return node;
  return isStatement(node) || !node.parent ? undefined : conditionAround(node.parent);
}

export function flawAt(node: SyntaxNode): Flaw {
  if (conditionAround(node)) return "condition";
  const isConstant =
    /^(number|boolean|string)$/.test(node.kind) &&
    part(node.parent, "target") &&
    !/^[-+*]/.test(part(node.parent, "operator")?.text ?? "");
  return isConstant ? "constant" : "value";
}

export function alternatives(node: SyntaxNode, texts: string[], flaw = flawAt(node)): Suggestion[] {
  return unique(texts)
    .filter((text) => text !== node.text)
    .map((text) => instead(node, flaw, text));
}
