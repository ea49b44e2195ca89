/** Possible mistakes in how an `if` stands to its neighbours, and in how its block ends. */

import { replacing } from "../../model/source/edit.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import { after, statementsIn } from "./layout.js";
import { type EditOperator, loopAround, parametersOf, variablesNear } from "./operator.js";

function keywordOf({ start }: SyntaxNode): Pick<SyntaxNode, "start" | "end"> {
  return { start, end: start + "if".length };
}

function isPlainIf(node: SyntaxNode | undefined): node is SyntaxNode {
  return node?.kind === "if" && node.role !== "else" && node.text.startsWith("if");
}

export const checksOnce: EditOperator = (node) =>
  isPlainIf(node) && !node.field("else") && node.descendants("assign", "step").length > 0
    ? [{ node, flaw: "checks-once", changes: [replacing(keywordOf(node), "while")] }]
    : [];

export const unchained: EditOperator = (node, { editSyntax }) => {
  const previous = node.sibling(-1);
  if (!isPlainIf(node) || previous?.kind !== "if") return [];
  const stretch = { start: previous.end, end: keywordOf(node).end };
  const gap = node.file.text.slice(previous.end, node.start);
  return [{ node, flaw: "unchained", changes: [replacing(stretch, editSyntax.elseIf(gap))] }];
};

/** A block that should leave its loop or its function, and runs on into what follows. */
export const missingExit: EditOperator = (node, { editSyntax }) => {
  const last = lastOfBranch(node);
  if (!last || last.kind === "return" || last.kind === "jump") return [];
  const { scope } = node;
  const returns = scope.descendants("return").map(({ text }) => text);
  const withParameters = parametersOf(scope).map((name) => `return ${name}`);
  const plain = scope.kind === "function" ? ["return", ...withParameters] : [];
  const jumps = loopAround(node) ? ["break", "continue"] : [];
  const exits = unique([
    ...returns,
    ...[...plain, ...jumps].map((text) => text + editSyntax.terminator),
  ]);
  return exits.map((text) => ({ node: last, flaw: "runs-on", changes: [after(last, text)] }));
};

/** A flag or a count that is given a first value, and never another. */
export const missingUpdate: EditOperator = (node, { editSyntax }) => {
  const last = lastOfBranch(node);
  if (!last) return [];
  const { truths, terminator } = editSyntax;
  return variablesNear(node).flatMap((name) => {
    const [only, other] = node.scope.mentionsOf(name).filter(({ role }) => role === "target");
    const first = other ? undefined : only?.parent?.field("value");
    const flips = truths.filter((truth) => truth !== first?.text).map((truth) => `= ${truth}`);
    const updates = { number: ["+= 1", "-= 1"], boolean: flips };
    if (first?.kind !== "number" && first?.kind !== "boolean") return [];
    return updates[first.kind]
      .map((update) => after(last, `${name} ${update}${terminator}`))
      .map((change) => ({ node: last, flaw: "never-changes", name, changes: [change] }));
  });
};

function lastOfBranch(node: SyntaxNode): SyntaxNode | undefined {
  const isBranch = node.kind === "block" && (node.parent?.kind === "if" || node.role === "else");
  return isBranch ? statementsIn(node).at(-1) : undefined;
}
