import { join, posix } from "node:path";
import { createContext, runInContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { grade } from "./grade.js";
import { filesUnder } from "./support/system/files.js";
import { packageRoot } from "./support/system/installation.js";
import { builtIn, executor, filesIn, workFor } from "./testing/work.js";

const STAGES = [
  "course",
  "submissions",
  "languages",
  "run",
  "judge",
  "lint",
  "score",
  "experiment",
  "diagnose",
  "report",
];
const PURE = ["model", "judge", "lint", "score", "experiment", "diagnose"];
/** A folder may import itself, and whatever stands in a later row. */
const LAYERS = [
  ["cli", "index"],
  ["marking"],
  ["class", "author"],
  ["student-page"],
  ["grade"],
  ["pipeline"],
  STAGES,
  ["support"],
  ["model"],
];

const folderOf = (path: string) => path.split(/[/.]/)[0] ?? "";
const layerOf = (path: string) => LAYERS.findIndex((folders) => folders.includes(folderOf(path)));

const sources = filesUnder(join(packageRoot, "grader"))
  .filter(({ path }) => /\.tsx?$/.test(path) && !/\.test\.ts$|^testing\//.test(path))
  .map(({ path, read }) => ({ path, text: read().toString() }));
const imports = sources.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:^(?:import|export|})[^"\n]*from |\bimport\()"([^"]+)"/gm)].map(
    ([, module = ""]) => ({
      from: path,
      module,
      to: module.startsWith(".") ? posix.join(posix.dirname(path), module) : undefined,
    }),
  ),
);

test("every source file belongs to a layer", () => {
  expect(imports.length).toBeGreaterThan(100);
  expect(sources.map(({ path }) => path).filter((path) => layerOf(path) < 0)).toEqual([]);
});

test("imports run one way, and no stage imports another", () => {
  expect(
    imports.filter(
      ({ from, to }) => to && folderOf(to) !== folderOf(from) && layerOf(to) <= layerOf(from),
    ),
  ).toEqual([]);
});

test("no file imports itself by way of others, types included", () => {
  const stemOf = (path: string) => path.replace(/\.\w+$/, "");
  let left = imports.flatMap(({ from, to }) => (to ? { from: stemOf(from), to: stemOf(to) } : []));
  // What remains once every dead end has been taken away is a circle.
  for (let size = 0; size !== left.length; ) {
    size = left.length;
    const [importers, imported] = [left.map(({ from }) => from), left.map(({ to }) => to)];
    left = left.filter(({ from, to }) => importers.includes(to) && imported.includes(from));
  }
  expect(left).toEqual([]);
});

test("the pure stages touch nothing of Node's, and the model imports nothing", () => {
  const impure = imports.filter(
    ({ module, to }) => module.startsWith("node:") || to?.startsWith("support/system/"),
  );
  expect(impure.filter(({ from }) => PURE.includes(folderOf(from)))).toEqual([]);
  expect(imports.filter(({ from, to }) => !to && folderOf(from) === "model")).toEqual([]);
});

/** It throws on an import of a Node module. The two parsers look for Node only as they load. */
async function bundleForBrowser(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot, "grader", entry)],
    bundle: true,
    platform: "browser",
    globalName: "bundled",
    external: ["ts-morph", "web-tree-sitter"],
    define: { Buffer: "NODE_GLOBAL", process: "NODE_GLOBAL", __dirname: "NODE_GLOBAL" },
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}

test.each([
  "grade.ts",
  "course/read-course.ts",
  "report/html/student-report.tsx",
  "languages/typescript/analyser/inspect.ts",
  "languages/python/outline/read.ts",
])("%s bundles for a browser, and uses no global of Node's", async (entry) => {
  const pieces = (await bundleForBrowser(entry)).split(/^ *\/\/ (?=\S+\.\w+$)/m);
  const ours = pieces.filter((piece) => piece.startsWith("grader/"));
  expect(ours.length).toBeGreaterThan(5);
  const using = ours.filter((piece) => piece.includes("NODE_GLOBAL"));
  expect(using.map((piece) => piece.split("\n")[0])).toEqual([]);
});

test("the pipeline gives the same grade in a realm that has nothing of Node's", async () => {
  const realm = createContext({ TextDecoder, TextEncoder, atob, btoa, setTimeout });
  const bundled = runInContext(`${await bundleForBrowser("grade.ts")}; bundled`, realm);
  const work = workFor(builtIn("hangman"), filesIn("submissions/bob"));
  const expected = await grade(work, { executor });
  expect(expected.findings.length).toBeGreaterThan(0);
  expect(JSON.stringify(await bundled.grade(work, { executor }))).toBe(JSON.stringify(expected));
});

test("nothing outside a language's folder knows its libraries or its words", () => {
  const knowing = sources.filter(
    ({ path, text }) =>
      STAGES.includes(folderOf(path)) &&
      folderOf(path) !== "languages" &&
      /readline|console\.log|__name__|__author__|ts-morph|tree-sitter|pytest|\bpromise\b/.test(
        text,
      ),
  );
  expect(knowing.map(({ path }) => path)).toEqual([]);
});

test("the grader names no assignment, help examples aside", () => {
  const naming = sources.filter(({ text }) =>
    /wordle|hangman|whamm|wheel.?of.?fortune/i.test(text),
  );
  expect(naming.map(({ path }) => path).filter((path) => !path.startsWith("cli/usage/"))).toEqual(
    [],
  );
});
