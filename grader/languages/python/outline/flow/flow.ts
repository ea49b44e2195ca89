/** Writes down how values move through Python source. */

import type { Node } from "web-tree-sitter";
import { type Flow, type Slot, UNTRACKED } from "../../../../model/source/flow.js";
import { Variables } from "../../../flow/variables.js";
import { FlowWriter } from "../../../flow/writer.js";
import type { Names } from "../names.js";
import type { Unit } from "../syntax.js";
import { nodesOfType } from "../tree-index.js";
import { BINDINGS, bindImports } from "./bindings.js";
import { EXPRESSIONS } from "./expressions.js";
import { FileFlow } from "./file-flow.js";

interface WrittenFlow {
  flow: Flow;
  slotOf(expression: Node): Slot;
}

const WRITERS = { ...EXPRESSIONS, ...BINDINGS };

/** `steps` holds the code of the cases' `run` steps, which sees the names of every file. */
export function findFlow(units: Unit[], names: Names, steps: Unit): WrittenFlow {
  const flow = new FlowWriter();
  const variables = new Variables(flow);
  const modules = Object.fromEntries(units.map(({ path }) => [path, flow.make("object")]));
  const values = new Map<number, Slot>();
  for (const unit of [...units, steps]) {
    const file = new FileFlow(unit, names, flow, variables, modules, values);
    bindImports(file);
    // Backwards, so that each node comes after all that it holds.
    for (const node of nodesOfType(unit, ...Object.keys(WRITERS)).reverse())
      values.set(node.id, WRITERS[node.type]?.(node, file) ?? UNTRACKED);
  }
  variables.connect();
  return {
    flow: {
      steps: flow.steps,
      slotCount: flow.slotCount,
      modules,
      recordKind: "map",
      iterationFunctions: ["builtins.map", "builtins.filter", "functools.reduce"],
    },
    slotOf: ({ id }) => values.get(id) ?? UNTRACKED,
  };
}
