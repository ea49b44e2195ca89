/** Which variable each name in a file is, by Python's rules of scope. */

import type { Node } from "web-tree-sitter";
import { type Import, parameterName } from "./names.js";
import { field, statementsOf, type Unit } from "./syntax.js";
import { nodesOfType, parentOf } from "./tree-index.js";

export const COMPREHENSIONS: string[] = [
  "list_comprehension",
  "set_comprehension",
  "dictionary_comprehension",
  "generator_expression",
];
const FUNCTIONS = ["function_definition", "lambda"];
const PATTERN = /^(pattern_list|(tuple|list|list_splat)_pattern|as_pattern_target|tuple|list)$/;

export class Scopes {
  private readonly unit: Unit;
  /** By variable: the offset at which it first has a value. */
  private readonly bound = new Map<string, number>();
  /** By the variable that a name would otherwise be: `global` or `nonlocal`. */
  private readonly declared = new Map<string, string>();
  private readonly scopes = new Map<number, Node>();

  constructor(unit: Unit, imports: Import[]) {
    this.unit = unit;
    for (const node of nodesOfType(unit, "global_statement", "nonlocal_statement"))
      for (const { text } of node.namedChildren)
        this.declared.set(this.keyOf(this.around(node), text), node.type);
    const binders = `assignment augmented_assignment for_statement for_in_clause named_expression
      as_pattern function_definition class_definition`.split(/\s+/);
    for (const node of nodesOfType(unit, ...binders)) {
      const target = field(node, "left") ?? field(node, "name") ?? field(node, "alias");
      const offset = /assignment/.test(node.type) ? node.endIndex : node.startIndex;
      for (const { text } of targetsIn(target)) this.bind(this.around(node), text, offset);
    }
    for (const node of nodesOfType(unit, ...FUNCTIONS))
      for (const parameter of parametersOf(node)) this.bind(node, parameterName(parameter), 0);
    for (const { statement, names } of imports)
      for (const { local } of names) this.bind(this.around(statement), local, statement.startIndex);
  }

  /** The variable that a name is at a place. None for a built-in name. */
  variable(name: string, place: Node): string | undefined {
    const { root } = this.unit;
    const innermost = this.around(place);
    for (let scope = innermost; scope.id !== root.id; scope = this.around(scope)) {
      const key = this.keyOf(scope, name);
      if (this.declared.get(key) === "global_statement") break;
      // A class's names are not seen from its methods.
      if (this.bound.has(key) && (scope === innermost || scope.type !== "class_definition"))
        return key;
    }
    return this.bound.has(this.keyOf(root, name)) ? this.keyOf(root, name) : undefined;
  }

  /** In a top-level `max = max(a, b)`, the second is still the built-in one. */
  isNotYetBound(variable: string, mention: Node): boolean {
    return (
      variable === this.keyOf(this.unit.root, mention.text) &&
      mention.startIndex < (this.bound.get(variable) ?? 0) &&
      this.functionAround(mention) === undefined
    );
  }

  functionAround(node: Node): Node | undefined {
    let scope = this.around(node);
    while (scope.id !== this.unit.root.id && !FUNCTIONS.includes(scope.type))
      scope = this.around(scope);
    return scope.id === this.unit.root.id ? undefined : scope;
  }

  /** The function, class, comprehension or module in whose scope a node is evaluated. */
  around(node: Node): Node {
    const passed: number[] = [];
    let [child, scope] = [node, this.scopes.get(node.id)];
    while (!scope) {
      passed.push(child.id);
      const parent = parentOf(child);
      if (!parent) scope = this.unit.root;
      else if (isScopeOf(parent, child)) scope = parent;
      else [child, scope] = [parent, this.scopes.get(parent.id)];
    }
    for (const id of passed) this.scopes.set(id, scope);
    return scope;
  }

  keyOf(scope: Node, name: string): string {
    return `${this.unit.path} ${scope.id} ${name}`;
  }

  private bind(scope: Node, name: string, offset: number): void {
    const declaration = this.declared.get(this.keyOf(scope, name));
    if (declaration === "nonlocal_statement") return;
    const key = this.keyOf(declaration ? this.unit.root : scope, name);
    this.bound.set(key, declaration ? 0 : Math.min(offset, this.bound.get(key) ?? offset));
  }
}

export function parametersOf(definition: Node): Node[] {
  return statementsOf(field(definition, "parameters")).filter(
    ({ type }) => !type.endsWith("_separator"),
  );
}

export function isPattern(target: Node): boolean {
  return PATTERN.test(target.type);
}

/** Defaults, annotations and base classes are evaluated outside what they belong to. */
function isScopeOf(parent: Node, child: Node): boolean {
  const { type } = parent;
  if (COMPREHENSIONS.includes(type)) return true;
  const isDefinition = FUNCTIONS.includes(type) || type === "class_definition";
  return isDefinition && field(parent, "body")?.id === child.id;
}

function targetsIn(target: Node | undefined): Node[] {
  if (target?.type === "identifier") return [target];
  return target && isPattern(target) ? target.namedChildren.flatMap(targetsIn) : [];
}
