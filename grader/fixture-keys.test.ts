/** Each key of a fixture, with a right program that passes and a near miss that fails. */

import { describe, expect, test } from "vitest";
import { redact } from "./diagnose/redact.js";
import { studentReport } from "./report/terminal/student.js";
import { createStyle } from "./report/terminal/style.js";
import { codesOf, edited, gradeFiles, tinyAssignment } from "./testing/work.js";

type Pair = [right: string, from: string, to: string];

interface Row {
  cases?: string;
  checks?: string;
  rest?: string;
  /** The near miss's first finding. */
  code: string;
  ts: Pair;
  py: Pair;
}

const JAR_TS = `class Full extends RangeError {}
class Jar {
  size = 0;
  constructor(private room: number) {}
  put(n: number): void { if (this.size + n > this.room) throw new Full("it is full"); this.size += n; }
  show(): void { console.log("o".repeat(this.size)); }
}`;
const JAR_PY = `class Full(ValueError): pass
class Jar:
    def __init__(self, room: int):
        self.room, self.size = room, 0
    def put(self, n: int) -> None:
        if self.size + n > self.room: raise Full("it is full")
        self.size += n
    def show(self):
        print("o" * self.size)`;
const JAR = `{ steps: [
  { run: { python: jar = Jar(3), typescript: const jar = new Jar(3) } }, { run: jar.put(2) }, { run: jar.size, returns: 2 },
  { run: jar.put(5), throws: { python: ValueError, typescript: RangeError }, message: !regex ".*full.*" },
  { run: jar.show(), transcript: oo } ] }`;
const jar = (code: string, ts: string[], py: string[], checks?: string): Row =>
  ({ cases: JAR, checks, code, ts: [JAR_TS, ...ts], py: [JAR_PY, ...py] }) as Row;
const result = (cases: string, ts: Pair, py: Pair, code = "wrong-return"): Row => ({
  cases: `{ call: f, ${cases} }`,
  code,
  ts: [`const f = (x) => (${ts[0]});`, ts[1], ts[2]],
  py: [`from collections import *\nimport math\ndef f(x=None):\n    return ${py[0]}`, py[1], py[2]],
});
const FS = 'const fs = require("fs"); const [from, to] = process.argv.slice(2);';

