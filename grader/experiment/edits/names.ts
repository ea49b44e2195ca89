/** One name in place of another, and a name that should be called or reached through its object. */

import { replacing } from "../../model/source/edit.js";
import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import {
  type EditOperator,
  flawAt,
  nameOfFunction,
  parametersOf,
  variablesNear,
  variablesOf,
} from "./operator.js";

export const otherName: EditOperator = (node, { functions }) => {
  const isDeclared =
    node.role === "target" &&
    (node.parent?.kind === "for" || node.parent?.parent?.kind === "declare");
  if (node.kind !== "name" || isDeclared) return [];
  const kinds = [
    variablesNear(node),
    variablesOf(node.root),
    functions.flatMap((each) => nameOfFunction(each) ?? []),
  ];
  const peers = kinds.find((names) => names.includes(node.text));
  // A name that nothing defines may be a misspelling of any, or a variable that was renamed.
  const others = peers ?? (node.role === "callee" ? [] : variablesNear(node));
  const near = peers ? undefined : nearest(node.text, kinds.flat());
  const mentions = peers ? [node] : node.scope.mentionsOf(node.text);
  if (mentions[0] !== node) return [];
  return unique([...(near ? [near] : []), ...others])
    .filter((name) => name !== node.text)
    .map((name) => mentions.map((each) => replacing(each, name)))
    .map((changes) => ({ node, flaw: "wrong-name", name: node.text, changes }));
};

export const relative: EditOperator = (node, { editSyntax }) => {
  if (node.kind !== "name" && node.role !== "property") return [];
  if (variablesNear(node).includes(node.text)) return [];
  const family = editSyntax.relatives.find((names) => names.includes(node.text));
  const near = family ? undefined : nearest(node.text, editSyntax.relatives.flat());
  return (family ?? (near ? [near] : []))
    .filter((name) => name !== node.text)
    .map((name) => node.suggest("wrong-name", name, node.text));
};

export const notCalled: EditOperator = (node, { editSyntax, functions }) => {
  const isMethod = node.kind === "member" && node.role !== "callee" && node.role !== "target";
  const isOwn =
    node.kind === "name" &&
    !/^(callee|target|argument)$/.test(node.role ?? "") &&
    !variablesNear(node).includes(node.text) &&
    functions.some((each) => nameOfFunction(each) === node.text);
  if (!isMethod && !isOwn) return [];
  const isEvident =
    node.parent?.kind === "expression" ||
    (isOwn
      ? node.role !== undefined
      : editSyntax.onlyGives.test(node.text) && node.role !== "argument");
  return [node.suggest(isEvident ? "not-called" : flawAt(node), `${node.text}()`, node.text)];
};

/** A line of input read directly, where one of the student's own functions should read it. */
export const helperUnused: EditOperator = (node, { editSyntax, functions }) => {
  const asks = (call: SyntaxNode): boolean => editSyntax.asks.test(call.callee);
  if (!asks(node)) return [];
  const names = variablesNear(node);
  const argumentsByCount = [[""], [...names.map(editSyntax.length), ...names]];
  return functions.flatMap((helper) => {
    const name = nameOfFunction(helper);
    if (!name || helper === node.scope || !helper.descendants("call").some(asks)) return [];
    const lists = argumentsByCount[parametersOf(helper).length] ?? [];
    return lists.map((list) => node.suggest("helper-unused", `${name}(${list})`, name));
  });
};

function isOwnMember(node: SyntaxNode | undefined, editSyntax: EditSyntax): boolean {
  return node?.kind === "member" && node.field("object")?.text === editSyntax.self;
}

/** The names of the methods, and of all that is reached through the object. */
function membersNear(node: SyntaxNode, editSyntax: EditSyntax): string[] {
  const owner = node.enclosing("class");
  return unique(
    (owner ? owner.descendants("member", "function") : []).flatMap((each) =>
      isOwnMember(each, editSyntax)
        ? (each.field("property")?.text ?? [])
        : (nameOfFunction(each) ?? []),
    ),
  );
}

/** A plain name, where the object's member of that name is meant. */
export const missingSelf: EditOperator = (node, { editSyntax }) => {
  if (node.kind !== "name" || !node.enclosing("function")) return [];
  if (!membersNear(node, editSyntax).includes(node.text)) return [];
  const member = `${editSyntax.self}.${node.text}`;
  const declaration = node.role === "target" ? node.parent?.parent : undefined;
  if (declaration?.kind !== "declare") return [node.suggest("not-a-member", member, node.text)];
  const value = node.parent?.field("value");
  const assignment = `${member} = ${value?.text}${editSyntax.terminator}`;
  return value ? [declaration.suggest("not-a-member", assignment, node.text)] : [];
};

export const otherMember: EditOperator = (node, { editSyntax }) =>
  node.role === "property" && isOwnMember(node.parent, editSyntax)
    ? membersNear(node, editSyntax)
        .filter((name) => name !== node.text && name !== editSyntax.initialiser)
        .map((name) => node.suggest("wrong-name", name, node.text))
    : [];

export const misspeltInitialiser: EditOperator = (node, { editSyntax }) =>
  node.role === "name" &&
  node.parent?.kind === "function" &&
  nearest(node.text, [editSyntax.initialiser]) &&
  node.enclosing("class") &&
  !membersNear(node, editSyntax).includes(editSyntax.initialiser)
    ? [node.suggest("not-initialiser", editSyntax.initialiser, node.text)]
    : [];
