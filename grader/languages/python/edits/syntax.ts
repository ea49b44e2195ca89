/** Python's tree in the shared terms. Annotations, imports and comments are left out. */

import type { Node } from "web-tree-sitter";
import type { Role, Syntax, SyntaxKind } from "../../../model/source/syntax.js";
import type { Names } from "../outline/names.js";
import { classOf, field, isBareString, statementsOf, type Unit } from "../outline/syntax.js";
import { enclosing } from "../outline/tree-index.js";
import { kindFinder } from "./value-kinds.js";

type SequenceTest = (node?: Node) => boolean;

const KINDS: Record<string, SyntaxKind> = {
  module: "block",
  block: "block",
  class_definition: "class",
  function_definition: "function",
  lambda: "function",
  if_statement: "if",
  elif_clause: "if",
  while_statement: "while",
  for_statement: "for",
  return_statement: "return",
  break_statement: "jump",
  continue_statement: "jump",
  assert_statement: "assert",
  raise_statement: "throw",
  delete_statement: "delete",
  decorator: "decorator",
  expression_statement: "expression",
  pass_statement: "empty",
  assignment: "assign",
  augmented_assignment: "assign",
  call: "call",
  binary_operator: "binary",
  boolean_operator: "binary",
  comparison_operator: "binary",
  not_operator: "not",
  await: "await",
  parenthesized_expression: "group",
  identifier: "name",
  attribute: "member",
  subscript: "index",
  integer: "number",
  float: "number",
  true: "boolean",
  false: "boolean",
  string: "string",
  string_content: "text",
};

/** By the grammar's name for a field. */
const ROLES: Record<string, Role> = {
  name: "name",
  condition: "condition",
  consequence: "body",
  body: "body",
  alternative: "else",
  function: "callee",
  operator: "operator",
  operators: "operator",
  left: "left",
  right: "right",
  object: "object",
  attribute: "property",
  subscript: "key",
  argument: "value",
};
const BY_PARENT: Partial<Record<SyntaxKind, Partial<Record<string, Role>>>> = {
  assign: { left: "target", right: "value", "=": "operator" },
  for: { left: "target", right: "iterable" },
  index: { value: "object" },
};
const WITH_A_VALUE: SyntaxKind[] = ["return", "expression", "assert", "group", "await"];
const LEFT_OUT =
  /^(comment|type|string_start|string_end|format_specifier|type_conversion|(future_)?import(_from)?_statement)$/;

export function syntaxTreeOf(unit: Unit, names: Names): Syntax {
  const kindOf = kindFinder(names);
  const isSequence = (node?: Node): boolean => /string|collection/.test(kindOf(unit, node));
  return syntaxOf(unit.root, isSequence);
}

function syntaxOf(node: Node, isSequence: SequenceTest, role?: Role): Syntax {
  const isLabel = role === "name" || role === "property" || role === "operator";
  const kind = isLabel ? "token" : (KINDS[node.type] ?? "other");
  const isLeaf = role === "operator" || kind === "text";
  const children = isLeaf ? [] : childrenOf(node, kind, isSequence, role);
  // A block takes in the comments after its last statement.
  const last = /block|function|if|while|for/.test(kind) ? children.at(-1) : undefined;
  const isModule = node.type === "module";
  return {
    kind,
    role,
    start: isModule ? 0 : node.startIndex,
    end: last && !isModule ? last.end : node.endIndex,
    children,
    // Released courses draw wrong versions as if operators stood outside every function.
    definition: role === "operator" ? "" : definitionName(node),
    isOnSequences:
      /^(binary_operator|augmented_assignment)$/.test(node.type) &&
      [field(node, "left"), field(node, "right")].some(isSequence),
  };
}

/** A function within another counts as part of it. */
function definitionName(node: Node): string | undefined {
  if (node.type !== "function_definition") return undefined;
  const owner = classOf(node);
  if (!owner && enclosing(node, "function_definition")) return undefined;
  return [owner, node].flatMap((each) => field(each, "name")?.text ?? []).join(".");
}

function childrenOf(node: Node, kind: SyntaxKind, isSequence: SequenceTest, own?: Role): Syntax[] {
  const children = node.children.flatMap((child, index): Syntax[] => {
    const name = node.fieldNameForChild(index) ?? "";
    const role = BY_PARENT[kind]?.[name || child.type] ?? ROLES[name];
    if (own === "parameter" && name !== "value") return [];
    if (LEFT_OUT.test(child.type) || isBareString(child) || (!child.isNamed && role !== "operator"))
      return [];
    if (child.type === "else_clause")
      return [syntaxOf(field(child, "body") ?? child, isSequence, "else")];
    if (name === "parameters")
      return statementsOf(child).map((each) => syntaxOf(each, isSequence, "parameter"));
    if (child.type === "argument_list" && kind === "call")
      return statementsOf(child).map((each) => syntaxOf(each, isSequence, "argument"));
    return [syntaxOf(child, isSequence, role)];
  });
  const [first, , third] = children;
  if (first && WITH_A_VALUE.includes(kind)) first.role = "value";
  if (node.type === "comparison_operator" && first && third)
    [first.role, third.role] = ["left", "right"];
  if (node.type === "conditional_expression" && children[1]) children[1].role = "condition";
  if (node.type === "if_clause" && first) first.role = "condition";
  return children;
}
