/** Node's own modules, and the two packages for input that the grader offers. */

import assert from "assert";
import { Buffer } from "buffer/";
import { EventEmitter } from "events";
import { format, inspect } from "node-inspect-extracted";
import path from "path-browserify";
import { getOrInsert } from "../../../../support/collections.js";
import { isBuiltIn, type OfferedModule } from "../../browser/node-facts.js";
import { type Code, packageOf } from "../../code.js";
import { platform } from "../platform.js";
import { current } from "../task/running-task.js";
import { timerFunctions } from "./event-loop.js";
import { fs } from "./fs.js";
import { completed, facts, leave, leaveIfJudged } from "./partial.js";
import { ownProcess, printText } from "./process.js";
import { readline, readlinePromises } from "./readline.js";
import { readBlocking, stdin } from "./stdin.js";

const MODULES: Record<OfferedModule, () => object> = {
  assert: () => withOwnOk(assert),
  "assert/strict": () => withOwnOk(assert.strict),
  buffer: () => ({ Buffer }),
  events: () => EventEmitter,
  fs: () => ({ ...fs }),
  // The loader adds `createRequire`.
  module: () => ({}),
  path: () => ({
    ...path,
    resolve: (...paths: string[]) => path.resolve(current.job.root, ...paths),
    relative: (from: string, to: string) =>
      path.relative(path.resolve(current.job.root, from), path.resolve(current.job.root, to)),
  }),
  process: ownProcess,
  readline,
  "readline/promises": readlinePromises,
  timers: () => ({ ...timerFunctions }),
  "timers/promises": () => ({
    setTimeout: (delay: unknown, value: unknown) =>
      new Promise((resume) => timerFunctions.setTimeout(resume, delay, value)),
  }),
  url: () => ({
    ...{ URL, URLSearchParams, pathToFileURL: platform.pathToFileURL },
    fileURLToPath: (url: unknown) => platform.fileURLToPath(String(url)),
  }),
  util: () => ({ format, inspect }),
};

const PACKAGES: Record<string, () => object> = {
  "readline-sync": loadReadlineSync,
  "prompt-sync": () => promptSync,
};

const loaded = new Map<string, object>();

export function requireLibrary(specifier: string, code: Code): object | undefined {
  if (resolveLibrary(specifier, code) === undefined) return undefined;
  const name = specifier.replace(/^node:/, "");
  return getOrInsert(loaded, name, () => {
    if (Object.hasOwn(PACKAGES, name)) return PACKAGES[name]?.() as object;
    if (Object.hasOwn(MODULES, name)) return completed(name, MODULES[name as OfferedModule]());
    // An editor may have added an import that nothing uses.
    return Object.hasOwn(facts.members, name) ? completed(name, {}) : leave(`\`${name}\``);
  });
}

export function resolveLibrary(specifier: string, { libraries }: Code): string | undefined {
  const isKnown = isBuiltIn(specifier, facts) || Object.hasOwn(libraries, packageOf(specifier));
  return isKnown ? specifier : undefined;
}

/** The next task gets them as new. */
export function forgetInputLibraries(): void {
  loaded.delete("readline-sync");
}

/** The package's own `ok` passes its wording off as the program's message. */
function withOwnOk(library: object): object {
  const ok = (value: unknown, message?: string | Error): void => {
    if (value) return;
    if (message instanceof Error) throw message;
    throw new assert.AssertionError({ actual: value, expected: true, operator: "==", message });
  };
  const isStrict = library === assert.strict;
  return Object.assign(ok, library, { ok, strict: isStrict ? ok : withOwnOk(assert.strict) });
}

/** The real package, on just so much of Node as it needs to read whole lines. */
function loadReadlineSync(): object {
  const terminal = { setRawMode: () => leave("`readline-sync`'s single keys and hidden input") };
  const process = {
    platform: "linux",
    binding: () => ({}),
    stdin: { isTTY: true, pause: () => stdin.pause(), _handle: terminal },
    stdout: { isTTY: true, fd: 1 },
    cwd: () => current.job.root,
  };
  const require = (name: string): unknown =>
    name === "fs" ? { ...fs, openSync: () => 0 } : requireLibrary(name, current.job.code);
  const source = `(exports, require, process) => {${facts.readlineSync}\n}`;
  const library = {} as { setDefaultOptions(options: object): void };
  (platform.evaluate(source, "readline-sync") as (...args: unknown[]) => void)(
    library,
    require,
    process,
  );
  // As on a terminal, where a student who never wrote `trim` must not be marked down.
  library.setDefaultOptions({ keepWhitespace: true });
  return library;
}

/** The real package reads key by key, and repaints the line. */
function promptSync(): object {
  const prompt = (ask: unknown = "", usual: unknown = "", options?: unknown): unknown => {
    const isPlain = typeof ask === "string" && typeof usual !== "object" && !options;
    if (!isPlain) leave("`prompt-sync`'s options");
    if ((ask as string).includes("\n"))
      leaveIfJudged("`prompt-sync` with a prompt of several lines");
    printText(ask as string);
    const line = new TextDecoder().decode(readBlocking(Number.POSITIVE_INFINITY));
    if (line === "") leave("`prompt-sync` at the end of the input");
    if (/[^ -~\n]/.test(line)) leaveIfJudged("`prompt-sync` with this input");
    return line.slice(0, -1) || usual || "";
  };
  return Object.assign(prompt, { hide: () => leave("`prompt-sync`'s hidden input") });
}