const ROWS: Record<string, Row> = {
  "a float": result(
    "returns: 0.3",
    ["0.1 + 0.2", "0.2", "0.20001"],
    ["0.1 + 0.2", "0.2", "0.20001"],
  ),
  within: result(
    "returns: 3.14, within: 0.01",
    ["Math.PI", "Math.PI", "3.16"],
    ["math.pi", "math.pi", "3.16"],
  ),
  "a large integer": result(
    "args: [25852016738884976640001], returns: 25852016738884976640002",
    ["x + 1n", "1n", "3n"],
    ["x + 1", "+ 1", "+ 3"],
  ),
  "a float argument": result(
    'args: [2.0], returns: !regex "2(.0)?"',
    ["String(x)", "(x))", "(-x))"],
    ["'2' * (type(x) is float)", "float", "int"],
  ),
  "typed keys": result(
    "args: [[1, 1]], returns: { 1: 2 }",
    ["{ [x[0]]: 2 }", ": 2", ": '2'"],
    ["Counter(x)", "(x)", "(map(str, x))"],
  ),
  "!set": result(
    "args: [!set [1]], returns: !set [1, 2]",
    ["new Set([...x, 2])", "new Set", ""],
    ["x | {2}", "x | {2}", "[*x, 2]"],
  ),
  "!map": result(
    "args: [!map { 1: a }], returns: !map { 1: a }",
    ["new Map(x)", "new Map", "Object.fromEntries"],
    ["defaultdict(str, x)", "defaultdict(str, x)", "list(x)"],
  ),
  "!tuple": result(
    "args: [!tuple [1]], returns: !tuple [1, !null ]",
    ["[...x, null]", "null", "undefined"],
    ["x + (None,)", "x + (None,)", "[*x, None]"],
  ),
  "!unordered": result(
    "returns: !unordered [1, !any ]",
    ["[[], 1]", "1]", "2]"],
    ["[f, 1]", "1]", "2]"],
  ),
  "after: !any": result(
    "args: [[2, 1]], after: !any , returns: 1",
    ["x.pop()", "pop()", "length * 9"],
    ["x.pop()", "x.pop()", "9"],
  ),
  "a cyclic or huge result": result(
    "returns: [1]",
    ["[1]", "[1]", "x = [], x.push(x, Array(1e7)), x"],
    ["[1]", "[1]", "(x := [0] * 10**6).append(x) or x"],
  ),
  "a callback and aliasing": {
    cases:
      '{ run: { python: "xs = [1]; [twice(lambda n: n + 1, xs), xs]", typescript: "const xs = [1]; [twice((n) => n + 1, xs), xs]" }, returns: [[3], [1]] }',
    code: "wrong-return",
    ts: ["export const twice = (g, xs) => [...xs].fill(g(g(xs[0])));", "[...xs]", "xs"],
    py: [
      "def twice(g, xs):\n    xs = xs[:]\n    xs[0] = g(g(xs[0]))\n    return xs",
      "xs[:]",
      "xs",
    ],
  },
  "a promise, under the handout's spelling": {
    cases: "{ run: add_one(1), returns: 2 }",
    code: "missing-function",
    ts: [
      "async function addOne(n) { await new Promise((done) => setTimeout(done, 1)); return n + 1; }",
      "addOne",
      "addOn",
    ],
    py: ["async def add_one(n):\n    return n + 1", "add_one", "add_on"],
  },
  "a class's state": jar("wrong-return", ["+= n", "+= 2 * n"], ["+= n", "+= 2 * n"]),
  "an error's class": jar("wrong-error", ["RangeError", "Error"], ["ValueError", "Exception"]),
  "an error's message": jar("wrong-error", ["is full", "is done"], ["is full", "is done"]),
  "a missing method": jar("missing-function", ["put(", "puts("], ["put(", "puts("]),
  "a missing class": jar("missing-function", ["Jar", "Jars"], ["Jar", "Jars"]),
  "a method's signature": jar(
    "wrong-signature",
    ["n: number", "n: any"],
    ["n: int", "n: str"],
    "{ rule: signature, function: Jar.put, params: [number], returns: void }",
  ),
  "recursion through the object, and not a namesake": {
    cases: "{ call: f, returns: 1 }",
    rest: "banned: { recursion: 1 }",
    code: "banned/recursion",
    ts: [
      "class A { n() { return 1; } } class B { a = new A(); n(k = 0) { return k || this.a.n(); } } const f = () => new B().n();",
      "this.a.n()",
      "this.n(1)",
    ],
    py: [
      "class A:\n    def n(self): return 1\nclass B:\n    a = A()\n    def n(self, k=0): return k or self.a.n()\nf = lambda: B().n()",
      "self.a.n()",
      "self.n(1)",
    ],
  },
  "any type in a signature": {
    cases: "{ call: f, args: [{ a: 1 }], returns: [a] }",
    checks:
      '{ rule: signature, function: f, params: [{ python: "dict[str, int]", typescript: "Record<string, number>" }], returns: "string[]" }',
    code: "wrong-signature",
    ts: [
      "type Counts = { [word: string]: number }; function f(d: Counts): string[] { return Object.keys(d); }",
      "]: number",
      "]: string",
    ],
    py: [
      "from typing import *\ndef f(d: Dict[str, int]) -> List[str]:\n    return list(d)",
      "str, int",
      "int, str",
    ],
  },
  "must-use": {
    cases: "{ call: f, args: [[1]], returns: [1] }",
    checks: "{ rule: must-use, construct: comprehension, function: f }",
    code: "must-use",
    ts: [
      "[1].map(String);\nfunction g(xs) { return xs.map(Number); }\nconst f = (xs) => g(xs);",
      "=> g(xs)",
      "=> xs",
    ],
    py: [
      "[n for n in []]\ndef g(xs):\n    return [x for x in xs]\ndef f(xs):\n    return g(xs)",
      "return g(xs)",
      "return xs",
    ],
  },
  "given and writes": {
    cases:
      '{ argv: [in.csv, out/b.csv], given: { in.csv: !file data/a.csv, out/.keep: "" }, writes: { out/b.csv: "A,B\\n" } }',
    code: "wrong-file",
    ts: [
      `${FS} fs.writeFileSync(to, fs.readFileSync(from, "utf8").toUpperCase());`,
      "Upper",
      "Lower",
    ],
    py: [
      "import csv, sys\nout = open(sys.argv[2], 'w')\ncsv.writer(out).writerows(csv.reader(open(sys.argv[1]).read().upper().split()))",
      "upper",
      "lower",
    ],
  },
  "a file after each step": {
    cases:
      "{ steps: [{ call: f, args: [a], writes: { log: a } }, { call: f, args: [b], writes: { log: ab } }] }, { call: f, args: [c], writes: { log: c } }",
    code: "wrong-file",
    ts: ['const f = (x) => require("fs").appendFileSync("log", x);', "append", "write"],
    py: ["def f(x):\n    with open('log', 'a') as log: log.write(x)", "'a'", "'w'"],
  },
  exit: {
    cases: "{ transcript: Too few, exit: 1 }, { transcript: Too few, exit: nonzero }",
    code: "wrong-exit",
    ts: ['console.error("Too few"); process.exit(1);', "exit(1)", "exit()"],
    py: ["import sys\nsys.exit('Too few')", "sys.exit", "print"],
  },
  "the end of input": {
    cases:
      '{ transcript: "Item: <<milk>>\\nItem: <<␄>>\\n1" }, { transcript: [{ out: "Item: " }, { eof: true }, { out: "0\\n" }] }',
    code: "missing-line",
    ts: [
      'const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout, prompt: "Item: " }); let n = 0; rl.prompt(); rl.on("line", () => { n++; rl.prompt(); }); rl.on("close", () => console.log(n));',
      '"close"',
      '"end"',
    ],
    py: [
      "n = 0\ntry:\n    while input('Item: '): n += 1\nexcept EOFError:\n    print(f'\\n{n}')",
      "print(f",
      "(f",
    ],
  },
  "stubs for chance": {
    cases:
      "{ stubs: { random.randint: [4, 6], Math.random: [0.5, 0.99] }, transcript: You rolled 10 }",
    code: "wrong-output",
    ts: [
      'const { random } = Math; const die = () => 1 + Math.floor(random() * 6); console.log("You rolled", die() + die());',
      "1 + ",
      "",
    ],
    py: [
      "from random import randint as die\nprint('You rolled', die(1, 6) + die(1, 6))",
      "+ die(1, 6)",
      "* 2",
    ],
  },
  "stubs for the date": {
    cases:
      "{ stubs: { datetime.date.today: [2026-03-01], Date.now: [1772323200000] }, transcript: '2026 3' }",
    code: "off-by-one",
    ts: ["const now = new Date(); console.log(now.getFullYear(), now.getMonth() + 1);", " + 1", ""],
    py: [
      "from datetime import date\nnow = date.today()\nassert isinstance(now, date)\nprint(now.year, now.month)",
      "month",
      "month + 1",
    ],
  },
  "stubs for time": {
    cases:
      "{ stubs: { time.time: [1, 4], time.sleep: [null], Date.now: [1000, 4000] }, transcript: '3' }",
    code: "wrong-output",
    ts: ["const start = new Date(); console.log((Date.now() - +start) / 1000);", "1000", "100"],
    py: [
      "import time as t\nstart = t.time()\nt.sleep(99)\nprint(t.time() - start)",
      "- start",
      "* 9",
    ],
  },
};

