/** Tells when a value is only compared, tested or printed, so that nothing can come to call it. */

import type { Node } from "web-tree-sitter";
import { groupBy } from "../../../support/collections.js";
import type { Names, Variable } from "./names.js";
import { classOf, field, parameterName, statementsOf, type Unit } from "./syntax.js";
import { parentOf } from "./tree-index.js";

/** What becomes of a value where it is mentioned. It may be passed to a parameter. */
type Fate = "idle" | "used" | Variable;

const ONLY_LOOKS = /^(print|str|bool|int|len|repr|type|id|isinstance|callable|format|help)$/;
const LOOKING =
  /^(comparison_operator|not_operator|binary_operator|unary_operator|interpolation|augmented_assignment|elif_clause|(if|while|assert|expression)_statement)$/;

/** The ids of such mentions. */
export function findIdleMentions(units: Unit[], names: Names): Set<number> {
  const mentions = units.flatMap((unit) => names.mentionsIn(unit));
  const byFate = groupBy(mentions, (mention) => fateOf(mention, names));
  const idle = new Set(mentions.map(({ id }) => id));
  // The set grows by each variable that is used, and so by what is passed to it.
  const used = new Set<Fate | undefined>(["used"]);
  for (const fate of used) {
    for (const mention of (fate && byFate.get(fate)) ?? []) {
      idle.delete(mention.id);
      if (mention.type === "identifier") used.add(names.variable(mention.text, mention));
    }
  }
  return idle;
}

function fateOf(node: Node, names: Names): Fate {
  const parent = parentOf(node);
  const idleIf = (isIdle: boolean): Fate => (isIdle ? "idle" : "used");
  switch (parent?.type) {
    case "parenthesized_expression":
    case "boolean_operator":
      return fateOf(parent, names);
    case "conditional_expression":
      return parent.namedChildren[1]?.id === node.id ? "idle" : fateOf(parent, names);
    case "attribute":
      return idleIf(/^__(name|doc)__$/.test(field(parent, "attribute")?.text ?? ""));
    case "subscript":
      // `f[0]` on a function is an error, and no call of it.
      return idleIf(names.resolve(node).every(isOnlyFunction));
    case "argument_list":
      return fateOfArgument(node, parent, names);
    default:
      return idleIf(LOOKING.test(parent?.type ?? ""));
  }
}

function isOnlyFunction({ bindings }: Variable): boolean {
  return bindings.every(({ type }) => type === "function_definition");
}

function fateOfArgument(argument: Node, list: Node, names: Names): Fate {
  const callee = field(parentOf(list), "function");
  const [own] = (callee && names.resolve(callee)[0]?.bindings) ?? [];
  if (!own) return ONLY_LOOKS.test(callee?.text ?? "") ? "idle" : "used";
  // A method may or may not be given its object.
  if (classOf(own)) return "used";
  const position = statementsOf(list).findIndex(({ id }) => id === argument.id);
  const parameter = statementsOf(field(own, "parameters"))[position];
  if (!parameter || parameter.text.startsWith("*")) return "used";
  return names.local(own, parameterName(parameter)) ?? "used";
}
