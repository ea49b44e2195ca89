/**
 * V8's cache of compiled code halves the time in which a large tool gives its first answer. The
 * build makes the caches. An install that lacks them makes its own, where it may write.
 */
import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { writeAtomically } from "./files.js";
import { builtFile } from "./installation.js";

export interface Cached {
  exports: unknown;
  wasCached: boolean;
  saveCache(): void;
}

const loaded: Cached[] = [];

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

/** V8 refuses a cache that was saved under other flags than it is loaded with. */
function setFlags(flags: string[]): void {
  for (const { saveCache } of loaded.splice(0)) saveCache();
  for (const flag of flags) setFlagsFromString(flag);
}

/**
 * Loads a CommonJS file. Call `saveCache` once it has done some real work, so that the cache holds
 * what that needs.
 */
export function loadCached(path: string, name: string): Cached {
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
    try {
      if (!saved) writeAtomically(cache, script.createCachedData());
    } catch {
      // A read-only install is only slower.
    }
    saved = true;
  };
  const cached = { exports: module.exports, wasCached: saved, saveCache };
  loaded.push(cached);
  return cached;
}
