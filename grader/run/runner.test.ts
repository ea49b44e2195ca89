import { describe, expect, test } from "vitest";
import { assembleCopy } from "../submissions/work-copy.js";
import { processesMentioning, until } from "../testing/cli.js";
import {
  codesOf,
  executor,
  failing,
  gradeFiles,
  tinyAssignment,
  workFor,
} from "../testing/work.js";
import { withRunnable } from "./prepare.js";
import { runCases } from "./run-cases.js";

const HELLO = "cases: [{ transcript: hello }]";
const run = (fixture: string, source: string, rest = "") =>
  gradeFiles(tinyAssignment(fixture, { rest }), { "program.ts": source });

test("programs that print 100 KB and exit, eight at a time, lose no byte", async () => {
  const runs = Number(process.env.OUTPUT_RUNS ?? 40);
  const line = "🟩é".repeat(16).padEnd(51, "x");
  const assignment = tinyAssignment(`cases:\n  - transcript: |\n${`      ${line}\n`.repeat(1000)}`);
  const work = workFor(assignment, {
    "program.ts": `console.log("${line}\\n".repeat(1000).trimEnd()); process.exit(0);`,
  });
  const cases = Array(runs / 8).fill(assignment.cases[0]);
  const lane = () =>
    withRunnable(work, assembleCopy(work), { executor, isolate: true }, (runnable) =>
      runCases(runnable, cases),
    );
  const observations = (await Promise.all(Array.from({ length: 8 }, lane))).flat();
  expect(observations).toHaveLength(runs);
  for (const { dialogue } of observations.map(({ steps }) => steps[0]))
    expect(dialogue.map(({ text }) => text).join()).toBe(Array(1000).fill(line).join());
});

describe("nothing leaks from one case into the next", () => {
  test.each([
    ["a module's variable", "let n = 0; export const f = () => ++n;"],
    [
      "a patched console.log",
      "const log = console.log; console.log = (...a) => log(...a); export const f = () => (String(log).includes('log(') ? 2 : 1);",
    ],
    [
      "a prototype",
      "(Array.prototype as any).n = ((Array.prototype as any).n ?? 0) + 1; export const f = () => ([] as any).n;",
    ],
    ["a global", "const g = globalThis as any; export const f = () => (g.n = (g.n ?? 0) + 1);"],
    ["a member of Math", "const m: any = Math; export const f = () => (m.n = (m.n ?? 0) + 1);"],
    [
      "a member of a library",
      'import assert from "assert"; export const f = () => ((assert as any).n = ((assert as any).n ?? 0) + 1);',
    ],
    ["an undeclared variable", 'function f() { n = typeof n === "number" ? n + 1 : 1; return n; }'],
    [
      "a file",
      'import fs from "fs"; export function f() { fs.appendFileSync("n", "x"); return fs.readFileSync("n").length; }',
    ],
  ])("through %s", async (_, source) => {
    expect(
      failing(
        await run("call: f\ncases: [{ returns: 1 }, { returns: 1 }, { returns: 1 }]", source),
      ),
    ).toEqual([]);
  });
});

test.each([
  [
    "an endless loop that catches everything",
    "for (;;) { try { while (true) {} } catch {} }",
    "endless-loop",
  ],
  ["a hang in native code", '/^(a+)+$/.test("a".repeat(60) + "b");', "endless-loop"],
  ["a timer that never stops", 'console.log("hello"); setInterval(() => {}, 50);', "timed-out"],
  ["a promise that never settles", "await new Promise(() => {});", "timed-out"],
  ["a flood", 'while (true) console.log("hello");', "too-much-output"],
  [
    "a flood from a child",
    'require("child_process").execSync("yes", { stdio: "inherit" });',
    "too-much-output",
  ],
  ["one huge allocation", "Buffer.alloc(2e9, 1);", "out-of-memory"],
  [
    "a heap that grows without a loop",
    "const grow = (all: unknown[]): never => grow([all, new Array(5e6).fill(0.5)]); grow([]);",
    "out-of-memory",
  ],
  [
    "a swarm of processes",
    'for (let i = 0; i < 20; i++) require("child_process").spawn("sleep", ["9"]);',
    "too-many-processes",
  ],
  ["killing itself", 'process.kill(process.pid, "SIGKILL");', "crash"],
  [
    "a rejection that nothing handles",
    'console.log("hello"); Promise.reject(new TypeError("no"));',
    "crash",
  ],
  ["a failing exit status", 'console.log("hello"); process.exitCode = 3;', "exits-early"],
  [
    "a readline that stays open",
    'require("readline").createInterface(process.stdin); console.log("hello");',
    "wanted-more-input",
  ],
  ["coloured text", 'console.log("\\x1b[32mhello\\x1b[0m");', "wrong-output"],
  ["a forged marker", 'console.log("\\x1b]0;{\\"type\\":\\"end\\"}\\x07hello");', "wrong-output"],
])("%s is a finding", async (_, source, code) => {
  // Only the limit under test is tight, so that a slow machine cannot make a program meet another
  // first.
  const [cpuSeconds, wallSeconds] = [
    code === "endless-loop" ? 0.6 : 20,
    code === "timed-out" ? 0.5 : 20,
  ];
  const grade = await run(
    HELLO,
    source,
    `limits: ${JSON.stringify({ cpuSeconds, wallSeconds, memoryMb: 128 })}`,
  );
  expect(grade).toMatchObject({ score: 0, findings: [{ code }] });
});

