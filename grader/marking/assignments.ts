/** The assignments that are being marked. One may be graded for the first time while the page is open. */

import { setImmediate as otherRequests } from "node:timers/promises";
import { getOrInsert } from "../support/collections.js";
import type { AssignmentProgress } from "./protocol.js";
import { MarkingStore, type StoreOptions } from "./store.js";

export class Assignments {
  private readonly stores = new Map<string, MarkingStore>();

  /** With `only`, no other assignment is offered. */
  constructor(
    private readonly options: StoreOptions,
    private readonly only?: string[],
  ) {}

  list(): AssignmentProgress[] {
    return this.options.results.assignments().filter(({ id }) => this.only?.includes(id) ?? true);
  }

  find(id: string): MarkingStore | undefined {
    const isKnown = this.stores.has(id) || this.list().some((each) => each.id === id);
    return isKnown
      ? getOrInsert(this.stores, id, () => new MarkingStore(id, this.options))
      : undefined;
  }

  async counted(): Promise<AssignmentProgress[]> {
    const counted: AssignmentProgress[] = [];
    for (const assignment of this.list()) {
      await otherRequests();
      counted.push({ ...assignment, count: this.find(assignment.id)?.count() });
    }
    return counted;
  }

  latestOf(marker: string): string | undefined {
    const times = this.list().map(({ id }) => ({
      id,
      at: this.find(id)?.lastChangeBy(marker) ?? "",
    }));
    return times.filter(({ at }) => at).sort((a, b) => (a.at < b.at ? 1 : -1))[0]?.id;
  }
}
