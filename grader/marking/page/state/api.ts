import type { Entry } from "../../../model/results/marking.js";
import { LARGEST_REQUEST, type Replies } from "../../protocol.js";

/** A browser lets a request outlive its page only up to 64 KB. */
const LARGEST_KEPT_ALIVE = 30_000;
const PATIENCE_MS = 10_000;

/** The server cannot be reached, or has been started afresh with another token. */
export class ServerGone extends Error {
  constructor() {
    super(
      "The server does not answer. Start grade mark again, and open the address that it prints.",
    );
  }
}

/** Settles once the entry is on the disk. */
export async function post(assignment: string, entry: Entry): Promise<void> {
  const body = new Blob([JSON.stringify(entry)]);
  if (body.size > LARGEST_REQUEST) throw new Error("One change is longer than a megabyte.");
  const keepalive = body.size < LARGEST_KEPT_ALIVE;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  await ask("entry", { assignment }, { method: "POST", body, keepalive, signal });
}

export async function ask<Route extends keyof Replies>(
  route: Route,
  query: Record<string, string | undefined>,
  init?: RequestInit,
): Promise<Replies[Route]> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined) as string[][];
  const address = `${route}?${new URLSearchParams(given)}`;
  const response = await fetch(address, init).catch(() => undefined);
  const text = await response?.text().catch(() => undefined);
  if (!response || text === undefined || response.status === 403) throw new ServerGone();
  if (!response.ok) throw new Error(text);
  return JSON.parse(text);
}