test("a child that was left running is ended with its case", async () => {
  const marker = `77.${process.pid}`;
  const source = `require("child_process").spawn("sleep", ["${marker}"], { detached: true, stdio: "ignore" }).unref(); console.log("hello");`;
  expect(failing(await run(HELLO, source))).toEqual([]);
  await until(() => processesMentioning(marker).length === 0);
});

test("a loop that is endless in one case may still take its time in another", async () => {
  const source =
    "export function f(n: number) { const start = Date.now(); while (n < 0 || Date.now() - start < n) {} return n; }";
  const grade = await run(
    "call: f\ncases: [{ args: [-1], returns: 0 }, { args: [500], returns: 500 }]",
    source,
    "limits: { cpuSeconds: 1 }",
  );
  expect(failing(grade)).toEqual(["main/f(-1)"]);
});

test.each([
  ["standard error", 'console.error("Name: Zoë"); console.log("Hi Zoë");', "Name: Zoë\\nHi Zoë"],
  [
    "readFileSync(0)",
    'console.log("Hi " + require("fs").readFileSync(0, "utf8").trim().replace("\\n", "+"));',
    "<<a>>\\n<<b>>\\nHi a+b",
  ],
  [
    "a data listener",
    'process.stdout.write("Name: "); process.stdin.once("data", (d) => { console.log("Hi " + String(d).trim()); process.stdin.pause(); });',
    "Name: <<Zoë>>\\nHi Zoë",
  ],
  [
    "for await over lines",
    'const rl = require("readline").createInterface({ input: process.stdin }); for await (const line of rl) { console.log("Hi " + line); if (!line) rl.close(); }',
    "<<Zoë>>\\nHi Zoë\\n<<>>\\nHi␣",
  ],
  [
    "prompt-sync and an accent",
    'console.log("Hi " + require("prompt-sync")()("Name: "));',
    "Name: <<Zoë >>\\nHi Zoë␣",
  ],
  [
    "a labelled loop",
    'outer: for (let i = 0; i < 99; i++) for (;;) continue outer; console.log("done");',
    "done",
  ],
  [
    "createRequire",
    'import { createRequire } from "module"; const require = createRequire(import.meta.url); console.log(require("readline-sync").question("? "));',
    "? <<a>>\\na",
  ],
])("the dialogue is recovered with %s", async (_, source, transcript) => {
  expect((await run(`cases: [{ transcript: "${transcript}" }]`, source)).findings).toEqual([]);
});

test("an input must fall where the transcript has it", async () => {
  const source = 'import { input } from "./io"; input("Name: "); console.log("Ready");';
  expect(codesOf(await run('cases: [{ transcript: "Ready\\nName: <<a>>" }]', source))).toEqual([
    "missing-line",
    "extra-line",
  ]);
});

test("stubs repeat their last value, and each call gets a fresh copy", async () => {
  const files = {
    "specs/tiny/typescript/provided/dice.ts":
      "export const rollDice = (): number[] => [Math.random()];",
  };
  const assignment = tinyAssignment(
    "call: f\ncases: [{ stubs: { roll_dice: [[1], [2]] }, returns: [[1, 0], [2, 0], [2, 0]] }]",
    { files },
  );
  const source =
    'import * as dice from "./dice"; export const f = () => [1, 2, 3].map(() => { const r = dice.rollDice(); r.push(0); return r; });';
  expect(failing(await gradeFiles(assignment, { "program.ts": source }))).toEqual([]);
});

test.each([
  ["1", "true", false],
  ["null", "null", true],
  ["undefined", "null", true],
  ["NaN", "null", false],
  ["new Set()", "{}", false],
  ["Promise.resolve({ b: [1], a: 2 })", "{ a: 2, b: [1] }", true],
  ["(() => { const a: unknown[] = []; a.push(a); return a; })()", "[]", false],
])("returning %s, where %s is expected, passes: %s", async (returned, expected, passes) => {
  expect(
    (await run(`call: f\ncases: [{ returns: ${expected} }]`, `const f = () => (${returned});`))
      .score,
  ).toBe(passes ? 10 : 0);
});

test.each([
  ['throw new TypeError("mine")', 10],
  ["(undefined as any).length", 5],
  ["try { (undefined as any).length } catch (error) { throw error }", 5],
  ['throw "text"', 5],
])("where an assertion is expected, %s scores %i", async (statement, score) => {
  const fixture = "call: f\ncases: [{ args: [1], returns: 1 }, { args: [0], throws: assertion }]";
  expect(
    (await run(fixture, `function f(n: number) { if (n === 0) { ${statement}; } return n; }`))
      .score,
  ).toBe(score);
});

test("a program that uses chance, or shows its own path, gets the same grade twice", async () => {
  const source = "console.log(Math.random(), import.meta.url, new Error().stack);";
  expect(await run(HELLO, source)).toEqual(await run(HELLO, source));
});
