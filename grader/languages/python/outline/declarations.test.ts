import { expect, test } from "vitest";
import { outlineOf } from "../../../testing/python-source.js";

test.each([
  ["\ndef f():\n  return 1\n", { at: { line: 2, column: 5 }, lastLine: 3, unwritten: false }],
  ["def f(a=1, /, *b: int, **c): ...", { params: [{ name: "a" }, { name: "b" }, { name: "c" }] }],
  ["Row = list[int]\ndef f() -> Row: pass", { returns: ["Row", "list[int]"], unwritten: true }],
  ["class A:\n  def __init__(self): pass", { owner: "A", params: [], returns: ["None"] }],
  ["class A:\n  @staticmethod\n  def f(a): pass", { params: [{ name: "a" }], topLevel: false }],
  ["# Far.\n\n# Near.\n@a\ndef f(): pass", { documentation: { comment: "\n# Near." } }],
  ["def f():\n  # noqa\n  'Doc.'", { documentation: { comment: "", docstring: "'Doc.'" } }],
  ["def f():\n  return (1 +\n 2)\n  pass", { lastLine: 4 }],
])("the function in %j", async (source, fact) => {
  expect((await outlineOf(source)).functions).toMatchObject([fact]);
});

test.each([
  ["a = 7", 7],
  ["a: str = ('\\x41\\n')", "A\n"],
  ["a = r'\\n'", "\\n"],
  ["a = str(7)", "7"],
  ["a = f'{b}'", undefined],
])("%j gives a the value %j", async (source, value) => {
  expect((await outlineOf(source)).variables).toMatchObject([{ name: "a", value }]);
});
