/** Statements that are missing, or that do the wrong thing with a value. */

import { namesIn } from "../../model/source/names.js";
import type { Suggestion } from "../../model/source/syntax.js";
import {
  calleeOf,
  descendants,
  enclosing,
  field,
  fields,
  isStatement,
  replacing,
  rootOf,
  sibling,
  statementOf,
  suggest,
} from "../../model/source/syntax-nodes.js";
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
    field(last, "value")?.kind !== "assign" &&
    calleeOf(field(last, "value")) !== editSyntax.print;
  return unreturned ? [suggest(last, "no-return", `return ${last.text}`, name), ...added] : added;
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
  const value = field(node, "value");
  if (!value || !isStatement(node)) return [];
  const printed = `${editSyntax.print}(${value.text})${editSyntax.terminator}`;
  if (node.kind === "return") return [suggest(node, "not-printed", printed)];
  if (node.kind !== "expression" || value.kind === "assign") return [];
  if (calleeOf(value) !== editSyntax.print) return [suggest(node, "not-printed", printed)];
  const [argument, ...others] = fields(value, "argument");
  return argument && others.length === 0 && enclosing(node, "function")
    ? [suggest(node, "prints-for-return", `return ${argument.text}${editSyntax.terminator}`)]
    : [];
};

export const droppedResult: EditOperator = (node, { editSyntax }) => {
  const value = node.kind === "expression" ? field(node, "value") : undefined;
  const inner = value?.kind === "await" ? field(value, "value") : value;
  const callee = calleeOf(inner);
  if (!value || !inner || !/^(call|binary)$/.test(inner.kind) || callee === editSyntax.print)
    return [];
  const loop = enclosing(node, "while");
  const watched = namesIn(field(loop, "condition")?.text ?? "");
  const isStuck =
    loop !== undefined &&
    !descendants(loop, "name").some(
      ({ role, text }) => role === "target" && watched.includes(text),
    );
  const isEvident = editSyntax.onlyGives.test(callee) || (isStuck && editSyntax.asks.test(callee));
  const flaw = isEvident ? "drops-result" : "result-unused";
  const names = unique([...namesIn(value.text), ...watched, ...variablesNear(node)]).filter(
    (name) => variablesNear(node).includes(name),
  );
  const kept = names.map((name) => `${name} = ${value.text}`);
  return [...kept, ...(enclosing(node, "function") ? [`return ${value.text}`] : [])].map((text) =>
    suggest(value, flaw, text, callee),
  );
};

export const missingStep: EditOperator = (node, { editSyntax }) => {
  const body = node.kind === "while" ? bodyOf(node) : [];
  const last = body.at(-1);
  if (!last) return [];
  const names = namesIn(field(node, "condition")?.text ?? "").filter((name) =>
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
  const [target, value] = [field(node, "target"), field(node, "value")];
  if (node.kind !== "assign" || target?.kind !== "name" || !value) return [];
  if (descendants(value, "name").length > 0) return [];
  const siblings = statementOf(node).parent?.children ?? [];
  const loops = siblings.filter((each) => each.start > node.start && isLoop(each));
  const functions = enclosing(node, "function")
    ? []
    : descendants(rootOf(node), "function").filter((each) => functionBody(each).length > 0);
  return [...loops, ...functions].flatMap((loop) => {
    const user = bodyOf(loop).find((each) => namesIn(each.text).includes(target.text));
    const changes = user && [
      before(user, `${target.text} = ${value.text}${editSyntax.terminator}`),
    ];
    return changes ? [{ node, flaw: "not-reset" as const, name: target.text, changes }] : [];
  });
};

/** A prompt that is printed, so that the answer is typed on the line below. */
export const printedPrompt: EditOperator = (node, { editSyntax }) => {
  const call = node.kind === "expression" ? field(node, "value") : undefined;
  const prompt = calleeOf(call) === editSyntax.print ? field(call, "argument") : undefined;
  const next = sibling(node, 1);
  const asking =
    prompt &&
    next &&
    descendants(next, "call").find((each) => editSyntax.asks.test(calleeOf(each)));
  if (!asking) return [];
  const changes = [
    removing(node, editSyntax),
    replacing(asking, `${calleeOf(asking)}(${prompt.text})`),
  ];
  return [{ node, flaw: "prompt-printed", changes }];
};

export const needless: EditOperator = (node, { editSyntax }) =>
  isStatement(node) && /^(expression|return|jump|assert|if)$/.test(node.kind)
    ? [{ node, flaw: "needless", changes: [removing(node, editSyntax)] }]
    : [];
