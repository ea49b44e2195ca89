/** What the edit operators share. Each looks at one node, and suggests edits that may fix it. */

import type { Verdict } from "../../model/results/verdict.js";
import type { Flaw } from "../../model/source/flaws.js";
import { namesIn } from "../../model/source/names.js";
import type { EditSyntax, Suggestion, SyntaxKind, SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";

/** What an operator knows besides its node. */
export interface EditContext {
  editSyntax: EditSyntax;
  /** The failing case that the edits are first tried on. */
  failedCase: Verdict;
  /** Every function of the student's own. */
  functions: SyntaxNode[];
}

export type EditOperator = (node: SyntaxNode, context: EditContext) => Suggestion[];

/** Each name is tried at each node, so work with thousands would run out of memory. */
export const MOST_NAMES = 100;

const variablesByScope = new WeakMap<SyntaxNode, string[]>();

export function parametersOf(scope: SyntaxNode): string[] {
  return scope.fields("parameter").flatMap(({ text }) => namesIn(text)[0] ?? []);
}

/** The variables of a function, or of a file's top level. */
export function variablesOf(scope: SyntaxNode): string[] {
  const isTarget = ({ role, parent }: SyntaxNode): boolean =>
    role === "target" || (parent?.role === "target" && parent.kind === "other");
  const known =
    variablesByScope.get(scope) ??
    unique([
      ...parametersOf(scope),
      ...scope
        .descendants("name")
        .filter((name) => isTarget(name) && name.scope === scope)
        .map(({ text }) => text),
    ]).slice(0, MOST_NAMES);
  variablesByScope.set(scope, known);
  return known;
}

export function variablesNear(node: SyntaxNode): string[] {
  return variablesOf(node.scope);
}

/** Both tests of each variable that the function sets to a truth. */
export function flagTests(node: SyntaxNode, editSyntax: EditSyntax): string[] {
  const flags = node.scope
    .descendants("boolean")
    .flatMap((truth) => truth.parent?.field("target")?.text ?? []);
  return unique(flags).flatMap((flag) => [editSyntax.not(flag), flag]);
}

export function nameOfFunction(node: SyntaxNode): string | undefined {
  return (node.field("name") ?? (node.role === "value" ? node.parent?.field("target") : undefined))
    ?.text;
}

export function isComparison(node: SyntaxNode | undefined, editSyntax: EditSyntax): boolean {
  return editSyntax.comparisons.includes(node?.operator ?? "");
}

export function isLogic(node: SyntaxNode | undefined, editSyntax: EditSyntax): boolean {
  return [editSyntax.and, editSyntax.or].includes(node?.operator ?? "");
}

export function operandsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return [...(node?.fields("left") ?? []), ...(node?.fields("right") ?? [])];
}

/** The operands of a chain such as `a + b + c`. */
export function termsOf(node: SyntaxNode, isJoin: (node: SyntaxNode) => boolean): SyntaxNode[] {
  return isJoin(node) ? operandsOf(node).flatMap((each) => termsOf(each, isJoin)) : [node];
}

/** Whether it is the value that a statement of one of these kinds assigns or returns. */
export function isValueOf({ role, parent }: SyntaxNode, ...kinds: SyntaxKind[]): boolean {
  return role === "value" && kinds.some((kind) => kind === parent?.kind);
}

export function loopAround(node: SyntaxNode): SyntaxNode | undefined {
  return node.enclosing("for", "while");
}

/** An expression's text, fit to stand beside an operator. */
export function operand(node: SyntaxNode): string {
  return /^(binary|not|other|assign|await)$/.test(node.kind) && !/^[[({]/.test(node.text)
    ? `(${node.text})`
    : node.text;
}

/** The condition that a node is part of, if any. */
export function conditionAround(node: SyntaxNode): SyntaxNode | undefined {
  if (node.role === "condition") return node;
  return node.isStatement || !node.parent ? undefined : conditionAround(node.parent);
}

export function flawAt(node: SyntaxNode): Flaw {
  if (conditionAround(node)) return "condition";
  const isConstant =
    /^(number|boolean|string)$/.test(node.kind) &&
    node.parent?.field("target") &&
    !/^[-+*]/.test(node.parent?.operator ?? "");
  return isConstant ? "constant" : "value";
}

/** Each of the texts in the place of the node. */
export function alternatives(node: SyntaxNode, texts: string[], flaw = flawAt(node)): Suggestion[] {
  return unique(texts)
    .filter((text) => text !== node.text)
    .map((text) => node.suggest(flaw, text));
}
