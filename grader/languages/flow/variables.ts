/** Joins each use of a variable to the assignments that can reach it. */

import { type Slot, UNTRACKED } from "../../model/source/flow.js";
import { getOrInsert } from "../../support/collections.js";
import type { FlowWriter } from "./writer.js";

/** A position in a function, or at the top level of a file. */
export interface Position {
  within: unknown;
  offset: number;
}

interface Event extends Position {
  slot: Slot;
  /** For an assignment: the offset up to which it has certainly happened, as its block's end. */
  until?: number;
}

/** After `word = list(word)`, `word` is a list and no longer a string. */
export class Variables {
  private readonly events = new Map<unknown, Event[]>();

  constructor(private readonly flow: FlowWriter) {}

  /** All that the variable ever holds. */
  everything(variable: unknown): Slot {
    return this.flow.slotFor(variable);
  }

  assign(variable: unknown, value: Slot, position: Position, until: number): void {
    if (value === UNTRACKED) return;
    this.flow.copy(value, this.everything(variable));
    getOrInsert(this.events, variable, () => []).push({ ...position, slot: value, until });
  }

  read(variable: unknown, position: Position): Slot {
    const slot = this.flow.fresh();
    getOrInsert(this.events, variable, () => []).push({ ...position, slot });
    return slot;
  }

  /** To be called once, after the last `assign` and `read`. */
  connect(): void {
    for (const [variable, events] of this.events) {
      const homes = new Set(events.flatMap(({ until, within }) => (until ? [within] : [])));
      const latest: Required<Event>[] = [];
      for (const event of events.sort((a, b) => a.offset - b.offset)) {
        // Between functions, the order of the source says nothing of the order of events.
        const isInOrder = homes.size === 1 && homes.has(event.within);
        if (isInOrder) this.leaveBlocks(latest, event.offset);
        const { slot, until } = event;
        if (until === undefined) {
          const reaching = isInOrder ? latest.at(-1)?.slot : undefined;
          this.flow.copy(reaching ?? this.everything(variable), slot);
        } else {
          if (latest.at(-1)?.until === until) latest.pop();
          latest.push({ ...event, until });
        }
      }
    }
  }

  /** Past the end of its block, an assignment may or may not have happened. */
  private leaveBlocks(latest: Required<Event>[], offset: number): void {
    for (let last = latest.at(-1); last && last.until < offset; last = latest.at(-1)) {
      latest.pop();
      const before = latest.pop() ?? { ...last, until: Number.POSITIVE_INFINITY };
      latest.push({ ...before, slot: this.flow.merge([before.slot, last.slot]) });
    }
  }
}
