/** Each key that leaves wording free: a right program passes, and a near miss fails, in both languages. */

import { describe, expect, test } from "vitest";
import { courseFiles } from "../author/bundle/course-files.js";
import { loadAssignment } from "../course/load.js";
import { gradeCommand, onTerminal } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { type Files, filesIn, gradeFiles, tinyAssignment } from "../testing/work.js";

/** Programs are written once, in what Python and JavaScript have in common with these. */
const HEAD = {
  py: "import sys\ndef write(text): sys.stdout.write(text)\ndef save(name, text): open(name, 'w').write(text)\n",
  js: `const input = require("readline-sync").question, print = console.log;
const write = (text) => process.stdout.write(text), save = require("fs").writeFileSync;\n`,
};

type Source = string | { py: string; js: string };
interface Row {
  fixture: string;
  right: Source;
  miss: Source;
  says: string;
  rest?: string;
  part?: string;
  files?: Files;
}

const one = (fields: string) => `cases:\n  - { name: a, ${fields} }\n`;
const giving = (py: string, js = py) => ({
  py: `from datetime import *\ndef f(x=None): return ${py}`,
  js: `function f(x) { return ${js}; }`,
});
const raising = (text: string) => ({
  py: `def f(): raise ValueError("${text}")`,
  js: `function f() { throw new Error("${text}"); }`,
});
const PROMPTS = "ignore: [prompts]";

