import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { filesUnder } from "./support/system/files.js";
import { packageRoot } from "./support/system/installation.js";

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

test("the pure stages touch nothing of Node's, and the model imports nothing", () => {
  const outside = imports.filter(({ to }) => to === undefined);
  expect(
    outside.filter(
      ({ from, module }) => PURE.includes(folderOf(from)) && module.startsWith("node:"),
    ),
  ).toEqual([]);
  expect(outside.filter(({ from }) => folderOf(from) === "model")).toEqual([]);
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
