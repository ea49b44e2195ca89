/** Parsing, and small questions about the tree. */

import { Language, type Node, Parser } from "web-tree-sitter";
import type { Place } from "../../../model/source/place.js";
import { builtFile } from "../../../support/system/installation.js";
import { parentOf } from "./tree-index.js";

/** One parsed file of the work copy. */
export interface Unit {
  path: string;
  text: string;
  provided: boolean;
  root: Node;
}

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

let parser: Promise<Parser> | undefined;

export function pythonParser(): Promise<Parser> {
  parser ??= Parser.init({ locateFile: () => builtFile("web-tree-sitter.wasm") }).then(async () =>
    new Parser().setLanguage(await Language.load(builtFile("tree-sitter-python.wasm"))),
  );
  return parser;
}

export function placeOf({ path }: Unit, { startPosition }: Node): Required<Place> {
  return { file: path, line: startPosition.row + 1, column: startPosition.column + 1 };
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The statements of a module or a block. */
export function statementsOf(node: Node | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => type !== "comment") ?? [];
}

export function enclosing(node: Node, ...types: string[]): Node | undefined {
  let ancestor = parentOf(node);
  while (ancestor && !types.includes(ancestor.type)) ancestor = parentOf(ancestor);
  return ancestor;
}

/** The class of which a function is a method. */
export function classOf(definition: Node): Node | undefined {
  const holder = enclosing(definition, "class_definition", "function_definition");
  return holder?.type === "class_definition" ? holder : undefined;
}

export function isBareString(statement: Node | undefined): boolean {
  return (
    statement?.type === "expression_statement" &&
    /^(concatenated_)?string$/.test(statement.firstNamedChild?.type ?? "")
  );
}

/** What a piece of a string stands for, with its escapes read. */
export function textOf(content: Node): string {
  const prefix = parentOf(content)?.firstChild?.text.toLowerCase() ?? "";
  if (prefix.includes("r")) return content.text;
  return content.text.replace(
    /\\(?:U([\da-fA-F]{8})|u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))/gs,
    (whole, long, short, byte, single) => {
      const code = Number.parseInt(long ?? short ?? byte, 16);
      return single === undefined
        ? code <= 0x10ffff
          ? String.fromCodePoint(code)
          : whole
        : (ESCAPES[single] ?? whole);
    },
  );
}