const ROWS: Record<string, Row> = {
  prompts: {
    rest: PROMPTS,
    fixture: one('transcript: "Name: <<Al>>\\nHi Al"'),
    right: 'print("Welcome"); print("Hi " + input("Who? "))',
    miss: 'print("Hi " + input("Who? ")); print("Bye")',
    says: "prints a line that should not be there",
  },
  "a matcher before a read": {
    rest: PROMPTS,
    fixture: one('transcript: [{ in: 1 }, { out: !regex "Too low!?" }, { in: 2 }]'),
    right: 'input("Guess: "); print("Too low"); input("Again: ")',
    miss: 'input("Guess: "); print("Too high"); input("Again: ")',
    says: "must be text like `Too low`",
  },
  "exit: any": {
    fixture: one("transcript: [{ out: !contains $0 }], exit: any"),
    right: { py: 'sys.exit("$0")', js: 'print("$0"); process.exit(1)' },
    miss: 'print("$" + nought)',
    says: "nought",
  },
  "a file that the output contains": {
    files: { "fixtures/tiny/art.txt": "/\\\r\n\\/\r\n" },
    fixture: one("transcript: !contains [!file art.txt]"),
    right: 'print("Output:\\n/\\\\\\n\\\\/")',
    miss: 'print("Output:\\n/\\\\")',
    says: "must show",
  },
  "leading-spaces": {
    rest: "ignore: [leading-spaces]",
    fixture: one('transcript: "a b", writes: { o: "c\\n" }'),
    right: 'print("  a b"); save("o", "\\tc\\n")',
    miss: 'print("  a  b"); save("o", "c\\n")',
    says: "an extra space",
  },
  "blank-lines": {
    rest: "ignore: [blank-lines]",
    fixture: one('transcript: "a\\n\\nb", writes: { o: "c\\nd\\n" }'),
    right: 'print("\\na\\nb\\n "); save("o", "c\\n\\nd\\n")',
    miss: 'print("ab"); save("o", "c\\nd\\n")',
    says: "not the expected",
  },
  "final-newline": {
    fixture: one('ignore: [final-newline], transcript: "a", writes: { o: "c" }'),
    right: 'write("a"); save("o", "c\\n")',
    miss: 'print("a\\n"); save("o", "c")',
    says: "a blank line",
  },
  colour: {
    rest: "ignore: [colour]",
    fixture: one('transcript: "Stop now", writes: { o: "c\\n" }'),
    right: 'write("\\x1b[1;31mStop\\x1b[0m now\\n\\x1b[0m"); save("o", "\\x1b[2mc\\n")',
    miss: 'print("\\x1b[31mStop\\x1b[0m now!"); save("o", "c\\n")',
    says: 'extra "!"',
  },
  stop: {
    rest: PROMPTS,
    fixture: one("transcript: [{ in: 1/0 }, { stop: true }]"),
    right: 'input("? "); print("No"); input("? "); print("never")',
    miss: 'input("? "); print("No")',
    says: "must ask again",
  },
  "a stop in an exact transcript": {
    fixture: one('transcript: "N: <<x>>\\nN: <<␃>>"'),
    right: {
      py: 'while True:\n  try: input("N: ")\n  except: pass',
      js: 'for (;;) try { input("N: ") } catch {}',
    },
    miss: 'input("N: "); input("Number of things: ")',
    says: "prompt is not the expected",
  },
  "files at a stop": {
    rest: PROMPTS,
    fixture: one('transcript: [{ in: a }, { stop: true }], writes: { o: "a" }'),
    right: {
      py: 'with open("o", "w") as file:\n  while True: file.write(input())',
      js: 'for (;;) save("o", input(""))',
    },
    miss: 'save("o", input("") + input(""))',
    says: "does not write",
  },
  contains: {
    fixture: one("transcript: [{ out: !contains 3 }]"),
    right: 'print("Lines: 3.")',
    miss: 'print("Lines: -130")',
    says: "must show `3`. It shows `-130`",
  },
  "contains, in order": {
    fixture: one('transcript: !contains ["tea", 7.50]'),
    right: 'print("For tea:\\n$7.50")',
    miss: 'print("7.50 for tea")',
    says: "shows `7.50` too early",
  },
  oneOf: {
    fixture: one('transcript: [{ out: !oneOf [!contains "E", !regex "[Ee]mpty\\\\s*"] }]'),
    right: 'print("empty")',
    miss: 'print("EMPTY")',
    says: "must show `E`, or be text like `Empty`",
  },
  describe: {
    fixture: one('transcript: [{ out: !regex "(?i)\\\\d+ KM", describe: a distance }]'),
    right: 'print("12 km")',
    miss: 'print("12 km\\n13 km")',
    says: "must be a distance.",
  },
  "any, before an exact line": {
    fixture: one('transcript: [{ out: !any }, { in: a }, { out: "ok\\n" }]'),
    right: 'print("x"); input("y"); print("ok")',
    miss: 'print("ok")',
    says: "finishes too early",
  },
  "files of input and output": {
    rest: PROMPTS,
    files: { "fixtures/tiny/in.txt": "\uFEFFa\r\nb\r\n", "fixtures/tiny/out.txt": "ab\r\n" },
    fixture: one("transcript: [{ in: !file in.txt }, { out: !file out.txt }]"),
    right: 'print(input("1: ") + input("2: "))',
    miss: 'print(input("1: ") + " " + input("2: "))',
    says: "extra space",
  },
  "matchers on a result": {
    fixture: one('call: f, returns: !oneOf [0, !contains "75%"]'),
    right: giving('"about 75%"'),
    miss: giving('"175%"'),
    says: "returns the wrong value",
  },
  "matchers on a message": {
    fixture: one('call: f, throws: any, message: !contains ["size", 3]'),
    right: raising("size is over 3"),
    miss: raising("size is over 30"),
    says: "",
  },
  "matchers on a file": {
    fixture: one('writes: { o: !oneOf [!contains ["a", "b"], "none"] }'),
    right: 'save("o", "a\\nb\\n")',
    miss: 'save("o", "ab\\n")',
    says: "wrong contents",
  },
  pairs: {
    files: {
      "fixtures/tiny/io/1.in": `a\tb\r\n${"x".repeat(9000)}\r\nunread`,
      "fixtures/tiny/io/1.OUT": `? a\tb\n${"x".repeat(9000)}`,
    },
    fixture: "pairs: io",
    right: 'print(input("? ")); print(input(""))',
    miss: 'print(input("")); print(input(""))',
    says: "not the expected",
  },
  "pairs, with free prompts": {
    rest: PROMPTS,
    files: { "fixtures/tiny/io/input1.txt": "a\nb\n", "fixtures/tiny/io/output1.txt": "a\nb\n" },
    fixture: "pairs: io",
    right: 'print(input("One: ")); print(input("Two: "))',
    miss: 'input("One: "); print(input("Two: "))',
    says: "missing from your output",
  },
  seed: {
    fixture: `seed: 0\n${one('transcript: !oneOf ["0.8444", "0.5733"]')}`,
    right: {
      py: "import random; print(str(random.random())[:6])",
      js: "print(String(Math.random()).slice(0, 6))",
    },
    miss: {
      py: "import random; random.random(); print(str(random.random())[:6])",
      js: "Math.random(); print(String(Math.random()).slice(0, 6))",
    },
    says: "must be",
  },
  date: {
    fixture: one("call: f, args: [!date 2026-02-28], returns: !date 2026-03-01"),
    right: giving("x + timedelta(1)", "new Date(x.getTime() + 864e5)"),
    miss: giving('"2026-03-01"'),
    says: "must return a",
  },
  "a time": {
    fixture: one("call: f, args: [!date 2026-03-01 23:30], returns: !date 2026-03-02T01:00+01:00"),
    right: giving("x + timedelta(minutes=30)", "new Date(x.getTime() + 18e5)"),
    miss: giving("x"),
    says: "wrong value",
  },
  "defaults of a file": {
    fixture: `call: f\nargs: [1]\nreturns: 1\ntranscript: !any\ngiven: { a: x }\ncases:\n  - {}\n  - { args: [2], returns: 2 }\n  - { steps: [{ run: "f(1)" }] }`,
    right: giving("x"),
    miss: giving("1"),
    says: "one too low",
  },
  "course.yaml": {
    files: { "specs/course.yaml": "ignore: [letter-case]\nlimits: { cpuSeconds: 3 }" },
    fixture: one("transcript: !contains yes"),
    right: 'print("YES")',
    miss: 'print("YESTERDAY")',
    says: "must show `yes`",
  },
  "only-imports": {
    part: "checks: [{ rule: only-imports, modules: [sys, fs, readline-sync] }]",
    fixture: one("transcript: a"),
    right: 'print("a")',
    miss: { py: 'import os.path; print("a")', js: 'require("node:os"); print("a")' },
    says: "may not be imported",
  },
  "must-import, with a list": {
    part: "checks: [{ rule: must-import, module: [math, os] }]",
    fixture: one("transcript: a"),
    right: { py: 'from os import path; print("a")', js: 'require("node:os"); print("a")' },
    miss: 'print("a")',
    says: "import `math` or `os`",
  },
};

