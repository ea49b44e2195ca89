import type { Verdict } from "../../model/results/verdict.js";
import { namesIn } from "../../model/source/names.js";
import type { EditSyntax, Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import { allIn, holder, part, parts, rootOf } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";

/** What the finders of possible mistakes know besides the node that they look at. */
export interface Setting {
  book: EditSyntax;
  /** The failing case that the edits are first tried on. */
  probe: Verdict;
  /** Every function of the student's own. */
  functions: SyntaxNode[];
}

export type Finder = (node: SyntaxNode, setting: Setting) => Suggestion[];

const scopes = new WeakMap<SyntaxNode, string[]>();

export function scopeOf(node: SyntaxNode): SyntaxNode {
  return holder(node, "function") ?? rootOf(node);
}

export function parametersOf(scope: SyntaxNode): string[] {
  return parts(scope, "parameter").flatMap(({ text }) => namesIn(text)[0] ?? []);
}

/** The variables of a function, or of a file's top level. */
export function variablesOf(scope: SyntaxNode): string[] {
  const isTarget = ({ role, parent }: SyntaxNode): boolean =>
    role === "target" || (parent?.role === "target" && parent.kind === "other");
  const known =
    scopes.get(scope) ??
    unique([
      ...parametersOf(scope),
      ...allIn(scope, "name")
        .filter((name) => isTarget(name) && scopeOf(name) === scope)
        .map(({ text }) => text),
    ]);
  scopes.set(scope, known);
  return known;
}

export function variablesNear(node: SyntaxNode): string[] {
  return variablesOf(scopeOf(node));
}

/** Both tests of each variable that the function sets to a truth. */
export function flagTests(node: SyntaxNode, book: EditSyntax): string[] {
  const flags = allIn(scopeOf(node), "boolean").flatMap(
    (truth) => part(truth.parent, "target")?.text ?? [],
  );
  return unique(flags).flatMap((flag) => [book.not(flag), flag]);
}

export function calleeOf(node: SyntaxNode | undefined): string {
  return part(node, "callee")?.text ?? "";
}

export function nameOfFunction(node: SyntaxNode): string | undefined {
  return (part(node, "name") ?? (node.role === "value" ? part(node.parent, "target") : undefined))
    ?.text;
}

/** An expression's text, fit to stand beside an operator. */
export function operand(node: SyntaxNode): string {
  return /^(binary|not|other|assign|await)$/.test(node.kind) && !/^[[({]/.test(node.text)
    ? `(${node.text})`
    : node.text;
}
