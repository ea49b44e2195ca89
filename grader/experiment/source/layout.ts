/** Adds and removes whole statements, indented as their neighbours are. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { EditSyntax } from "../../model/source/edit-syntax.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { isExit, isLoop, statementsIn } from "./nodes.js";

/** A place where statements can go. */
export interface Gap {
  /** The statement beside it. For `else`, that is the `if` which has none. */
  neighbour: SyntaxNode;
  side: "before" | "after" | "else";
}

/** The one after a statement, before it if it is the first, and its `else` if it could have one. */
export function gapsAround(statement: SyntaxNode): Gap[] {
  const inBlock = statement.parent?.kind === "block" || statement.parent?.kind === "other";
  const isLastBranch =
    statement.kind === "if" &&
    !statement.field("else") &&
    (statement.role !== "else" || !statement.sibling(1));
  const sides = [
    ...(inBlock && !statement.sibling(-1)?.isStatement ? (["before"] as const) : []),
    ...(inBlock && !isExit(statement) ? (["after"] as const) : []),
    ...(isLastBranch ? (["else"] as const) : []),
  ];
  return sides.map((side) => ({ neighbour: statement, side }));
}

export function endsBlock({ neighbour, side }: Gap): boolean {
  return side === "else" || (side === "after" && !neighbour.sibling(1));
}

/** Whether a way out belongs there. At the end of a loop's body, it would end the loop in its first round. */
export function mayExit(gap: Gap): boolean {
  const outer = gap.neighbour.parent?.parent;
  return endsBlock(gap) && (gap.side === "else" || !outer || !isLoop(outer));
}

function indentOf({ file, start }: SyntaxNode): string {
  return (
    /^[ \t]*/.exec(file.text.slice(file.text.lastIndexOf("\n", start - 1) + 1, start))?.[0] ?? ""
  );
}

/** One level of indentation. */
export function stepOf(node: SyntaxNode): string {
  const outer = node.enclosing("function", "if", "for", "while");
  return (outer && indentOf(node).slice(indentOf(outer).length)) || "    ";
}

/** The text of some statements in a row, as it would stand at the left margin. */
export function unindented(first: SyntaxNode, last = first, text?: string): string {
  return (text ?? first.file.text.slice(first.start, last.end)).replaceAll(
    `\n${indentOf(first)}`,
    "\n",
  );
}

export function indented(lines: string, neighbour: SyntaxNode): string {
  return lines.replaceAll("\n", `\n${indentOf(neighbour)}`);
}

export function filling({ neighbour, side }: Gap, lines: string, syntax: EditSyntax): Replacement {
  if (side === "before") return inserting(neighbour.start, indented(`${lines}\n`, neighbour));
  const text = side === "else" ? syntax.branch(undefined, lines, stepOf(neighbour)) : `\n${lines}`;
  return inserting(neighbour.end, indented(text, neighbour));
}

/** An `else` goes with the last of its statements. */
export function removing(first: SyntaxNode, syntax: EditSyntax, last = first): Replacement {
  const body = first.parent?.kind === "block" ? first.parent : first;
  const isAll = statementsIn(body)[0] === first && statementsIn(body).at(-1) === last;
  const previous = isAll && body.role === "else" ? body.sibling(-1) : undefined;
  if (previous) return replacing({ start: previous.end, end: body.end }, "");
  return replacing({ start: first.start, end: last.end }, isAll ? syntax.emptyStatement : "");
}
