/** A ban follows the value, and not its spelling. */

import { describe, expect, test } from "vitest";
import { snippetsOf } from "../model/course/case.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { codesOf, type Files, gradeFiles, tinyAssignment, workFor } from "../testing/work.js";
import { lint } from "./lint.js";

async function linted(files: Files, cases: string, more: { rest?: string; part?: string }) {
  const work = workFor(tinyAssignment(`cases: [${cases}]`, more), files);
  const copy = assembleCopy(work);
  const snippets = snippetsOf(work.assignment.cases, work.language.id);
  const needs = { typeCheck: false, replaceable: [], snippets };
  const outline = await (await work.language.inspect(copy, needs)).outline();
  expect(outline.diagnostics).toEqual([]);
  return lint({ ...work, entries: copy.entries, outline });
}

/** Which of the bans are broken. */
async function broken(bans: string[], files: Files, cases = "{}") {
  const rest = `banned: ${JSON.stringify(Object.fromEntries(bans.map((ban) => [ban, 1])))}`;
  const { unattached } = await linted(files, cases, { rest });
  return bans.filter((ban) =>
    unattached.some(({ problem }) => "ban" in problem && problem.ban === ban),
  );
}

const js = (source: string): Files => ({ "program.js": source });
const ts = (source: string): Files => ({ "program.ts": source });
const py = (source: string): Files => ({ "program.py": `${source}\n` });

