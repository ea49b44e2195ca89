import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../../../../support/system/files.js";
import { runInMemory } from "../../../../testing/memory-host.js";

const IO = 'const { ask, print } = require("io");\n';
const run = (source: string, step: string, options?: Parameters<typeof runInMemory>[2]) =>
  runInMemory({ "program.js": source }, step, options);

describe("loading", () => {
  test.each([
    ["ask();", "starved"],
    ["const name = ask(), [a, b] = ask();", "starved"],
    ["for (const each of null);", "threw"],
    ['require("none");', "not-run"],
  ])("gives up %j, and goes on", async (statement, kind) => {
    const { value, abandoned } = await run(`${IO}${statement}\nconst last = [1];`, "last");
    expect(value).toEqual([1]);
    expect(abandoned[0]).toMatchObject({ at: { line: 2 }, ending: { kind } });
  });

  test("ends at a statement that catches every refusal", async () => {
    const { ending } = await run(`${IO}for (;;) try { ask(); } catch {}`, "1");
    expect(ending).toMatchObject({ kind: "starved", whileLoading: true });
  });

  test("leaves out a statement that is to be skipped", async () => {
    const skipped = [{ file: "program.js", line: 2 }];
    expect((await run("let n = 1;\nn = 2;", "n", { skipped })).value).toBe(1);
  });
});

describe("the dialogue", () => {
  test("has the origin of each print, and nothing of the load", async () => {
    const { sent } = await run(`${IO}print("early");\nconst f = () => [print("a"), ask()];`, "f()");
    expect(sent.slice(1, -1)).toEqual([
      { type: "origin", stack: [{ file: "program.js", line: 3 }] },
      "a",
      { type: "wait", stack: [] },
    ]);
  });

  test("ends at its limit, whatever is caught", async () => {
    const { ending } = await run(
      `${IO}function f() { for (;;) try { print("a"); } catch {} }`,
      "f()",
    );
    expect(ending).toMatchObject({ kind: "over-limit", limit: "output" });
  });
});

describe("the loop watch", () => {
  const LOOPS = "function f() {\n  for (;;)\n    for (let i = 0; i < 40; i++);\n}";

  test("names a loop that the time runs out in", async () => {
    let seconds = 0;
    const platform = { cpuSeconds: () => seconds++ };
    const { ending } = await run("function f() {\n  for (;;);\n}", "f()", { platform });
    expect(ending).toEqual({ kind: "looped", loop: { file: "program.js", line: 2, column: 3 } });
  });

  test("stops a loop that was suspect already, and no other", async () => {
    const loop = { file: "program.js", line: 2, column: 3 };
    const job = { suspects: { loops: [loop], rounds: 30, cpuSeconds: -1 } };
    expect((await run(LOOPS, "f()", { job })).ending).toEqual({ kind: "looped", loop });
  });
});

test("the tracer gives each line what it changed, and each call a frame", async () => {
  const trial = { edits: [], budget: 100, abandons: false, traces: "variables" as const };
  const { trace } = await run("function f(n) {\n  n += 1;\n}", "f(1), f(5)", { trial });
  const [one, two, five, six] = ["1", "2", "5", "6"].map((text) => ({
    n: { kind: "number", text },
  }));
  expect(trace?.events).toMatchObject([
    { line: 2, frame: 0, began: one, changed: two },
    { line: 2, frame: 1, began: five, changed: six },
  ]);
});

test("a stub starts again after the load, serves its helper too, and is then removed", async () => {
  const files = {
    "program.mjs":
      'import { roll, twice } from "./provided/dice.mjs"; const f = () => [roll(), twice(), Date.now()]; f();',
    "provided/dice.mjs": "export const roll = () => 0, twice = () => [roll(), roll()];",
  };
  const results = ["1", "2"].map((text) => ({ kind: "int" as const, text }));
  const stubs = ["roll", "Date.now"].map((name) => ({ name, spellings: [name], results }));
  expect((await runInMemory(files, "f()", { stubs })).value).toEqual([1, [2, 2], 1]);
  expect(Date.now()).toBeGreaterThan(2);
});

test.each([
  ["let n = 1; const f = () => n;", "n = 2; f()", { value: 2 }],
  ["exports.f = function () { return this === exports; };", "f()", { value: false }],
  ["", "const own = 1; ({ own })", { value: { own: 1 } }],
  ["", "g()", { ending: { reason: { kind: "missing-function", name: "g" } } }],
  ["", "(", { ending: { reason: { kind: "bad-case" } } }],
])("beside %j, the session takes the step %j", async (source, step, seen) => {
  expect(await run(source, step)).toMatchObject(seen);
});

test("only node/ and the entries use Node, and only worker/ stands in for it", () => {
  const using = filesUnder(join(import.meta.dirname, ".."))
    .filter(({ path }) => !/^(node|worker)\/|^(main|play)\.ts$|\.test\.ts$/.test(path))
    .filter(({ read }) =>
      /"node:|\/node\/|\b(process|Buffer)\./.test(Buffer.from(read()).toString()),
    );
  expect(using.map(({ path }) => path)).toEqual([]);
});
