import type { Node } from "web-tree-sitter";
import type { DataKind, Receiver, Slot } from "../../../model/source/flow.js";
import type { Construct, ConstructFact } from "../../../model/source/outline.js";
import { keyOf } from "./flow/expressions.js";
import type { Names } from "./names.js";
import { COMPREHENSIONS } from "./scopes.js";
import { classOf, field, placeOf, statementsOf, type Unit } from "./syntax.js";
import { nodesOfType, parentOf } from "./tree-index.js";

type MethodConstruct = [Construct, Omit<Receiver, "slot">];

const STRING_METHODS = new Set(
  `capitalize casefold center count encode endswith expandtabs find format format_map index isalnum isalpha isascii isdecimal
  isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip maketrans partition
  removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase
  title translate upper zfill __contains__`.split(/\s+/),
);

/** Finds what an assignment may ban, and what the style rules look for. */
export function findConstructs(
  unit: Unit,
  names: Names,
  slotOf: (node: Node) => Slot,
): ConstructFact[] {
  const fact = (construct: Construct, node: Node, text: string = node.text): ConstructFact => ({
    construct,
    text,
    at: placeOf(unit, node),
  });
  const all = (...types: string[]): Node[] => nodesOfType(unit, ...types);
  const isBuiltIn = (node: Node): boolean => names.resolve(node).length === 0;
  const ownMethods = new Set(
    all("function_definition").flatMap(
      (node) => (classOf(node) && field(node, "name")?.text) ?? [],
    ),
  );

  const methods = all("attribute", "call").flatMap((node) => {
    const { owner, nameNode, name = "" } = memberAt(node, isBuiltIn);
    if (!owner || !nameNode || !STRING_METHODS.has(name)) return [];
    return receiversFor(node, name, !ownMethods.has(name)).map(([construct, receiver]) => ({
      ...fact(construct, nameNode, name),
      receiver: { ...receiver, slot: slotOf(owner) },
    }));
  });
  const operators = all("comparison_operator").flatMap((node) =>
    node.childrenForFieldName("operators"),
  );
  const facts = [
    ...all("for_statement", "for_in_clause").map((node) => fact("for-loop", node, "for")),
    ...all("break_statement").map((node) => fact("break", node)),
    ...operators
      .filter(({ type }) => type === "in" || type === "not in")
      .map((node) => fact("in", node, node.type)),
    ...methods,
    ...all("global_statement").map((node) => fact("var", node, "global")),
    ...all("while_statement").map((node) => fact("while-loop", node, "while")),
    ...all(...COMPREHENSIONS).map((node) => fact("comprehension", node, "for")),
    ...all("slice").map((node) => fact("slice", node, ":")),
    ...all("class_definition").map((node) => fact("class", node, "class")),
    ...all("try_statement").map((node) => fact("try", node, "try")),
    ...all("lambda").map((node) => fact("lambda", node, "lambda")),
    ...names
      .mentionsIn(unit)
      .filter((node) => /^(typing\.)?Any$/.test(node.text) && isBuiltIn(node))
      .map((node) => fact("any", node)),
    ...all("comment")
      .filter(({ text }) => /#\s*(type:\s*ignore|pyright:|(ruff:\s*|flake8:\s*)?noqa)/.test(text))
      .map((node) => fact("suppression", node)),
  ];
  return facts.sort((a, b) => a.at.line - b.at.line);
}

/** `owner.name`, or `getattr(owner, "name")`. */
function memberAt(
  node: Node,
  isBuiltIn: (node: Node) => boolean,
): { owner?: Node; nameNode?: Node; name?: string } {
  const nameNode = field(node, "attribute");
  if (nameNode) return { owner: field(node, "object"), nameNode, name: nameNode.text };
  const callee = field(node, "function");
  if (callee?.type !== "identifier" || callee.text !== "getattr" || !isBuiltIn(callee)) return {};
  const [owner, literal] = statementsOf(field(node, "arguments"));
  return { owner, nameNode: literal, name: keyOf(literal) };
}

/** `mayPresume`: no class of the student's has a method of this name. */
function receiversFor(member: Node, name: string, mayPresume: boolean): MethodConstruct[] {
  const call = parentOf(member);
  const presumed = mayPresume && field(call, "function")?.id === member.id;
  if (!/^(count|index|__contains__)$/.test(name))
    return [["string-method", { is: ["string"], isNot: [], presumed }]];
  // Strings share these with lists, but cannot be searched for a number.
  const sought = field(call, "arguments")?.firstNamedChild?.type ?? "";
  const isListsOwn = presumed && /^(integer|float|true|false|none)$/.test(sought);
  const collections: DataKind[] = ["list", "set", "map"];
  const found: MethodConstruct[] = [];
  if (!isListsOwn) found.push(["string-method", { is: ["string"], isNot: collections, presumed }]);
  if (name !== "count")
    found.push(["search-method", { is: collections, isNot: [], presumed: isListsOwn }]);
  return found;
}
