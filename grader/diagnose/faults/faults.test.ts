import { expect, test } from "vitest";
import { gradeFiles, tinyAssignment } from "../../testing/work.js";

async function firstFinding(cases: string, name: string, source: string) {
  const assignment = tinyAssignment(`call: f\ncases: ${cases}`);
  const [finding] = (await gradeFiles(assignment, { [name]: source }, { quick: false })).findings;
  return finding;
}

test("a loop is said to pass the last index only where it uses the number as one", async () => {
  const counting = (body: string): string =>
    `def f(word):\n    n = 0\n    text = ""\n    while n <= len(word):\n        text += ${body}\n        n += 1\n    return text\n`;
  const indexes = await firstFinding(
    "[{ args: [ab], returns: ab }]",
    "program.py",
    counting("word[n]"),
  );
  const counts = await firstFinding("[{ args: [ab], returns: xx }]", "program.py", counting('"x"'));
  expect(indexes?.message).toContain("`n` is 2, but the last index of `word` is 1");
  expect(counts).toMatchObject({ line: 4, message: expect.not.stringContaining("index") });
});

test.each([
  ["return a - b", "[2, 3], returns: 5", "The `-` on this line is not the operator"],
  ["return (a + 2) * b", "[2, 5], returns: 15", "is not the value that is needed"],
])("in `%s`, the piece that is wrong is named", async (line, given, words) => {
  const finding = await firstFinding(
    `[{ args: ${given} }]`,
    "program.py",
    `def f(a, b):\n    ${line}\n`,
  );
  expect(finding?.message).toContain(words);
});

test("a value is not said to be from the round that goes wrong unless that is known", async () => {
  const assignment = tinyAssignment('cases: [{ writes: { out.txt: "1\\n2\\n" } }]');
  const loop = (line: string, letters: string): string =>
    `with open("out.txt", "w") as out:\n    for i, _ in enumerate("${letters}"):\n        ${line}\n`;
  const messageFor = async (source: string) =>
    (await gradeFiles(assignment, { "program.py": source }, { quick: false })).findings[0]?.message;
  expect(await messageFor(loop('out.write(f"{i}\\n")', "ab"))).toMatch(
    /`i` is not the value.* The last time that it runs, `i` is `1`\.$/,
  );
  expect(await messageFor(loop('out.write(f"{i}\\n2\\n")', "a"))).toMatch(/wrong, `i` is `0`\.$/);
});

test("a piece of text that is added as if it were a number is found", async () => {
  const source = 'function f(t) {\n  const p = t.split(":");\n  return p[0] * 60 + p[1];\n}\n';
  const finding = await firstFinding('[{ args: ["1:30"], returns: 90 }]', "program.js", source);
  expect(finding).toMatchObject({ verified: true, line: 3 });
});

test("the crash that a fault leads to is told first, at its own line, and briefly", async () => {
  const source = `def f(n):\n    if n > 0:\n        raise ValueError("x" * 5000 + "\\nmore")\n    return n\n`;
  const finding = await firstFinding("[{ args: [1], returns: 1 }]", "program.py", source);
  expect(finding?.message).toMatch(
    /^Line 3 crashes with ValueError: x{1,200}…. The cause is on line 2/,
  );
});

// No small edit passes this case, so a flaw is named only if it is evident.
const BEYOND_REPAIR = "[{ args: [1], returns: far off }]";

test.each([
  ["program.py", "def f(n):\n    seen = []\n    seen = seen.append(n)\n    return n\n", true],
  [
    "program.py",
    "class Jar:\n    def add(self, n):\n        return n\ndef f(n):\n    jar = Jar()\n    total = jar.add(n)\n    return total\n",
    false,
  ],
  ["program.py", "import operator\ndef f(n):\n    n = operator.add(n, n)\n    return n\n", false],
  ["program.js", "function f(n) {\n  let all = [];\n  all = all.push(n);\n  return n;\n}", true],
  [
    "program.js",
    "class Pile {\n  push(n) { return this; }\n}\nfunction f(n) {\n  let all = new Pile();\n  all = all.push(n);\n  return n;\n}",
    false,
  ],
])("only a built-in method is said to lose its list, row %#", async (name, source, isSaid) => {
  const finding = await firstFinding(BEYOND_REPAIR, name, source);
  expect(finding?.message.includes("the list is lost")).toBe(isSaid);
});

test.each([
  ["function f(n) {\n  let sum = 0;\n  if (n) {\n    let sum = n;\n  }\n  return sum;\n}", true],
  ["let sum = 0;\nfunction f(n) {\n  if (n) {\n    let sum = n;\n    return sum;\n  }\n}", false],
])(
  "a second variable is evidently wrong only within one function, row %#",
  async (text, isSaid) => {
    const finding = await firstFinding(BEYOND_REPAIR, "program.js", text);
    expect(finding?.message.includes("a second variable")).toBe(isSaid);
  },
);

test("a variable that hides one of the file's is named once a change proves it wrong", async () => {
  const source =
    "let sum = 0;\nfunction add(n) {\n  let sum = n;\n}\nfunction f(n) {\n  add(n);\n  return sum;\n}";
  expect(await firstFinding("[{ args: [7], returns: 7 }]", "program.js", source)).toMatchObject({
    line: 3,
    message: expect.stringContaining("The one outside the function does not change."),
  });
});

test("a fix never steers round a name that nothing defines", async () => {
  const source = "def f(a, b):\n    if a > b:\n        return a\n    else:\n        return bb\n";
  const cases = "[{ args: [5, 2], returns: 5 }, { args: [3, 3], returns: 3 }]";
  expect(await firstFinding(cases, "program.py", source)).toMatchObject({
    line: 5,
    message: expect.stringMatching(/^This line crashes with NameError/),
  });
});

test("a condition that crashes is not said to be true or false", async () => {
  const source = "def f(n):\n    if len(n) > 2:\n        return 1\n    return 0\n";
  const cases =
    "[{ args: [7], returns: 0 }, { args: [450], returns: 1 }, { args: [12], returns: 0 }]";
  const finding = await firstFinding(cases, "program.py", source);
  expect(finding?.message).toMatch(
    /^This line crashes with TypeError[^.]*\. When it goes wrong, `n` is `7`\.$/,
  );
});

test("a method that a string lacks is not said to change a list", async () => {
  const source = "def f(n):\n    text = str(n)\n    text = text.append(n)\n    return text\n";
  const finding = await firstFinding(BEYOND_REPAIR, "program.py", source);
  expect(finding?.message).toMatch(/no attribute 'append'/);
  expect(finding?.message).not.toContain("list");
});

test("advice speaks of a loop only where there is one", async () => {
  const assignment = tinyAssignment("call: f\ncases: [{ args: [3], returns: 4 }]");
  const adviceFor = async (body: string) =>
    (await gradeFiles(assignment, { "program.py": `def f(n):\n${body}    return n\n` })).findings[0]
      ?.advice;
  expect(await adviceFor("")).toBeUndefined();
  expect(await adviceFor("    for _ in range(2):\n        pass\n")).toContain("loop");
});

test("the values of a changed argument are labelled as such", async () => {
  const source = "def f(xs):\n    xs.sort()\n    return xs[0]\n";
  const finding = await firstFinding("[{ args: [[2, 1]], returns: 1 }]", "program.py", source);
  expect(finding?.evidence?.values).toEqual({
    expected: "[2, 1]",
    actual: "[1, 2]",
    argument: "xs",
  });
});
