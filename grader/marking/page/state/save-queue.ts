/** Changes wait in the browser's own storage until the server says that they are on the disk. */

import { messageOf } from "../../../model/errors.js";
import type { Entry } from "../../../model/results/marking.js";
import { attempt } from "../../../support/attempt.js";
import { digestOf } from "../../../support/digest.js";
import { post, ServerGone } from "./api.js";
import { recall, remember } from "./stored.js";

const RETRY_MS = 2000;

export interface QueuedEntry {
  assignment: string;
  entry: Entry;
}

export class SaveQueue {
  /** All that this page has made or found waiting, in order. */
  readonly all: QueuedEntry[] = [];
  readonly unsaved = new Set<QueuedEntry>();
  /** Why some are still unsaved. */
  trouble?: string;
  /** Text that is still being typed, by its field. A comment stays open while others are used. */
  readonly drafts = new Map<string, QueuedEntry>();
  onChange = (): void => {};
  private readonly prefix: string;
  /** What every page of this run of the server starts its keys with. */
  private readonly serverPrefix: string;
  private readonly pagePrefix: string;
  private isSending = false;

  constructor(scope: string) {
    this.prefix = `grade ${scope} `;
    this.serverPrefix = `${this.prefix}${digestOf(location.pathname)} `;
    this.pagePrefix = this.serverPrefix + crypto.randomUUID();
    // The lock lasts as long as the page, and tells another page that this one can save its own.
    void navigator.locks.request(this.pagePrefix, () => new Promise(() => {}));
    void this.collect();
    setInterval(() => void this.send(), RETRY_MS);
    addEventListener("pagehide", () => {
      for (const [field, queued] of this.drafts) this.finishDraft(field, queued);
    });
    addEventListener("beforeunload", (event) => this.trouble && event.preventDefault());
  }

  add(queued: QueuedEntry): void {
    remember(this.keyOf(queued), queued);
    this.all.push(queued);
    this.unsaved.add(queued);
    this.onChange();
    void this.send();
  }

  /** Takes over what other pages cannot save: those that are closed, and those of a server that has stopped. */
  async collect(): Promise<void> {
    const isOthers = (key: string): boolean =>
      key.startsWith(this.prefix) && !key.startsWith(this.pagePrefix);
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter(isOthers);
    if (keys.length === 0) return;
    const { held = [] } = await navigator.locks.query();
    const able = held.flatMap(({ name = "" }) => (name.startsWith(this.serverPrefix) ? name : []));
    for (const key of keys.filter((each) => !able.some((prefix) => each.startsWith(prefix)))) {
      const queued = recall<QueuedEntry>(key);
      if (queued) this.add(queued);
      remember(key, undefined);
    }
  }

  /** If the page dies, the next one saves each draft as it stood. */
  keepDraft(field: string, queued: QueuedEntry | undefined): void {
    const wasTyping = this.drafts.has(field);
    if (queued) this.drafts.set(field, queued);
    else this.drafts.delete(field);
    remember(`${this.pagePrefix} ${field}`, queued);
    if (wasTyping !== (queued !== undefined)) this.onChange();
  }

  finishDraft(field: string, queued: QueuedEntry | undefined): void {
    if (queued) this.add(queued);
    this.keepDraft(field, undefined);
  }

  /** An entry that is sent twice counts once, so it is safe to send whatever is in doubt. */
  private async send(): Promise<void> {
    if (this.isSending || this.unsaved.size === 0) return;
    this.isSending = true;
    let trouble: string | undefined;
    for (const queued of this.unsaved) {
      try {
        await post(queued.assignment, queued.entry);
        this.unsaved.delete(queued);
        remember(this.keyOf(queued), undefined);
      } catch (error) {
        trouble = messageOf(error);
        if (error instanceof ServerGone) break;
      }
    }
    [this.trouble, this.isSending] = [trouble, false];
    this.onChange();
  }

  private keyOf({ entry }: QueuedEntry): string {
    return `${this.pagePrefix} ${entry.id} ${entry.at}`;
  }
}