describe.each(["py", "js"] as const)("in program.%s", (extension) => {
  const program = (source: Source): Files => ({
    [`program.${extension}`]:
      HEAD[extension] + (typeof source === "string" ? source : source[extension]),
  });

  test.each(Object.entries(ROWS))("%s, also from a students' package", async (_, row) => {
    const assignment = tinyAssignment(row.fixture, row);
    const files = courseFiles([assignment], true).map(({ path, read }) => [path, read()]);
    const bundled = loadAssignment(folderWith(Object.fromEntries(files)), "tiny");
    expect(bundled.cases.map(({ steps }) => steps)).toEqual(
      assignment.cases.map(({ steps }) => steps),
    );

    expect(await gradeFiles(bundled, program(row.right))).toMatchObject({
      score: 10,
      findings: [],
    });
    const { score, findings } = await gradeFiles(assignment, program(row.miss));
    expect(score).toBeLessThan(10);
    expect(findings.map(({ message, advice }) => `${message} ${advice}`).join()).toContain(
      row.says,
    );
    expect(JSON.stringify(findings)).not.toMatch(/\[\.\.\]|\\\\[ds]|\[Ee\]/);
  });
});

test("piped input need not end in a line break", async () => {
  const source =
    'let sum = 0; require("readline").createInterface(process.stdin).on("line", (n) => { sum += +n; }).on("close", () => console.log(sum));';
  const assignment = tinyAssignment(one('stdin: "1\\n2", transcript: "3\\n"'));
  expect(await gradeFiles(assignment, { "program.js": source })).toMatchObject({ score: 10 });
});

