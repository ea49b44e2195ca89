/** Just enough inference to tell a sum from a joining of strings or lists. */

import type { Node } from "web-tree-sitter";
import type { Names } from "../outline/names.js";
import { field, type Unit } from "../outline/syntax.js";

export type Kind = "string" | "collection" | "other" | "unknown";

const DEEPEST = 8;

export function kindOf(unit: Unit, node: Node | null | undefined, names: Names, depth = 0): Kind {
  if (!node || depth > DEEPEST) return "unknown";
  const inner = (other: Node | null | undefined, within: Unit = unit): Kind =>
    kindOf(within, other, names, depth + 1);
  switch (node.type) {
    case "string":
    case "concatenated_string":
      return "string";
    case "parenthesized_expression":
    case "conditional_expression":
      return inner(node.firstNamedChild);
    case "binary_operator":
      return known([inner(field(node, "left")), inner(field(node, "right"))]);
    case "subscript": {
      const whole = inner(field(node, "value"));
      return whole === "string" || field(node, "subscript")?.type === "slice" ? whole : "unknown";
    }
    case "call": {
      const callee = field(node, "function");
      const [own] = callee ? bindingsOf(callee, names) : [];
      if (!own) return kindOfCall(callee?.text.split(".").at(-1) ?? "");
      if (own.node.type === "class_definition") return "other";
      const returned = own.node
        .descendantsOfType("return_statement")
        .map((statement) => inner(statement.firstNamedChild, own.unit));
      return known([annotated(field(own.node, "return_type")), ...returned]);
    }
    case "identifier":
    case "attribute": {
      const bindings = bindingsOf(node, names);
      const stated = bindings.map((binding) => annotated(field(binding.node, "type")));
      const assigned = bindings.map((binding) =>
        binding.node.type === "assignment"
          ? inner(field(binding.node, "right"), binding.unit)
          : "unknown",
      );
      return known([
        ...stated,
        ...assigned,
        ...bindings.flatMap((binding) =>
          argumentsFor(binding.node, unit).map((argument) => inner(argument)),
        ),
      ]);
    }
    default:
      return /^(list|tuple|set|dictionary)/.test(node.type) ? "collection" : "unknown";
  }
}

function bindingsOf(name: Node, names: Names): { unit: Unit; node: Node }[] {
  return names
    .resolve(name)
    .flatMap(({ unit, bindings }) => bindings.map((node) => ({ unit, node })));
}

function known(kinds: Kind[]): Kind {
  return kinds.find((kind) => kind !== "unknown") ?? "unknown";
}

function annotated(annotation: Node | undefined): Kind {
  const text = annotation?.text.replace(/["']|typing\./g, "") ?? "";
  if (/^(Optional\[)?str\b/.test(text)) return "string";
  return /^(list|tuple|set|dict|sequence)\b/i.test(text) ? "collection" : "unknown";
}

function kindOfCall(name: string): Kind {
  if (/^(str|input|chr|repr|format|join|lower|upper|strip|replace)$/.test(name)) return "string";
  return /^(list|sorted|tuple|set|dict|split|splitlines|copy|range)$/.test(name)
    ? "collection"
    : "unknown";
}

/** What the file passes for a parameter that has no annotation. */
function argumentsFor(parameter: Node, { root }: Unit): Node[] {
  const list = parameter.parent;
  if (list?.type !== "parameters") return [];
  const position = list.namedChildren.findIndex(({ id }) => id === parameter.id);
  const calls = root
    .descendantsOfType("call")
    .filter((call) => field(call, "function")?.text === field(list.parent, "name")?.text);
  return calls.flatMap((call) => field(call, "arguments")?.namedChildren[position] ?? []);
}
