/** The analyser process: answers each request from its parent with an inspection. */
import { messageOf } from "../../../model/errors.js";
import type { Inspection } from "../../../model/language.js";
import { inspect, type Request } from "./inspect.js";

export type Reply = { inspection: Inspection } | { failure: string };

export function answer(request: Request): Reply {
  try {
    return { inspection: inspect(request) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

export function serve(afterEach: (request: Request) => void): void {
  process.on("message", (message: string) => {
    const request = JSON.parse(message) as Request;
    process.send?.(JSON.stringify(answer(request)), () => afterEach(request));
  });
}
