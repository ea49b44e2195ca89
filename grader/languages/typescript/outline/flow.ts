/** Writes down how values move through TypeScript and JavaScript source. */

import { ts } from "ts-morph";
import { type Flow, type Slot, UNTRACKED } from "../../../model/source/flow.js";
import { codeIn, WORK } from "../analyser/nodes.js";
import type { Unit } from "../analyser/unit.js";
import { writeBinding } from "./flow-bindings.js";
import { writeExpression } from "./flow-expressions.js";
import { writeImportOrExport } from "./flow-modules.js";
import { ProgramFlow } from "./program-flow.js";

export interface WrittenFlow {
  flow: Flow;
  slotOf(node: ts.Node): Slot;
}

/** `steps` is the code of the cases' `run` steps, which sees the names of every file. */
export function findFlow(units: Unit[], steps: string[]): WrittenFlow {
  const text = steps.join("\n;");
  const stepsFile = ts.createSourceFile(`${WORK}<steps>.ts`, text, ts.ScriptTarget.Latest, true);
  const program = new ProgramFlow(units);
  for (const file of [...units.map((unit) => unit.file), stepsFile]) {
    // Backwards, so that each node comes after all that it holds.
    for (const node of codeIn(file).reverse()) {
      const value = writeBinding(node, program) ?? writeExpression(node, program);
      program.values.set(node, value ?? UNTRACKED);
      writeImportOrExport(node, program);
    }
  }
  const { flow, modules, variables } = program;
  variables.connect();
  return {
    flow: {
      steps: flow.steps,
      slotCount: flow.slotCount,
      modules,
      recordKind: "object",
      iterationFunctions: [],
    },
    slotOf: (node) => program.valueOf(node),
  };
}
