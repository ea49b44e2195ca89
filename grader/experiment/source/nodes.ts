/** Questions about the neutral tree. */

import type { EditSyntax } from "../../model/source/edit-syntax.js";
import { namesIn } from "../../model/source/names.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { getOrInsert, unique } from "../../support/collections.js";

const variablesByScope = new WeakMap<SyntaxNode, string[]>();

export function parametersOf(scope: SyntaxNode): string[] {
  return scope.fields("parameter").flatMap(({ text }) => namesIn(text)[0] ?? []);
}

/** Whether it is given a value here, alone or as one of several. */
export function isTarget({ role, parent }: SyntaxNode): boolean {
  if (role === "target") return true;
  if (parent?.kind !== "other") return false;
  return parent.role === "target" || (role === "left" && /^for\b/.test(parent.text));
}

/** The variables of a function, or of a file's top level. */
export function variablesOf(scope: SyntaxNode): string[] {
  return getOrInsert(variablesByScope, scope, () => {
    const assigned = scope.descendants("name").filter((it) => isTarget(it) && it.scope === scope);
    return unique([...parametersOf(scope), ...assigned.map(({ text }) => text)]);
  });
}

/** At any depth, but not those of a function within it. */
export function statementsOf(scope: SyntaxNode): SyntaxNode[] {
  return scope.descendants().filter((it) => it.isStatement && it.scope === scope);
}

export function nameOfFunction(node: SyntaxNode): string | undefined {
  return (node.field("name") ?? (node.role === "value" ? node.parent?.field("target") : undefined))
    ?.text;
}

export function isComparison(node: SyntaxNode | undefined): boolean {
  return /^([<>]=?|[=!]==?|is|is not)$/.test(node?.operator ?? "");
}

export function isLogic(node: SyntaxNode | undefined, editSyntax: EditSyntax): boolean {
  return [editSyntax.and, editSyntax.or].includes(node?.operator ?? "");
}

export function isLiteral(node: SyntaxNode): boolean {
  if (node.kind === "string") return node.children.every(({ kind }) => kind === "text");
  return node.kind === "boolean" || /^-?[\d.]+$/.test(node.text);
}

export function isLoop({ kind }: SyntaxNode): boolean {
  return kind === "for" || kind === "while";
}

export function isExit(node: SyntaxNode | undefined): boolean {
  return /^(return|jump|throw)$/.test(node?.kind ?? "");
}

export function operandsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return [...(node?.fields("left") ?? []), ...(node?.fields("right") ?? [])];
}

/** The operands of a chain such as `a + b + c`. */
export function termsOf(node: SyntaxNode, isJoin: (node: SyntaxNode) => boolean): SyntaxNode[] {
  return isJoin(node) ? operandsOf(node).flatMap((each) => termsOf(each, isJoin)) : [node];
}

/** The loop that it is in, within its own function. */
export function loopAround(node: SyntaxNode): SyntaxNode | undefined {
  const outer = node.enclosing("for", "while", "function");
  return outer?.kind === "function" ? undefined : outer;
}

/** The condition that a node is part of, if any. */
export function conditionAround(node: SyntaxNode): SyntaxNode | undefined {
  if (node.role === "condition") return node;
  return node.isStatement || !node.parent ? undefined : conditionAround(node.parent);
}

/** What a body holds, whether or not it is a block. */
export function statementsIn(body: SyntaxNode | undefined): SyntaxNode[] {
  return body?.kind === "block" ? body.children : body ? [body] : [];
}

export function bodyOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return statementsIn(node?.field("body"));
}

/** A statement and its own nodes, without the statements within it. */
export function ownNodesOf(node: SyntaxNode): SyntaxNode[] {
  const isWhole = node.role === "parameter" || node.kind === "token";
  const inner = node.children.filter((child) => child.kind !== "block" && !child.isStatement);
  return [node, ...(isWhole ? [] : inner.flatMap(ownNodesOf))];
}

/** The assignment that a statement makes, if that is all that it does. */
export function assignmentIn(statement: SyntaxNode): SyntaxNode | undefined {
  const isSimple = statement.kind === "expression" || statement.kind === "declare";
  const [only, other] = statement.children.filter(({ kind }) => kind === "assign");
  return isSimple && !other ? only : undefined;
}

/** Whether it has a value that is read, and so could be another. */
export function isExpression(node: SyntaxNode): boolean {
  if (node.isStatement || isTarget(node) || /^(callee|parameter)$/.test(node.role ?? ""))
    return false;
  // A sign belongs to its number.
  if (node.kind === "number" && node.parent?.kind === "other" && isLiteral(node.parent))
    return false;
  // These stand before a dot like a value of the student's, and are none.
  if (/^(console|process|[Mm]ath|sys|random)$|^import\.meta/.test(node.text)) return false;
  if (node.kind === "other") return node.field("name") === undefined && !isSlice(node);
  return /^(call|binary|not|group|name|member|index|number|boolean|string)$/.test(node.kind);
}

export function isSlice({ kind, role, text }: SyntaxNode): boolean {
  return kind === "other" && role === "key" && text.includes(":");
}

/** In names, constants and operators. */
export function sizeOf(node: SyntaxNode): number {
  return node.descendants().filter(({ children }) => children.length === 0).length;
}

export function linesOf(first: SyntaxNode, last = first): [first: number, last: number] {
  return [first.at.line, last.file.lines[last.end] ?? last.at.line];
}
