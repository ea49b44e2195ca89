import type { Place } from "../../../model/source/place.js";
import { type Code, TOP_LEVEL } from "../code.js";

/**
 * Marks compiled scripts in stack frames. It also keeps `assert` from quoting the source file at
 * compiled positions.
 */
const SCRIPT_PREFIX = "submission:";

/** A browser takes no space in it. */
export function scriptName(path: string): string {
  return SCRIPT_PREFIX + encodeURIComponent(path);
}

export const SNIPPET_SCRIPT = "step";

const INNER_FRAMES = 3;
const fromSnippets = new WeakSet<object>();
const fromHelpers = new WeakSet<object>();
const stacks = new WeakMap<object, Place[]>();

interface Frame {
  script: string;
  functionName: string | null;
  line: number;
}

const MOST_FRAMES = 40;
/** In an engine that gives a stack as text alone. */
const WRITTEN_FRAME = /^(?:[\w ]+\*)?([^@\n]*)@(.*):(\d+):\d+$/gm;

let modules: Code["modules"] = {};

/** From now on a stack shows the student's own frames alone, at their source lines. */
export function useStudentStacks(code: Code): void {
  ({ modules } = code);
  Error.stackTraceLimit = MOST_FRAMES;
  Error.prepareStackTrace = (error, sites) => {
    const frames = sites.map((site) => ({
      script: site.getScriptNameOrSourceURL() ?? "",
      functionName: site.getFunctionName(),
      line: site.getLineNumber() ?? 1,
    }));
    return [
      `${error.name}: ${error.message}`,
      ...noteStack(error, frames).map(({ file, line }) => `    at ${file}:${line}`),
    ].join("\n");
  };
}

function noteStack(error: object, all: Frame[]): Place[] {
  const own = all.filter(({ script }) => script.startsWith(SCRIPT_PREFIX));
  const topLevel = own.findIndex(({ functionName }) => functionName === TOP_LEVEL);
  const frames = own.slice(0, topLevel < 0 ? undefined : topLevel + 1).map(({ script, line }) => {
    const file = decodeURIComponent(script.slice(SCRIPT_PREFIX.length));
    return { file, line: modules[file]?.lines?.[line - 1] ?? line };
  });
  const places = frames.filter(({ file }) => !modules[file]?.provided);
  // The outermost frame is kept too: it is the top-level line that set everything going.
  const kept = places.filter((_, index) => index < INNER_FRAMES || index === places.length - 1);
  stacks.set(error, kept);
  if (frames[0] !== places[0]) fromHelpers.add(error);
  if (all[0]?.script === SNIPPET_SCRIPT) fromSnippets.add(error);
  return kept;
}

export function stackOf(error: unknown): Place[] {
  if (typeof error !== "object" || error === null) return [];
  // In V8, reading the stack is what has it prepared.
  const { stack } = error as Error;
  return (
    stacks.get(error) ?? (typeof stack === "string" ? noteStack(error, framesIn(stack, error)) : [])
  );
}

/** V8 leaves out the constructors of the error itself. */
function framesIn(stack: string, error: object): Frame[] {
  const frames = [...stack.matchAll(WRITTEN_FRAME)].map(([, name = "", script = "", line]) => ({
    script,
    functionName: name,
    line: Number(line),
  }));
  for (let link = error; link; link = Object.getPrototypeOf(link)) {
    const index = frames.findIndex(({ functionName }) => functionName === link.constructor?.name);
    if (link instanceof Error) frames.splice(0, index + 1);
  }
  return frames.slice(0, MOST_FRAMES);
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
