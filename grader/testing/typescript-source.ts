/** Reads TypeScript and JavaScript in the test's own process, and runs none of it. */

import { analyserOn } from "../languages/typescript/analyser/inspect.js";
import { nodeMachine } from "../languages/typescript/analyser/node-machine.js";
import type { Request } from "../languages/typescript/analyser/unit.js";
import type { Outline } from "../model/source/outline.js";
import type { Place } from "../model/source/place.js";

/** The text of `a.ts`, or files by path. The first is the entry, and `helper.ts` is provided. */
export type Sources = string | Record<string, string>;

export const analyser = analyserOn(nodeMachine);

export function requestFor(given: Sources, needs: Partial<Request> = {}): Request {
  const files = Object.entries(typeof given === "string" ? { "a.ts": given } : given);
  const sources = files.map(([path, text]) => ({ path, text, provided: path === "helper.ts" }));
  return { sources, entries: [files[0]?.[0] ?? ""], typeCheck: false, replaceable: [], ...needs };
}

export function outlineOf(sources: Sources, needs?: Partial<Request>): Outline {
  return analyser.outline(requestFor(sources, needs));
}

export function js(text: string): Sources {
  return { "a.js": text };
}

export function position({ line, column }: Place): string {
  return `${line}:${column ?? "-"}`;
}
