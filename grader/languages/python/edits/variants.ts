/** Small wrong variants of a correct program, for testing its fixtures. */
import type { Node } from "web-tree-sitter";
import type { Variant } from "../../../model/source/edit.js";
import { quoteCode, shorten } from "../../../support/words.js";
import { dialect } from "../dialect.js";
import type { Names } from "../outline/names.js";
import {
  classOf,
  field,
  isBareString,
  placeOf,
  statementsOf,
  type Unit,
} from "../outline/syntax.js";
import { enclosing } from "../outline/tree-index.js";
import { kindOf } from "./value-kinds.js";

type Change = { node: Node; replacement: string; description?: string };

/** For a comparison, the first moves its boundary and the second turns it round. */
const OTHER_OPERATORS: Record<string, string[]> = {
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
  "==": ["!="],
  "!=": ["=="],
  in: ["not in"],
  "not in": ["in"],
  is: ["is not"],
  "is not": ["is"],
  and: ["or"],
  or: ["and"],
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "/": ["*", "//"],
  "//": ["/"],
  "%": ["*"],
  "+=": ["-=", "="],
  "-=": ["+="],
  "*=": ["+="],
};
/** A change within these alters nothing that a handout could ask for. */
const UNCHANGED =
  /^(type|raise_statement|decorator|format_specifier|(future_)?import(_from)?_statement)$/;

export function findVariants(unit: Unit, names: Names): Variant[] {
  const isAuthor = (statement: Node): boolean =>
    dialect.authorVariables.includes(field(statement.firstNamedChild, "left")?.text ?? "");
  return statementsOf(unit.root)
    .filter((statement) => !isAuthor(statement))
    .flatMap(nodesIn)
    .flatMap((node) => [...operators(node, unit, names), ...constants(node), ...omissions(node)])
    .map(({ node, replacement, description }) => ({
      at: placeOf(unit, node),
      start: node.startIndex,
      end: node.endIndex,
      replacement,
      description: description ?? `${quoteCode(node.text)} becomes ${quoteCode(replacement)}`,
      within: holderName(node),
    }));
}

function nodesIn(node: Node): Node[] {
  if (isBareString(node)) return [];
  const children =
    node.type === "assert_statement" ? node.namedChildren.slice(0, 1) : node.namedChildren;
  return [node, ...(UNCHANGED.test(node.type) ? [] : children.flatMap(nodesIn))];
}

function holderName(node: Node): string | undefined {
  const holder = enclosing(node, "function_definition");
  if (!holder || (!classOf(holder) && enclosing(holder, "function_definition")))
    return holder && holderName(holder);
  return [classOf(holder), holder].flatMap((each) => field(each, "name")?.text ?? []).join(".");
}

function operators(node: Node, unit: Unit, names: Names): Change[] {
  if (node.type === "not_operator")
    return [{ node, replacement: field(node, "argument")?.text ?? "" }];
  if (node.type === "unary_operator") return [];
  const [left, right] = [field(node, "left"), field(node, "right")];
  // Nobody subtracts strings or lists by mistake.
  const onNumbers = [left, right].every(
    (side) => !/string|collection/.test(kindOf(unit, side, names)),
  );
  const signs = [
    ...node.childrenForFieldName("operator"),
    ...node.childrenForFieldName("operators"),
  ];
  const swapped = signs.flatMap((sign) =>
    (OTHER_OPERATORS[sign.type] ?? [])
      .filter((other) => onNumbers || !/^(-=?|\+|\*)$/.test(other))
      .map((replacement) => ({ node: sign, replacement })),
  );
  if (node.type !== "boolean_operator" || !left || !right) return swapped;
  const without = (kept: Node, lost: Node): Change => ({
    node,
    replacement: kept.text,
    description: `${quoteCode(lost.text)} is left out`,
  });
  return [...swapped, without(left, right), without(right, left)];
}

function constants(node: Node): Change[] {
  if (node.type === "true" || node.type === "false")
    return [{ node, replacement: node.type === "true" ? "False" : "True" }];
  if (node.type === "string") {
    // At the front, where it changes a list of characters and a comparison as well as a message.
    const opening = node.firstChild?.text ?? "";
    const replacement = `${opening}~${node.text.slice(opening.length).replace(/^\w/, "")}`;
    return [{ node, replacement, description: `the text ${shorten(node.text, 40)} is changed` }];
  }
  if (node.type !== "integer" && node.type !== "float") return [];
  const value = Number(node.text.replaceAll("_", ""));
  return [value + 1, value - 1]
    .filter((other) => other >= 0)
    .map((other) => ({ node, replacement: String(other) }));
}

function omissions(node: Node): Change[] {
  const inner = node.type === "expression_statement" ? node.firstNamedChild : undefined;
  // To leave out a name's first value would only crash.
  const isStep =
    inner && (inner.type !== "assignment" || field(inner, "left")?.type !== "identifier");
  const endsEarly =
    node.type === "return_statement" && node.parent?.parent?.type !== "function_definition";
  return isStep || endsEarly || /^(break|continue|raise|assert|delete)_statement$/.test(node.type)
    ? [{ node, replacement: "pass", description: "the statement is left out" }]
    : [];
}
