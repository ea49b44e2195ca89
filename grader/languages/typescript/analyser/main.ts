/** The analyser process: answers each request from its parent with an inspection. */

import { messageOf } from "../../../model/errors.js";
import type { Inspection } from "../../../model/language.js";
import { inspect, type Request } from "./inspect.js";
import { loadProgram } from "./project.js";

export type Reply = { inspection: Inspection } | { failure: string };

export function answer(request: Request): Reply {
  try {
    return { inspection: inspect(request) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

export function serve(afterEach: (request: Request) => void): void {
  // The standard library is parsed while the parent is still reading the course.
  loadProgram([], [], "small");
  process.on("message", (message: string) => {
    const request = JSON.parse(message) as Request;
    process.send?.(JSON.stringify(answer(request)), () => afterEach(request));
  });
}
