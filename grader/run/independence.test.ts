/** Cases are independent, and a grade repeats. */

import { expect, test } from "vitest";
import { grade } from "../grade.js";
import type { Case } from "../model/course/case.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { sortedBy } from "../support/collections.js";
import { seededRandom } from "../support/random.js";
import {
  executor,
  failing,
  gradeFiles,
  tinyAssignment,
  workFor,
  worksOf,
} from "../testing/work.js";
import { withRunnable } from "./prepare.js";
import { runCases } from "./run-cases.js";

const CASES = [-1, 3, -2, 5000, 0, 7].map((n) => `{ args: [${n}], returns: ${n} }`);
const LIMITS = { rest: "limits: { cpuSeconds: 0.5, loopRounds: 1000, memoryMb: 128 }" };

function shuffled<Item>(items: Item[], seed: number): Item[] {
  const random = seededRandom(seed);
  return sortedBy(items, () => [random()]);
}

test.each([
  ["ts", "let calls = 0; function f(n) { let i = calls++; while (i !== n) i++; return i; }"],
  [
    "py",
    "calls = []\ndef f(n):\n    i = len(calls)\n    calls.append(1)\n    while i != n:\n        i += 1\n    return i",
  ],
])("in %s, no order of the cases changes a verdict", async (extension, source) => {
  for (const seed of [1, 2, 3, 4]) {
    const assignment = tinyAssignment(`call: f\ncases: [${shuffled(CASES, seed)}]`, LIMITS);
    const grade = await gradeFiles(assignment, { [`program.${extension}`]: source });
    expect(failing(grade).sort()).toEqual(["main/f(-1)", "main/f(-2)"]);
  }
});

test.each(["bob", "frank"])("nor does it change one of %s's", async (student) => {
  for (const work of worksOf(student)) {
    const inOrder = async (cases: Case[]) =>
      failing(
        await grade(
          { ...work, assignment: { ...work.assignment, cases, sourceChecks: [] } },
          { executor },
        ),
      ).sort();
    expect(await inOrder(shuffled(work.assignment.cases, 1))).toEqual(
      await inOrder(work.assignment.cases),
    );
  }
});

test("cases that sleep for ever take no time from one that only dozes", async () => {
  const assignment = tinyAssignment(
    "call: f\ncases: [{ args: [99] }, { args: [98] }, { args: [97] }, { args: [0.4], returns: 0.4 }]",
    {
      rest: "limits: { wallSeconds: 0.8 }",
    },
  );
  const grade = await gradeFiles(assignment, {
    "program.py": "import time\ndef f(n):\n    time.sleep(n)\n    return n",
  });
  expect(grade.score).toBe(2.5);
});

test.each([
  [
    "ts",
    'import fs from "fs"; export function note() { fs.appendFileSync("n", "x"); return fs.readFileSync("n").length; }',
    'import { note } from "./log"; const f = () => note();',
  ],
  [
    "py",
    "def note():\n    open('n', 'a').write('x')\n    return len(open('n').read())",
    "from log import note as f",
  ],
])(
  "in %s, a file that a provided helper writes is gone by the next case",
  async (extension, helper, source) => {
    const files = {
      [`specs/tiny/${extension === "py" ? "python" : "typescript"}/provided/log.${extension}`]:
        helper,
    };
    const assignment = tinyAssignment("call: f\ncases: [{ returns: 1 }, { returns: 1 }]", {
      files,
    });
    expect(failing(await gradeFiles(assignment, { [`program.${extension}`]: source }))).toEqual([]);
  },
);

test("memory that one case held is not counted against the next", async () => {
  const source =
    "kept = []\ndef f():\n    kept.append(bytearray(b'a') * 70_000_000)\n    sum(range(2_000_000))\n    return 1";
  const assignment = tinyAssignment(`call: f\ncases: [${Array(4).fill("{ returns: 1 }")}]`, LIMITS);
  expect(failing(await gradeFiles(assignment, { "program.py": source }))).toEqual([]);
});

test.each([
  ["py", "def f(): pass\nprint(f, object(), [map(f, [])])"],
  ["py", "def f(n):\n    print(n)\n    f(n + 1)\nf(0)"],
  ["ts", "function f(n) { console.log(); f(n + 1); } f(0);"],
])("in %s, %j gives the same bytes each time", async (extension, source) => {
  const once = (isolate: boolean) =>
    gradeFiles(
      tinyAssignment("cases: [{ transcript: a }]"),
      { [`program.${extension}`]: source },
      { isolate },
    );
  expect(await once(true)).toEqual(await once(false));
});

test("chance starts afresh in each case, with or without a fork", async () => {
  const assignment = tinyAssignment("call: f\ncases: [{ args: [1] }, { args: [2] }]");
  const source = "import random\ndef f(_):\n    return random.random()";
  const work = workFor(assignment, { "program.py": source });
  const observe = (isolate: boolean) =>
    withRunnable(work, assembleCopy(work), { executor, isolate }, (runnable) => {
      expect(runnable.inspection.isolation).toBe("reload");
      return runCases(runnable, assignment.cases);
    });
  expect(await observe(false)).toEqual(await observe(true));
});

const ASKING = {
  readline: `import { createInterface } from "node:readline/promises";
    import { stdin as input, stdout as output } from "node:process";
    const rl = createInterface({ input, output });
    const ask = (text: string) => rl.question(text);`,
  "readline in cooked mode": `const rl = require("readline").createInterface({ input: process.stdin });
    const ask = (text) => (process.stdout.write(text), new Promise((done) => rl.once("line", done)));`,
  "readline-sync": 'import { question as ask } from "readline-sync";',
  "prompt-sync": 'const ask = require("prompt-sync")();',
};

test.each(Object.entries(ASKING))(
  "cases that use %s share a host, whichever way the last one ended",
  async (_, opening) => {
    const source = `${opening}
      async function f(times) {
        let all = "";
        while (times-- > 0) all += await ask("? ");
        if (all === "exit") process.exit(1);
        if (all === "crash") throw new Error(all);
        if (all === "leave") setTimeout(() => ask("late? "), 30);
        return all;
      }
      f(1);`;
    const cases = [[1, "a"], [2, "b"], [1, "exit"], [1, "crash"], [1, "leave"], [0], [2, "c", "d"]]
      .flatMap((each) => [each, each])
      .map(([times, ...typed]) => ({
        args: [times],
        transcript: typed.map((line) => ({ in: line })),
      }))
      .map((each, index) => ({ ...each, name: `case ${index}` }));
    const assignment = tinyAssignment(JSON.stringify({ call: "f", cases: shuffled(cases, 1) }));
    const work = workFor(assignment, { "program.ts": source });
    const observe = (isolate: boolean) =>
      withRunnable(work, assembleCopy(work), { executor, isolate }, (runnable) => {
        expect(runnable.inspection.isolation).toBe("reset");
        return runCases(runnable, assignment.cases);
      });
    expect(await observe(false)).toEqual(await observe(true));
  },
);