describe("a ban on a call", () => {
  test.each([
    js("Math.pow.apply(null, [2, 3]);"),
    js("Math.pow.call(null, 2, 3);"),
    js("const square = Math.pow.bind(null, 2); square(3);"),
    js("const p = Math.pow;"),
    js("let p; p = Math.pow; const f = (a) => p(a, 2);"),
    js("const { pow } = Math; pow(2, 3);"),
    js("const { pow: raise } = Math; raise(2, 3);"),
    js("let raise; ({ pow: raise } = Math); raise(2, 3);"),
    js("const [p] = [Math.pow]; p(2, 3);"),
    js('Math["pow"](2, 3);'),
    js('const key = "pow"; Math[key](2, 3);'),
    js("const M = Math; M.pow(2, 3);"),
    js("globalThis.Math?.pow(2, 3);"),
    js("(0, Math.pow)(2, 3);"),
    js("[2, 3].reduce(Math.pow);"),
    js("Reflect.apply(Math.pow, null, [2, 3]);"),
    js("function use(op) { return op(2, 3); } use(Math.pow);"),
    js("function f(a, op = Math.pow) { return op(a, 2); }"),
    js("const pick = () => Math.pow; pick()(2, 3);"),
    js('const ops = { "^": Math.pow }; const f = (sign) => ops[sign](2, 3);'),
    js("class A { constructor() { this.op = Math.pow; } run() { return this.op(2, 3); } }"),
    ts("const p = (Math as any).pow; export const f = (a: number) => p(a, 2);"),
    { ...ts('import { p as q } from "./b"; q(2, 3);'), "b.ts": "export const { pow: p } = Math;" },
  ])("finds %j", async (files) => {
    const bans = ["call:pow", "call:Math.pow"];
    expect(await broken(bans, files)).toEqual(bans);
  });

  test.each([
    py("from math import pow as p\np(2, 3)"),
    py("from math import *\npow(2, 3)"),
    py("import math as m\nm.pow(2, 3)"),
    py("def f():\n    from math import pow\n    return pow(2, 3)"),
    py("import math\np = math.pow"),
    py("import math\nm = math\nm.pow(2, 3)"),
    py("import math\np, q = math.pow, 1\np(2, 3)"),
    py("import math\ngetattr(math, 'pow')(2, 3)"),
    py("__import__('math').pow(2, 3)"),
    py("import math, functools\nfunctools.reduce(math.pow, [2, 3])"),
    py("from math import pow\nfrom functools import partial\npartial(pow, 2)(3)"),
    py("import math\nlist(map(math.pow, [2], [3]))"),
    py("import math\ndef use(op): return op(2, 3)\nuse(op=math.pow)"),
    py("import math\nOPS = {'^': math.pow}\ndef f(sign): return OPS.get(sign)(2, 3)"),
    py("import math\nfor op in (math.pow, max): op(2, 3)"),
    { ...py("from b import p\np(2, 3)"), "b.py": "from math import pow as p\n" },
  ])("finds %j", async (files) => {
    const bans = ["call:pow", "call:math.pow"];
    expect(await broken(bans, files)).toEqual(bans);
  });

  test.each([
    ["pow", py("from functools import reduce\nreduce(pow, [2, 3])")],
    ["len", py("sorted(['a'], key=len)")],
    ["max", py("max = max(1, 2)")],
    ["max", py("biggest = max")],
    ["max", py("import builtins\ndef max(a): return builtins.max(a)")],
    ["sum", py("totals = [sum for sum in [1]]\nsum(totals)")],
    ["sum", py("class A:\n    def sum(self, xs): return sum(xs)")],
    ["sort", py("def f(xs):\n    order = xs.sort\n    order()")],
    [
      "sort",
      py("class A:\n    def sort(self): self.xs.sort()\n    def __init__(self): self.xs = []"),
    ],
    ["np.sum", py("import numpy as np\nnp.sum([])")],
    ["cache", py("from functools import cache\n@cache\ndef f(): pass")],
    ["sort", js("function f(xs) { return Array.prototype.sort.call(xs); }")],
    ["sort", js("function f(xs) { const { sort } = xs; return sort.call(xs); }")],
    ["parseInt", js('["1"].map(parseInt);')],
    ["Set", js("const Bag = Set; new Bag();")],
    ["readFileSync", ts('import { readFileSync as read } from "node:fs"; read("a");')],
    ["fs.readFileSync", js('const { readFileSync: read } = require("fs"); read("a");')],
    ["prompt", js('const prompt = require("prompt-sync")(); prompt("");')],
  ])("of %s finds %j", async (name, files) => {
    expect(await broken([`call:${name}`], files)).toHaveLength(1);
  });

  test.each([
    js("function pow(a, b) { return a ** b; } const p = pow; [1].reduce(pow); p.call(null, 1, 2);"),
    js("function f(pow) { const p = pow; return pow(2) + p(3); }"),
    js("function parseInt(text) { return +text; } parseInt('1');"),
    js("const pow = Math.sqrt; pow(4);"),
    js("const { sqrt: pow } = Math; pow(4);"),
    js("const Math = { pow: (a) => a }; const { pow } = Math; Math.pow(1); pow(1);"),
    js(
      "function f(row) { const { pow, max } = row; const m = row.max; return [pow].concat(row.max, m); }",
    ),
    js("class A { pow() {} } const f = (a) => a.pow(); f(new A());"),
    js('console.log(Math.pow, typeof Math.pow, "Math.pow(1)");'),
    { ...js('const { pow } = require("./b"); pow();'), "b.js": "exports.pow = () => 1;" },
    { ...ts('const b = require("./b"); b.pow();'), "b.ts": "export function pow() {}" },
    { ...ts('import pow from "./b"; pow();'), "b.ts": "export default function () {}" },
    py("def pow(a, b): return a ** b\np = pow\nlist(map(pow, [1], [2]))"),
    py("def f(pow): return pow(2)"),
    py("f = lambda pow: pow(2)"),
    py("def f():\n    pow = 1\n    return abs(pow)"),
    py("def f():\n    global max\n    max = 1\ndef g(): return abs(max)"),
    py("with open('a') as pow: abs(pow)\ntry: pass\nexcept OSError as max: abs(max)"),
    py("for i, (pow, *max) in []: abs(pow, max)"),
    py("from math import sqrt as pow\npow(4)"),
    py("from math import pow"),
    py("dict(pow=1, max=2)"),
    py("import sys\nbest = sys.float_info.max\nabs(sys.float_info.max)"),
    py("def f(row):\n    p = row.pow\n    return abs(row.pow)"),
    py(
      "Number = int\ndef f(a: int) -> list[int]: return isinstance(a, (int, float)) or type(a) == int",
    ),
    py("def is_a(a, kind): return isinstance(a, kind)\nis_a(1, int)"),
    py("class A:\n    def pow(self): pass\nclass B(A): pass\nB().pow()"),
    { ...py("from b import *\nimport b\npow()\nb.pow()"), "b.py": "def pow(): pass\n" },
  ])("leaves alone %j", async (files) => {
    expect(await broken(["call:pow", "call:max", "call:int", "call:parseInt"], files)).toEqual([]);
  });

  test("leaves alone a function that a case passes", async () => {
    const files = js("const use = (op) => op(1, 2);");
    expect(await broken(["call:max"], files, '{ run: "use(Math.max)" }')).toEqual([]);
  });

  test.each([
    ["const p = Math.pow; function f() { return p(2, 3); }", "passed"],
    ["const p = Math.pow; function f() { const q = Math.pow; }", "failed"],
  ])("has a twin in the rules that require a call: %s has %s", async (source, outcome) => {
    const part = `checks: [{ rule: must-call, function: f, calls: [Math.pow] },
      { rule: must-use, function: f, construct: "call:pow" }]`;
    const verdicts = (await linted(js(source), "{}", { part })).source;
    expect(verdicts).toMatchObject([{ outcome }, { outcome }]);
  });
});

