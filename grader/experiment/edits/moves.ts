/** Statements that are right, in the wrong place. */

import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import {
  after,
  before,
  bodyOf,
  indentOf,
  isLoop,
  removing,
  statementsIn,
  stepOf,
  textBeside,
} from "./layout.js";
import { type EditOperator, flagTests, loopAround } from "./operator.js";

/** A loop's lines are counted where it stands, so no loop is moved. */
function isMovable(node: SyntaxNode): boolean {
  return (
    node.isStatement &&
    node.parent?.kind === "block" &&
    node.descendants("for", "while", "function").length === 0
  );
}

/** The whole statement, for a branch that is one of a chain. */
function outermost(branch: SyntaxNode): SyntaxNode {
  return branch.role === "else" && branch.parent ? outermost(branch.parent) : branch;
}

function outerStatement(node: SyntaxNode): SyntaxNode | undefined {
  const outer = node.enclosing("if", "for", "while", "function");
  return outer && outer.kind !== "function" ? outermost(outer) : undefined;
}

/** An `else` within a loop, which belongs after it. */
export const elseAfterLoop: EditOperator = (node) => {
  const branch = node.parent;
  if (node.role !== "else" || node.kind === "if" || branch?.kind !== "if") return [];
  const loop = loopAround(node);
  const previous = node.sibling(-1);
  const statements = statementsIn(node);
  const last = statements.at(-1);
  if (!loop || !previous || !last || loop.scope !== node.scope) return [];
  const alwaysReturns =
    [last, bodyOf(branch).at(-1)].every((each) => each?.kind === "return") &&
    bodyOf(loop)[0] === branch &&
    branch.children.length === 3;
  const cut = replacing({ start: previous.end, end: node.end }, "");
  return [
    {
      node: last,
      flaw: alwaysReturns && loop.kind === "for" ? "returns-in-first-round" : "misplaced",
      changes: [cut, after(loop, textBeside(statements, loop))],
    },
    { node: last, flaw: "needless", changes: [cut] },
  ];
};

export const movedOut: EditOperator = (node, { editSyntax }) => {
  const outer = isMovable(node) ? outerStatement(node) : undefined;
  if (!outer) return [];
  const siblings = node.parent?.children ?? [];
  const text = textBeside([node], outer);
  const endsLoop =
    node.kind === "return" &&
    isLoop(outer) &&
    node.parent?.role === "body" &&
    !/\bcontinue\b/.test(outer.text);
  const further = outerStatement(outer);
  const places = [
    ...(siblings.at(-1) === node
      ? [after(outer, text), ...(further ? [after(further, textBeside([node], further))] : [])]
      : []),
    ...(siblings[0] === node ? [before(outer, text)] : []),
  ];
  const flaw = endsLoop ? "returns-in-first-round" : "misplaced";
  return places.map((to) => ({ node, flaw, changes: [removing(node, editSyntax), to] }));
};

export const movedIn: EditOperator = (node, { editSyntax }) => {
  if (!isMovable(node)) return [];
  const blocksOf = (each?: SyntaxNode): SyntaxNode[] =>
    each && each.kind !== "function"
      ? each.children.flatMap((child) =>
          child.kind === "block" ? [child] : child.role === "else" ? blocksOf(child) : [],
        )
      : [];
  const ends = blocksOf(node.sibling(-1)).flatMap(({ children }) => children.slice(-1));
  const starts = blocksOf(node.sibling(1)).flatMap(({ children }) => children.slice(0, 1));
  const places = [
    ...ends.map((last) => after(last, textBeside([node], last))),
    ...starts.map((first) => before(first, textBeside([node], first))),
  ];
  return places.map((to) => ({
    node,
    flaw: "misplaced",
    changes: [removing(node, editSyntax), to],
  }));
};

/** To the end of its block, or past its neighbour either way. */
export const reordered: EditOperator = (node) => {
  if (node.kind !== "expression" || !isMovable(node)) return [];
  const [previous, next] = [node.sibling(-1), node.sibling(1)];
  const later = next ? unique([node.parent?.children.at(-1) ?? next, next]) : [];
  const places = [
    ...later.filter(({ kind }) => kind !== "return").map((other) => after(other, node.text)),
    ...(previous ? [before(previous, node.text)] : []),
  ];
  return places.map((to) => ({ node, flaw: "misplaced", changes: [replacing(node, ""), to] }));
};

/** A statement that runs always, and should run only while one of the function's flags says so. */
export const unconditional: EditOperator = (node, { editSyntax }) => {
  if (!isMovable(node) || node.field("value")?.callee !== editSyntax.print) return [];
  return flagTests(node, editSyntax).map((test) =>
    node.suggest(
      "misplaced",
      editSyntax.conditional(test, node.text, indentOf(node), stepOf(node)),
    ),
  );
};

/** A `return` within a loop, which should only note what the function returns at its end. */
export const returnsTooSoon: EditOperator = (node, { editSyntax }) => {
  const value = node.kind === "return" ? node.field("value") : undefined;
  const last = value && loopAround(node) && bodyOf(node.scope).at(-1);
  const result = last?.kind === "return" ? last.field("value") : undefined;
  if (!value || result?.kind !== "name" || result.text === value.text) return [];
  return [
    node.suggest("returns-too-soon", `${result.text} = ${value.text}${editSyntax.terminator}`),
  ];
};
