/** A parsed file, and small questions about its tree. */

import type { Node } from "web-tree-sitter";
import type { ImportFact } from "../../../model/source/outline.js";
import type { Place } from "../../../model/source/place.js";
import type { Source } from "../../sources.js";
import { enclosing, parentOf } from "./tree-index.js";

/** One parsed file of the work copy. */
export interface Unit extends Source {
  root: Node;
  imports: Import[];
}

/** One module of an import statement. */
export interface Import extends ImportFact {
  statement: Node;
  /** Each local name, and the member of the module that it is; none for the module itself. */
  names: { local: string; member?: string }[];
}

/** The name, and the member, that `from module import *` is taken to import. */
export const STAR = "*";

const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
};

export function placeOf({ path }: Pick<Unit, "path">, { startPosition }: Node): Required<Place> {
  return { file: path, line: startPosition.row + 1, column: startPosition.column + 1 };
}

/** A function's or a class's, in the graph of uses. */
export function idOf({ path }: Unit, definition: Node): string {
  return `${path}@${definition.startIndex}`;
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The statements of a module or a block. */
export function statementsOf(node: Node | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => type !== "comment") ?? [];
}

/** The class of which a function is a method. */
export function classOf(definition: Node): Node | undefined {
  const holder = enclosing(definition, "class_definition", "function_definition");
  return holder?.type === "class_definition" ? holder : undefined;
}

export function decoratorsOf(definition: Node): string[] {
  const holder = parentOf(definition);
  const all = holder?.type === "decorated_definition" ? holder.namedChildren : [];
  return all.flatMap((node) => (node.type === "decorator" && node.firstNamedChild?.text) || []);
}

export function isStatic(method: Node): boolean {
  return decoratorsOf(method).includes("staticmethod");
}

export function parametersOf(definition: Node): Node[] {
  return statementsOf(field(definition, "parameters")).filter(
    ({ type }) => !type.endsWith("_separator"),
  );
}

export function parameterName(parameter: Node): string {
  return /[^*\s:=]+/.exec(parameter.text)?.[0] ?? "";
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
      if (single !== undefined) return ESCAPES[single] ?? whole;
      const code = Number.parseInt(long ?? short ?? byte, 16);
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    },
  );
}
