/** Possible mistakes in how a class's methods reach their own object. */

import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { allIn, holder, instead, part } from "../../model/source/syntax-nodes.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { type Finder, nameOfFunction } from "./setting.js";

function isOwnMember(node: SyntaxNode | undefined, book: EditSyntax): boolean {
  return node?.kind === "member" && part(node, "object")?.text === book.self;
}

/** The names of the methods, and of all that is reached through the object. */
function membersNear(node: SyntaxNode, book: EditSyntax): string[] {
  const owner = holder(node, "class");
  return unique(
    (owner ? allIn(owner, "member", "function") : []).flatMap((each) =>
      isOwnMember(each, book) ? (part(each, "property")?.text ?? []) : (nameOfFunction(each) ?? []),
    ),
  );
}

/** A plain name, where the object's member of that name is meant. */
export const missingSelf: Finder = (node, { book }) => {
  if (node.kind !== "name" || !holder(node, "function")) return [];
  if (!membersNear(node, book).includes(node.text)) return [];
  const member = `${book.self}.${node.text}`;
  const declaration = node.role === "target" ? node.parent?.parent : undefined;
  if (declaration?.kind !== "declare") return [instead(node, "not-a-member", member, node.text)];
  const value = part(node.parent, "value");
  return value
    ? [
        instead(
          declaration,
          "not-a-member",
          `${member} = ${value.text}${book.terminator}`,
          node.text,
        ),
      ]
    : [];
};

export const otherMember: Finder = (node, { book }) =>
  node.role === "property" && isOwnMember(node.parent, book)
    ? membersNear(node, book)
        .filter((name) => name !== node.text && name !== book.initialiser)
        .map((name) => instead(node, "wrong-name", name, node.text))
    : [];

export const misspeltInitialiser: Finder = (node, { book }) =>
  node.role === "name" &&
  node.parent?.kind === "function" &&
  nearest(node.text, [book.initialiser]) &&
  holder(node, "class") &&
  !membersNear(node, book).includes(book.initialiser)
    ? [instead(node, "not-initialiser", book.initialiser, node.text)]
    : [];
