import { expect, test } from "vitest";
import { qualifiedName } from "../../../model/source/call-graph.js";
import { js, outlineOf, position, type Sources } from "../../../testing/typescript-source.js";

test.each<[Sources, string[]]>([
  ["function f() { const g = () => 1; }", ["f 1:10 top", "g 1:22"]],
  [
    "class A { constructor() {} get n() { return 1; } m = () => 1; }",
    ["A.constructor 1:11", "A.n 1:32", "A.m 1:50"],
  ],
  ["function f(): void;\nfunction f() {}", ["f 2:10 top"]],
  [js("exports.f = g = function () {};"), ["f 1:9 top", "g 1:13 top"]],
  [js("module.exports = { f() {}, n: 1 }; const o = { g() {} };"), ["f 1:20 top"]],
  [js("if (1) { function f() {} const g = () => 1; }"), ["f 1:19 top", "g 1:32"]],
  [js("module.exports = (n) => n;"), ["f 1:18 top"]],
])("where the checks call f, %j has %j", (sources, expected) => {
  const found = outlineOf(sources, { tested: ["f"] }).functions.map(
    (fact) => `${qualifiedName(fact)} ${position(fact.at)}${fact.topLevel ? " top" : ""}`,
  );
  expect(found).toEqual(expected);
});

test.each<[Sources, string]>([
  ["function f(a, b = 1) {}", "?, ? → ?"],
  ["type W = string; async function f(a: readonly W[]): Promise<W> {}", "string[] → string"],
  ["function f(a: (1 | 2)[]): undefined {}", "(1 | 2)[] → void"],
  ["const f: (a: string) => number = (a) => 1;", "string → number"],
  ["/** @param {string} a */ function f(a) {}", "? → ?"],
  [js("/** @param {string} a\n@returns {number} */ function f(a) {}"), "string → number"],
  [js("/** @type {(a: string) => number} */ exports.f = (a) => 1;"), "string → number"],
  [js("/** @type {function(string): number} */ const f = (a) => 1;"), "string → number"],
])("%j states %s", (sources, expected) => {
  const [{ params, returns }] = outlineOf(sources).functions;
  const types = params.map(({ type }) => type?.[0] ?? "?");
  expect(`${types.join(", ")} → ${returns?.[0] ?? "?"}`).toBe(expected);
});

test.each([
  ["function f() { /* later */ throw new Error(); }", true],
  ["function f() { return; }", true],
  ["function f() { return 0; }", false],
  ["class A { constructor() {} }", false],
])("%s is unwritten: %s", (source, unwritten) => {
  expect(outlineOf(source).functions).toMatchObject([{ unwritten }]);
});

test.each([
  ["// File.\n\n// One.\n// Two.\nfunction f() {}", "// File.", "// One.\n// Two."],
  ["function f() {\n/** Inside. */ }", "", "/** Inside. */"],
  ["// eslint-disable\nfunction f() {}", "", ""],
  ["/** Overload. */\nfunction f(): void;\nfunction f() {}", "", "/** Overload. */"],
])("in %j the file's comment is %j, and the function's %j", (source, ofFile, ofFunction) => {
  const { files, functions } = outlineOf(source);
  expect([files[0].documentation.comment, functions[0].documentation.comment]).toEqual([
    ofFile,
    ofFunction,
  ]);
});

test("a variable has a value where the source settles it", () => {
  const { variables } = outlineOf(js('const a = "x", b = a, c = f();\nexports.d = (2);'));
  expect(variables.map(({ name, at, value }) => [name, position(at), value])).toEqual([
    ["a", "1:7", "x"],
    ["b", "1:16", "x"],
    ["c", "1:23", undefined],
    ["d", "2:9", 2],
  ]);
});
