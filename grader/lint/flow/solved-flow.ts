/** The program's flow, together with what the assignment's cases pass to it. */

import { filesLoadedBy } from "../../model/source/call-graph.js";
import { type DataKind, type Flow, KEYS, type Slot, UNTRACKED } from "../../model/source/flow.js";
import type { Inspected } from "../../model/source/inspected.js";
import type { Literal } from "../../model/values/expected.js";
import { groupBy } from "../../support/collections.js";
import { FlowSolver } from "./solver.js";

/** Later items of a list are taken to be alike. */
const ITEMS_KEPT_APART = 8;

const solved = new WeakMap<Inspected, FlowSolver>();

/** Worked out on first use, so an assignment that bans no call or method does not pay for it. */
export function solvedFlow(work: Inspected): FlowSolver {
  const known = solved.get(work);
  if (known) return known;
  const { flow } = work.outline;
  const solver = new FlowSolver(flow.slotCount);
  for (const step of flow.steps) solver.take(step);
  callAsCasesDo(solver, work);
  solved.set(work, solver);
  return solver;
}

/** The code of `run` steps is in the flow already. */
function callAsCasesDo(solver: FlowSolver, work: Inspected): void {
  const { assignment, entries, outline, language } = work;
  const calls = assignment.cases.flatMap(({ file, steps }) =>
    // A case that must be refused may pass the wrong type on purpose.
    steps.flatMap(({ action, throws }) =>
      action.kind === "call" && !throws ? { file, ...action } : [],
    ),
  );
  for (const same of groupBy(calls, ({ file, name }) => `${file} ${name}`).values()) {
    const [{ file, name }] = same;
    const callee = solver.fresh();
    for (const path of filesLoadedBy(outline, entries[file] ?? "")) {
      const owner = outline.flow.modules[path] ?? UNTRACKED;
      for (const key of language.dialect.spellings(name))
        solver.take({ op: "read", owner, access: "member", key, to: callee });
    }
    const positions = groupBy(
      same.flatMap(({ args }) => [...args.entries()]),
      ([index]) => index,
    );
    const args = [...positions.values()].map((passed) =>
      slotHolding(
        passed.map(([, value]) => value),
        solver,
        outline.flow,
      ),
    );
    solver.take({ op: "call", callee, args, to: UNTRACKED });
  }
}

/** All the lists among the values become one list, and so on for each kind. */
function slotHolding(values: Literal[], solver: FlowSolver, flow: Flow): Slot {
  const slot = solver.fresh();
  for (const [kind, same] of groupBy(values, (value) => kindOf(value, flow))) {
    if (kind === undefined) continue;
    const owner = solver.fresh();
    const access = kind === "object" ? "member" : "element";
    solver.take({ op: "hold", slot: owner, value: { kind } });
    solver.take({ op: "copy", from: owner, to: slot });
    for (const [key, keyed] of groupBy(same.flatMap(keyedMembers), ([each]) => each)) {
      const members = keyed.map(([, member]) => member);
      solver.take({ op: "write", owner, access, key, from: slotHolding(members, solver, flow) });
    }
  }
  return slot;
}

function kindOf(value: Literal, { recordKind }: Flow): DataKind | undefined {
  if (value.kind === "string" || value.kind === "set" || value.kind === "map") return value.kind;
  if ("items" in value) return "list";
  return "entries" in value ? recordKind : undefined;
}

function keyedMembers(value: Literal): [key: string | undefined, member: Literal][] {
  if ("items" in value)
    return value.items.map((item, at) => [at < ITEMS_KEPT_APART ? String(at) : undefined, item]);
  if (!("entries" in value)) return [];
  return value.entries.flatMap(({ key, value: member }): [string | undefined, Literal][] => [
    [KEYS, key],
    ["text" in key ? key.text : undefined, member],
  ]);
}
