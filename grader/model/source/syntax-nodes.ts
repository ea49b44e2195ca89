/** Small questions about a syntax tree. */

import type { Place } from "./place.js";
import type {
  Flaw,
  Replacement,
  Role,
  Suggestion,
  Syntax,
  SyntaxKind,
  SyntaxNode,
} from "./syntax.js";

/** The root of each file that has a tree. */
export function rootsOf(
  files: SyntaxNode["file"][],
  trees: Record<string, Syntax> = {},
): SyntaxNode[] {
  return files.flatMap((file) => {
    const tree = trees[file.path];
    const lines = file.text
      .split("\n")
      .flatMap((text, index) => Array<number>(text.length + 1).fill(index + 1));
    const link = (syntax: Syntax, parent?: SyntaxNode): SyntaxNode => {
      const text = file.text.slice(syntax.start, syntax.end);
      const [line = 1, lastLine = line] = [lines[syntax.start], lines[syntax.end]];
      const node: SyntaxNode = { ...syntax, text, line, lastLine, parent, children: [], file };
      node.children = syntax.children.map((child) => link(child, node));
      return node;
    };
    return tree ? link(tree) : [];
  });
}

export function placeOf({ file, line }: SyntaxNode): Place {
  return { file: file.path, line };
}

/** Most operators look through the whole scope, once for each node in it. */
const knownDescendants = new WeakMap<SyntaxNode, Map<string, readonly SyntaxNode[]>>();

/** A node and all within it, in source order. Parameters and tokens are taken whole. */
export function descendants(node: SyntaxNode, ...kinds: SyntaxKind[]): readonly SyntaxNode[] {
  const byKinds = knownDescendants.get(node) ?? new Map<string, SyntaxNode[]>();
  const known = byKinds.get(kinds.join());
  if (known) return known;
  const found: SyntaxNode[] = [];
  const visit = (each: SyntaxNode): void => {
    if (kinds.length === 0 || kinds.includes(each.kind)) found.push(each);
    if (each.role !== "parameter" && each.kind !== "token") each.children.forEach(visit);
  };
  visit(node);
  knownDescendants.set(node, byKinds.set(kinds.join(), found));
  return found;
}

export function field(node: SyntaxNode | undefined, role: Role): SyntaxNode | undefined {
  return node?.children.find((child) => child.role === role);
}

export function fields(node: SyntaxNode | undefined, role: Role): SyntaxNode[] {
  return node?.children.filter((child) => child.role === role) ?? [];
}

/** The nearest node of one of these kinds that holds it. */
export function enclosing(node: SyntaxNode, ...kinds: SyntaxKind[]): SyntaxNode | undefined {
  let outer = node.parent;
  while (outer && !kinds.includes(outer.kind)) outer = outer.parent;
  return outer;
}

export function rootOf(node: SyntaxNode): SyntaxNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** The function that a node is in, or else its file. */
export function scopeOf(node: SyntaxNode): SyntaxNode {
  return enclosing(node, "function") ?? rootOf(node);
}

/** The next child of its parent for 1, and the previous for -1. */
export function sibling(node: SyntaxNode | undefined, offset: number): SyntaxNode | undefined {
  return node?.parent?.children[node.parent.children.indexOf(node) + offset];
}

export function operatorOf(node: SyntaxNode | undefined): string {
  return field(node, "operator")?.text ?? "";
}

export function calleeOf(node: SyntaxNode | undefined): string {
  return field(node, "callee")?.text ?? "";
}

export function mentionsOf(name: string, within: SyntaxNode): SyntaxNode[] {
  return descendants(within, "name").filter(({ text }) => text === name);
}

export function isStatement({ parent, role, kind }: SyntaxNode): boolean {
  if (kind === "block" || !parent) return false;
  return (
    parent.kind === "block" || (parent.kind !== "function" && (role === "body" || role === "else"))
  );
}

export function statementOf(node: SyntaxNode): SyntaxNode {
  return isStatement(node) || !node.parent ? node : statementOf(node.parent);
}

/** What a body holds, whether or not it is a block. */
export function statementsIn(body: SyntaxNode | undefined): SyntaxNode[] {
  return body?.kind === "block" ? body.children : body ? [body] : [];
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

export function replacing(
  { start, end }: Pick<SyntaxNode, "start" | "end">,
  replacement: string,
): Replacement {
  return { start, end, replacement };
}

export function inserting(offset: number, replacement: string): Replacement {
  return { start: offset, end: offset, replacement };
}

/** The usual suggestion: other text in a node's place. */
export function suggest(
  node: SyntaxNode,
  flaw: Flaw,
  replacement: string,
  name?: string,
): Suggestion {
  return { node, flaw, changes: [replacing(node, replacement)], name };
}
