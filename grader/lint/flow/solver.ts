/** Works out which values can reach each slot of a flow. */

import {
  type Access,
  type CallStep,
  type Data,
  type DataKind,
  type FlowStep,
  type FlowValue,
  INITIALISER,
  KEYS,
  type OwnFunction,
  type Slot,
  UNTRACKED,
} from "../../model/source/flow.js";
import { getOrInsert } from "../../support/collections.js";

type Listener = (value: FlowValue) => void;

/** Of one kind in one slot. The bound keeps the work linear in the program's size. */
const MOST_VALUES = 32;

const ACCESSIBLE: Record<Access, DataKind[]> = {
  member: ["object"],
  element: ["list", "set", "map"],
  each: ["list", "set"],
};

/** Beside its keys, a collection has a field for all its values, and one for those of no known key. */
const ALL = "<all>";
const UNKEYED = "<unkeyed>";

const STRING: Data = { kind: "string" };

export class FlowSolver {
  private readonly held = new Map<Slot, FlowValue[]>();
  private readonly listeners = new Map<Slot, Listener[]>();
  private readonly fields = new Map<Data, Map<string, Slot>>();
  private readonly written = new Set<Slot>();
  private readonly pending: [Listener, FlowValue][] = [];

  constructor(private slotCount: number) {}

  fresh(): Slot {
    return this.slotCount++;
  }

  /** Takes a step, and all that follows from it. */
  take(step: FlowStep): void {
    if (step.op === "hold") this.add(step.slot, step.value);
    else if (step.op === "copy") this.copy(step.from, step.to);
    else if (step.op === "read") this.read(step.owner, step.access, step.key, step.to);
    else if (step.op === "write") this.write(step);
    else if (step.op === "call") this.call(step);
    for (let next = this.pending.pop(); next; next = this.pending.pop()) next[0](next[1]);
  }

  valuesIn(slot: Slot): FlowValue[] {
    return this.held.get(slot) ?? [];
  }

  /** What the program itself puts under a name in an object or its bases, if it puts anything. */
  ownMember(value: FlowValue, name: string): FlowValue[] | undefined {
    const family = new Set([value]);
    for (const member of family) {
      if (member.kind !== "object") continue;
      const field = this.fields.get(member)?.get(name);
      if (field !== undefined && this.written.has(field)) return this.valuesIn(field);
      for (const base of this.valuesIn(member.inherits?.from ?? UNTRACKED)) family.add(base);
    }
    return undefined;
  }

  private read(owner: Slot, access: Access, key: string | undefined, to: Slot): void {
    const seen = new Set<FlowValue>();
    const readFrom = (value: FlowValue): void => {
      if (value.kind === "string" && access !== "member" && key !== KEYS) this.add(to, STRING);
      if (!isAccessible(value, access) || seen.has(value)) return;
      seen.add(value);
      this.copy(this.field(value, key ?? ALL), to);
      if (key === undefined || key === KEYS) return;
      this.copy(this.field(value, UNKEYED), to);
      if (value.inherits && !value.inherits.except.includes(key))
        this.watch(value.inherits.from, readFrom);
    };
    this.watch(owner, readFrom);
  }

  private write({ owner, access, key, from }: FlowStep & { op: "write" }): void {
    this.watch(owner, (value) => {
      if (!isAccessible(value, access)) return;
      const field = this.field(value, key ?? UNKEYED);
      this.written.add(field);
      this.copy(from, field);
      if (key !== KEYS) this.copy(from, this.field(value, ALL));
    });
  }

  private call(step: CallStep): void {
    this.watch(step.callee, (callee) => {
      if (callee.kind === "function") this.enter(callee, step);
      if (callee.kind !== "object" || !callee.inherits) return;
      const [instance, initialiser] = [this.fresh(), this.fresh()];
      this.add(step.to, callee);
      this.add(instance, callee);
      this.read(instance, "member", INITIALISER, initialiser);
      this.watch(initialiser, (found) => {
        if (found.kind === "function") this.enter(found, { ...step, to: UNTRACKED });
      });
    });
  }

  private enter({ params, result }: OwnFunction, { args, named = [], to }: CallStep): void {
    const rest = params.find((param) => param.rest);
    const positional = rest ? params.slice(0, params.indexOf(rest)) : params;
    for (const [index, argument] of args.entries())
      this.copy(argument, (positional[index] ?? rest)?.slot ?? UNTRACKED);
    for (const [name, argument] of named)
      this.copy(argument, params.find((param) => param.name === name)?.slot ?? UNTRACKED);
    this.copy(result, to);
  }

  private field(owner: Data, key: string): Slot {
    const fields = getOrInsert(this.fields, owner, () => new Map<string, Slot>());
    return getOrInsert(fields, key, () => this.fresh());
  }

  private copy(from: Slot, to: Slot): void {
    if (to !== UNTRACKED) this.watch(from, (value) => this.add(to, value));
  }

  /** Calls the listener once for each value that the slot has or comes to have. */
  private watch(slot: Slot, listener: Listener): void {
    if (slot === UNTRACKED) return;
    getOrInsert(this.listeners, slot, () => []).push(listener);
    for (const value of this.valuesIn(slot)) this.pending.push([listener, value]);
  }

  private add(slot: Slot, given: FlowValue): void {
    const value = given.kind === "string" ? STRING : given;
    const values = this.valuesIn(slot);
    if (slot === UNTRACKED || values.includes(value) || isFull(values, value)) return;
    this.held.set(slot, values);
    values.push(value);
    for (const listener of this.listeners.get(slot) ?? []) this.pending.push([listener, value]);
  }
}

function isAccessible(value: FlowValue, access: Access): value is Data {
  return ACCESSIBLE[access].some((kind) => kind === value.kind);
}

function isFull(values: FlowValue[], { kind }: FlowValue): boolean {
  if (values.length < MOST_VALUES) return false;
  return values.reduce((count, value) => count + Number(value.kind === kind), 0) >= MOST_VALUES;
}
