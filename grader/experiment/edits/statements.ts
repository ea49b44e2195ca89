/** Statements that are missing, or that do the wrong thing with a value. */

import { replacing } from "../../model/source/edit.js";
import { namesIn } from "../../model/source/names.js";
import type { Suggestion } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import {
  after,
  before,
  bodyOf,
  functionBody,
  indentOf,
  isLoop,
  removing,
  stepOf,
} from "./layout.js";
import {
  type EditOperator,
  nameOfFunction,
  parametersOf,
  variablesNear,
  variablesOf,
} from "./operator.js";

export const missingReturn: EditOperator = (node, { editSyntax }) => {
  const last = functionBody(node).at(-1);
  if (!last || last.kind === "return") return [];
  const lengths = parametersOf(node).map(editSyntax.length);
  const values = [...variablesOf(node).toReversed(), ...lengths, "0", "-1", ...editSyntax.truths];
  const name = nameOfFunction(node);
  const added = values
    .map((value) => after(last, `return ${value}${editSyntax.terminator}`))
    .map((change): Suggestion => ({ node, flaw: "no-return", name, changes: [change] }));
  const unreturned =
    last.kind === "expression" &&
    last.field("value")?.kind !== "assign" &&
    last.field("value")?.callee !== editSyntax.print;
  return unreturned ? [last.suggest("no-return", `return ${last.text}`, name), ...added] : added;
};

export const missingGuard: EditOperator = (node, { editSyntax }) => {
  const [first] = functionBody(node);
  if (!first) return [];
  const { conditional, isEmpty, terminator, truths } = editSyntax;
  return parametersOf(node).flatMap((name) =>
    ["0", "[]", name, ...truths]
      .map((value) => `return ${value}${terminator}`)
      .map((exit) => conditional(isEmpty(name), exit, indentOf(first), stepOf(first)))
      .map((guard) => ({ node, flaw: "no-guard", name, changes: [before(first, guard)] })),
  );
};

export const printOrReturn: EditOperator = (node, { editSyntax }) => {
  const value = node.field("value");
  if (!value || !node.isStatement) return [];
  const printed = `${editSyntax.print}(${value.text})${editSyntax.terminator}`;
  if (node.kind === "return") return [node.suggest("not-printed", printed)];
  if (node.kind !== "expression" || value.kind === "assign") return [];
  if (value.callee !== editSyntax.print) return [node.suggest("not-printed", printed)];
  const [argument, ...others] = value.fields("argument");
  return argument && others.length === 0 && node.enclosing("function")
    ? [node.suggest("prints-for-return", `return ${argument.text}${editSyntax.terminator}`)]
    : [];
};

export const droppedResult: EditOperator = (node, { editSyntax }) => {
  const value = node.kind === "expression" ? node.field("value") : undefined;
  const inner = value?.kind === "await" ? value.field("value") : value;
  const callee = inner?.callee ?? "";
  if (!value || !inner || !/^(call|binary)$/.test(inner.kind) || callee === editSyntax.print)
    return [];
  const loop = node.enclosing("while");
  const watched = namesIn(loop?.field("condition")?.text ?? "");
  const isStuck =
    loop !== undefined &&
    !loop.descendants("name").some(({ role, text }) => role === "target" && watched.includes(text));
  const isEvident = editSyntax.onlyGives.test(callee) || (isStuck && editSyntax.asks.test(callee));
  const flaw = isEvident ? "drops-result" : "result-unused";
  const names = unique([...namesIn(value.text), ...watched, ...variablesNear(node)]).filter(
    (name) => variablesNear(node).includes(name),
  );
  const kept = names.map((name) => `${name} = ${value.text}`);
  return [...kept, ...(node.enclosing("function") ? [`return ${value.text}`] : [])].map((text) =>
    value.suggest(flaw, text, callee),
  );
};

export const missingStep: EditOperator = (node, { editSyntax }) => {
  const body = node.kind === "while" ? bodyOf(node) : [];
  const last = body.at(-1);
  if (!last) return [];
  const names = namesIn(node.field("condition")?.text ?? "").filter((name) =>
    variablesNear(node).includes(name),
  );
  return unique(names).flatMap((name) =>
    ["+=", "-="]
      .map((operator) => after(last, `${name} ${operator} 1${editSyntax.terminator}`))
      .map((change) => ({ node, flaw: "no-step", name, changes: [change] })),
  );
};

/** A variable that is set once, and should start afresh in each round of a loop or in each call. */
export const missingReset: EditOperator = (node, { editSyntax }) => {
  const [target, value] = [node.field("target"), node.field("value")];
  if (node.kind !== "assign" || target?.kind !== "name" || !value) return [];
  if (value.descendants("name").length > 0) return [];
  const siblings = node.statement.parent?.children ?? [];
  const loops = siblings.filter((each) => each.start > node.start && isLoop(each));
  const functions = node.enclosing("function")
    ? []
    : node.root.descendants("function").filter((each) => functionBody(each).length > 0);
  const reset = `${target.text} = ${value.text}${editSyntax.terminator}`;
  return [...loops, ...functions]
    .flatMap((outer) => bodyOf(outer).find(({ text }) => namesIn(text).includes(target.text)) ?? [])
    .map((user) => ({
      node,
      flaw: "not-reset",
      name: target.text,
      changes: [before(user, reset)],
    }));
};

/** A prompt that is printed, so that the answer is typed on the line below. */
export const printedPrompt: EditOperator = (node, { editSyntax }) => {
  const call = node.kind === "expression" ? node.field("value") : undefined;
  const prompt = call?.callee === editSyntax.print ? call?.field("argument") : undefined;
  const next = node.sibling(1);
  const asking =
    prompt && next?.descendants("call").find((each) => editSyntax.asks.test(each.callee));
  if (!asking) return [];
  const changes = [
    removing(node, editSyntax),
    replacing(asking, `${asking.callee}(${prompt.text})`),
  ];
  return [{ node, flaw: "prompt-printed", changes }];
};

export const needless: EditOperator = (node, { editSyntax }) =>
  node.isStatement && /^(expression|return|jump|assert|if)$/.test(node.kind)
    ? [{ node, flaw: "needless", changes: [removing(node, editSyntax)] }]
    : [];
