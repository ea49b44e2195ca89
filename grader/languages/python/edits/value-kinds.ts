/** Just enough inference to tell a sum from a joining of strings or lists. */

import type { Node } from "web-tree-sitter";
import { getOrInsert, groupBy } from "../../../support/collections.js";
import type { Names } from "../outline/names.js";
import { field, type Unit } from "../outline/syntax.js";
import { nodesOfType, parentOf } from "../outline/tree-index.js";

export type Kind = "string" | "collection" | "other" | "unknown";

const DEEPEST = 8;

/** Remembers what each name is at each depth, since a variable may be assigned thousands of times. */
export function kindFinder(names: Names): (unit: Unit, node: Node | undefined) => Kind {
  const kinds = new Map<string, Kind>();
  const callsByUnit = new Map<Unit, Map<string | undefined, Node[]>>();

  /** What the file passes for a parameter that has no annotation. */
  function argumentsFor(parameter: Node, unit: Unit): Node[] {
    const list = parentOf(parameter);
    if (list?.type !== "parameters") return [];
    const position = list.namedChildren.findIndex(({ id }) => id === parameter.id);
    const byCallee = getOrInsert(callsByUnit, unit, () =>
      groupBy(nodesOfType(unit, "call"), (call) => field(call, "function")?.text),
    );
    const calls = byCallee.get(field(parentOf(list), "name")?.text) ?? [];
    return calls.flatMap((call) => field(call, "arguments")?.namedChildren[position] ?? []);
  }

  function kindOf(unit: Unit, node: Node | null | undefined, depth = 0): Kind {
    if (!node || depth > DEEPEST) return "unknown";
    const inner = (other: Node | null | undefined, within: Unit = unit): Kind =>
      kindOf(within, other, depth + 1);
    const once = (ids: string[], find: () => Kind): Kind =>
      getOrInsert(kinds, [node.type, unit.path, depth, ...ids].join(), find);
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
        const [variable] = callee ? names.resolve(callee) : [];
        const own = variable?.bindings[0];
        if (!own) return kindOfCall(callee?.text.split(".").at(-1) ?? "");
        if (own.type === "class_definition") return "other";
        return once([variable.id], () => {
          const returned = own
            .descendantsOfType("return_statement")
            .map((statement) => inner(statement.firstNamedChild, variable.unit));
          return known([annotated(field(own, "return_type")), ...returned]);
        });
      }
      case "identifier":
      case "attribute": {
        const variables = names.resolve(node);
        const ids = variables.map(({ id }) => id);
        return once(ids, () => {
          const all = variables.flatMap(({ bindings }) => bindings);
          const assigned = variables.flatMap(({ bindings, unit: home }) =>
            bindings
              .filter(({ type }) => type === "assignment")
              .map((each) => inner(field(each, "right"), home)),
          );
          const passed = all.flatMap((each) => argumentsFor(each, unit)).map((each) => inner(each));
          return known([
            ...all.map((each) => annotated(field(each, "type"))),
            ...assigned,
            ...passed,
          ]);
        });
      }
      default:
        return /^(list|tuple|set|dictionary)/.test(node.type) ? "collection" : "unknown";
    }
  }
  return kindOf;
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
