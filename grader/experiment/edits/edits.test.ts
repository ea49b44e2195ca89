import { describe, expect, test } from "vitest";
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
    "wrong order",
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
    "wrong place",
  ],
  [
    "js",
    'cases: [{ argv: ["9"], transcript: big }, { argv: ["3"], transcript: fair }, { argv: ["1"] }]',
    'const n = Number(process.argv[2]);\nif (n > 5) console.log("big");\nif (n > 2) console.log("fair");\n',
    3,
    "should be a branch",
  ],
  [
    "py",
    calls(["[3, 1, 2]", "[1, 2, 3]"]),
    "def f(xs):\n    ys = list(xs)\n    ys.sort\n    return ys\n",
    3,
    "never called",
  ],
  ["py", JAR, pythonJar(SETS_UP, ADDS.replace("self, ", "")), 4, "must be `self`"],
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
  [
    "py",
    calls(["95", "A"], ["85", "B"], ["75", "C"], ["20", "F"]),
    'def f(n):\n    if n > 89:\n        g = "A"\n    if n > 79:\n        g = "B"\n    if n > 69:\n        g = "C"\n    else:\n        g = "F"\n    return g\n',
    4,
    "should be a branch",
  ],
  [
    "js",
    calls(["1, 2", "[2, 1]"], ["7, 3", "[3, 7]"]),
    "function f(a, b) {\n  a = b;\n  b = a;\n  return [a, b];\n}\n",
    2,
    "not swapped",
  ],
  [
    "py",
    calls(["[4, 9]", "4"], ["[7]", "7"]),
    "def f(xs):\n    first = xs(0)\n    return first\n",
    2,
    "This line crashes",
  ],
  [
    "py",
    calls(["[1, 2]", "[2, 4]"], ["[7]", "[14]"]),
    "def f(xs):\n    for x in xs:\n        doubles.append(2 * x)\n    return doubles\n",
    3,
    "`doubles` needs a first value",
  ],
  [
    "py",
    calls(["[]", "0"], ["[5, 6]", "5"]),
    "def f(xs):\n    if xs:\n        return xs[0]\n    return -1\n",
    4,
    "`-1` is not the value",
  ],
  [
    "py",
    calls(["3", "2"], ["6", "12"], ["0", "0"]),
    "def f(n):\n    total = 0\n    while n > 0:\n        if n % 2 == 0:\n            total += n\n        else:\n            total += 0\n    return total\n",
    4,
    "`n` to change",
  ],
])("%# in %s: the faulty line is found and proved", async (file, fixture, source, line, words) => {
  const files = { [`program.${file}`]: source };
  const { findings } = await gradeFiles(tinyAssignment(fixture), files, { quick: false });
  expect(findings).toMatchObject([
    { verified: true, line, message: expect.stringContaining(words) },
  ]);
});

type Kind = [kind: string, fixture: string, python: string, javaScript: string, fixed: RegExp];

