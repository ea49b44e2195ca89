import { describe, expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../../testing/work.js";
import { unfolded } from "./folding.js";

async function tracesOf(fixture: string, name: string, source: string, rest?: string) {
  const grade = await gradeFiles(
    tinyAssignment(fixture, { rest }),
    { [name]: source },
    { quick: false },
  );
  return grade.detail?.traces?.map(({ rows }) => rows) ?? [];
}

const marked = (rows) => rows.filter(({ wrong }) => wrong).map(({ line, note }) => [line, note]);

describe.each([
  {
    name: "program.py",
    counts:
      "def f(n):\n    total = 0\n    for i in range(1, n):\n        if i != 7:\n            total += i\n    return total\n",
    crashes: "def f(n):\n    word = None\n    return word.size.text\n",
    calls:
      'def twice(n):\n    return n * 2\n\ndef ask():\n    return int(input("? "))\n\nn = ask()\nprint(twice(n))\nprint("bye")\n',
  },
  {
    name: "program.js",
    counts:
      "function f(n) {\n  let total = 0;\n  for (let i = 1; i < n; i++) {\n    if (i !== 7)\n      total += i;\n  } return total;\n}\n",
    crashes: "function f(n) {\n  const word = null;\n  return word.size.text;\n}\n",
    calls:
      'function twice(n) {\n  return n * 2;\n}\nfunction ask() {\n  return Number(require("readline-sync").question("? "));\n}\nconst n = ask();\nconsole.log(twice(n));\nconsole.log("bye");\n',
  },
])("a trace of $name", ({ name, counts, crashes, calls }) => {
  const SUMS =
    "call: f\ncases: [{ args: [15], returns: 105 }, { args: [12], returns: 66 }, { args: [3], returns: 3 }]";

  test("keeps the faulty round open between folds that can be opened", async () => {
    const [rows] = await tracesOf(SUMS, name, counts);
    expect(marked(rows)).toEqual([
      [4, "it first goes wrong here"],
      [6, "the result is 98, and should be 105"],
    ]);
    const at = rows.findIndex(({ wrong }) => wrong);
    expect(rows.slice(at - 2, at + 2).map((row) => row.folded ?? row.changes.join())).toEqual([
      4,
      "i = 7",
      "",
      6,
    ]);
    expect(rows.flatMap(unfolded).filter(({ line }) => line === 5)).toHaveLength(13);
  });

  test("does not mark the faulty line where help is only the symptom", async () => {
    const [rows] = await tracesOf(SUMS, name, counts, "help: symptom");
    expect(marked(rows).map(([line]) => line)).toEqual([6]);
  });

  test("marks a crash", async () => {
    const [rows] = await tracesOf(
      "call: f\ncases: [{ args: [1], returns: [far, off] }]",
      name,
      crashes,
    );
    expect(marked(rows)).toEqual([[3, expect.stringMatching(/^stops with \w+Error/)]]);
  });

  test("credits output to the line that prints it, and shows a value after the input that gave it", async () => {
    const [rows] = await tracesOf('cases: [{ transcript: "? <<4>>\\n8\\nBye" }]', name, calls);
    const effects = rows.flatMap(({ line, output, changes }) =>
      [...output.map(({ text }) => text), ...changes].map((effect) => `${line} ${effect}`),
    );
    expect(effects).toEqual(["5 ? ", "7 n = 4", "2 n = 4", "8 8", "9 bye"]);
  });
});

test("a second finding's trace goes on past the first one's fault", async () => {
  const source = 'print("Start ")\nn = 2\nprint(n + 1)\n';
  const traces = await tracesOf('cases: [{ transcript: "Start\\n2" }]', "program.py", source);
  expect(traces.map((rows) => rows.at(-1).line).sort()).toEqual([1, 3]);
});
