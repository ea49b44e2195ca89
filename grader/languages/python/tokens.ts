/** A file's tokens, with nothing left that renaming or commenting could change. */

import type { Node } from "web-tree-sitter";
import { OWN_NAME, type Token } from "../../model/language.js";
import { type LocateWasm, withParser } from "./outline/parser.js";
import { bindingsIn } from "./outline/scopes.js";
import { field } from "./outline/syntax.js";
import { nodesOfType } from "./outline/tree-index.js";

const LEFT_OUT =
  /^(comment|type|line_continuation|string_start|string_end|pass_statement|import_statement|import_from_statement|[:;,]|->)$/;
/** Their brackets can be put in or left out at will. */
const GROUPS = ["parenthesized_expression", "tuple", "tuple_pattern"];
const DEFINITIONS = ["function_definition", "class_definition"];

export function tokensOf(text: string, locateWasm: LocateWasm): Promise<Token[][]> {
  return withParser(locateWasm, (parse) => piecesOf(parse(text)));
}

function piecesOf(root: Node): Token[][] {
  const variables = new Set([...bindingsIn({ root }).map(({ name }) => name), ...importedIn(root)]);
  const members = new Set(membersDefinedIn(root));
  const pieces: Token[][] = [];
  const pending = root.children
    .map((node) => ({ node, piece: [] as Token[], isMember: false, depth: 0 }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, piece, isMember, depth } = next;
    const { type } = node;
    if (LEFT_OUT.test(type) || isDocstring(node)) continue;
    if (node.childCount === 0 || type === "string_content") {
      const isOwn = type === "identifier" && (isMember ? members : variables).has(node.text);
      if (piece.length === 0) pieces.push(piece);
      const texts = type === "elif" ? ["else", "if"] : [isOwn ? OWN_NAME : node.text];
      piece.push(...texts.map((text) => ({ text, line: node.startPosition.row + 1, depth })));
      continue;
    }
    const own = DEFINITIONS.includes(type) ? [] : piece;
    const children = GROUPS.includes(type) ? node.namedChildren : node.children;
    for (const [index, child] of [...children.entries()].reverse())
      pending.push({
        node: child,
        piece: own,
        isMember: type === "attribute" && index > 0,
        depth: depth + Number(type === "block"),
      });
  }
  return pieces;
}

function isDocstring(node: Node): boolean {
  return node.type === "expression_statement" && node.firstChild?.type === "string";
}

/** All but a module's own name, which the student did not choose. */
function importedIn(root: Node): string[] {
  return nodesOfType({ root }, "aliased_import", "import_from_statement")
    .flatMap((node) => field(node, "alias") ?? node.childrenForFieldName("name"))
    .map(({ text }) => text);
}

function membersDefinedIn(root: Node): string[] {
  return nodesOfType({ root }, "assignment", "function_definition").flatMap(
    (node) => (field(node, "name") ?? field(field(node, "left"), "attribute"))?.text ?? [],
  );
}