const KINDS: Kind[] = [
  [
    "a number that is solved for",
    calls(["0", "17"], ["4", "29"], ["10", "47"]),
    "def f(km):\n    fare = km * 3 + 46\n    return fare",
    "function f(km) {\n  const fare = km * 3 + 46;\n  return fare;\n}",
    /km \* 3 \+ 17/,
  ],
  [
    "a divisor",
    calls(["24", "2"], ["60", "5"], ["6", "0.5"]),
    "def f(inches):\n    feet = inches / 50\n    return feet",
    "function f(inches) {\n  const feet = inches / 50;\n  return feet;\n}",
    /inches \/ 12/,
  ],
  [
    "a missing call",
    calls(["3, 10", "7"], ["9, 4", "5"], ["2, 8", "6"]),
    "def f(a, b):\n    gap = a - b\n    return gap",
    "function f(a, b) {\n  const gap = a - b;\n  return gap;\n}",
    /abs\((a - b|gap)\)/,
  ],
  [
    "half a condition",
    calls(["8", "false"], ["9", "true"], ["16", "true"], ["17", "false"], ["2", "false"]),
    "def f(hour):\n    return hour < 17",
    "function f(hour) {\n  return hour < 17;\n}",
    /hour < 17 (and|&&) hour (> 8|>= 9)/,
  ],
  [
    "a character that a set lacks",
    calls(['"7"', "true"], ['"9"', "true"], ['"4"', "false"], ['"1"', "true"]),
    'def f(digit):\n    return digit in "1357"',
    'function f(digit) {\n  return "1357".includes(digit);\n}',
    /"13579"/,
  ],
  [
    "a term too many, and not one that is made zero",
    calls(["[4, 9]", "2"], ["[1]", "1"], ["[]", "0"]),
    "def f(xs):\n    count = len(xs) + 1\n    return count",
    "function f(xs) {\n  const count = xs.length + 1;\n  return count;\n}",
    /count = (len\(xs\)|xs.length);?$/,
  ],
  [
    "a special case",
    calls(["[4, 8]", "6"], ["[1, 2, 6]", "3"], ["[]", "0"]),
    "def f(xs):\n    total = sum(xs)\n    return total / len(xs)",
    "function f(xs) {\n  const total = xs.reduce((a, b) => a + b, 0);\n  return total / xs.length;\n}",
    /== 0.*return|max\(/s,
  ],
  [
    "one edit at every matching place",
    calls(["[1, 5, 9]", "lomh"], ["[9, 9, 2]", "hhlo"], ["[4, 1]", "mlo"]),
    'def f(xs):\n    names = ["lo ", "m ", "h "]\n    return "".join(names[x // 4] for x in xs)',
    'function f(xs) {\n  const names = ["lo ", "m ", "h "];\n  return xs.map((x) => names[Math.floor(x / 4)]).join("");\n}',
    /\["lo", "m", "h"\]/,
  ],
];

describe.each(["py", "js"])("in %s, one finding comes of", (file) => {
  test.each(KINDS)("%s", async (_kind, fixture, python, javaScript, fixed) => {
    const files = { [`program.${file}`]: file === "py" ? python : javaScript };
    const { findings, fix } = await gradeFiles(tinyAssignment(fixture), files, { quick: false });
    expect(fix?.edits.map(({ after }) => after).join("\n")).toMatch(fixed);
    expect(findings).toMatchObject([{ verified: true }]);
  });
});

test("a fix that needs Python's math brings its import", async () => {
  const fixture = calls(["1", "1"], ["60", "1"], ["61", "2"], ["130", "3"], ["0", "0"]);
  const source =
    '"""Hours."""\ndef f(minutes):\n    hours = round(minutes / 60)\n    return hours\n';
  const { findings, fix } = await gradeFiles(
    tinyAssignment(fixture),
    { "program.py": source },
    { quick: false },
  );
  expect(fix?.edits).toMatchObject([
    { line: 2, after: "import math" },
    { line: 3, after: "    hours = math.ceil(minutes / 60)" },
  ]);
  expect(findings).toMatchObject([
    { line: 3, message: expect.stringContaining("`round` is the wrong name") },
  ]);
});

test("a branch that the failing case never reaches can be the mistake", async () => {
  const fixture = calls(["4", "[2]"], ["9", "[3]"], ["6", "[2, 3]"], ["12", "[2, 3]"], ["5", "[]"]);
  const source =
    "def f(n):\n    found = []\n    if n % 2 == 0:\n        found.append(2)\n    elif n % 3 == 0:\n        found.append(3)\n    return found\n";
  const { findings } = await gradeFiles(
    tinyAssignment(fixture),
    { "program.py": source },
    { quick: false },
  );
  expect(findings).toMatchObject([
    { line: 5, message: expect.stringContaining("`if` of its own") },
  ]);
});
