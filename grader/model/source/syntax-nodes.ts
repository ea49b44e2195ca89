/** Small questions about a syntax tree. */

import type {
  Flaw,
  Replacement,
  Role,
  Suggestion,
  Syntax,
  SyntaxKind,
  SyntaxNode,
} from "./syntax.js";

export function linkNodes(root: Syntax, file: SyntaxNode["file"], parent?: SyntaxNode): SyntaxNode {
  const node: SyntaxNode = {
    ...root,
    text: file.text.slice(root.start, root.end),
    parent,
    children: [],
    file,
  };
  node.children = root.children.map((child) => linkNodes(child, file, node));
  return node;
}

/** A node and all within it, in source order. */
export function allIn(node: SyntaxNode, ...kinds: SyntaxKind[]): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const visit = (each: SyntaxNode): void => {
    if (kinds.length === 0 || kinds.includes(each.kind)) found.push(each);
    each.children.forEach(visit);
  };
  visit(node);
  return found;
}

export function part(node: SyntaxNode | undefined, role: Role): SyntaxNode | undefined {
  return node?.children.find((child) => child.role === role);
}

export function parts(node: SyntaxNode | undefined, role: Role): SyntaxNode[] {
  return node?.children.filter((child) => child.role === role) ?? [];
}

/** The nearest node of one of these kinds that holds it. */
export function holder(node: SyntaxNode, ...kinds: SyntaxKind[]): SyntaxNode | undefined {
  let outer = node.parent;
  while (outer && !kinds.includes(outer.kind)) outer = outer.parent;
  return outer;
}

export function rootOf(node: SyntaxNode): SyntaxNode {
  return node.parent ? rootOf(node.parent) : node;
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
export function instead(
  node: SyntaxNode,
  flaw: Flaw,
  replacement: string,
  name?: string,
): Suggestion {
  return { node, flaw, changes: [replacing(node, replacement)], name };
}
