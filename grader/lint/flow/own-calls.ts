import { INITIALISER, type OwnFunction, type Slot } from "../../model/source/flow.js";
import type { Inspected } from "../../model/source/inspected.js";
import type { Use } from "../../model/source/outline.js";
import { handedOver } from "./library-calls.js";
import { solvedFlow } from "./solved-flow.js";

/** Which function calls which, whether it has a name or not, and whatever it is called there. */
export function ownCalls(work: Inspected): Use[] {
  const solver = solvedFlow(work);
  const functionsIn = (slot: Slot): OwnFunction[] =>
    solver.valuesIn(slot).filter((value) => value.kind === "function");
  const initialisersIn = (slot: Slot): OwnFunction[] =>
    solver
      .valuesIn(slot)
      .flatMap((value) => solver.ownMember(value, INITIALISER) ?? [])
      .filter((value) => value.kind === "function");
  const calls = work.outline.flow.steps.flatMap((step) => {
    if (step.op !== "call" || !step.site) return [];
    const handed = handedOver(step, solver);
    const isOwn = functionsIn(step.callee).length > 0;
    const passed = isOwn ? [...step.args, ...(step.named ?? []).map(([, slot]) => slot)] : [];
    const callees = [step.callee, ...handed].map(functionsIn);
    return { ...step.site, passed, callees: [...callees, initialisersIn(step.callee)] };
  });

  // A helper such as `twice(f, x)` calls each function only for the caller that passed it.
  const callbacks = new Set(calls.flatMap(({ passed }) => passed.flatMap(functionsIn)));
  const shared = new Set(
    calls.flatMap(({ callees }) => callees.filter(({ length }) => length > 1).flat()),
  );
  return calls.flatMap(({ at, within: from, callees, passed }) => [
    ...callees.flatMap((choices) =>
      choices.map((callee) => {
        const doubtful = choices.length > 1 && (callee.isMethod || callbacks.has(callee));
        return { from, to: callee.id, at, doubtful };
      }),
    ),
    ...passed
      .map(functionsIn)
      .flatMap((choices) => (choices.length === 1 ? choices : []))
      .filter((callback) => shared.has(callback))
      .map(({ id }) => ({ from, to: id, at })),
  ]);
}
