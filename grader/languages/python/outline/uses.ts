/**
 * The call graph. As in TypeScript, a mention is an edge from the function, class or variable that
 * holds it. A variable is one node, however often it is assigned.
 */

import type { Node } from "web-tree-sitter";
import type { Use } from "../../../model/source/outline.js";
import { groupBy } from "../../../support/collections.js";
import { dialect } from "../dialect.js";
import { findIdleMentions } from "./idle.js";
import type { Names, Variable } from "./names.js";
import { classOf, field, idOf, placeOf, type Unit } from "./syntax.js";
import { enclosing, nodesOfType, parentOf } from "./tree-index.js";

/** More methods than this with one name are reached through one node, and not each by each call. */
const MOST_NAMESAKES = 20;

export function findUses(units: Unit[], names: Names): Use[] {
  const idle = findIdleMentions(units, names);
  const certainUses = (unit: Unit): Use[] =>
    names.mentionsIn(unit).flatMap((mention) => {
      const targets = names.resolve(mention).flatMap(idsOf);
      const from = targets.length > 0 ? holderOf(unit, mention, names) : undefined;
      if (from === undefined) return [];
      const at = placeOf(unit, mention);
      return targets.map((to) => ({ from, to, at, idle: idle.has(mention.id) }));
    });
  return units.flatMap((unit) => [...certainUses(unit), ...methodUses(unit, names)]);
}

function idsOf({ id, unit, definitions, isAssigned }: Variable): string[] {
  return [...definitions.map((node) => idOf(unit, node)), ...(isAssigned ? [id] : [])];
}

/**
 * To use a class is to run its initialiser, and perhaps any method. `x.name()` may be any `name`.
 */
function methodUses(unit: Unit, names: Names): Use[] {
  const methods = nodesOfType(unit, "function_definition").filter(classOf);
  const unresolved = groupBy(
    names
      .mentionsIn(unit)
      .filter((node) => node.type === "attribute" && names.resolve(node).length === 0),
    (node) => field(node, "attribute")?.text,
  );
  const use = (from: string, to: string, node: Node, doubtful = true): Use => ({
    from,
    to,
    at: placeOf(unit, node),
    doubtful,
  });
  return [...groupBy(methods, (node) => field(node, "name")?.text)].flatMap(([name, namesakes]) => {
    const calls = unresolved.get(name) ?? [];
    const callsOf = (to: string): Use[] =>
      calls.map((call) => use(holderOf(unit, call, names) ?? unit.path, to, call));
    const shared = `${unit.path}#${name}`;
    const sample = namesakes.length > MOST_NAMESAKES && calls[0];
    const ofEach = namesakes.flatMap((node) => {
      const to = idOf(unit, node);
      const byClass = use(
        idOf(unit, classOf(node) as Node),
        to,
        node,
        name !== dialect.initialiser,
      );
      return [byClass, ...(sample ? [use(shared, to, sample)] : callsOf(to))];
    });
    return sample ? [...ofEach, ...callsOf(shared)] : ofEach;
  });
}

export function holderOf(unit: Unit, mention: Node, names: Names): string | undefined {
  if (parentOf(mention)?.type === "expression_statement") return undefined;
  // What is only stored, or stands in a lambda, comes into play when its variable does.
  const value = enclosing(mention, "lambda") ?? mention;
  const stored = enclosing(value, "call", "assignment", "block", "module");
  const target = stored?.type === "assignment" ? field(stored, "left") : undefined;
  const variable = target?.type === "identifier" && names.variable(target.text, target);
  if (variable) return variable.id;
  const owner = enclosing(mention, "class_definition", "function_definition");
  return owner ? idOf(unit, owner) : unit.path;
}
