/**
 * The call graph. As in TypeScript, a mention is an edge from the function, class or variable that
 * holds it.
 */

import type { Node } from "web-tree-sitter";
import type { Use } from "../../../model/source/outline.js";
import { dialect } from "../dialect.js";
import { isIdle } from "./idle.js";
import { type Binding, mentionsIn, type Names } from "./names.js";
import { classOf, enclosing, field, placeOf, type Unit } from "./syntax.js";
import { nodesOfType, parentOf } from "./tree-index.js";

export function idOf({ unit, node }: Pick<Binding, "unit" | "node">): string {
  return `${unit.path}@${node.startIndex}`;
}

export function findUses(unit: Unit, names: Names): Use[] {
  return [...certainUses(unit, names), ...methodUses(unit, names)];
}

function certainUses(unit: Unit, names: Names): Use[] {
  return mentionsIn(unit).flatMap((mention) => {
    const targets = names
      .resolve(unit, mention)
      .filter(({ node }) => /^(function_definition|class_definition|assignment)$/.test(node.type));
    const from = targets.length > 0 ? holderOf(unit, mention) : undefined;
    if (from === undefined) return [];
    const use = { from, at: placeOf(unit, mention), idle: isIdle(unit, mention, names) };
    return targets.map((target) => ({ ...use, to: idOf(target) }));
  });
}

/**
 * To use a class is to run its initialiser, and perhaps any method. `x.name()` may be any `name`.
 */
function methodUses(unit: Unit, names: Names): Use[] {
  const methods = nodesOfType(unit, "function_definition").filter(classOf);
  if (methods.length === 0) return [];
  const unresolved = mentionsIn(unit).filter(
    (node) => node.type === "attribute" && names.resolve(unit, node).length === 0,
  );
  return methods.flatMap((node) => {
    const [name, to] = [field(node, "name")?.text, idOf({ unit, node })];
    const from = idOf({ unit, node: classOf(node) as Node });
    const calls = unresolved
      .filter((mention) => field(mention, "attribute")?.text === name)
      .map((mention) => ({
        from: holderOf(unit, mention) ?? unit.path,
        to,
        at: placeOf(unit, mention),
        doubtful: true,
      }));
    return [
      { from, to, at: placeOf(unit, node), doubtful: name !== dialect.initialiser },
      ...calls,
    ];
  });
}

export function holderOf(unit: Unit, mention: Node): string | undefined {
  if (parentOf(mention)?.type === "expression_statement") return undefined;
  // What is only stored, or stands in a lambda, comes into play when its variable does.
  const nearest = enclosing(mention, "call", "assignment", "block", "module");
  const lambda = enclosing(mention, "lambda");
  const stored = lambda ? enclosing(lambda, "call", "assignment", "block", "module") : nearest;
  if (stored?.type === "assignment" && field(stored, "left")?.type === "identifier")
    return idOf({ unit, node: stored });
  const owner = enclosing(mention, "class_definition", "function_definition");
  return owner ? idOf({ unit, node: owner }) : unit.path;
}
