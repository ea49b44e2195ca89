import { expect, test } from "vitest";
import { js, outlineOf, position, type Sources } from "../../../testing/typescript-source.js";

test.each<[Sources, string, string]>([
  ["const a = ;", "1:11", "Expression expected."],
  ["f(1,\n\n", "1:4", "')' expected."],
  [js("let a;\nlet a;"), "2:-", "Identifier 'a' has already been declared."],
  [
    "function f() {\n  if (1) {\n    g();\n  h();\n}",
    "4:-",
    "the { on line 2 has no }. It belongs just before this line.",
  ],
  [
    "function f() {\n  if (1)\n    g();\n  }\n}",
    "2:-",
    "this line needs a { at its end, for the } on line 4.",
  ],
  ['f("{");\n}', "2:-", "this } has no { to close."],
])("the syntax error of %j is at %s", (sources, place, message) => {
  const found = outlineOf(sources).diagnostics.map((each) => [position(each.at), each.message]);
  expect(found).toEqual([[place, message]]);
});

test.each<[Sources, string[]]>([
  ['export const a: number = "";', ["type 1:14"]],
  ["export function f(a: 1) {}", ["unused 1:19 a"]],
  [{ "a.ts": 'import { b } from "./b";', "b.ts": "export const b = 1;" }, ["unused-import 1:1 b"]],
  ['import "./absent";', []],
  [js("console.log(1);\n<!-- an old comment"), []],
])("the type check of %j finds %j", (sources, expected) => {
  const found = outlineOf(sources, { typeCheck: true }).diagnostics;
  expect(found.map(({ kind, at, name = "" }) => `${kind} ${position(at)} ${name}`.trim())).toEqual(
    expected,
  );
});
