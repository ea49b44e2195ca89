import type { Node } from "web-tree-sitter";
import { replaceNames } from "../../../model/source/names.js";
import type {
  Documentation,
  FunctionFact,
  StatedType,
  StringFact,
  VariableFact,
} from "../../../model/source/outline.js";
import { dialect } from "../dialect.js";
import {
  classOf,
  field,
  idOf,
  isBareString,
  isStatic,
  parameterName,
  parametersOf,
  placeOf,
  statementsOf,
  textOf,
  type Unit,
} from "./syntax.js";
import { enclosing, nodesOfType, parentOf } from "./tree-index.js";

export function findFunctions(unit: Unit): FunctionFact[] {
  const statements = statementsOf(unit.root);
  const [aliases, lines] = [typeAliasesIn(statements), unit.text.split("\n")];
  const annotation = (holder: Node, key: string): StatedType | undefined => {
    const written = field(holder, key)?.text;
    if (written === undefined) return undefined;
    return [written, replaceNames(written, (name) => aliases.get(name) ?? name)];
  };
  return nodesOfType(unit, "function_definition").map((node) => {
    const name = field(node, "name") ?? node;
    const body = statementsOf(field(node, "body"));
    const owner = classOf(node);
    return {
      id: idOf(unit, node),
      name: name.text,
      at: placeOf(unit, name),
      lastLine: node.endPosition.row + 1,
      topLevel: !enclosing(node, "function_definition", "class_definition"),
      owner: field(owner, "name")?.text,
      provided: unit.provided,
      params: parametersOf(node)
        .slice(owner && !isStatic(node) ? 1 : 0)
        .map((parameter) => ({
          name: parameterName(parameter),
          type: annotation(parameter, "type"),
        })),
      returns:
        annotation(node, "return_type") ??
        (name.text === dialect.initialiser ? ["None"] : undefined),
      documentation: {
        comment: commentNearby(node, lines, statements[0]),
        docstring: docstringIn(body[0]),
      },
      unwritten: body.every(doesNothing),
    };
  });
}

/** As in `Grid = list[list[int]]`. */
function typeAliasesIn(statements: Node[]): Map<string, string> {
  const found = statements.map(({ text }) =>
    /^(?:type )?([A-Z]\w*)\s*(?::\s*\w+\s*)?=\s*(.+)$/s.exec(text),
  );
  return new Map(found.flatMap((match) => (match ? [[match[1] ?? "", match[2] ?? ""]] : [])));
}

function doesNothing(statement: Node): boolean {
  const isFiller = /^(pass|raise)_statement$/.test(statement.type);
  return (
    isFiller || isBareString(statement) || /^(\.\.\.|return|return None)$/.test(statement.text)
  );
}

export function fileDocumentation(unit: Unit): Documentation {
  const [first] = statementsOf(unit.root);
  const above = unit.text.split("\n").slice(0, first?.startPosition.row);
  // Comments that touch the first function are its own.
  const own = first?.type.endsWith("_definition")
    ? above.slice(0, above.findLastIndex((line) => line.trim() === "") + 1)
    : above;
  return { comment: own.filter(isProse).join("\n"), docstring: docstringIn(first) };
}

export function findVariables(unit: Unit): VariableFact[] {
  return statementsOf(unit.root).flatMap(({ firstNamedChild: node }) => {
    const name = node?.type === "assignment" ? field(node, "left") : undefined;
    return name
      ? { name: name.text, at: placeOf(unit, name), value: literalOf(field(node, "right")) }
      : [];
  });
}

export function findStrings(unit: Unit): StringFact[] {
  const contents = nodesOfType(unit, "string_content").filter((content) => {
    const string = parentOf(content);
    return !isBareString(string && parentOf(string));
  });
  return contents.map((content) => ({ text: textOf(content), at: placeOf(unit, content) }));
}

function literalOf(node: Node | null | undefined): string | number | undefined {
  if (node?.type === "integer") return Number(node.text);
  if (node?.type === "parenthesized_expression") return literalOf(node.firstNamedChild);
  if (node?.type === "call" && field(node, "function")?.text === "str")
    return literalOf(field(node, "arguments")?.firstNamedChild)?.toString();
  const plain = node?.type === "string" && node.descendantsOfType("interpolation").length === 0;
  return plain ? node.descendantsOfType("string_content").map(textOf).join("") : undefined;
}

function docstringIn(statement: Node | undefined): string {
  const text = isBareString(statement) ? (statement?.text.replace(/^\w+/, "") ?? "") : "";
  return /\p{L}/u.test(text) ? text : "";
}

/** `#` comments just above the function or first inside it, or a string just above it. */
function commentNearby(node: Node, lines: string[], firstInFile: Node | undefined): string {
  const parent = parentOf(node);
  const start = parent?.type === "decorated_definition" ? parent : node;
  let top = start.startPosition.row;
  while (lines[top - 1]?.trim().startsWith("#")) top--;
  const above = lines.slice(top, start.startPosition.row);
  const inside = lines.slice(
    node.startPosition.row + 1,
    (statementsOf(field(node, "body"))[0] ?? node).startPosition.row,
  );
  const previous = start.previousNamedSibling ?? undefined;
  const stringAbove = previous?.id === firstInFile?.id ? "" : docstringIn(previous);
  return [stringAbove, ...[...above, ...inside].filter(isProse)].join("\n");
}

/** A comment for tools documents nothing. */
function isProse(line: string): boolean {
  return /^\s*#(?!!|.*\b(coding[:=]|type:|pyright:|noqa)).*\p{L}/u.test(line);
}
