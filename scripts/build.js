// Bundles the grader into dist/. Loading a few files instead of several hundred is most of what
// makes it start quickly.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { licencesOf } from "./licences.js";

process.chdir(join(import.meta.dirname, ".."));

const STAMP = "dist/build-id";
const COPIED = [
  "grader/author/bundle/classroom50/autograder.py",
  "grader/author/bundle/gradescope/setup.sh",
  "grader/author/bundle/gradescope/run_autograder",
  "node_modules/web-tree-sitter/web-tree-sitter.wasm",
  "node_modules/tree-sitter-python/tree-sitter-python.wasm",
];
const BUILT_WITH = ["scripts/build.js", "scripts/licences.js", "package.json", "package-lock.json"];
const TYPESCRIPT = "grader/languages/typescript";
/** A host keeps its own hold on these, since a script can replace one: `process = function …`. */
const HOSTS_GLOBALS = `process, Array, ArrayBuffer, Atomics, BigInt, Boolean, Buffer, Date, Error,
  Intl, JSON, Map, Math, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol, URL`;

// Tests and the benchmark run this first, so an up-to-date build must cost next to nothing.
const id = sourceHash();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== id) await buildAll();

async function buildAll() {
  const { build } = await import("esbuild");
  const shared = {
    bundle: true,
    metafile: true,
    platform: "node",
    target: "node20",
    outdir: "dist",
    logLevel: "warning",
    external: ["node-pty", "@astral-sh/ruff-wasm-nodejs"],
  };
  rmSync("dist", { recursive: true, force: true });
  const main = await build({
    ...shared,
    entryPoints: { index: "grader/index.ts" },
    format: "esm",
    splitting: true,

    // The bundled CommonJS libraries need a `require`.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module";const require = makeRequire(import.meta.url);',
    },
  });
  const command = await build({
    ...shared,
    entryPoints: { cli: "grader/cli/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    // Cached code has no loader of ES modules to call on.
    supported: { "dynamic-import": false },
    plugins: [loadedOnFirstCall(["execa", "node:crypto", "node:zlib"])],
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    define: { "import.meta.dirname": "__dirname", "import.meta.url": "ownAddress" },
    banner: {
      js: '"use strict";const ownAddress = require("url").pathToFileURL(__filename).href;',
    },
  });
  escapeToAscii("dist/cli.cjs");
  const helpers = await build({
    ...shared,
    entryPoints: {
      boot: "grader/cli/boot.ts",
      analyser: `${TYPESCRIPT}/analyser/main.ts`,
      "make-snapshot": `${TYPESCRIPT}/analyser/make-snapshot.ts`,
      transpile: `${TYPESCRIPT}/edits/transpile.ts`,
      "vitest-start": `${TYPESCRIPT}/vitest-start.ts`,
      "pyright-start": "grader/languages/python/checkers/pyright-start.ts",
    },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    plugins: [withoutBuiltInLibraries()],
    define: { "import.meta.dirname": "__dirname" },
  });
  const hosts = await build({
    ...shared,
    entryPoints: { host: `${TYPESCRIPT}/host/main.ts`, play: `${TYPESCRIPT}/host/play.ts` },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    define: { "import.meta.dirname": "__dirname" },
    banner: { js: `"use strict";const { ${HOSTS_GLOBALS} } = globalThis;` },
  });
  const pages = await build({
    ...shared,
    entryPoints: {
      "class-page": "grader/report/html/browser/class-page.tsx",
      page: "grader/report/html/styles/page.css",
      "marking-page": "grader/marking/page/main.tsx",
      marking: "grader/marking/page/marking.css",
    },
    platform: "browser",
    target: "es2022",
    minify: true,
  });
  writeFileSync(
    "dist/standard-library.txt",
    standardLibrary("es2023").replace(/^\s*\/\*\*[\s\S]*?\*\/|^\/\/\/.*/gm, ""),
  );
  for (const path of COPIED) copyFileSync(path, join("dist", basename(path)));
  cpSync("grader/languages/python/host", "dist/python/grade_host", { recursive: true });

  const bundled = [main, command, helpers, hosts, pages].flatMap(({ metafile }) =>
    Object.keys(metafile.inputs),
  );
  writeFileSync(
    "dist/LICENCES.txt",
    licencesOf([...bundled, ...COPIED, "node_modules/typescript"]),
  );
  await writeDeclarations();

  execFileSync(process.execPath, ["dist/make-snapshot.cjs"]);
  // Each of these writes its code cache as it ends. Their verdicts on the samples do not matter.
  spawnSync(process.execPath, ["bin/grade.js", "submissions/bob", "-a", "hangman"], {
    env: { PATH: process.env.PATH },
  });
  spawnSync(process.execPath, ["dist/pyright-start.cjs", "specs/wordle/python/starter"], {
    env: { PATH: "" },
  });

  writeFileSync(STAMP, id);
}

/** esbuild leaves regular expressions as written, and one accent makes Node read all far slower. */
function escapeToAscii(path) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

/** The types of the API, which mention nothing but the model. */
async function writeDeclarations() {
  const { default: ts } = await import("typescript");
  const model = readdirSync("grader/model", { recursive: true }).filter((name) =>
    /(?<!\.test)\.ts$/.test(name),
  );
  for (const path of ["index.ts", ...model.map((name) => `model/${name}`)]) {
    mkdirSync(dirname(join("dist/types", path)), { recursive: true });
    const { outputText } = ts.transpileDeclaration(readFileSync(join("grader", path), "utf8"), {
      fileName: path,
    });
    writeFileSync(join("dist/types", path.replace(/ts$/, "d.ts")), outputText);
  }
}

/** A library of TypeScript's and all that it refers to, as one text. */
function standardLibrary(name, seen = new Set()) {
  if (seen.has(name)) return "";
  seen.add(name);
  const text = readFileSync(`node_modules/typescript/lib/lib.${name}.d.ts`, "utf8");
  const referred = [...text.matchAll(/<reference lib="(.*)"/g)].map(([, other]) =>
    standardLibrary(other, seen),
  );
  return [...referred, text].join("\n");
}

/** Puts off loading these modules, of which we import only functions. Many runs call none. */
function loadedOnFirstCall(names) {
  const namespace = "on-first-call";
  const standIn = async ({ path }) => ({
    resolveDir: ".",
    contents: Object.entries(await import(path))
      .filter(([name, value]) => typeof value === "function" && /^[a-z]/.test(name))
      .map(([name]) => `export const ${name} = (...all) => require("${path}").${name}(...all);`)
      .join("\n"),
  });
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: new RegExp(`^(${names.join("|")})$`) }, ({ path, importer }) =>
        importer.startsWith(join(process.cwd(), "grader")) ? { path, namespace } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, standIn);
    },
  };
}

/** ts-morph carries megabytes of declarations, which the one text above replaces. */
function withoutBuiltInLibraries() {
  const strip = ({ path }) => ({
    contents: readFileSync(path, "utf8").replace(
      /^const libFiles = \[[\s\S]*?^ *}\];/m,
      "const libFiles = [];",
    ),
  });
  return {
    name: "without-built-in-libraries",
    setup: (build) => build.onLoad({ filter: /ts-morph-common\.js$/ }, strip),
  };
}

function sourceHash() {
  const sources = readdirSync("grader", { recursive: true })
    .map((path) => join("grader", path))
    .filter((path) => !/\.test\.ts$|^grader\/testing\//.test(path) && statSync(path).isFile());
  const hash = createHash("sha256");
  for (const path of [...sources.sort(), ...BUILT_WITH]) {
    if (existsSync(path)) hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}
