/** Uses of functions and methods that the student did not write, under whatever name. */

import {
  type CallStep,
  type FlowValue,
  type Mention,
  type Slot,
  UNTRACKED,
} from "../../model/source/flow.js";
import type { Inspected } from "../../model/source/inspected.js";
import type { Place } from "../../model/source/place.js";
import { solvedFlow } from "./solved-flow.js";
import type { FlowSolver } from "./solver.js";

export interface LibraryUse {
  at: Place;
  /** The id of what holds the call. Absent where the function is only given another name. */
  from?: string;
}

const BUILT_IN_KINDS = ["string", "list", "set", "map"];

/** `name` is the end of a dotted name: `pow` and `Math.pow` both find `Math.pow`. */
export function usesOfLibrary(name: string, work: Inspected): LibraryUse[] {
  const solver = solvedFlow(work);
  const { files, flow } = work.outline;
  const isStudents = ({ file }: Place): boolean => files.some(({ path }) => path === file);
  const named = (slot: Slot): Mention[] =>
    mentionsIn(slot, solver).filter((each) => isStudents(each.at) && isNamed(each, name, solver));
  const functionsIn = (slot: Slot): Mention[] =>
    named(slot).filter((mention) => isSurelyFunction(mention, solver));

  const uses = new Map<string, LibraryUse>();
  const note = (at: Place, from?: string): void => {
    const key = `${at.file}:${at.line}:${at.column}`;
    if (isStudents(at) && uses.get(key)?.from === undefined) uses.set(key, { at, from });
  };
  for (const step of flow.steps) {
    if (step.op === "alias") for (const { at } of functionsIn(step.slot)) note(at);
    if (step.op !== "call" || !step.site) continue;
    const { at, from } = step.site;
    for (const mention of [
      ...named(step.callee),
      ...handedOver(step, solver).flatMap(functionsIn),
    ]) {
      const isOnThisLine = mention.at.file === at.file && mention.at.line === at.line;
      if (!mention.imported) note(mention.at, from);
      if (mention.imported || !isOnThisLine) note(at, from);
    }
  }
  return [...uses.values()].sort(({ at: a }, { at: b }) => a.line - b.line);
}

/** The arguments that a library is given, and may call. */
export function handedOver(
  { callee, args, named = [], site }: CallStep,
  solver: FlowSolver,
): Slot[] {
  const isOwn = solver
    .valuesIn(callee)
    .some(({ kind }) => kind === "function" || kind === "object");
  return isOwn || site?.callsNothing ? [] : [...args, ...named.map(([, slot]) => slot)];
}

/** Without those that only name a member of the student's own objects and modules. */
function mentionsIn(slot: Slot, solver: FlowSolver): Mention[] {
  return solver.valuesIn(slot).filter((value): value is Mention => {
    if (value.kind !== "mention") return false;
    const owners = solver.valuesIn(value.owner ?? UNTRACKED);
    return owners.some(isBuiltIn) || !owners.some((owner) => solver.ownMember(owner, value.name));
  });
}

function isNamed(mention: Mention, name: string, solver: FlowSolver): boolean {
  const endsWithIt = (dotted = ""): boolean => `.${dotted}`.endsWith(`.${name}`);
  if (endsWithIt(mention.name) || endsWithIt(mention.written)) return true;
  if (!name.endsWith(`.${mention.name}`)) return false;
  const ownerName = name.slice(0, -mention.name.length - 1);
  return mentionsIn(mention.owner ?? UNTRACKED, solver).some((owner) =>
    isNamed(owner, ownerName, solver),
  );
}

/** Until it is called, `row.sum` may well be a number. */
function isSurelyFunction({ owner, isFunction }: Mention, solver: FlowSolver): boolean {
  if (isFunction !== undefined || owner === undefined) return isFunction ?? true;
  const isLibrarys = (value: FlowValue): boolean =>
    value.kind === "mention" ? value.owner === undefined : value.kind !== "object";
  return solver.valuesIn(owner).some(isLibrarys);
}

function isBuiltIn({ kind }: FlowValue): boolean {
  return BUILT_IN_KINDS.includes(kind);
}