test.each([
  [
    "readline",
    'const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout }); rl.on("line", (line) => console.log(line + "!"));',
  ],
  [
    "readline's questions",
    'const rl = require("readline/promises").createInterface(process.stdin, process.stdout); (async () => { for (let n = 0; n < 2; n++) console.log(await rl.question("") + "!"); rl.close(); })();',
  ],
  [
    "prompt-sync",
    'const ask = require("prompt-sync")(); for (let n = 0; n < 2; n++) console.log(ask("") + "!");',
  ],
  [
    "the whole of it",
    'for (const line of require("fs").readFileSync(0, "utf8").trim().split("\\n")) console.log(line + "!");',
  ],
  [
    "a stream",
    'let all = ""; process.stdin.on("data", (text) => { all += text; }).on("end", () => process.stdout.write(all.replaceAll("\\n", "!\\n")));',
  ],
])("a pair's input is never echoed when it is read by %s", async (_, source) => {
  const files = Object.fromEntries(
    ["1", "2"].flatMap((name) => [
      [`fixtures/tiny/io/${name}.in`, `é${name}\nb\n`],
      [`fixtures/tiny/io/${name}.out`, `é${name}!\nb!\n`],
    ]),
  );
  const result = await gradeFiles(tinyAssignment("pairs: io", { files }), {
    "program.js": source.replace("é", ""),
  });
  expect(result).toMatchObject({ score: 10, findings: [] });
});

test.each([
  ["program.py", 'n = int(input("N? "))\nprint("Twice that is", n + 2)\n'],
  [
    "program.js",
    'const n = Number(require("readline-sync").question("N? "));\nconsole.log("Twice that is", n + 2);\n',
  ],
])("the faulty line of %s is found under a loose dialogue", async (path, source) => {
  const cases = [3, 5, 7].map(
    (n) => `  - transcript: [{ in: ${n} }, { out: !contains ${n * 2} }]\n`,
  );
  const assignment = tinyAssignment(`cases:\n${cases.join("")}`, { rest: PROMPTS });
  const { findings, fix } = await gradeFiles(assignment, { [path]: source }, { quick: false });
  expect(findings).toMatchObject([{ line: 2, verified: true }]);
  expect(fix?.edits[0].after).toContain("n * 2");
});

test("record saves a Ctrl-C at a prompt, and audit adds no exact case to a loose part", async () => {
  const own = Object.entries(filesIn("docs/examples")).filter(
    ([path]) => path.includes("/postage/") && !path.endsWith(".py"),
  );
  const course = folderWith(Object.fromEntries(own));
  const terminal = onTerminal(["record", "postage"], course);
  await terminal.answer("grams: ", "abc");
  await terminal.sees("please: ");
  terminal.pty.write("\x03");
  expect(await terminal.exited).toBe(0);
  const recorded = loadAssignment(course, "postage").cases;
  expect(recorded.at(-1)?.steps[0].transcript.map(({ typed }) => typed)).toEqual(["abc", "␃"]);

  expect((await gradeCommand(["audit", "postage", "--fill"], course)).stdout).toMatch(
    /catch [1-9]\d* of/,
  );
  expect(loadAssignment(course, "postage").cases).toHaveLength(recorded.length);
});