describe("the ban on recursion", () => {
  test.each([
    py("f = lambda n: n and f(n - 1)"),
    py("even = lambda n: odd(n)\ndef odd(n): return even(n)"),
    py("def f(n):\n    go = lambda k: go(k - 1)\n    return go(n)"),
    py("def f(n): return again(n)\nagain = f"),
    py("def f(xs): return list(map(f, xs))"),
    py("def f(xs): return max(xs, key=lambda x: f(x))"),
    py("(lambda go: go(go, 3))(lambda go, n: go(go, n - 1))"),
    py("def use(g, n): return g(n)\ndef h(n): pass\ndef f(n): return use(f, n)\nuse(h, 1)"),
    py("import functools\n@functools.cache\ndef f(n): return f(n - 1)"),
    py("class A:\n    def n(self): pass\nclass B(A):\n    def n(self): return self.n()"),
    py("class A:\n    @staticmethod\n    def n(k): return A.n(k)"),
    py("class A:\n    def __init__(self, k): self.next = k and A(k - 1)"),
    js("const f = function go(n) { return go(n - 1); };"),
    js("(function go(n) { return go(n - 1); })(3);"),
    js("[1].map(function go(n) { return go(n - 1); });"),
    js("let f; f = (n) => f(n - 1);"),
    js("function f(n) { const again = f; return again(n - 1); }"),
    js("function f(n) { return f.call(null, n - 1); }"),
    js("function f(xs) { return xs.map((x) => f(x)); }"),
    js("function ask() { setTimeout(ask.bind(null)); }"),
    js("const o = { f(n) { return this.f(n - 1); } };"),
    js("const o = { f: (n) => o.f(n - 1) };"),
    js("const go = (self, n) => self(self, n - 1); go(go, 3);"),
    js("exports.f = function (n) { return exports.f(n - 1); };"),
    js("module.exports = { f(n) { return module.exports.f(n - 1); } };"),
    js("const memo = (g) => (n) => g(n); const f = memo((n) => f(n - 1));"),
    ts("class A { next?: A; get size(): number { return 1 + (this.next?.size ?? 0); } }"),
    ts("class A { size = (other: A): number => other.size(other); }"),
  ])("finds %j", async (files) => {
    expect(await broken(["recursion"], files)).toHaveLength(1);
  });

  test.each([
    py("total = 0\ntotal = total + 1"),
    py("def f(): f.calls += 1\nf.calls = 0"),
    py("def key(xs): return sorted(xs, key=lambda key: abs(key))"),
    py("def f(): pass\nold = f\ndef f(): return old()"),
    py("def show(): return list(MENU)\nMENU = {'help': show}"),
    py("def use(g): return g()\ndef a(): return use(b)\ndef b(): pass\nuse(a)"),
    py(
      "class A:\n    def __init__(self): pass\nclass B(A):\n    def __init__(self): super().__init__()",
    ),
    py("class A:\n    def pop(self): return self.xs.pop()\n    def __init__(self): self.xs = []"),
    js("function f() { f.calls++; return f; }"),
    js("const menu = { help }; function help() { return Object.keys(menu); }"),
    js("const o = { a: () => f(), b: () => 1 }; function f() { return o.b(); }"),
    js("const use = (g) => g(); const a = () => use(b); const b = () => 1; use(a);"),
    js("class A { n() {} } class B extends A { constructor() { super(); } n() { super.n(); } }"),
    js("const twice = (g) => (x) => g(g(x)); twice(twice((x) => x + 1))(1);"),
  ])("leaves alone %j", async (files) => {
    expect(await broken(["recursion"], files)).toEqual([]);
  });
});

