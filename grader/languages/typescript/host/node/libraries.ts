/** Loads Node's own modules, and the packages that the grader or the course offers. */

import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { attempt } from "../../../../support/attempt.js";
import { BUNDLED_LIBRARIES, type Code, packageOf } from "../../code.js";
import { current } from "../task/running-task.js";

const preloaded = new Map<string, object>();
const requireBuiltIn = createRequire(process.execPath);

/** The paths of loaded libraries that keep options and past answers to themselves. */
const stateful = new Set<string>();
const { cpuUsage } = process;
let excusedSeconds = 0;

export function requireLibrary(specifier: string, code: Code): object | undefined {
  if (isBuiltin(specifier)) return requireBuiltIn(specifier);
  const path = pathOfPackage(specifier, code);
  if (path === undefined) return undefined;
  const library = preloaded.get(path) ?? requirePackage(specifier, path);
  if (specifier === "readline-sync") {
    // It trims answers by default, which would mark down a student who never wrote `trim`.
    library.setDefaultOptions({ keepWhitespace: true });
    stateful.add(path);
  }
  return library;
}

function requirePackage(specifier: string, path: string): ReturnType<NodeJS.Require> {
  const isQuick = BUNDLED_LIBRARIES.includes(specifier) || path in requireBuiltIn.cache;
  const endImport = isQuick ? undefined : beginImport(specifier);
  try {
    return requireBuiltIn(path);
  } finally {
    endImport?.();
  }
}

export function resolveLibrary(specifier: string, code: Code): string | undefined {
  return isBuiltin(specifier) ? specifier : pathOfPackage(specifier, code);
}

/** The next task gets them as new. */
export function forgetInputLibraries(): void {
  for (const path of stateful) delete requireBuiltIn.cache[path];
}

/** For a Node that cannot `require` an ES module. */
export async function preload(specifiers: string[], code: Code): Promise<void> {
  if (process.features.require_module) return;
  for (const specifier of specifiers) {
    const path = isBuiltin(specifier) ? undefined : pathOfPackage(specifier, code);
    if (path === undefined || preloaded.has(path) || path in requireBuiltIn.cache) continue;
    const endImport = beginImport(specifier);
    try {
      if (attempt(() => requireBuiltIn(path)) === undefined)
        preloaded.set(path, { ...(await import(pathToFileURL(path).href)), __esModule: true });
    } finally {
      endImport?.();
    }
  }
}

function pathOfPackage(specifier: string, { libraries }: Code): string | undefined {
  const name = packageOf(specifier);
  const folder = Object.hasOwn(libraries, name) ? libraries[name] : undefined;
  if (folder === undefined) return undefined;
  const path = attempt(() => createRequire(join(dirname(folder), "index.js")).resolve(specifier));
  if (path !== undefined) return path;
  // Some packages offer their code to `import` alone.
  const { exports } = requireBuiltIn(join(folder, name, "package.json"));
  let target = exports?.[`.${specifier.slice(name.length)}`] ?? exports;
  while (typeof target === "object" && target)
    target = target.node ?? target.import ?? target.default;
  return target ? join(folder, name, target) : undefined;
}

/**
 * The time that a package takes to import is the course's, and not the program's. It is excused once
 * in a task, so that a loop cannot hide in it. Returns what ends the import.
 */
function beginImport(module: string): (() => void) | undefined {
  // A program that is only played has no task.
  if (!current || current.excusedImports.has(module)) return undefined;
  current.excusedImports.add(module);
  current.channel.report({ type: "importing", module });
  const before = programCpuSeconds();
  return () => {
    excusedSeconds += programCpuSeconds() - before;
    current.channel.report({ type: "importing" });
  };
}

/** All that this process has used, but for those imports. */
export function programCpuSeconds(): number {
  const { user, system } = cpuUsage();
  return (user + system) / 1e6 - excusedSeconds;
}
