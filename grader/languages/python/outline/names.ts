/** What each name in a submission stands for. */

import type { Node } from "web-tree-sitter";
import { getOrInsert } from "../../../support/collections.js";
import { bindingsIn, mentionsIn, scopeOf, scopesAround } from "./scopes.js";
import { classOf, field, type Import, isStatic, STAR, statementsOf, type Unit } from "./syntax.js";
import { nodesOfType, parentOf } from "./tree-index.js";

/** One name in one scope. */
export interface Variable {
  /** In the graph of uses. */
  id: string;
  unit: Unit;
  isTopLevel: boolean;
  /** The definitions, assignments, parameters and loops that give it a value. */
  bindings: Node[];
  /** Those of them that are functions and classes. */
  definitions: Node[];
  isAssigned: boolean;
  /** The imports that give it one. With no `member`, that is the module itself. */
  imports: { fact: Import; member?: string }[];
  /** The offset at which it first has a value. */
  boundAt: number;
}

export class Names {
  private readonly units = new Map<string, Unit>();
  private readonly variables = new Map<string, Variable>();
  /** By the variable that a name would otherwise be: `global` or `nonlocal`. */
  private readonly declared = new Map<string, string>();
  private readonly mentions = new Map<Unit, Node[]>();

  constructor(units: Unit[]) {
    for (const unit of units) {
      this.units.set(unit.path, unit);
      for (const node of nodesOfType(unit, "global_statement", "nonlocal_statement"))
        for (const { text } of node.namedChildren)
          this.declared.set(keyOf(scopeOf(node), text), node.type);
      for (const { name, node, scope } of bindingsIn(unit)) {
        const offset = /assignment/.test(node.type) ? node.endIndex : node.startIndex;
        const variable = this.bind(unit, scope, name, offset);
        variable?.bindings.push(node);
        if (node.type.endsWith("_definition")) variable?.definitions.push(node);
        else if (variable && node.type === "assignment") variable.isAssigned = true;
      }
      for (const fact of unit.imports) {
        const { statement, names } = fact;
        for (const { local, member } of names)
          this.bind(unit, scopeOf(statement), local, statement.startIndex)?.imports.push({
            fact,
            member,
          });
      }
    }
  }

  mentionsIn(unit: Unit): Node[] {
    return getOrInsert(this.mentions, unit, () => mentionsIn(unit));
  }

  /** The variable that a name is at a place. None for a built-in name. */
  variable(name: string, place: Node): Variable | undefined {
    for (const [depth, scope] of scopesAround(place).entries()) {
      if (this.declared.get(keyOf(scope, name)) === "global_statement")
        return this.local(place.tree.rootNode, name);
      // A class's names are not seen from its methods.
      const found = this.local(scope, name);
      if (found && (depth === 0 || scope.type !== "class_definition")) return found;
    }
    return undefined;
  }

  /** A variable of this very function, class or module. */
  local(scope: Node, name: string): Variable | undefined {
    return this.variables.get(keyOf(scope, name));
  }

  /** The work's own variables that an identifier or an attribute means, through any imports. */
  resolve(node: Node): Variable[] {
    if (node.type !== "attribute") return this.follow(node.text, node, new Set());
    const [owner, member] = [field(node, "object"), field(node, "attribute")?.text ?? ""];
    const [first = ""] = owner?.text.split(".", 1) ?? [];
    const module = this.variable(first, node)?.imports.find(
      ({ fact, member }) => !member && [first, fact.module].includes(owner?.text ?? ""),
    );
    if (module) return this.memberOf(module.fact, member);
    return owner?.type === "identifier" ? this.methodOf(owner, member) : [];
  }

  /** What an imported file has by this name. */
  memberOf({ target }: Import, name: string, visited = new Set<string>()): Variable[] {
    const root = target.kind === "file" ? this.units.get(target.path)?.root : undefined;
    if (!root || visited.has(keyOf(root, name))) return [];
    return this.follow(name, root, visited.add(keyOf(root, name)));
  }

  private follow(name: string, place: Node, visited: Set<string>): Variable[] {
    const variable = this.variable(name, place);
    if (variable?.bindings.length) return [variable];
    const imports = [variable, this.variable(STAR, place)].flatMap((each) => each?.imports ?? []);
    return imports.flatMap(({ fact, member }) =>
      member ? this.memberOf(fact, member === STAR ? name : member, visited) : [],
    );
  }

  /** For `self.name`, `cls.name` and `Class.name`, whose class the source settles. */
  private methodOf(owner: Node, name: string): Variable[] {
    const classes = new Set(this.classesMeantBy(owner));
    // The set grows by each base class, up to one that has the method.
    for (const definition of classes) {
      const found = this.local(definition, name);
      if (found) return [found];
      for (const base of statementsOf(field(definition, "superclasses")))
        for (const each of this.classesMeantBy(base)) classes.add(each);
    }
    return [];
  }

  private classesMeantBy(name: Node): Node[] {
    const variables = name.type === "identifier" ? this.resolve(name) : [];
    return variables.flatMap(({ definitions, bindings: [first] }) =>
      definitions.length > 0
        ? definitions.filter(({ type }) => type === "class_definition")
        : ((first && classOfSelf(first)) ?? []),
    );
  }

  private bind(unit: Unit, scope: Node, name: string, offset: number): Variable | undefined {
    const declaration = this.declared.get(keyOf(scope, name));
    if (declaration === "nonlocal_statement") return this.variable(name, scope);
    const home = declaration ? unit.root : scope;
    const variable = getOrInsert(this.variables, keyOf(home, name), () => ({
      id: `${unit.path}#${this.variables.size}`,
      unit,
      isTopLevel: home.id === unit.root.id,
      bindings: [],
      definitions: [],
      isAssigned: false,
      imports: [],
      boundAt: offset,
    }));
    variable.boundAt = declaration ? 0 : Math.min(offset, variable.boundAt);
    return variable;
  }
}

/** The class of a method, given its first parameter. */
function classOfSelf(parameter: Node): Node | undefined {
  const list = parentOf(parameter);
  const isFirst = list?.type === "parameters" && list.firstNamedChild?.id === parameter.id;
  const method = isFirst ? parentOf(list) : undefined;
  return method && !isStatic(method) ? classOf(method) : undefined;
}

/** Nodes of trees that live at the same time have different ids. */
function keyOf(scope: Node, name: string): string {
  return `${scope.id} ${name}`;
}
