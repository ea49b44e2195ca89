/** Edits to calls: one that is missing, and what one is given. */

import { inserting, replacing } from "../../model/source/edit.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import { sum, unique } from "../../support/collections.js";
import {
  isExpression,
  isLiteral,
  nameOfFunction,
  parametersOf,
  variablesOf,
} from "../source/nodes.js";
import { UNKNOWN } from "../values/expressions.js";
import { isConstant, type Term } from "../values/term.js";
import { type Candidate, type EditOperator, replacement } from "./candidate.js";

/** What is only named is called, or one of the student's own functions is put to use. */
export const called: EditOperator = (node, { site }) => {
  if (!isExpression(node) || isLiteral(node)) return [];
  const { functions, syntax, dialect } = site.situation;
  const calling = (name: string, terms: Term[], cost: number): Candidate => {
    const call = site.term(
      `${name}(${terms.map(({ text }) => text).join(", ")})`,
      UNKNOWN,
      0,
      "program",
    );
    const isBorrowed = terms.some((each) => each.isBorrowed);
    return replacement(node, { ...call, isBorrowed }, cost + sum(terms, (each) => each.cost) / 2);
  };
  if (node.kind === "member" && !site.termOf(node).type) return [calling(node.text, [], 2)];
  const asks = ({ callee }: SyntaxNode): boolean => syntax.asks.test(callee);
  return functions.flatMap((helper) => {
    const [name, { length }] = [nameOfFunction(helper), parametersOf(helper)];
    if (!name || name === dialect.main || length > 2) return [];
    const reads = helper.descendants("call").some(asks);
    if (name !== node.text && !(reads && asks(node) && helper !== node.scope))
      return length === 1 && !reads ? calling(name, [site.termOf(node)], 4.5) : [];
    const some = site
      .atoms()
      .filter((term) => !isConstant(term) && term.type)
      .slice(0, 10);
    const lists = [[[]], some.map((term) => [term]), some.flatMap((a) => some.map((b) => [a, b]))];
    return (lists[length] ?? []).map((terms) => calling(name, terms, 2));
  });
};

/** Round brackets for square ones, square for round, or square for a dot before a variable. */
export const otherBrackets: EditOperator = (node, { site, isMistyped }) => {
  const [object, property] = [node.field("object"), node.field("property")];
  if (
    object &&
    property &&
    variablesOf(node.scope).includes(property.text) &&
    object.text !== site.situation.syntax.self
  ) {
    const changes = [replacing({ start: object.end, end: node.end }, `[${property.text}]`)];
    return [{ operator: "replace", node, changes, cost: 2.8, rewrite: () => UNKNOWN }];
  }
  const head = isMistyped && (node.field("callee") ?? (node.field("key") && node.field("object")));
  if (!head || node.children.length !== 2) return [];
  // A trace shows the value of a list, and not that of a function.
  if ((node.kind === "call") !== (site.termOf(head).type !== undefined)) return [];
  const [open = "", close = ""] = node.kind === "call" ? "[]" : "()";
  const start = node.file.text.indexOf(node.kind === "call" ? "(" : "[", head.end);
  const changes = [
    replacing({ start, end: start + 1 }, open),
    replacing({ start: node.end - 1, end: node.end }, close),
  ];
  return [{ operator: "replace", node, changes, cost: 2, rewrite: () => UNKNOWN }];
};

/** A call, or a list of constants, gains an item or loses one. */
export const otherItems: EditOperator = (node, { site, isMistyped }) => {
  const { syntax, functions } = site.situation;
  const isList =
    node.kind === "other" && node.text.startsWith("[") && node.children.every(isLiteral);
  if (node.kind !== "call" && !isList) return [];
  const items = isList ? node.children : node.fields("argument");
  const [first] = items;
  const name = node.callee.split(".").at(-1) ?? "";
  const isOwn = isMistyped && functions.some((each) => nameOfFunction(each) === name);
  const optional = Object.entries(syntax.optionalArguments).find(([callee]) => callee === name);
  const extras: Pick<Term, "text" | "cost" | "isBorrowed">[] = [
    ...(isList && first
      ? site.atoms().filter((it) => isConstant(it) && it.type === site.termOf(first).type)
      : []),
    ...(isOwn ? site.variables() : []),
    ...(optional?.[1] ?? []).map((text) => ({ text, cost: 1.5 })),
  ];
  const edit = (
    operator: Candidate["operator"],
    cost: number,
    change: Replacement,
    isBorrowed = false,
  ): Candidate => ({ operator, node, changes: [change], cost, rewrite: () => UNKNOWN, isBorrowed });
  const added = extras.flatMap(({ text, cost, isBorrowed }) =>
    [
      inserting(items.at(-1)?.end ?? node.end - 1, first ? `, ${text}` : text),
      ...(first && !isList && !text.includes("=") ? [inserting(first.start, `${text}, `)] : []),
    ].map((change) => edit("insert", 1.8 + cost, change, isBorrowed)),
  );
  const dropped = (items.length > 1 || isMistyped ? items : []).map((item, index) => {
    const end = index === 0 ? (items[1]?.start ?? item.end) : item.end;
    return edit("delete", 3.5, replacing({ start: items[index - 1]?.end ?? item.start, end }, ""));
  });
  // An argument that must be given by name.
  const named = items
    .filter(({ kind }) => kind === "function" && isMistyped)
    .flatMap(({ start }) =>
      unique(extras.flatMap(({ text }) => text.match(/^\w+=/) ?? [])).map((name) =>
        edit("insert", 2.5, inserting(start, name)),
      ),
    );
  return [...added, ...dropped, ...named];
};