describe("a ban on a kind of method", () => {
  const BANS = ["string-method", "search-method"];
  const passing = (argument: string) => `{ call: f, args: [${argument}] }`;

  /** Each puts `VALUE` where `x` is searched. */
  test.each<[Files, string]>([
    [js("function f(x) { return x.indexOf('a'); }"), "VALUE"],
    [js("exports.f = (x) => { const y = x; let z; z = y; return z['includes']('a'); };"), "VALUE"],
    [js("const f = (x) => g(1, x); const g = (n, y) => y.includes('a');"), "VALUE"],
    [
      js("const same = (x) => x; const f = (x) => same(x).slice(1).concat(x).includes('a');"),
      "VALUE",
    ],
    [js("function f(xs) { for (const x of xs) x.includes('a'); }"), "[VALUE]"],
    [js("const f = (xs) => xs.filter((x) => x.includes('a'));"), "[VALUE]"],
    [js("const f = (xs, i) => xs[i].includes('a');"), "[VALUE]"],
    [js("function f(x) { const all = []; all.push(x); return all.pop().includes('a'); }"), "VALUE"],
    [js("const f = ({ tags }) => tags.includes('a');"), "{ name: a, more: [], tags: VALUE }"],
    [js("const f = (r) => Object.values(r).some((x) => x.includes('a'));"), "{ a: VALUE }"],
    [js("const f = ([name, x]) => x.includes(name);"), "[a, VALUE]"],
    [
      js(
        "class A { constructor(x) { this.x = x; } has() { return this.x.includes(1); } }\nconst f = (x) => new A(x).has();",
      ),
      "VALUE",
    ],
    [ts("export const f = (x: any) => x.includes('a');"), "VALUE"],
    [ts("export const f = (x: string | string[]) => x.includes('a');"), "VALUE"],
    [
      {
        ...js('import { g } from "./b.js"; export const f = (x) => g(x);'),
        "b.js": "export const g = (y) => y.includes(1);",
      },
      "VALUE",
    ],
    [py("def f(x): return x.index('a')"), "VALUE"],
    [py("def f(x):\n    y = x[1:]\n    find = y.index\n    return find('a')"), "VALUE"],
    [py("def f(x): return g(y=x)\ndef g(n=0, y=None): return getattr(y, 'index')('a')"), "VALUE"],
    [py("f = lambda xs: [x.index('a') for x in xs]"), "[VALUE]"],
    [py("def f(xs):\n    for i, x in enumerate(xs): x.index('a')"), "[VALUE]"],
    [py("def f(xs): return sorted(xs, key=lambda x: x.index('a'))"), "[VALUE]"],
    [py("def f(d):\n    for name, x in d.items(): x.index(name)"), "{ a: VALUE }"],
    [py("def f(d): return d['tags'].index('a')"), "{ name: a, more: [], tags: VALUE }"],
    [
      py(
        "class A:\n    def __init__(self, x): self.x = x\n    def at(self): return self.x.index('a')\ndef f(x): return A(x).at()",
      ),
      "VALUE",
    ],
  ])("goes by what the cases pass to %j", async (files, shape) => {
    const given = (value: string) => broken(BANS, files, passing(shape.replace("VALUE", value)));
    expect([await given("ab"), await given("[a, b]")]).toEqual([
      ["string-method"],
      ["search-method"],
    ]);
  });

  test.each<[Files, string, string[]]>([
    [js("const f = (xs) => xs.concat([1]).at(0);"), passing("[]"), []],
    [
      js("const f = (xs) => xs.concat(xs);"),
      `${passing("[]")}, ${passing("a")}`,
      ["string-method"],
    ],
    [
      js("const f = (xs) => xs.concat(xs);"),
      `${passing("[]")}, { call: f, args: [a], throws: any }`,
      [],
    ],
    [js("const f = (xs) => xs[0].concat('a');"), passing("[a]"), ["string-method"]],
    [js("function f(x) { x = [...x]; return x.concat(x); }"), passing("a"), []],
    [js("const f = (xs) => xs.join('').concat('a');"), passing("[a]"), ["string-method"]],
    [
      js("class A { add(xs) { return xs.concat(1); } }"),
      '{ steps: [{ run: "const a = new A()" }, { run: "a.add([1])" }] }',
      [],
    ],
    [js("class A { trim() {} } const f = (a) => a.trim();"), '{ run: "f(new A())" }', []],
    [py("def f(xs): return xs.count('a')"), passing("[a]"), []],
    [py("def f(x):\n    x = list(x)\n    return x.count('a')"), passing("a"), []],
    [
      py("def f(x):\n    if x: x = list(x)\n    return x.count('a')"),
      passing("a"),
      ["string-method"],
    ],
    [
      py("def f(x):\n    if isinstance(x, list): return x.count('a')"),
      `${passing("[]")}, ${passing("a")}`,
      [],
    ],
    [
      py("class A:\n    def n(self, xs): return xs.count('a')"),
      `{ steps: [{ run: "a = A()" }, { run: "a.n(['a'])" }] }`,
      [],
    ],
    [py("list(map(str.upper, ['a']))"), "{}", ["string-method"]],
    [py("from string import digits\ndigits.index('1')"), "{}", ["string-method"]],
  ])("in %j under %s finds %j", async (files, cases, expected) => {
    expect(await broken(BANS, files, cases)).toEqual(expected);
  });

  test.each([
    [py("each = map\neach(abs, [])"), 1],
    [py("from functools import reduce as fold\nfold(max, [1])"), 1],
    [py("import functools as tools\ntools.reduce(max, [1])"), 1],
    [py("def f(map, filter): return map(filter)"), 0],
    [js("function f(xs) { const { map } = xs; return map.call(xs, String); }\nf([]);"), 1],
    [js("class A { map() {} } const f = (a) => a.map(); f(new A());"), 0],
  ])("finds the loops in disguise of %j", async (files, count) => {
    expect(await broken(["iteration-method"], files)).toHaveLength(count);
  });

  test("takes off no point for an array's `concat`", async () => {
    const assignment = tinyAssignment("cases: [{ call: f, args: [[1]], returns: [1, 1] }]", {
      rest: "banned: { string-method: 3 }",
    });
    const grade = await gradeFiles(assignment, js("function f(xs) { return xs.concat(xs); }"));
    expect([grade.score, codesOf(grade)]).toEqual([10, []]);
  });
});
