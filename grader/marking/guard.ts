/** Keeps out other users of the machine, and other sites that the marker's browser has open. */

import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { LARGEST_REQUEST } from "./protocol.js";

interface Refusal {
  status: number;
  reason: string;
}

/** It looks at the headers alone, so that a refused body is never read. */
export function refusalOf(
  { headers, method, socket, url = "" }: IncomingMessage,
  token: string,
): Refusal | undefined {
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${socket.localPort}`);
  const isOurs =
    hosts.includes(headers.host ?? "") &&
    (headers.origin ?? `http://${headers.host}`) === `http://${headers.host}`;
  if (!isOurs || !isSame(url.slice(0, token.length + 2), `/${token}/`))
    return {
      status: 403,
      reason: "Open the address that grade mark printed. It is new at each start.",
    };
  if (method !== "GET" && method !== "POST")
    return { status: 405, reason: "Only GET and POST are served." };
  if (headers["transfer-encoding"] !== undefined)
    return { status: 411, reason: "A request must give its length." };
  if (Number(headers["content-length"] ?? 0) > LARGEST_REQUEST)
    return { status: 413, reason: `A request may hold at most ${LARGEST_REQUEST} bytes.` };
  return undefined;
}

function isSame(given: string, wanted: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(wanted)];
  return a.length === b.length && timingSafeEqual(a, b);
}
