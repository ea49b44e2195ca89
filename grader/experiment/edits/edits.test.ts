import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../../testing/work.js";

const calls = (...pairs: [args: string, result: string][]): string =>
  `call: f\ncases: [${pairs.map(([args, result]) => `{ args: [${args}], returns: ${result} }`)}]`;

const JAR = `cases:
  - steps:
      - run: { python: "jar = Jar(2)", typescript: "const jar = new Jar(2)" }
      - { run: jar.add(3) }
      - { run: jar.count, returns: 5 }`;
const pythonJar = (start: string, add: string): string =>
  `class Jar:\n    def ${start}\n    def ${add}\n`;
const SETS_UP = "__init__(self, count):\n        self.count = count";
const ADDS = "add(self, n):\n        self.count += n";

type Planted = [file: string, fixture: string, source: string, line: number, words: string];

test.each<Planted>([
  [
    "py",
    calls(["3, 5", "4"], ["10, 20", "15"]),
    "def f(a, b):\n    return a + b / 2\n",
    2,
    "another order",
  ],
  ["py", JAR, pythonJar(SETS_UP.replace("__init__", "_init_"), ADDS), 2, "never run"],
  ["py", JAR, pythonJar(SETS_UP.replace("self.count", "count"), ADDS), 3, "plain name"],
  [
    "py",
    calls(["yes", "true"], ["y", "true"], ["n", "false"]),
    'def f(a):\n    return a == "y" or "yes"\n',
    2,
    "compared with nothing",
  ],
  [
    "js",
    calls(["2000", "true"], ["1900", "false"], ["400", "true"], ["300", "false"], ["7", "7"]),
    "function f(y) {\n  if (y % 100 === 0) return false;\n  if (y % 400 === 0) return true;\n  return y;\n}\n",
    2,
    "wrong time",
  ],
  [
    "js",
    'cases: [{ argv: ["9"], transcript: big }, { argv: ["3"], transcript: fair }, { argv: ["1"] }]',
    'const n = Number(process.argv[2]);\nif (n > 5) console.log("big");\nif (n > 2) console.log("fair");\n',
    3,
    "starts afresh",
  ],
  ["py", JAR, pythonJar(SETS_UP, ADDS.replace("self, ", "")), 4, "no parameter for the object"],
  [
    "py",
    calls(["[4, 2]", "2"], ["[-1, -5]", "-5"], ["[30, 70]", "30"]),
    "def f(xs):\n    low = 0\n    for x in xs:\n        low = min(low, x)\n    return low\n",
    2,
    "not the right one",
  ],
  [
    "js",
    JAR,
    "class Jar {\n  constructor(n) {\n    let count = n;\n  }\n  add(n) {\n    this.count += n;\n  }\n}\n",
    3,
    "plain name",
  ],
  [
    "js",
    calls(["0", "false"], ["5", "true"], ["10", "false"]),
    "function f(n) {\n  return 1 <= n <= 9;\n}\n",
    2,
    "do not chain",
  ],
  [
    "js",
    calls(["[1, 2]", "3"]),
    "function f(xs) {\n  let sum;\n  for (const x of xs) sum += x;\n  return sum;\n}\n",
    2,
    "no first value",
  ],
  [
    "js",
    calls(["1", "one"], ["2", "two"]),
    'function f(n) {\n  let word = "";\n  switch (n) {\n    case 1:\n      word = "one";\n    case 2:\n      word = "two";\n  }\n  return word;\n}\n',
    5,
    "goes on",
  ],
])("%# in %s: the faulty line is found and proved", async (file, fixture, source, line, words) => {
  const files = { [`program.${file}`]: source };
  const { findings } = await gradeFiles(tinyAssignment(fixture), files, { quick: false });
  expect(findings).toMatchObject([
    { verified: true, line, message: expect.stringContaining(words) },
  ]);
});
