/**
 * How values move through a program, in steps that are the same for every language. Bans follow
 * them, and so do not depend on what a function or a string is called where it is used.
 */

import type { Place } from "./place.js";

export interface Flow {
  /** In no order: each may happen at any time, and any number of times. */
  steps: FlowStep[];
  /** Every slot is below this number. */
  slotCount: number;
  /** By path: an object whose members are the file's top-level names. */
  modules: Record<string, Slot>;
  /** What a map in a case's arguments becomes. */
  recordKind: "map" | "object";
  /** Library functions whose use is a construct, by the end of their dotted names. */
  iterationFunctions: string[];
}

/** A place that values pass through: an expression, a variable or a function's result. */
export type Slot = number;

/** For a value that no ban is about, such as a number. It stays empty. */
export const UNTRACKED: Slot = 0;

export type FlowStep =
  | { op: "hold"; slot: Slot; value: FlowValue }
  | { op: "copy"; from: Slot; to: Slot }
  /** With no `key`, it may be any member or element. */
  | { op: "read"; owner: Slot; access: Access; key?: string; to: Slot }
  | { op: "write"; owner: Slot; access: Access; key?: string; from: Slot }
  | CallStep
  /** It is given a name of its own, under which anything may call it. */
  | { op: "alias"; slot: Slot };

/** `a.key`, `a[key]`, or a loop over `a`. */
export type Access = "member" | "element" | "each";

/** The key under which a map or an object keeps its keys. */
export const KEYS = "<keys>";
/** The member of a class that runs when it is called. */
export const INITIALISER = "<new>";

export interface CallStep {
  op: "call";
  callee: Slot;
  args: Slot[];
  named?: [name: string, value: Slot][];
  to: Slot;
  /** Absent for a call that a case or a library makes. */
  site?: CallSite;
}

export interface CallSite {
  at: Place;
  /** The id of the innermost function around it, or the file's path. */
  within: string;
  /** The id of what holds it in the graph of uses. */
  from: string;
  /** If it is a library's, it only looks at its arguments or stores them, and calls none. */
  callsNothing?: boolean;
}

/** `other` is known to be none of the rest, as a library's module is. */
export type DataKind = "string" | "list" | "set" | "map" | "object" | "other";

export type FlowValue = Data | OwnFunction | Mention;

/** A class and all its instances are one `object`. */
export interface Data {
  kind: DataKind;
  /** For a class: its bases, and the methods that hide theirs. */
  inherits?: { from: Slot; except: string[] };
}

export interface OwnFunction {
  kind: "function";
  id: string;
  /** Without a method's own object. The slot of a `rest` takes each argument from there on. */
  params: { name: string; slot: Slot; rest?: boolean }[];
  result: Slot;
  isMethod: boolean;
}

/** Whatever a name stands for that the program may not define: `pow`, `Math.pow` or `xs.sort`. */
export interface Mention {
  kind: "mention";
  name: string;
  /** What it is a member of. */
  owner?: Slot;
  /** The dotted name as it is written, where that says more: `np.sum`. */
  written?: string;
  at: Place;
  /** It stands in an import, and so is not yet a use. */
  imported?: boolean;
  /** Where the language can tell. */
  isFunction?: boolean;
}

/** The condition under which a method is a construct, where only the flow can tell its owner. */
export interface Receiver {
  slot: Slot;
  /** The kinds whose method of this name is the construct, and those whose is not. */
  is: DataKind[];
  isNot: DataKind[];
  /** The answer where nothing is known to reach the slot. */
  presumed: boolean;
}

/** What is imported or called under its own name, as far as that is dotted: `Math.max`, `sort`. */
export function callsAsWritten({ steps }: Flow): { name: string; at: Place }[] {
  const callees = new Set(steps.flatMap((step) => (step.op === "call" ? step.callee : [])));
  return steps
    .flatMap((step) =>
      step.op === "hold" &&
      step.value.kind === "mention" &&
      (step.value.imported || callees.has(step.slot))
        ? step.value
        : [],
    )
    .map(({ name, written = name, at }) => ({ name: written, at }))
    .sort(({ at: a }, { at: b }) => a.line - b.line);
}
