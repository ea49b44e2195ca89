import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { WorkCopy } from "../../model/files.js";
import type { Inspection, InspectionNeeds, Language } from "../../model/language.js";
import type { Outline } from "../../model/source/outline.js";
import { unique } from "../../support/collections.js";
import { builtFile, packageFolder } from "../../support/system/installation.js";
import { sourcesOf } from "../sources.js";
import { AnalyserPool } from "./analyser/pool.js";
import { BUNDLED_LIBRARIES, EXTENSIONS } from "./code.js";
import { dialect } from "./dialect.js";
import { editorFiles } from "./editor-files.js";
import { editSyntax } from "./edits/edit-syntax.js";
import { findPackages } from "./packages.js";
import { testingWith } from "./testing/runner.js";

const OWN_MAPS = "/proc/self/maps";
/** Any flag of V8's own would make Node compile its built-in modules afresh. */
const NODE_FLAGS = ["--no-warnings"];
const OUT_OF_MEMORY =
  /out of memory|bad_alloc|Allocation failed|Fatal process OOM|invalid (size|array length)/i;

/**
 * TypeScript, and plain JavaScript with it. `analysers` is how many submissions can be read at
 * once.
 */
export function typescript(analysers = 1): Language {
  const pool = new AnalyserPool(analysers);
  const folders = [...runtimeFolders(), ...libraryFolders()];
  const launcher: Required<Language>["launcher"] = (mode, packages) => ({
    command: [process.execPath, ...NODE_FLAGS, builtFile(`${mode}.cjs`)],
    readable: [
      process.execPath,
      builtFile(`${mode}.cjs`),
      builtFile("transpile.cjs"),
      ...folders,
      ...(packages?.folders ?? []),
    ],
    helperProcesses: 0,
    // Later releases map their whole range for compiled code as writable.
    reservedMb: process.versions.node.startsWith("20.") ? 0 : 512,
    outOfMemory: OUT_OF_MEMORY,
  });
  return {
    id: "typescript",
    extensions: EXTENSIONS,
    dialect,
    inspect: (copy, needs) => inspect(pool, copy, needs),
    tokens: (source) => pool.borrow((ask) => ask("tokens", source)),
    launcher,
    editSyntax,
    findPackages,
    installer: "npm",
    testing: testingWith({ launcher, inspect: (copy, needs) => inspect(pool, copy, needs) }),
    editorFiles,
    runtime: async () => ({ name: "Node.js", version: process.versions.node.replace(/\..*/, "") }),
    warmUp: () => pool.warmUp(),
    close: () => pool.close(),
  };
}

/** Settles once the code can run. The analyser goes straight on to the outline. */
function inspect(pool: AnalyserPool, copy: WorkCopy, needs: InspectionNeeds): Promise<Inspection> {
  const sources = sourcesOf(copy, [...EXTENSIONS, ".json"]);
  const request = { sources, entries: Object.values(copy.entries), ...needs };
  if (needs.runOnly) {
    const outline = async (): Promise<Outline> => pool.borrow((ask) => ask("outline", request));
    return pool.borrow(async (ask) => ({ ...(await ask("inspect", request)), outline }));
  }
  return new Promise((resolve, reject) => {
    const outline: Promise<Outline> = pool.borrow(async (ask) => {
      const inspection = await ask("inspect", request);
      resolve({ ...inspection, outline: () => outline });
      return ask("outline", request);
    });
    outline.catch(reject);
  });
}

/**
 * Where this Node's shared libraries are. Conda's and Homebrew's keep them outside the system's
 * folders.
 */
function runtimeFolders(): string[] {
  const maps = existsSync(OWN_MAPS) ? readFileSync(OWN_MAPS, "utf8") : "";
  return unique((maps.match(/\/.*\.so(\.[\d.]+)?$/gm) ?? []).map((path) => posix.dirname(path)));
}

function libraryFolders(): string[] {
  // prompt-sync needs these two.
  const stripAnsi = packageFolder("strip-ansi", packageFolder("prompt-sync"));
  return [
    ...BUNDLED_LIBRARIES.map((name) => packageFolder(name)),
    stripAnsi,
    packageFolder("ansi-regex", stripAnsi),
  ];
}
