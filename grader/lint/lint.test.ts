// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are students' source

import { describe, expect, test } from "vitest";
import { findingCode } from "../diagnose/problem.js";
import { CONSTRUCTS } from "../model/source/outline.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { type Files, tinyAssignment, workFor } from "../testing/work.js";
import { lint } from "./lint.js";

/** These turn up in many snippets about the others, and have a table of their own. */
const COMMON = ["while-loop", "comprehension", "slice", "class", "try", "lambda"];
const BANS = [
  ...CONSTRUCTS.filter((each) => !COMMON.includes(each)),
  "recursion",
  "call:sort",
  "call:Math.max",
  "import:fs",
];

/** Each finding as `code line:column`. */
async function findings(source: string | Files, check = "", bans = BANS): Promise<string[]> {
  const rest = check
    ? ""
    : `banned: ${JSON.stringify(Object.fromEntries(bans.map((ban) => [ban, 1])))}`;
  const assignment = tinyAssignment("cases: [{}]", { rest, part: `checks: [${check}]` });
  const work = workFor(assignment, typeof source === "string" ? { "program.ts": source } : source);
  const copy = assembleCopy(work);
  const needs = { typeCheck: check !== "", replaceable: [] };
  const outline = await (await work.language.inspect(copy, needs)).outline();
  const { source: checks, unattached } = lint({ ...work, entries: copy.entries, outline });
  expect(checks.filter(({ outcome }) => outcome === "blocked")).toEqual([]);
  const all = check ? checks.flatMap((verdict) => verdict.violations) : unattached;
  return all.map(
    ({ problem, line, column }) =>
      `${findingCode(problem).replace("banned/", "")} ${line ?? "-"}:${column ?? "-"}`,
  );
}

describe("bans", () => {
  test.each([
    ["for (let i = 0; i < 1; i++) {}", "for-loop 1:1"],
    ["for (const k in {}) {}", "for-loop 1:1"],
    ["  for await (const k of []) {}", "for-loop 1:3"],
    ["do {} while (false);", "do-while 1:1"],
    ["[1].forEach(() => {});", "iteration-method 1:5"],
    ["new Set([1]).forEach(() => {});", "iteration-method 1:14"],
    ['Array.from("ab", (c) => c);', "iteration-method 1:7"],
    ['"a" in {};', "in 1:5"],
    ['[..."ab"].includes("a");', "search-method 1:11"],
    ["(a: readonly string[]) => a.indexOf('');", "search-method 1:29"],
    ["new Set().has(1);", "search-method 1:11"],
    ['/a/.test("a");', "search-method 1:5"],
    ["switch (1) { case 1: break; }", "break 1:22"],
    ['"ab".includes("a");', "string-method 1:6"],
    ['(s: string) => s["includes"]("a");', "string-method 1:18"],
    ['(s: string) => { const k = "at"; s[k](0); };', "string-method 1:36"],
    ["(s?: string) => s?.at(0);", "string-method 1:20"],
    ['String.prototype.trim.call("a");', "string-method 1:18"],
    ["(s: any) => s.toUpperCase();", "string-method 1:15"],
    ["<T extends string>(s: T) => s.trim();", "string-method 1:31"],
    ["(s: string) => (s as unknown as { at(n: number): string }).at(0);", "string-method 1:60"],
    [
      "function f(): void { g(); }\nfunction g(): void { h(); }\nconst h = () => { h(); };",
      "recursion 3:19",
    ],
    ["[2, 1].sort();", "call:sort 1:8"],
    ["Math.max(1);", "call:Math.max 1:6"],
    ['import { readFile } from "node:fs/promises";', "import:fs 1:26"],
  ])("flag %s", async (source, expected) => {
    expect(await findings(source)).toEqual([expected]);
  });

  test.each([
    '// for (;;) break\nconst s = "for break in s.trim()";',
    "while (true) { if (Math.random()) continue; }",
    "(s: string) => s.length + s[0] + String(1);",
    "const o = { includes: (c: string) => c, map() {}, sort() {} }; o.includes(''); o.map(); o.sort();",
    "class Word { trim() {} } new Word().trim();",
    '["a"].slice(0).concat([]).join("").length; (1).toString();',
    "type Keys = { [K in 'a']: 1 };",
    "(o: any) => o.link + o.search;",
    'import { input } from "./io"; input("");',
  ])("leave alone %s", async (source) => {
    expect(await findings(source)).toEqual([]);
  });

  test("reach the student's own imports, and no other file", async () => {
    const files = {
      "program.ts": 'import "./mine";',
      "mine.ts": "\ndo {} while (false);",
      "scratch.ts": "for (;;) {}",
    };
    expect(await findings(files)).toEqual(["do-while 2:1"]);
  });
});

