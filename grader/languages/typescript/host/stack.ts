import type { Place } from "../../../model/source/place.js";
import { type Code, TOP_LEVEL } from "../code.js";

/**
 * Marks compiled scripts in stack frames. It also keeps `assert` from quoting the source file at
 * compiled positions.
 */
export const SCRIPT_PREFIX = "submission:";

export const SNIPPET_SCRIPT = "step";

const INNER_FRAMES = 3;
const fromSnippets = new WeakSet<object>();
const fromHelpers = new WeakSet<object>();
const stacks = new WeakMap<object, Place[]>();

/** From now on a stack shows the student's own frames alone, at their source lines. */
export function useStudentStacks({ modules }: Code): void {
  Error.stackTraceLimit = 40;
  Error.prepareStackTrace = (error, sites) => {
    const own = sites.filter((site) => site.getFileName()?.startsWith(SCRIPT_PREFIX));
    const topLevel = own.findIndex((site) => site.getFunctionName() === TOP_LEVEL);
    const frames = own.slice(0, topLevel < 0 ? undefined : topLevel + 1).map((site) => {
      const file = site.getFileName()?.slice(SCRIPT_PREFIX.length) ?? "";
      const line = site.getLineNumber() ?? 1;
      return { file, line: modules[file]?.lines?.[line - 1] ?? line };
    });
    const places = frames.filter(({ file }) => !modules[file]?.provided);
    // The outermost frame is kept too: it is the top-level line that set everything going.
    const kept = places.filter((_, index) => index < INNER_FRAMES || index === places.length - 1);
    stacks.set(error, kept);
    if (frames[0] !== places[0]) fromHelpers.add(error);
    if (sites[0]?.getFileName() === SNIPPET_SCRIPT) fromSnippets.add(error);
    return [
      `${error.name}: ${error.message}`,
      ...kept.map(({ file, line }) => `    at ${file}:${line}`),
    ].join("\n");
  };
}

export function stackOf(error: unknown): Place[] {
  if (typeof error !== "object" || error === null) return [];
  // Reading the stack is what has it prepared.
  void (error as Error).stack;
  return stacks.get(error) ?? [];
}

/** Whether the error arose in the code of a `run` step itself. */
export function isThrownBySnippet(error: Error): boolean {
  return stackOf(error).length === 0 && fromSnippets.has(error);
}

export function isInHelper(): boolean {
  const here = new Error();
  stackOf(here);
  return fromHelpers.has(here);
}

export function currentStack(): Place[] {
  const holder = {};
  Error.captureStackTrace(holder);
  return stackOf(holder);
}
