/**
 * V8's flags, and its cache of compiled code. They are set in one place, since V8 refuses a cache
 * that was saved under other flags than it is loaded with.
 */
import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { attempt } from "../attempt.js";
import { writeAtomically } from "./files.js";
import { builtFile } from "./installation.js";

interface CachedModule {
  exports: unknown;
  wasCached: boolean;
  saveCache(): void;
}

/** An event of the process, since the command and its loader each bundle a copy of this file. */
const BEFORE_NEW_FLAGS = "grade:before-new-flags";

/** Optimising code eagerly costs more than it saves, even over hundreds of submissions. */
export function tuneForShortRuns(): void {
  const hasBudget = process.versions.node.startsWith("20.");
  setFlags(["--no-turbo-inlining", ...(hasBudget ? ["--interrupt-budget=1000000"] : [])]);
}

/**
 * Optimising a parser's WebAssembly takes seconds, which a process cannot exit before, and saves
 * milliseconds.
 */
export function tuneWebAssembly(): void {
  setFlags(["--no-wasm-dynamic-tiering", "--no-wasm-tier-up", "--wasm-lazy-compilation"]);
}

function setFlags(flags: string[]): void {
  (process as NodeJS.EventEmitter).emit(BEFORE_NEW_FLAGS);
  for (const flag of flags) setFlagsFromString(flag);
}

/**
 * Loads a CommonJS file, from its cache if an earlier run has saved one. Call `saveCache` once it
 * has done some real work, since V8 compiles a function only when it is first called.
 */
export function loadCached(path: string, name: string): CachedModule {
  const cache = builtFile(
    `${name}-${statSync(path).size}-${process.versions.v8}-${process.arch}.cache`,
  );
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(path, "utf8")}\n})`;
  const script = new Script(source, { filename: path, cachedData });
  const module = { exports: {} };
  script
    .runInThisContext()
    .call(module.exports, module.exports, createRequire(path), module, path, dirname(path));

  let saved = cachedData !== undefined && !script.cachedDataRejected;
  const saveCache = (): void => {
    // A read-only install is only slower.
    if (!saved) attempt(() => writeAtomically(cache, script.createCachedData()));
    saved = true;
  };
  process.once(BEFORE_NEW_FLAGS, saveCache);
  return { exports: module.exports, wasCached: saved, saveCache };
}
