/** Serves the marking page, to this machine only. */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { entryShape } from "../class/marks/journal.js";
import { messageOf, UserError } from "../model/errors.js";
import { servedPage } from "../report/html/page.js";
import { attempt } from "../support/attempt.js";
import type { Assignments } from "./assignments.js";
import { refusalOf } from "./guard.js";
import type { Session } from "./protocol.js";

const HEADERS = {
  "Cache-Control": "no-store",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "X-Frame-Options": "DENY",
};
/** Above the ports that browsers refuse, and below those that the system hands out. */
const PORTS = { first: 20_000, count: 10_000 };

/** Gives the page's address. */
export async function serve(
  { marker, scope }: Pick<Session, "marker" | "scope">,
  assignments: Assignments,
  port?: number,
): Promise<string> {
  const token = randomBytes(18).toString("base64url");
  const page = (): string => {
    const latest = assignments.latestOf(marker);
    const session: Session = { marker, scope, assignments: assignments.list(), latest };
    return servedPage("Marking", "marking-page.js", "marking.css", session);
  };
  const server = createServer((request, response) => {
    const refusal = refusalOf(request, token);
    if (refusal) {
      response.setHeader("Connection", "close");
      return send(response, refusal.status, "text/plain", refusal.reason);
    }
    const [, route = "", query] =
      /^([^?]*)\??(.*)/.exec(request.url?.slice(token.length + 2) ?? "") ?? [];
    const asked = Object.fromEntries(new URLSearchParams(query));
    const body = async (): Promise<string> =>
      route === ""
        ? page()
        : JSON.stringify(await reply(request, route, asked, assignments, marker));
    body().then(
      (text) => send(response, 200, route === "" ? "text/html" : "application/json", text),
      (error) =>
        send(response, error instanceof UserError ? 400 : 500, "text/plain", messageOf(error)),
    );
  });
  await listen(server, port, scope);
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`;
}

async function reply(
  request: IncomingMessage,
  route: string,
  asked: Record<string, string>,
  assignments: Assignments,
  marker: string,
): Promise<unknown> {
  if (`${request.method} ${route}` === "GET assignments") return assignments.counted();
  const store = assignments.find(asked.assignment ?? "");
  if (!store) throw new UserError("There is no such assignment here.");
  switch (`${request.method} ${route}`) {
    case "GET changes":
      return store.changes(asked);
    case "GET work":
      return store.work(asked.student ?? "", asked.earlier);
    case "GET similar":
      return store.similar();
    case "GET occurrences":
      return store.occurrences(asked.id ?? "");
    case "GET vocabulary":
      return store.vocabulary();
    case "POST entry": {
      const body = await textOf(request);
      const { data } = entryShape.safeParse(attempt(() => JSON.parse(body)));
      if (data?.by !== marker) throw new UserError(`That is not a change of ${marker}'s.`);
      store.save(data);
      return {};
    }
    default:
      throw new UserError("There is no such address here.");
  }
}

/**
 * A browser keeps unsaved changes under the port that it had, so a folder and a marker get the same
 * one each time that it is free.
 */
async function listen(server: Server, given: number | undefined, scope: string): Promise<void> {
  const start = (port: number): Promise<unknown> =>
    once(server.listen(port, "127.0.0.1"), "listening");
  if (given === undefined)
    await start(PORTS.first + (Number.parseInt(scope.slice(0, 7), 36) % PORTS.count)).catch(() =>
      start(0),
    );
  else if (given > 65_535) throw new UserError(`There is no port ${given}. The highest is 65535.`);
  else
    await start(given).catch((error) => {
      throw new UserError(
        `Port ${given} cannot be used (${messageOf(error)}). Choose another with --port.`,
      );
    });
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, "Content-Type": `${type}; charset=utf-8` }).end(body);
}
