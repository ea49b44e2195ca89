import { expect, test } from "vitest";
import { js, outlineOf, position, type Sources } from "../../../testing/typescript-source.js";

test.each<[Sources, string[]]>([
  ["for (const k in {}) break;", ["for-loop for 1:1", "break break 1:21"]],
  ["do {} while (0);", ["do-while do … while 1:1", "while-loop do … while 1:1"]],
  ["var a = 1 != 2, b = '' in {};", ["var var 1:1", "loose-equality != 1:11", "in in 1:24"]],
  ["(function () {}); (function named() {});", ["lambda function 1:2"]],
  ["let a: any; // @ts-ignore", ["any any 1:8", "suppression @ts-ignore 1:13"]],
  [
    js("/** @param {*} a */ function f(a) { /** @type {any} */ (a); }"),
    ["any * 1:13", "any any 1:48"],
  ],
  ['"a".slice();', ["string-method slice 1:5", "slice slice 1:5"]],
  ['const { trim } = "";', ["string-method trim 1:9"]],
  ['("" as unknown as string[]).at(0);', ["string-method at 1:29"]],
  ["new Uint8Array().map(Number);", ["iteration-method map 1:18", "comprehension map 1:18"]],
  ['Array.from("a"); ({ trim() {} }).trim(); "a".length;', []],
  ["for (;;) {", []],
])("%j holds %j", (sources, expected) => {
  const { constructs } = outlineOf(sources);
  expect(
    constructs.map(({ construct, text, at }) => `${construct} ${text} ${position(at)}`),
  ).toEqual(expected);
});

test("a method whose owner has no type is left for the flow to settle", () => {
  expect(outlineOf(js("function f(x) { x.indexOf(1); }")).constructs).toMatchObject([
    { construct: "string-method", receiver: { is: ["string"], presumed: true } },
    { construct: "search-method", receiver: { is: ["list"], presumed: false } },
  ]);
});
