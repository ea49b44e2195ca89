/** A statement that is given up as the file loads takes no definition with it. */

import { expect, test } from "vitest";
import { codesOf, gradeFiles, tinyAssignment } from "../../testing/work.js";

const assignment = () =>
  tinyAssignment("call: f\ncases: [{ returns: 1 }, { returns: 1 }]", {
    rest: "limits: { cpuSeconds: 0.5 }",
  });
const DEFINITIONS = `import math
RAW = "a b".split()
ONE = len(RAW) - 1
def f():
    return math.floor(ONE)`;
const nest = (block: string) =>
  block.replace(/^( *)\.\.\.$/m, (_, by) => DEFINITIONS.replace(/^/gm, by));
const gradeOf = (source: string, options = {}) =>
  gradeFiles(assignment(), { "program.py": `${source}\n` }, options);

test.each([
  "try:\n    name = input()\n    print(name)\n    ...\nexcept EOFError:\n    pass",
  "try:\n    name = input()\n    ...\nexcept:\n    ONE = 0\n    def f(): return 0",
  "try:\n    name = input()\n    ...\nexcept BaseException:\n    exit(1)",
  "try:\n    n = int(input())\nexcept ValueError:\n    def f(): return 0\nelse:\n    ...",
  "try:\n    input()\nfinally:\n    input()\n    ...",
  "text = input()\ntry:\n    n = int(text)\n    ...\nexcept Exception:\n    pass",
  "def f(): pass\nif True:\n    try:\n        exit()\n    finally:\n        pass\n    ...",
  "with open(input()) as file:\n    ...",
  "with open('absent.txt') as file:\n    ...",
  "if input() == 'y':\n    ...\nelse:\n    def f(): return 0",
  "for word in input().split():\n    ...",
  "for _ in range(3):\n    input()\n    ...",
  "while True:\n    if input() == 'q':\n        break\n    ...",
  "while True:\n    try:\n        input()\n        break\n    except:\n        pass\n    ...",
  "try:\n    while True:\n        pass\n    ...\nfinally:\n    pass",
  "try:\n    input()\n    while True:\n        pass\n    ...\nfinally:\n    pass",
  "if __name__ == '__main__':\n    name = input()\n    ...\n    print(f(), name)",
])("the definitions in %j are kept", async (block) => {
  const { score, maxScore, findings } = await gradeOf(nest(block));
  expect([score, findings.filter(({ cost }) => cost !== 0)]).toEqual([maxScore, []]);
});

test.each([
  "try:\n    input()\n    T = []\n    for n in (1, 2):\n        T.append(n)\nfinally:\n    pass\nf = lambda: T[0]",
  "class A:\n    name = input()\n    def one(self): return 1\nf = A().one",
  "import functools\nwhile input():\n    f = functools.partial(int, '1')",
  "while input():\n    @(lambda inner: inner)\n    async def f(): return 1",
  "deck = [1]\nf = lambda: sum(deck)\nwhile input():\n    card = deck.pop()\n    deck = []\n    sum = 0",
  "def __getattr__(name):\n    return lambda: 1",
  "def setup():\n    global f\n    def f(): return 1\nsetup()",
  "import os\nos.system('echo clear')\nf = lambda: 1",
])("f is as it should be after %j", async (source) => {
  expect((await gradeOf(source)).findings).toEqual([]);
});

test("a constant that only another file reads is kept", async () => {
  const files = {
    "program.py": "from rates import ONE\nf = lambda: ONE",
    "rates.py": "while input():\n    ONE = int('1')",
  };
  expect((await gradeFiles(assignment(), files)).score).toBe(10);
});

const LOADED_BY_HOST = "random threading json ast enum re typing signal collections reprlib";

test.each(LOADED_BY_HOST.split(" "))("a file may be called %s.py", async (name) => {
  // To find the definition in the loop, the host has to use its own modules.
  const source = `from ${name} import one\nwhile input():\n    f = lambda: one`;
  const files = { "program.py": source, [`${name}.py`]: "one = 1" };
  expect((await gradeFiles(assignment(), files)).score).toBe(10);
});

test("a library gets the student's enum.py, as it would in plain Python", async () => {
  const source = "try:\n    import logging\nexcept AttributeError:\n    f = lambda: 1";
  expect((await gradeFiles(assignment(), { "program.py": source, "enum.py": "" })).score).toBe(10);
});

test("a function still lacks a variable that only the main guard sets", async () => {
  const source = "def f():\n    return n\nif __name__ == '__main__':\n    n = 1";
  expect((await gradeOf(source)).score).toBe(0);
});

test("a function that needs the answer is sent to the statement that asks", async () => {
  const source = "try:\n    one = input()\n    def f(): return one\nfinally:\n    pass";
  expect(codesOf(await gradeOf(source))).toEqual(["runs-on-import"]);
});

test.each([
  "try:\n    input()\n    ...\nfinally:\n    pass",
  "if __name__ == '__main__':\n    ...",
])("a wrong function in %j is told of its own fault", async (block) => {
  const source = nest(block).replace("floor(ONE)", "floor(ONE) * 0");
  const line = source.split("\n").findIndex((text) => text.includes("return")) + 1;
  const { findings } = await gradeOf(source, { quick: false });
  expect(findings).toMatchObject([{ line, verified: expect.anything() }]);
});
