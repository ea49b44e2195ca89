/** One name in place of another. */

import type { Suggestion } from "../../model/source/syntax.js";
import { allIn, instead, replacing, rootOf } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { flawAt } from "./alternatives.js";
import {
  calleeOf,
  type Finder,
  nameOfFunction,
  parametersOf,
  scopeOf,
  variablesNear,
  variablesOf,
} from "./setting.js";

export const otherName: Finder = (node, { functions }) => {
  const isDeclared =
    node.role === "target" &&
    (node.parent?.kind === "for" || node.parent?.parent?.kind === "declare");
  if (node.kind !== "name" || isDeclared) return [];
  const kinds = [
    variablesNear(node),
    variablesOf(rootOf(node)),
    functions.flatMap((each) => nameOfFunction(each) ?? []),
  ];
  const peers = kinds.find((names) => names.includes(node.text));
  // A name that nothing defines may be a misspelling of any, or a variable that was renamed.
  const others = peers ?? (node.role === "callee" ? [] : variablesNear(node));
  const near = peers ? undefined : nearest(node.text, kinds.flat());
  const mentions = peers
    ? [node]
    : allIn(scopeOf(node), "name").filter(({ text }) => text === node.text);
  return unique([...(near ? [near] : []), ...others])
    .filter((name) => name !== node.text && mentions[0] === node)
    .map(
      (name): Suggestion => ({
        node,
        flaw: "wrong-name",
        name: node.text,
        changes: mentions.map((each) => replacing(each, name)),
      }),
    );
};

export const relative: Finder = (node, { book }) => {
  if (node.kind !== "name" && node.role !== "property") return [];
  if (variablesNear(node).includes(node.text)) return [];
  const family = book.relatives.find((names) => names.includes(node.text));
  const near = family ? undefined : nearest(node.text, book.relatives.flat());
  return (family ?? (near ? [near] : []))
    .filter((name) => name !== node.text)
    .map((name) => instead(node, "wrong-name", name, node.text));
};

export const notCalled: Finder = (node, { book, functions }) => {
  const isMethod = node.kind === "member" && node.role !== "callee" && node.role !== "target";
  const isOwn =
    node.kind === "name" &&
    !/^(callee|target|argument)$/.test(node.role ?? "") &&
    !variablesNear(node).includes(node.text) &&
    functions.some((each) => nameOfFunction(each) === node.text);
  if (!isMethod && !isOwn) return [];
  const isEvident =
    node.parent?.kind === "expression" ||
    (isOwn ? node.role !== undefined : book.onlyGives.test(node.text) && node.role !== "argument");
  return [instead(node, isEvident ? "not-called" : flawAt(node), `${node.text}()`, node.text)];
};

/** A line of input read directly, where one of the student's own functions should read it. */
export const helperUnused: Finder = (node, { book, functions }) => {
  if (!book.asks.test(calleeOf(node))) return [];
  const names = variablesNear(node);
  return functions
    .filter(
      (helper) =>
        helper !== scopeOf(node) &&
        allIn(helper, "call").some((call) => book.asks.test(calleeOf(call))),
    )
    .flatMap((helper) => {
      const name = nameOfFunction(helper);
      const lists =
        [[""], [...names.map((each) => book.length(each)), ...names]][
          parametersOf(helper).length
        ] ?? [];
      return name === undefined
        ? []
        : lists.map((list) => instead(node, "helper-unused", `${name}(${list})`, name));
    });
};
