import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import type { WorkCopy } from "../../model/files.js";
import type { Inspection, Language } from "../../model/language.js";
import type { Outline } from "../../model/source/outline.js";
import { unique } from "../../support/collections.js";
import { decodeText } from "../../support/decode.js";
import { builtFile, packageFolder } from "../../support/system/installation.js";
import type { Answer } from "./analyser/messages.js";
import { AnalyserPool, type Ask } from "./analyser/pool.js";
import type { Request } from "./analyser/unit.js";
import { BUNDLED_LIBRARIES, type Code, EXTENSIONS } from "./code.js";
import { dialect } from "./dialect.js";
import { editorFiles } from "./editor-files.js";
import { editSyntax } from "./edits/edit-syntax.js";
import { findPackages } from "./packages.js";
import { testRunner } from "./test-runner.js";

const OWN_MAPS = "/proc/self/maps";
/** Any flag of V8's own would make Node compile its built-in modules afresh. */
const NODE_FLAGS = ["--no-warnings", "--v8-pool-size=1"];
/** Anything longer is a bundle that was handed in by mistake, and slow to compile. */
const LONGEST_UNNAMED_FILE = 300_000;
const OUT_OF_MEMORY =
  /out of memory|bad_alloc|Allocation failed|Fatal process OOM|invalid (size|array length)/i;

/**
 * TypeScript, and plain JavaScript with it. `analysers` is how many submissions can be read at
 * once.
 */
export function typescript(analysers = 1): Language {
  const pool = new AnalyserPool(analysers);
  const folders = [...runtimeFolders(), ...libraryFolders()];
  const launcher: Language["launcher"] = (mode, packages) => ({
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
    inspect: (copy, needs) =>
      inspect(pool, { sources: sourcesOf(copy), entries: Object.values(copy.entries), ...needs }),
    tokens: (source) => pool.borrow((ask) => ask("tokens", source)),
    launcher,
    editSyntax,
    findPackages,
    packaging: { installer: "npm", testFramework: "vitest" },
    testRunner: async (request) => testRunner(request, launcher("play", request.packages)),
    editorFiles,
    runtime: async () => ({ name: "Node.js", version: process.versions.node.replace(/\..*/, "") }),
    warmUp: () => pool.warmUp(),
    close: () => pool.close(),
  };
}

/** Settles once the code can run. The analyser goes straight on to the outline. */
function inspect(pool: AnalyserPool, request: Request): Promise<Inspection> {
  return new Promise((resolve, reject) => {
    const outline: Promise<Outline> = pool.borrow(async (ask) => {
      const inspection = await withLoadable(await ask("inspect", request), request, ask);
      resolve({ ...inspection, outline: () => outline });
      return ask("outline", request);
    });
    outline.catch(reject);
  });
}

/** Code that works out what to load can load any file. The outline still holds only those it names. */
async function withLoadable(
  named: Answer<"inspect">,
  request: Request,
  ask: Ask,
): Promise<Answer<"inspect">> {
  const code = named.code as Code;
  const loaders = Object.keys(code.modules).filter((path) => code.modules[path]?.loadsByName);
  if (loaders.length === 0) return named;
  const entries = request.sources
    .filter(({ path, text }) => !path.endsWith(".json") && text.length <= LONGEST_UNNAMED_FILE)
    .map(({ path }) => path);
  const { sources, replaceable, packages } = request;
  const all = await ask("inspect", { sources, replaceable, packages, entries, typeCheck: false });
  const modules = { ...(all.code as Code).modules, ...code.modules };
  // A literal that a case replaces may stand in any of them, and is taken for the loader's own.
  const literals = all.partialOutline.strings
    .filter(({ text }) => replaceable.includes(text))
    .flatMap(({ text }) => loaders.map((file) => ({ text, at: { file, line: 1 } })));
  const partialOutline = {
    ...named.partialOutline,
    strings: [...named.partialOutline.strings, ...literals],
  };
  return { ...named, partialOutline, code: { ...code, modules } };
}

function sourcesOf({ files }: WorkCopy): Request["sources"] {
  const isSource = (path: string): boolean =>
    [...EXTENSIONS, ".json"].includes(posix.extname(path).toLowerCase());
  return files
    .filter(({ path }) => isSource(path))
    .map(({ path, provided, read }) => ({ path, provided, text: decodeText(read()) }));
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
