/** Possible mistakes in how an `if` stands to its neighbours, and in how its block ends. */

import type { Flaw, Suggestion, SyntaxNode } from "../../model/source/syntax.js";
import { allIn, holder, part, replacing, statementsIn } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { after } from "./layout.js";
import { type Finder, parametersOf, scopeOf, variablesOf } from "./setting.js";

function keywordOf({ start }: SyntaxNode): Pick<SyntaxNode, "start" | "end"> {
  return { start, end: start + "if".length };
}

function isPlainIf(node: SyntaxNode | undefined): node is SyntaxNode {
  return node?.kind === "if" && node.role !== "else" && node.text.startsWith("if");
}

export const checksOnce: Finder = (node) =>
  isPlainIf(node) && !part(node, "else") && allIn(node, "assign", "step").length > 0
    ? [{ node, flaw: "checks-once", changes: [replacing(keywordOf(node), "while")] }]
    : [];

export const unchained: Finder = (node, { book }) => {
  const previous = node.parent?.children[node.parent.children.indexOf(node) - 1];
  if (!isPlainIf(node) || previous?.kind !== "if") return [];
  const stretch = { start: previous.end, end: keywordOf(node).end };
  const gap = node.file.text.slice(previous.end, node.start);
  return [{ node, flaw: "unchained", changes: [replacing(stretch, book.elseIf(gap))] }];
};

/** A block that should leave its loop or its function, and runs on into what follows. */
export const missingExit: Finder = (node, { book }) => {
  const last = lastOfBranch(node);
  if (!last || last.kind === "return" || last.kind === "jump") return [];
  const scope = scopeOf(node);
  const returns = allIn(scope, "return").map(({ text }) => text);
  const plain =
    scope.kind === "function"
      ? ["return", ...parametersOf(scope).map((name) => `return ${name}`)]
      : [];
  const jumps = holder(node, "for", "while") ? ["break", "continue"] : [];
  const exits = unique([...returns, ...[...plain, ...jumps].map((text) => text + book.terminator)]);
  return exits.map((text) => adding(last, text, "runs-on"));
};

/** A flag or a count that is given a first value, and never another. */
export const missingUpdate: Finder = (node, { book }) => {
  const last = lastOfBranch(node);
  if (!last) return [];
  const targets = allIn(scopeOf(node), "name").filter(({ role }) => role === "target");
  return variablesOf(scopeOf(node)).flatMap((name) => {
    const [only, other] = targets.filter(({ text }) => text === name);
    const first = other ? undefined : part(only?.parent, "value");
    const updates =
      first?.kind === "number"
        ? ["+= 1", "-= 1"]
        : first?.kind === "boolean"
          ? book.truths.filter((truth) => truth !== first.text).map((truth) => `= ${truth}`)
          : [];
    return updates.map((update) =>
      adding(last, `${name} ${update}${book.terminator}`, "never-changes", name),
    );
  });
};

function lastOfBranch(node: SyntaxNode): SyntaxNode | undefined {
  const isBranch = node.kind === "block" && (node.parent?.kind === "if" || node.role === "else");
  return isBranch ? statementsIn(node).at(-1) : undefined;
}

function adding(last: SyntaxNode, text: string, flaw: Flaw, name?: string): Suggestion {
  return { node: last, flaw, name, changes: [after(last, text)] };
}
