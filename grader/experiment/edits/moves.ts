/** Statements that are right, in the wrong place. */

import type { SyntaxNode } from "../../model/source/syntax.js";
import {
  allIn,
  holder,
  instead,
  isStatement,
  part,
  replacing,
  statementsIn,
} from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { after, before, bodyOf, indentOf, isLoop, removing, stepOf, textBeside } from "./layout.js";
import { calleeOf, type Finder, flagTests, scopeOf } from "./setting.js";

/** A loop's lines are counted where it stands, so no loop is moved. */
function isMovable(node: SyntaxNode): boolean {
  return (
    isStatement(node) &&
    node.parent?.kind === "block" &&
    allIn(node, "for", "while", "function").length === 0
  );
}

/** The whole statement, for a branch that is one of a chain. */
function outermost(branch: SyntaxNode): SyntaxNode {
  return branch.role === "else" && branch.parent ? outermost(branch.parent) : branch;
}

function enclosing(node: SyntaxNode): SyntaxNode | undefined {
  const outer = holder(node, "if", "for", "while", "function");
  return outer && outer.kind !== "function" ? outermost(outer) : undefined;
}

/** An `else` within a loop, which belongs after it. */
export const elseAfterLoop: Finder = (node) => {
  const branch = node.parent;
  if (node.role !== "else" || node.kind === "if" || branch?.kind !== "if") return [];
  const loop = holder(node, "for", "while");
  const previous = branch.children[branch.children.indexOf(node) - 1];
  const statements = statementsIn(node);
  const last = statements.at(-1);
  if (!loop || !previous || !last || scopeOf(loop) !== scopeOf(node)) return [];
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

export const movedOut: Finder = (node, { book }) => {
  const outer = isMovable(node) ? enclosing(node) : undefined;
  if (!outer) return [];
  const siblings = node.parent?.children ?? [];
  const text = textBeside([node], outer);
  const endsLoop =
    node.kind === "return" &&
    isLoop(outer) &&
    node.parent?.role === "body" &&
    !/\bcontinue\b/.test(outer.text);
  const further = enclosing(outer);
  const places = [
    ...(siblings.at(-1) === node
      ? [after(outer, text), ...(further ? [after(further, textBeside([node], further))] : [])]
      : []),
    ...(siblings[0] === node ? [before(outer, text)] : []),
  ];
  return places.map((place) => ({
    node,
    flaw: endsLoop ? "returns-in-first-round" : "misplaced",
    changes: [removing(node, book), place],
  }));
};

export const movedIn: Finder = (node, { book }) => {
  const siblings = isMovable(node) ? (node.parent?.children ?? []) : [];
  const [previous, next] = [-1, 1].map((offset) => siblings[siblings.indexOf(node) + offset]);
  const blocksOf = (each?: SyntaxNode): SyntaxNode[] =>
    each && each.kind !== "function"
      ? each.children.flatMap((child) =>
          child.kind === "block" ? [child] : child.role === "else" ? blocksOf(child) : [],
        )
      : [];
  const ends = blocksOf(previous).flatMap(({ children }) => children.slice(-1));
  const starts = blocksOf(next).flatMap(({ children }) => children.slice(0, 1));
  const places = [
    ...ends.map((last) => after(last, textBeside([node], last))),
    ...starts.map((first) => before(first, textBeside([node], first))),
  ];
  return places.map((place) => ({
    node,
    flaw: "misplaced",
    changes: [removing(node, book), place],
  }));
};

/** To the end of its block, or past its neighbour either way. */
export const reordered: Finder = (node) => {
  const siblings =
    isMovable(node) && node.kind === "expression" ? (node.parent?.children ?? []) : [];
  const index = siblings.indexOf(node);
  const later = unique([
    ...siblings.slice(index + 1).slice(-1),
    ...siblings.slice(index + 1, index + 2),
  ]);
  const places = [
    ...later.filter(({ kind }) => kind !== "return").map((other) => after(other, node.text)),
    ...siblings
      .slice(Math.max(index - 1, 0), Math.max(index, 0))
      .map((other) => before(other, node.text)),
  ];
  return places.map((place) => ({
    node,
    flaw: "misplaced",
    changes: [replacing(node, ""), place],
  }));
};

/** A statement that runs always, and should run only while one of the function's flags says so. */
export const unconditional: Finder = (node, { book }) => {
  if (!isMovable(node) || calleeOf(part(node, "value")) !== book.print) return [];
  return flagTests(node, book).map((test) =>
    instead(node, "misplaced", book.conditional(test, node.text, indentOf(node), stepOf(node))),
  );
};

/** A `return` within a loop, which should only note what the function returns at its end. */
export const returnsTooSoon: Finder = (node, { book }) => {
  const value = node.kind === "return" ? part(node, "value") : undefined;
  const last = value && holder(node, "for", "while") && bodyOf(scopeOf(node)).at(-1);
  const result = last?.kind === "return" ? part(last, "value") : undefined;
  if (!value || result?.kind !== "name" || result.text === value.text) return [];
  return [instead(node, "returns-too-soon", `${result.text} = ${value.text}${book.terminator}`)];
};
