// Bundles the grader into dist/. Loading a few files instead of several hundred is most of what
// makes it start quickly.
import { execFileSync } from "node:child_process";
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
const BUILT_WITH = [
  "scripts/build.js",
  "scripts/build-page.js",
  "scripts/licences.js",
  "package.json",
  "package-lock.json",
];
const TYPESCRIPT = "grader/languages/typescript";
const TEST_PLUG_INS = [
  "jest-start",
  "jest-environment",
  "jest-transform",
  "vitest-start",
  "node-test-start",
];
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
  const commonJs = {
    ...shared,
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    minifyWhitespace: true,
    define: { "import.meta.dirname": "__dirname" },
  };
  rmSync("dist", { recursive: true, force: true });
  const api = await build({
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
    ...commonJs,
    entryPoints: { cli: "grader/cli/main.ts" },
    // Cached code has no loader of ES modules to call on.
    supported: { "dynamic-import": false },
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    define: { ...commonJs.define, "import.meta.url": "ownAddress" },
    banner: {
      js: '"use strict";const ownAddress = require("url").pathToFileURL(__filename).href;',
    },
  });
  escapeToAscii("dist/cli.cjs");
  const helpers = await build({
    ...commonJs,
    entryPoints: {
      boot: "grader/cli/boot.ts",
      analyser: `${TYPESCRIPT}/analyser/main.ts`,
      "make-snapshot": `${TYPESCRIPT}/analyser/make-snapshot.ts`,
      transpile: `${TYPESCRIPT}/compile/transpile.ts`,
      ...Object.fromEntries(
        TEST_PLUG_INS.map((name) => [name, `${TYPESCRIPT}/testing/${name}.ts`]),
      ),
      "pyright-start": "grader/languages/python/checkers/pyright-start.ts",
    },
    plugins: [withoutBuiltInLibraries()],
  });
  const hosts = await build({
    ...commonJs,
    entryPoints: { host: `${TYPESCRIPT}/host/main.ts`, play: `${TYPESCRIPT}/host/play.ts` },
    banner: { js: `"use strict";const { ${HOSTS_GLOBALS} } = globalThis;` },
  });
  const pages = await build({
    ...shared,
    entryPoints: {
      "class-page": "grader/report/html/browser/class-page.tsx",
      page: "grader/report/html/styles/page.css",
      "term-page": "grader/report/html/browser/term-page.tsx",
      "marking-page": "grader/marking/page/main.tsx",
      marking: "grader/marking/page/marking.css",
    },
    platform: "browser",
    target: "es2022",
    minify: true,
  });
  await (await import("./build-page.js")).buildPage(withoutBuiltInLibraries());
  writeFileSync(
    "dist/standard-library.txt",
    standardLibrary("es2023").replace(/^\s*\/\*\*[\s\S]*?\*\/|^\/\/\/.*/gm, ""),
  );
  for (const path of COPIED) copyFileSync(path, join("dist", basename(path)));
  cpSync("grader/languages/python/host", "dist/python/grade_host", { recursive: true });

  const bundled = [api, command, helpers, hosts, pages].flatMap(({ metafile }) =>
    Object.keys(metafile.inputs),
  );
  writeFileSync(
    "dist/LICENCES.txt",
    licencesOf([...bundled, ...COPIED, "node_modules/typescript"]),
  );
  await writeDeclarations();

  execFileSync(process.execPath, ["dist/make-snapshot.cjs"]);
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

/** ts-morph carries megabytes of declarations, which the one text above replaces. */
function withoutBuiltInLibraries() {
  const libraries = /^const libFiles = \[[\s\S]*?^ *}\];/m;
  let isRemoved = false;
  return {
    name: "without-built-in-libraries",
    setup(build) {
      build.onLoad({ filter: /ts-morph-common\.js$/ }, ({ path }) => {
        const text = readFileSync(path, "utf8");
        isRemoved = libraries.test(text);
        return { contents: text.replace(libraries, "const libFiles = [];") };
      });
      build.onEnd(() => {
        if (!isRemoved) throw new Error("This ts-morph keeps its `libFiles` somewhere else.");
      });
    },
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
