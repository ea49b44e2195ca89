import { expect, test } from "vitest";
import { js, outlineOf, position, type Sources } from "../../../testing/typescript-source.js";

const G = "\nfunction g() {}";

test.each<[Sources, string[]]>([
  [`g();${G}`, ["file → g 1:1"]],
  [`function f() { [1].map(() => g()); }${G}`, ["f → g 1:30"]],
  [`const h = g; function f() { h(); }${G}`, ["variable → g 1:11", "f → variable 1:29"]],
  [`const h = g.bind(null);${G}`, ["variable → g 1:11"]],
  [`function f() { console.log(g); }${G}`, ["f → g 1:28 idle"]],
  [`function f() { g; }${G}\nexport default g;`, []],
  ["class A { m() {} }", ["variable → m 1:11 doubtful"]],
  [js("exports.g = () => 1; function f() { exports.g(); }"), ["f → g 1:45"]],
  [{ "a.ts": 'require("./b").g();', "b.ts": `export {};${G}` }, ["file → g 1:16"]],
])("the uses in %j are %j", (sources, expected) => {
  const { uses, functions } = outlineOf(sources);
  const nameOf = (id: string): string =>
    functions.find((fact) => fact.id === id)?.name ?? (id.includes("@") ? "variable" : "file");
  const found = uses.map(
    ({ from, to, at, idle, doubtful }) =>
      `${nameOf(from)} → ${nameOf(to)} ${position(at)}${idle ? " idle" : ""}${doubtful ? " doubtful" : ""}`,
  );
  expect([...new Set(found)]).toEqual(expected);
});

test.each([
  ["console.log(f(1));", true],
  ["const tried = f(1); console.log(tried);", true],
  ["const needed = f(1); function g() { return needed; }", false],
  ["f();", false],
])("beside a main, %s only tries out f: %s", (source, leftover) => {
  const { statements } = outlineOf(`${source}\nfunction f(n) {}\nfunction main() {}`, {
    tested: ["f"],
  });
  expect(statements[0].leftover).toBe(leftover);
});
