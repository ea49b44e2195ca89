import { type HostMessage, MARKER_END, markerStart } from "../../model/running/protocol.js";

export type PtyEvent = string | HostMessage;

/**
 * Splits what comes from a pty into text and the host's messages, however it was cut into chunks.
 */
export class MarkerSplitter {
  private readonly start: string;
  private held = "";

  constructor(token: string) {
    this.start = markerStart(token);
  }

  feed(chunk: string): PtyEvent[] {
    const events: PtyEvent[] = [];
    let rest = this.held + chunk;
    for (;;) {
      const start = rest.indexOf(this.start);
      const end = start < 0 ? -1 : rest.indexOf(MARKER_END, start);
      const textEnd = start < 0 ? rest.length - this.partialStartIn(rest) : start;
      if (textEnd > 0) events.push(rest.slice(0, textEnd));
      if (end < 0) {
        this.held = rest.slice(textEnd);
        return events;
      }
      events.push(parseMessage(rest.slice(start + this.start.length, end)));
      rest = rest.slice(end + 1);
    }
  }

  /** How much of the end of `text` could be the beginning of a marker. */
  private partialStartIn(text: string): number {
    const escapeAt = text.lastIndexOf("\x1b");
    return escapeAt >= 0 && this.start.startsWith(text.slice(escapeAt))
      ? text.length - escapeAt
      : 0;
  }
}

function parseMessage(json: string): HostMessage {
  try {
    return JSON.parse(json) as HostMessage;
  } catch {
    // Only another process of the student's, writing at the same moment, can break a marker.
    return { type: "died", status: 1 };
  }
}