describe.each(Object.entries(ROWS))("%s", (_, { cases, checks = "", rest, code, ...programs }) => {
  test.each(Object.entries(programs))("in %s", async (extension, [right, from, to]) => {
    const files = { "fixtures/tiny/data/a.csv": "\uFEFFa,b\r\n" };
    const assignment = tinyAssignment(`cases: [${cases}]`, {
      rest,
      files,
      part: `checks: [${checks}]`,
    });
    const good = { [`program.${extension}`]: right, "out/b.csv": "A,B\n" };
    const bad = edited(good, [from, to]);
    const [passed, failed] = await Promise.all(
      [good, bad].map((work) => gradeFiles(assignment, work)),
    );
    expect(passed).toMatchObject({ score: 10, findings: [] });
    expect(codesOf(failed), JSON.stringify(failed.findings)).toEqual([code]);
    expect(failed.score).toBeLessThan(10);
    const isolated = [good, bad].map((work) => gradeFiles(assignment, work, { isolate: true }));
    expect(await Promise.all(isolated)).toEqual([passed, failed]);
  });
});

test("a failed case reads as a session, up to the step that fails", async () => {
  const grade = await gradeFiles(tinyAssignment(`cases: [${JAR}]`), {
    "program.py": JAR_PY.replace("> self.room", "> 99"),
  });
  expect(studentReport(redact(grade), createStyle()).join("\n")).toMatch(
    />>> jar = Jar\(3\)\n.*>>> jar.put\(2\)\n.*>>> jar.size\n.*│ 2\n.*>>> jar.put\(5\)\n +expected +ValueError\n +yours +no error, and the result None/,
  );
});

test.each([
  ["{ run: { typescript: f() } }", 'has no "run" for python'],
  ["{ run: f( }", "is not valid Python"],
  ["{ stubs: { random.randit: [1] } }", "random.randit"],
])("the fixture's mistake in %s is our error, at its line", async (written, message) => {
  const { score, findings } = await gradeFiles(tinyAssignment(`cases:\n  - ${written}`), {
    "program.py": "import random\ndef f(): pass",
  });
  expect([score, findings[0]?.message]).toEqual([null, expect.stringMatching(/main.yaml:2:5: /)]);
  expect(findings[0]?.message).toContain(message);
});

test.each([
  ["ts", 2300, 10],
  ["py", 2300, 10],
  ["ts", 6000, 0],
  ["py", 6000, 0],
])("in %s, %i strings joined by + score %i", async (extension, count, score) => {
  const joined = Array(count).fill('"a"').join(" + ");
  const source =
    extension === "py"
      ? `def f():\n    return len(${joined})`
      : `const f = () => (${joined}).length;`;
  const assignment = tinyAssignment(`cases: [{ call: f, returns: ${count} }]`, {
    part: "checks: [{ rule: no-var }]",
  });
  const grade = await gradeFiles(assignment, { [`program.${extension}`]: source });
  expect([grade.score, ...codesOf(grade)]).toEqual(score > 0 ? [score] : [score, "too-large"]);
});
