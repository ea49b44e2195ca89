import { expect, test } from "vitest";
import { outlineOf } from "../../../testing/python-source.js";

const START = "def f(n=0): pass\ndef main(): return kept\n";

test.each([
  [`${START}print(\n  f(1))`, { at: { line: 3, column: 1 }, lastLine: 4, leftover: true }],
  [`${START}assert f()`, { leftover: true }],
  [`${START}tried = f(1)`, { leftover: true, defines: ["tried"] }],
  [`${START}kept, other = f(1)`, { leftover: false, defines: ["kept", "other"] }],
  [`${START}f()`, { leftover: false }],
  [`${START}print(main())`, { leftover: false }],
  ["def f(n): pass\nprint(f(1))", { leftover: false }],
  ["if a:\n  import os.path as p\n  def g():\n    b = 1", { defines: ["p", "g"] }],
])("the last statement of %j", async (source, fact) => {
  const { statements } = await outlineOf(source, { tested: ["f", "main"] });
  expect(statements.at(-1)).toMatchObject(fact);
});
