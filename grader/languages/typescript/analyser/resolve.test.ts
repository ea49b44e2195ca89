import { expect, test } from "vitest";
import { analyser, outlineOf, requestFor } from "../../../testing/typescript-source.js";
import type { Code } from "../code.js";

const OTHERS = { "words.ts": "export const a = 1;", "helper.ts": "", "lib/index.js": "" };

test.each<[string, object]>([
  ['import "./words.js";', { target: { kind: "file", path: "words.ts" }, at: { column: 8 } }],
  ['require("./lib");', { target: { kind: "file", path: "lib/index.js" } }],
  ['import "../provided/helper";', { target: { kind: "file", path: "helper.ts" } }],
  ['import "node:fs";', { target: { kind: "library" } }],
  ['import "prompt-sync";', { target: { kind: "library" } }],
  ['import "./wrods";', { target: { kind: "missing", meant: "./words" } }],
  ['import "words";', { target: { kind: "missing", meant: "./words" } }],
  ['import "../words";', { target: { kind: "missing" } }],
  ['import "/words.ts";', { target: { kind: "missing" } }],
  ['import all, { a, b as c } from "./words";', { lacking: ["default", "b"] }],
])("%s gives %j", (source, fact) => {
  expect(outlineOf({ "a.ts": source, ...OTHERS }).imports).toMatchObject([fact]);
});

test("code that works out what to load is given every file, and its outline holds only its own", () => {
  const request = requestFor({ "a.ts": 'require("./" + "words");', ...OTHERS });
  expect(Object.keys((analyser.inspect(request).code as Code).modules)).toContain("words.ts");
  expect(analyser.outline(request).files).toMatchObject([{ path: "a.ts" }]);
});

test.each<[Record<string, string>, boolean]>([
  [{ "a.js": "let a;" }, false],
  [{ "a.mjs": "let a;" }, true],
  [{ "a.js": "await f();" }, true],
  [{ "a.js": "const exports = 5;" }, true],
  [{ "a.js": "let a;", "package.json": '{ "type": "module" }' }, true],
  [{ "a.js": 'require("fs");', "package.json": '{ "type": "module" }' }, false],
])("%j is an ES module: %s", (files, isModule) => {
  const { modules } = analyser.inspect(requestFor(files)).code as Code;
  expect(Object.values(modules)).toMatchObject([{ isModule }]);
});
