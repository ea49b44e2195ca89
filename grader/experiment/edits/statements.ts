/** Statements that are missing, or that do the wrong thing with a value. */

import { namesIn } from "../../model/source/names.js";
import type { Suggestion } from "../../model/source/syntax.js";
import {
  allIn,
  holder,
  instead,
  isStatement,
  part,
  parts,
  replacing,
  rootOf,
  statementOf,
} from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { after, before, bodyOf, indentOf, isLoop, removing, stepOf } from "./layout.js";
import {
  calleeOf,
  type Finder,
  nameOfFunction,
  parametersOf,
  variablesNear,
  variablesOf,
} from "./setting.js";

export const missingReturn: Finder = (node, { book }) => {
  const last =
    node.kind === "function" && part(node, "body")?.kind === "block"
      ? bodyOf(node).at(-1)
      : undefined;
  if (!last || last.kind === "return") return [];
  const lengths = parametersOf(node).map((name) => book.length(name));
  const values = [...variablesOf(node).toReversed(), ...lengths, "0", "-1", ...book.truths];
  const name = nameOfFunction(node);
  const added = values.map(
    (value): Suggestion => ({
      ...{ node, flaw: "no-return", name },
      changes: [after(last, `return ${value}${book.terminator}`)],
    }),
  );
  const unreturned =
    last.kind === "expression" &&
    part(last, "value")?.kind !== "assign" &&
    calleeOf(part(last, "value")) !== book.print;
  return unreturned ? [instead(last, "no-return", `return ${last.text}`, name), ...added] : added;
};

export const missingGuard: Finder = (node, { book }) => {
  const [first] =
    node.kind === "function" && part(node, "body")?.kind === "block" ? bodyOf(node) : [];
  if (!first) return [];
  return parametersOf(node).flatMap((name) =>
    ["0", "[]", name, ...book.truths].map((value): Suggestion => {
      const guard = book.conditional(
        book.isEmpty(name),
        `return ${value}${book.terminator}`,
        indentOf(first),
        stepOf(first),
      );
      return { node, flaw: "no-guard", name, changes: [before(first, guard)] };
    }),
  );
};

export const printOrReturn: Finder = (node, { book }) => {
  const value = part(node, "value");
  if (!value || !isStatement(node)) return [];
  const printed = `${book.print}(${value.text})${book.terminator}`;
  if (node.kind === "return") return [instead(node, "not-printed", printed)];
  if (node.kind !== "expression" || value.kind === "assign") return [];
  if (calleeOf(value) !== book.print) return [instead(node, "not-printed", printed)];
  const [argument, ...others] = parts(value, "argument");
  return argument && others.length === 0 && holder(node, "function")
    ? [instead(node, "prints-for-return", `return ${argument.text}${book.terminator}`)]
    : [];
};

export const droppedResult: Finder = (node, { book }) => {
  const value = node.kind === "expression" ? part(node, "value") : undefined;
  const inner = value?.kind === "await" ? part(value, "value") : value;
  const callee = calleeOf(inner);
  if (!value || !inner || !/^(call|binary)$/.test(inner.kind) || callee === book.print) return [];
  const loop = holder(node, "while");
  const watched = namesIn(part(loop, "condition")?.text ?? "");
  const isStuck =
    loop !== undefined &&
    !allIn(loop, "name").some(({ role, text }) => role === "target" && watched.includes(text));
  const isEvident = book.onlyGives.test(callee) || (isStuck && book.asks.test(callee));
  const flaw = isEvident ? "drops-result" : "result-unused";
  const names = unique([...namesIn(value.text), ...watched, ...variablesNear(node)]).filter(
    (name) => variablesNear(node).includes(name),
  );
  const kept = names.map((name) => `${name} = ${value.text}`);
  return [...kept, ...(holder(node, "function") ? [`return ${value.text}`] : [])].map((text) =>
    instead(value, flaw, text, callee),
  );
};

export const missingStep: Finder = (node, { book }) => {
  const body = node.kind === "while" ? bodyOf(node) : [];
  const last = body.at(-1);
  if (!last) return [];
  const names = namesIn(part(node, "condition")?.text ?? "").filter((name) =>
    variablesNear(node).includes(name),
  );
  return unique(names).flatMap((name) =>
    ["+=", "-="].map(
      (operator): Suggestion => ({
        ...{ node, flaw: "no-step", name },
        changes: [after(last, `${name} ${operator} 1${book.terminator}`)],
      }),
    ),
  );
};

/** A variable that is set once, and should start afresh in each round of a loop or in each call. */
export const missingReset: Finder = (node, { book }) => {
  const [target, value] = [part(node, "target"), part(node, "value")];
  const statement = statementOf(node);
  if (
    node.kind !== "assign" ||
    target?.kind !== "name" ||
    !value ||
    allIn(value, "name").length > 0
  )
    return [];
  const loops =
    statement.parent?.children.filter((each) => each.start > node.start && isLoop(each)) ?? [];
  const functions = holder(node, "function")
    ? []
    : allIn(rootOf(node), "function").filter((each) => part(each, "body")?.kind === "block");
  return [...loops, ...functions].flatMap((loop) => {
    const user = bodyOf(loop).find((each) => namesIn(each.text).includes(target.text));
    const changes = user && [before(user, `${target.text} = ${value.text}${book.terminator}`)];
    return changes ? [{ node, flaw: "not-reset" as const, name: target.text, changes }] : [];
  });
};

/** A prompt that is printed, so that the answer is typed on the line below. */
export const printedPrompt: Finder = (node, { book }) => {
  const call = node.kind === "expression" ? part(node, "value") : undefined;
  const prompt = calleeOf(call) === book.print ? part(call, "argument") : undefined;
  const next = node.parent?.children[node.parent.children.indexOf(node) + 1];
  const asking =
    prompt && next && allIn(next, "call").find((each) => book.asks.test(calleeOf(each)));
  if (!asking) return [];
  const changes = [removing(node, book), replacing(asking, `${calleeOf(asking)}(${prompt.text})`)];
  return [{ node, flaw: "prompt-printed", changes }];
};

export const needless: Finder = (node, { book }) =>
  isStatement(node) && /^(expression|return|jump|assert|if)$/.test(node.kind)
    ? [{ node, flaw: "needless", changes: [removing(node, book)] }]
    : [];
