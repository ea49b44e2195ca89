import { inspect } from "node-inspect-extracted";
import { realSeconds } from "../../../worker/clock.js";
import { inWordsOfV8 } from "../../browser/engine-words.js";
import { transpile } from "../../compile/transpile.js";
import type { Platform } from "../platform.js";
import { watchCaught } from "./engine.js";
import { workerLoop } from "./event-loop.js";
import { fileAt } from "./fs.js";
import { requireLibrary, resolveLibrary } from "./libraries.js";
import { ownProcess } from "./process.js";
import { bufferedBytes } from "./realm.js";

/** By another name, it runs code in the global scope. */
const runGlobally: (source: string) => unknown = Reflect.get(globalThis, "eval");
/** By file, for the latest source: the same code is loaded afresh for each case. */
const evaluated = new Map<string, { source: string; value: unknown }>();

export const workerPlatform: Platform = {
  evaluate(source, filename) {
    if (evaluated.get(filename)?.source !== source) {
      const value = runGlobally(`${source}\n//# sourceURL=${filename}`);
      evaluated.set(filename, { source, value });
    }
    return evaluated.get(filename)?.value;
  },
  transpile,
  inspect,
  readFile(path) {
    const bytes = fileAt(path);
    return bytes && new TextDecoder().decode(bytes);
  },
  pathToFileURL: (path) =>
    new URL(`file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`),
  fileURLToPath: (url) => decodeURIComponent(new URL(url).pathname),
  hostPath: "/grade/host.js",
  requireLibrary,
  resolveLibrary,
  beforeImport: () => workerLoop.nextTurn(),
  async beforeStart(argv) {
    ownProcess().argv = [ownProcess().execPath, ...argv];
  },
  // Only `process.nextTick` and `setImmediate` could tell, and both are left to the instructor.
  beginAsScript: (_isolation, begin) => queueMicrotask(begin),
  turnOfModule: async () => {},
  inWordsOfV8,
  onCaught: watchCaught,
  cpuSeconds: realSeconds,
  memoryBytes: bufferedBytes,
};
