import {
  type Access,
  type CallStep,
  type DataKind,
  type FlowStep,
  type FlowValue,
  type Slot,
  UNTRACKED,
} from "../../model/source/flow.js";
import { getOrInsert } from "../../support/collections.js";

/** Collects the steps of a flow. Steps that could move nothing are left out. */
export class FlowWriter {
  readonly steps: FlowStep[] = [];
  slotCount: number = UNTRACKED + 1;
  private readonly known = new Map<unknown, Slot>();
  private readonly text: Slot = this.hold({ kind: "string" });

  fresh(): Slot {
    return this.slotCount++;
  }

  /** The same slot each time for the same key. */
  slotFor(key: unknown): Slot {
    return getOrInsert(this.known, key, () => this.fresh());
  }

  hold(value: FlowValue, slot: Slot = this.fresh()): Slot {
    this.steps.push({ op: "hold", slot, value });
    return slot;
  }

  /** A new value of a kind, with these as its elements. */
  make(kind: DataKind, ...elements: Slot[]): Slot {
    if (kind === "string") return this.text;
    const slot = this.hold({ kind });
    for (const element of elements) this.write(slot, "element", undefined, element);
    return slot;
  }

  /** A list that keeps its items apart, as `["Ann", [1, 2]]` needs. */
  tuple(items: Slot[]): Slot {
    const slot = this.make("list");
    for (const [index, item] of items.entries()) this.write(slot, "element", String(index), item);
    return slot;
  }

  copy(from: Slot, to: Slot): void {
    if (from !== UNTRACKED && to !== UNTRACKED) this.steps.push({ op: "copy", from, to });
  }

  /** A slot that holds what any of these do. */
  merge(slots: Slot[]): Slot {
    const tracked = [...new Set(slots)].filter((slot) => slot !== UNTRACKED);
    if (tracked.length < 2) return tracked[0] ?? UNTRACKED;
    const merged = this.fresh();
    for (const slot of tracked) this.copy(slot, merged);
    return merged;
  }

  read(owner: Slot, access: Access, key?: string, to: Slot = this.fresh()): Slot {
    if (owner !== UNTRACKED) this.steps.push({ op: "read", owner, access, key, to });
    return to;
  }

  /** Also for an untracked value, since the owner then has a member of that name. */
  write(owner: Slot, access: Access, key: string | undefined, from: Slot): void {
    if (owner !== UNTRACKED && (from !== UNTRACKED || access === "member"))
      this.steps.push({ op: "write", owner, access, key, from });
  }

  /** Gives the slot of the result. */
  call(callee: Slot, args: Slot[], more: Pick<CallStep, "named" | "site"> = {}): Slot {
    const to = this.fresh();
    this.steps.push({ op: "call", callee, args, to, ...more });
    return to;
  }

  alias(slot: Slot): void {
    if (slot !== UNTRACKED) this.steps.push({ op: "alias", slot });
  }
}
