import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { runInThisContext } from "node:vm";
import { attempt } from "../../../../support/attempt.js";
import type { Platform } from "../platform.js";
import { preload, programCpuSeconds, requireLibrary, resolveLibrary } from "./libraries.js";
import { beginAsScript, turnOfModule } from "./turns.js";

const hostPath = process.argv[1] ?? "";
/** By file, for the latest source: the same code is loaded afresh for each case. */
const evaluated = new Map<string, { source: string; value: unknown }>();

export const nodePlatform: Platform = {
  evaluate(source, filename) {
    if (evaluated.get(filename)?.source !== source)
      evaluated.set(filename, { source, value: runInThisContext(source, filename) });
    return evaluated.get(filename)?.value;
  },
  transpile: (typescript) => createRequire(hostPath)("./transpile.cjs").transpile(typescript),
  inspect,
  readFile: (path) => attempt(() => readFileSync(path, "utf8")),
  pathToFileURL,
  fileURLToPath,
  hostPath,
  requireLibrary,
  resolveLibrary,
  async beforeImport(specifier, { isolation, code }) {
    await turnOfModule(isolation);
    await preload([specifier], code);
  },
  beforeStart(argv, code) {
    process.argv = [process.execPath, ...argv];
    return preload(
      Object.values(code.modules).flatMap(({ libraries }) => libraries),
      code,
    );
  },
  beginAsScript,
  turnOfModule,
  cpuSeconds: programCpuSeconds,
  memoryBytes: process.memoryUsage.rss,
};
