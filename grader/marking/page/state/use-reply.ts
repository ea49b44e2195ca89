/** What the server says, fetched when it is first wanted. */

import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import { getOrInsert } from "../../../support/collections.js";
import type { Replies } from "../../protocol.js";
import { ask } from "./api.js";

const RETRY_MS = 1500;

type Query = Record<string, string | undefined>;

interface Request {
  reply?: unknown;
  failure?: string;
  done: Promise<unknown>;
}

export interface Fetched<Reply> {
  reply?: Reply;
  /** What to say in its place. */
  status: string;
}

const requests = new Map<string, Request>();

/**
 * It asks again when `stamp` changes, and not at all without one. Until the new reply has come it gives
 * the old, so that no open editor closes.
 */
export function useReply<Route extends keyof Replies>(
  route: Route,
  query: Query,
  stamp: string | undefined,
): Fetched<Replies[Route]> {
  const request = stamp === undefined ? undefined : prefetch(route, query, stamp);
  const asked = JSON.stringify([route, query]);
  const last = useRef<{ asked?: string; reply?: unknown; failure?: string }>({});
  if (last.current.asked !== asked) last.current = { asked };
  last.current.reply = request?.reply ?? last.current.reply;
  last.current.failure = request?.failure ?? last.current.failure;
  const [, redraw] = useState({});
  const isWaiting = request?.reply === undefined;
  useEffect(() => {
    if (!isWaiting) return;
    void request?.done.then(() => {
      redraw({});
      if (request.failure) setTimeout(() => redraw({}), 2 * RETRY_MS);
    });
  }, [request, isWaiting]);
  const { reply, failure } = last.current;
  return {
    reply: reply as Replies[Route] | undefined,
    status: failure ? `This could not be loaded. ${failure}` : "Loading…",
  };
}

/** Also for what is likely to be wanted next, which then shows at once. */
export function prefetch(route: keyof Replies, query: Query, stamp: string): Request {
  const key = JSON.stringify([route, query, stamp]);
  return getOrInsert(requests, key, () => {
    const request: Request = {
      done: ask(route, query).then(
        (reply) => (request.reply = reply),
        (error) => {
          request.failure = messageOf(error);
          setTimeout(() => requests.delete(key), RETRY_MS);
        },
      ),
    };
    return request;
  });
}
