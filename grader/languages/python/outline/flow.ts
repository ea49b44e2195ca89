/** Writes down how values move through Python source. */

import type { Node } from "web-tree-sitter";
import { type Flow, type Slot, UNTRACKED } from "../../../model/source/flow.js";
import { Variables } from "../../flow/variables.js";
import { FlowWriter } from "../../flow/writer.js";
import { FileFlow } from "./file-flow.js";
import { BINDINGS, bindImports } from "./flow-bindings.js";
import { EXPRESSIONS } from "./flow-expressions.js";
import type { Import, Names } from "./names.js";
import type { Unit } from "./syntax.js";
import { nodesOfType } from "./tree-index.js";

export interface WrittenFlow {
  flow: Flow;
  slotOf(unit: Unit, expression: Node): Slot;
}

const WRITERS = { ...EXPRESSIONS, ...BINDINGS };

/** `steps` holds the code of the cases' `run` steps, which sees the names of every file. */
export function findFlow(imports: Map<Unit, Import[]>, names: Names, steps?: Unit): WrittenFlow {
  const flow = new FlowWriter();
  const variables = new Variables(flow);
  const modules = Object.fromEntries(
    [...imports.keys()].map(({ path }) => [path, flow.make("object")]),
  );
  const files = new Map<Unit, FileFlow>();
  for (const unit of steps ? [...imports.keys(), steps] : imports.keys()) {
    const own = imports.get(unit) ?? [];
    const file = new FileFlow({ unit, imports: own, names, flow, variables, modules });
    files.set(unit, file);
    bindImports(own, file);
    // Backwards, so that each node comes after all that it holds.
    for (const node of nodesOfType(unit, ...Object.keys(WRITERS)).reverse())
      file.values.set(node.id, WRITERS[node.type]?.(node, file) ?? UNTRACKED);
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
    slotOf: (unit, expression) => files.get(unit)?.valueOf(expression) ?? UNTRACKED,
  };
}
