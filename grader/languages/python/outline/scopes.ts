/** Where names are given values, where they are read, and in which scope. */

import type { Node } from "web-tree-sitter";
import { field, parameterName, parametersOf, type Unit } from "./syntax.js";
import { enclosing, nodesOfType, parentOf } from "./tree-index.js";

interface Binding {
  name: string;
  /** The definition, assignment, parameter or loop. */
  node: Node;
  scope: Node;
}

export const COMPREHENSIONS: string[] = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];
const FUNCTIONS = ["function_definition", "lambda"];
const BINDERS = `assignment augmented_assignment for_statement for_in_clause named_expression
  as_pattern function_definition class_definition lambda`.split(/\s+/);
const PATTERN = /^(pattern_list|(tuple|list|list_splat)_pattern|as_pattern_target|tuple|list)$/;
const NOT_READ =
  /^(dotted_name|aliased_import|typed_parameter|global_statement)$|(parameters|splat_pattern)$/;

/** All but the imports, in the order of the source. */
export function bindingsIn(unit: Pick<Unit, "root">): Binding[] {
  return nodesOfType(unit, ...BINDERS).flatMap((node) => {
    const target = field(node, "left") ?? field(node, "name") ?? field(node, "alias");
    return [
      ...targetsIn(target).map(({ text }) => ({ name: text, node, scope: scopeOf(node) })),
      ...parametersOf(node).map((each) => ({ name: parameterName(each), node: each, scope: node })),
    ];
  });
}

/** The names on the left of an assignment or a loop. */
export function targetsIn(target: Node | undefined): Node[] {
  if (target?.type === "identifier") return [target];
  return target && isPattern(target) ? target.namedChildren.flatMap(targetsIn) : [];
}

export function isPattern(target: Node): boolean {
  return PATTERN.test(target.type);
}

/** The identifiers and attributes that read a value. */
export function mentionsIn(unit: Pick<Unit, "root">): Node[] {
  return nodesOfType(unit, "identifier", "attribute").filter((node) => {
    const parent = parentOf(node);
    if (!parent || NOT_READ.test(parent.type)) return false;
    const naming = parent.type === "assignment" ? ["left"] : ["name", "attribute"];
    return !naming.some((name) => field(parent, name)?.id === node.id);
  });
}

/** The function, class, comprehension or module in whose scope a node is evaluated. */
export function scopeOf(node: Node): Node {
  const holder = enclosing(node, "class_definition", ...FUNCTIONS, ...COMPREHENSIONS);
  if (!holder) return node.tree.rootNode;
  // Defaults, annotations and base classes are evaluated outside what they belong to.
  const isInside = node.startIndex >= (field(holder, "body")?.startIndex ?? 0);
  return isInside ? holder : scopeOf(holder);
}

/** Innermost first. The last is the module. */
export function scopesAround(node: Node): Node[] {
  const scope = scopeOf(node);
  return parentOf(scope) ? [scope, ...scopesAround(scope)] : [scope];
}

export function functionAround(node: Node): Node | undefined {
  return scopesAround(node).find(({ type }) => FUNCTIONS.includes(type));
}
