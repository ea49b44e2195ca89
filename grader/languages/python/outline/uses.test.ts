/** Also of `names.ts`, `scopes.ts` and `idle.ts`, which decide what each mention leads to. */

import { expect, test } from "vitest";
import { reachedFrom } from "../../../model/source/call-graph.js";
import { outlineOf } from "../../../testing/python-source.js";

async function reachesHelper(source: string): Promise<boolean> {
  const { functions, uses } = await outlineOf({
    "main.py": source,
    "other.py": "from last import *",
    "last.py": "from other import *\ndef helper(): pass",
  });
  const reached = reachedFrom(uses, functions.find(({ name }) => name === "f")?.id ?? "");
  return functions.some(({ id, name }) => name === "helper" && reached.has(id));
}

const HELPER = "def helper(): pass\n";
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

test.each([
  `${HELPER}def f(): helper()`,
  `${HELPER}table = [helper]\ndef f(): table[0]()`,
  `${HELPER}def f():\n  g = None\n  g = lambda: helper()\n  g()`,
  `${HELPER}def start():\n  global g\n  g = helper\ndef f(): g()`,
  `${HELPER}def f():\n  [helper for helper in []]\n  helper()`,
  `${HELPER}def a(g): b(g)\ndef b(g): a(g); g()\ndef f(): a(helper)`,
  `${HELPER}class A:\n  def run(self, g): g()\n  def f(self): self.run(helper)`,
  "class A:\n  def helper(self): pass\nclass B(A):\n  def f(self): self.helper()",
  "class A:\n  def helper(self): pass\ndef f(a): a.helper()",
  "from other import helper as h\ndef f(): h()",
  "import other as o\ndef f(): o.helper()",
  "from other import *\ndef f(): helper(missing)",
])("f can call helper in %j", async (source) => {
  expect(await reachesHelper(source)).toBe(true);
});

test.each([
  `${HELPER}def f(): helper`,
  `${HELPER}def f(helper): helper()`,
  `${HELPER}def f(): return lambda helper: helper()`,
  `${HELPER}def f():\n  g = helper`,
  `${HELPER}def f():\n  if helper or 1: print(helper, helper.__name__)`,
  `${HELPER}def a(g): b(g)\ndef b(g): a(g); print(g)\ndef f(): a(helper)`,
  "class A:\n  def helper(self): pass\n  def f(self, *helper): return helper",
])("f cannot call helper in %j", async (source) => {
  expect(await reachesHelper(source)).toBe(false);
});

test.each([
  ["assignments", `${HELPER}def f():\n  t = helper\n${lines(2000, () => "  t = t or 1")}  t()`],
  [
    "methods of one name",
    `${lines(1000, (n) => `class C${n}:\n  def helper(self, o): o.helper()`)}def f(o): o.helper()`,
  ],
])("2,000 lines of %s make a graph of about that size", async (_, source) => {
  expect((await outlineOf(source)).uses.length).toBeLessThan(4000);
  expect(await reachesHelper(source)).toBe(true);
});