test.each<[string | Files, boolean]>([
  ["function f(a: string, b: number[]): boolean { return true; }", true],
  [
    "type Word = string; async function f(a: Word, b: ReadonlyArray<number>): Promise<boolean> { return true; }",
    true,
  ],
  ["const f: (a: string, b: number[]) => boolean = (a, b) => true;", true],
  [
    {
      "program.js":
        "/** @param {string} a\n@param {number[]} b\n@returns {boolean} */\nfunction f(a, b) { return true; }",
    },
    true,
  ],
  [{ "program.js": "function f(a, b) { return true; }" }, false],
  ["/** @param {string} a */ function f(a, b: number[]): boolean { return true; }", false],
  ["function f(a: string, b: number[]) { return true; }", false],
  ["function f(a: String, b: number[]): boolean { return true; }", false],
  ["function f(a: string): boolean { return true; }", false],
])("the signature of %j is right: %s", async (source, right) => {
  const found = await findings(
    source,
    "{ rule: signature, function: f, params: [string, 'number[]'], returns: boolean }",
  );
  expect(found).toHaveLength(right ? 0 : 1);
});

test.each<[string | Files, boolean]>([
  ["function f() { helper(); }", true],
  ["function f() { g(); } const g = () => helper();", true],
  ["const alias = helper; function f() { alias(); }", true],
  ["function f() { let alias; alias = helper; alias(); }", true],
  ["const tools = { helper }; function f() { const { helper: h } = tools; h(); }", true],
  ["function f() { [1].map(helper); }", true],
  ["class G { run() { helper(); } } function f() { new G().run(); }", true],
  [
    {
      "program.ts": 'import { helper as h } from "./b"; function f() { h(); }',
      "b.ts": "export function helper() {}",
    },
    true,
  ],
  [
    {
      "program.js": 'const b = require("./b"); function f() { b.helper(); }',
      "b.js": "function helper() {} module.exports = { helper };",
    },
    true,
  ],
  [
    {
      "program.ts": 'const { helper } = require("./b"); function f() { helper(); }',
      "b.ts": "export function helper() {}",
    },
    true,
  ],
  ["function f() { /* helper() */ 'helper()'; }", false],
  ["function f() { helper; void helper; const unused = helper; }", false],
  ["function f() { function never() { helper(); } }", false],
  ["function f() {} function g() { helper(); }", false],
  ["function f() { if (helper === true || !helper) return `${helper}`; }", false],
  ["function f() { const h = helper; console.log(helper, h ? 1 : 2); }", false],
  ["function f() { show(helper); } function show(g: unknown) { return g !== 1; }", false],
  ["function f() { run(helper); } function run(g: () => void) { g(); }", true],
  ["function f() { if ((Math.PI ? helper : f)()) return; }", true],
  ...(
    [
      ["if helper is True: pass", false],
      ["if not helper or (helper): print(helper, f'{helper}')", false],
      ["show(helper)", false],
      ["if helper() is True: pass", true],
      ["run(helper)", true],
      ["return sorted([], key=helper)", true],
      ["if any(map(helper, [])): pass", true],
      ["tools = [helper]\n    if tools[0](): pass", true],
    ] as const
  ).map(([body, reaches]): [Files, boolean] => {
    const others = "def helper(): pass\ndef run(g): g()\ndef show(g): print(g)\n";
    return [{ "program.py": `${others}def f():\n    ${body}\n` }, reaches];
  }),
])("f reaches its helper in %j: %s", async (source, reaches) => {
  const files = typeof source === "string" ? `${source}\nfunction helper() {}` : source;
  expect(await findings(files, "{ rule: must-call, function: f, calls: [helper] }")).toHaveLength(
    reaches ? 0 : 1,
  );
});

