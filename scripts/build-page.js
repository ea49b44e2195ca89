// Bundles what runs in the students' page into dist/page/.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const PAGE = "grader/student-page";
const IN_BROWSER = {
  bundle: true,
  metafile: true,
  platform: "browser",
  target: "es2022",
  outdir: "dist/page",
  logLevel: "warning",
  minify: true,
  loader: { ".wasm": "binary" },
  define: { "import.meta.url": '"file:///"' },
};
/** `start-worker.ts` calls `bundle.serve`. */
const IN_WORKER = { ...IN_BROWSER, globalName: "bundle" };
/** As on a terminal, the host keeps its own hold on these. `assert` expects to find a `process`. */
const HOSTS_BANNER = `const libraryProcess = { env: {} }, { Array, ArrayBuffer, BigInt, Boolean, Error, Intl, JSON, Map,
  Math, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol, TextDecoder, TextEncoder, URL } = globalThis;`;
/** What is carried as WebAssembly or as text, beside the bundles. */
const CARRIED = ["pyodide", "tree-sitter-python", "typescript", "@types/node", "readline-sync"];
const OF_PYTHON = `Pyodide is under the Mozilla Public License 2.0. Its source is at https://github.com/pyodide/pyodide.
It holds CPython, Copyright (c) 2001 Python Software Foundation; All Rights Reserved, under the licence at
https://docs.python.org/3/license.html.

`;

/** `forTsMorph` is the plug-in that the terminal's analyser is built with. */
export async function buildPage(forTsMorph) {
  const results = await Promise.all([
    build({
      ...IN_BROWSER,
      entryPoints: [
        { in: `${PAGE}/main.tsx`, out: "page" },
        { in: `${PAGE}/styles/page.css`, out: "page" },
        { in: `${PAGE}/workers/container.ts`, out: "container" },
      ],
    }),
    build({
      ...IN_WORKER,
      entryPoints: { analyser: "grader/languages/typescript/browser/analyser.ts" },
      plugins: [forTsMorph],
    }),
    build({
      ...IN_WORKER,
      entryPoints: {
        grader: `${PAGE}/workers/grader.ts`,
        "python-host": "grader/languages/python/browser/host.ts",
      },
      // Pyodide and tree-sitter ask for these only where they find Node. Pyodide also tries
      // `importScripts`, which the page's policy refuses aloud.
      external: ["node:*", "fs/promises", "module", "ws"],
      define: { ...IN_BROWSER.define, __dirname: '""', "globalThis.importScripts": "undefined" },
      plugins: [ruffWithoutDisk()],
    }),
    build({
      ...IN_WORKER,
      entryPoints: { "javascript-host": "grader/languages/typescript/host/worker/main.ts" },
      // A program sees the names of our classes and functions.
      minify: false,
      minifyWhitespace: true,
      define: { process: "libraryProcess" },
      banner: { js: `"use strict";${HOSTS_BANNER}` },
    }),
  ]);
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const carried = CARRIED.map((name) => `node_modules/${name}`);
  writeFileSync(
    "dist/page/licences.txt",
    OF_PYTHON + licencesOf([...inputs.filter((path) => !path.includes(":")), ...carried]),
  );
}

/** The page runs the very ruff that the command does, which is packaged for Node. */
function ruffWithoutDisk() {
  const path = resolve("grader/languages/python/browser/ruff-file.ts");
  return {
    name: "ruff-without-disk",
    setup(build) {
      build.onResolve({ filter: /^fs$/ }, ({ importer }) =>
        importer.includes("ruff-wasm") ? { path } : undefined,
      );
    },
  };
}
