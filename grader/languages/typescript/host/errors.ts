import type { Ending, NotRun, Thrown } from "../../../model/running/observation.js";
import { HOOKS } from "../code.js";
import { platform } from "./platform.js";
import { isThrownBySnippet, stackOf } from "./stack.js";
import { opaque } from "./values.js";

/**
 * Thrown to unwind the student's code once its task has ended. With any other code, readline-sync
 * would catch it and start a shell to wait for the line.
 */
export const TASK_ENDED: object = Object.freeze({ code: "EOF" });
/** Thrown to unwind a top-level statement that has been given up. */
export const ABANDONED = Symbol("statement abandoned");

/** Something that the program needs is not there. A `catch` of the student's may deal with it. */
export class CannotRun extends Error {
  constructor(readonly reason: NotRun) {
    super(reason.kind === "bad-import" ? `Cannot find module '${reason.module}'` : reason.kind);
  }
}

const deliberate = new WeakSet<object>();

export function markDeliberate<Any>(error: Any): Any {
  if (error instanceof Error) deliberate.add(error);
  return error;
}

export function isDeliberate(error: Error): boolean {
  return deliberate.has(error);
}

export function endingFor(error: unknown, whileLoading: boolean): Ending {
  if (error instanceof CannotRun) return { kind: "not-run", reason: error.reason };
  const stack = stackOf(error);
  const isMemory =
    error instanceof Error &&
    /allocation failed|Failed to allocate|Invalid string length/.test(wordsOf(error).message);
  if (isMemory) return { kind: "over-limit", limit: "memory", stack };
  return { kind: "threw", error: describeThrown(error), stack, whileLoading };
}

export function describeThrown(error: unknown): Thrown {
  if (!(error instanceof Error))
    return { name: "", classes: [], message: opaque(error).shown, nature: "stray" };
  const { code, generatedMessage } = error as { code?: unknown; generatedMessage?: boolean };
  const classes = classesOf(error);
  const words = wordsOf(error);
  // A class of the student's own need not set its `name`.
  const name = words.name === "Error" ? (classes[0] ?? "Error") : String(words.name);
  // A compiled call may read `(0, hooks.imported.input)`, which the student never wrote.
  const message = String(words.message)
    .slice(0, 1000)
    .replaceAll(`${HOOKS}.imported.`, "")
    .replace(/\(0 , ([\w$]+)\)/g, "$1");
  const known = { name, classes, message };
  if (name === "AssertionError")
    return { ...known, message: generatedMessage ? "" : message, nature: "assertion" };
  if (name === "RangeError" && message.includes("call stack"))
    return { ...known, nature: "overflow" };
  // The engine never throws a plain Error, and Node's own carry a code.
  if (deliberate.has(error) || (error.name === "Error" && code === undefined))
    return { ...known, nature: "deliberate" };

  const unknownName =
    name === "ReferenceError" ? /^(\S+) is not defined$/.exec(message)?.[1] : undefined;
  const [, member] = /([\w$]+) is not a (function|constructor)$/.exec(message) ?? [];
  const isStepsOwn = member !== undefined && isThrownBySnippet(error);
  return {
    ...known,
    nature: "stray",
    unknownName,
    missingMember: isStepsOwn ? { name: member } : undefined,
  };
}

function wordsOf(error: Error): Pick<Error, "name" | "message"> {
  return platform.inWordsOfV8?.(error) ?? error;
}

function classesOf(error: Error): string[] {
  const names: string[] = [];
  for (
    let link = Object.getPrototypeOf(error);
    link !== Object.prototype;
    link = Object.getPrototypeOf(link)
  )
    names.push(String(link.constructor.name));
  return [...new Set([...names, String(wordsOf(error).name)])];
}
