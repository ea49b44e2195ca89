/** Adds, removes and moves whole statements, indented as their neighbours are. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { EditSyntax, Replacement, SyntaxNode } from "../../model/source/syntax.js";

export function indentOf({ file, start }: SyntaxNode): string {
  return (
    /^[ \t]*/.exec(file.text.slice(file.text.lastIndexOf("\n", start - 1) + 1, start))?.[0] ?? ""
  );
}

/** One level of indentation. */
export function stepOf(node: SyntaxNode): string {
  const outer = node.enclosing("function", "if", "for", "while");
  return (outer && indentOf(node).slice(indentOf(outer).length)) || "    ";
}

export function before(statement: SyntaxNode, text: string): Replacement {
  return inserting(statement.start, `${text}\n${indentOf(statement)}`);
}

export function after(statement: SyntaxNode, text: string): Replacement {
  return inserting(statement.end, `\n${indentOf(statement)}${text}`);
}

export function removing(statement: SyntaxNode, editSyntax: EditSyntax): Replacement {
  const isAlone = statement.parent?.kind !== "block" || statement.parent.children.length === 1;
  return replacing(statement, isAlone ? editSyntax.emptyStatement : "");
}

/** The text of some statements in a row, as it would stand beside another. */
export function textBeside(statements: SyntaxNode[], neighbour: SyntaxNode): string {
  const [first, last] = [statements[0] as SyntaxNode, statements.at(-1) as SyntaxNode];
  return first.file.text
    .slice(first.start, last.end)
    .replaceAll(`\n${indentOf(first)}`, `\n${indentOf(neighbour)}`);
}

export function isLoop({ kind }: SyntaxNode): boolean {
  return kind === "for" || kind === "while";
}

/** What a body holds, whether or not it is a block. */
export function statementsIn(body: SyntaxNode | undefined): SyntaxNode[] {
  return body?.kind === "block" ? body.children : body ? [body] : [];
}

export function bodyOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return statementsIn(node?.field("body"));
}

/** The statements of a function, unless its body is one expression. */
export function functionBody(node: SyntaxNode): SyntaxNode[] {
  return node.kind === "function" && node.field("body")?.kind === "block" ? bodyOf(node) : [];
}