test.each([
  ["comments", "/** File. */\n\n/** F. */\nfunction f() {}", []],
  ["comments", '// File.\nimport "./io";\n// F.\nconst f = () => {};', []],
  ["comments", "/** F. */\nfunction f() {}", ["missing-comment 1:-"]],
  ["comments", "/** File. */\n\nfunction f() {\n  // A step.\n}", ["missing-comment 3:10"]],
  ["comments", '/** */\nimport "./io";', ["missing-comment 1:-"]],
  ["no-any", '// @ts-ignore\nlet a = 1; "@ts-ignore any";', ["no-any 1:1"]],
  ["no-any", "let a: Array<any>;", ["no-any 1:14"]],
  ["no-unused", "export function f(_a: number, b: number) {}", ["unused-name 1:31"]],
  ["author", 'const author = "123";', []],
  ["author", "const author = 123;", ["author 1:7"]],
  ["must-import, module: fs", 'const fs = require("node:fs");', []],
  ["must-import, module: fs", '"fs";', ["must-import -:-"]],
  ["recursion, function: f", "function f(): void { g(); } function g(): void { f(); }", []],
  ["recursion, function: f", "function f() {}", ["must-recurse 1:10"]],
  ["must-call, calls: [Math.floor]", "Math.floor(1);", []],
  ["types", "export const n: number = 'a';", ["type-error 1:14"]],
  ["types", 'import "../../etc/passwd";', ["bad-import 1:8"]],
])("%s on %j finds %j", async (rule, source, expected) => {
  expect(await findings(source, `{ rule: ${rule} }`)).toEqual(expected);
});

test.each([
  'import assert, { strictEqual } from "node:assert/strict"; assert.ok(1); strictEqual(1, 1); process.stdout.write("a"); process.exit(1);',
  'import * as readline from "node:readline/promises"; import { stdin, stdout } from "process"; readline.createInterface({ input: stdin, output: stdout });',
  'import { question } from "readline-sync"; import PromptSync from "prompt-sync"; const a: string = question("") + PromptSync()("");',
  'import fs = require("fs"); import path from "path"; fs.readFileSync(path.join(__dirname, "a"), "utf8").at(0);',
  "let t: NodeJS.Timeout = setTimeout(() => console.table([]), 1); const name = new URL(import.meta.url).pathname;",
  "const e = (error: unknown) => (error as NodeJS.ErrnoException).code; let b: Buffer | undefined;",
  'import { pathToFileURL } from "url"; if (import.meta.url === pathToFileURL(process.argv[1]).href) console.log(module.filename);',
  'import { fileURLToPath } from "url"; require.main?.filename === fileURLToPath(import.meta.url);',
])("there is no false type error in %s", async (source) => {
  expect(await findings(source, "{ rule: types }")).toEqual([]);
});

test.each([
  ["while (false); do; while (false);", ["while-loop 1:1", "while-loop 1:16"]],
  ["[1].map(String); [1].forEach(String);", ["comprehension 1:5"]],
  ['[1].slice(); "a".substring(1); ({ slice() {} }).slice();', ["slice 1:5", "slice 1:18"]],
  ["class A {} try {} finally {}", ["class 1:1", "try 1:12"]],
  ["() => 1; (function () {}); function named() {}", ["lambda 1:1", "lambda 1:11"]],
])("in %s the bans find %j", async (source, expected) => {
  expect(await findings(source, "", COMMON)).toEqual(expected);
});
