import { expect, test } from "vitest";
import { analyser, js, requestFor, type Sources } from "../../../testing/typescript-source.js";

const isolationOf = (sources: Sources, snippets: string[] = []) =>
  analyser.inspect(requestFor(sources, { snippets })).isolation;
const withHelper = (text: string): Sources => ({ "a.ts": 'import "./helper";', "helper.ts": text });

test.each<Sources>([
  "let count = 0; const seen = new Map<string, number>(); seen.set('a', count++);",
  "console.log(Math.max(1, 2), JSON.stringify([] as const), Number.MAX_VALUE);",
  '["1"].map(Number); [] instanceof Array; throw new RangeError("no");',
  "process.stdout.write(process.argv[2]); process.exit(0);",
  'import assert from "node:assert/strict"; assert.ok(1);',
  'import { fileURLToPath } from "node:url";',
  "class A { x = 1; get() { return this.x; } }",
  "const form = { input: 1 }; form.input;",
  "mispelt(1);",
  'import "./absent";',
  "import { a } from b.c; a();",
  js("exports.a = 1; module.exports.b = 2; if (require.main === module) console.log();"),
  js("function require(name) { return name; } const process = {}; process.env = require(1);"),
  { "a.ts": 'import data from "./b.json";', "b.json": '{ "constructor": 1 }' },
  withHelper('import { readSync } from "node:fs"; readSync(0, Buffer.alloc(1));'),
])("loading its files afresh is enough for %j", (sources) => {
  expect(isolationOf(sources)).toBe("reload");
});

test.each<Sources>([
  "await 1;",
  "clearTimeout(setTimeout(() => console.table([]), 1));",
  'import { question } from "readline-sync";',
  js('const prompt = require("prompt-sync")();'),
  js('require("readline").createInterface(process.stdin, process.stdout);'),
  `import { createInterface } from "node:readline/promises";
   import { stdin as input, stdout as output } from "node:process";
   createInterface({ input, output });`,
  js('const { exit: leave } = require("process"); leave();'),
  "let timer: NodeJS.Timeout;",
])("the host can undo %j", (sources) => {
  expect(isolationOf(sources)).toBe("reset");
});

test.each<Sources>([
  'import fs from "node:fs";',
  'import { URL } from "node:url";',
  'import("./a");',
  js("const name = 'fs'; require(name);"),
  js("const load = require;"),
  "setInterval(() => {}, 1);",
  "const later = setTimeout;",
  "globalThis;",
  "process.env.A;",
  'process.stdin.on("data", () => {});',
  "(Math as any).random = () => 0;",
  "Object.assign(Math, {});",
  "delete (console as any).log;",
  js("console.log = () => {};"),
  js("[Math.floor] = [1];"),
  js("undeclared = 1;"),
  js("function f() { this.a = 1; }"),
  '[].constructor; ({})["__proto__"];',
  'import assert from "assert"; assert.ok = () => {};',
  'import assert = require("assert"); assert.ok = () => {};',
  'import { env } from "process"; env.A;',
  'export { env } from "process";',
  js('require("readline").createInterface(process.stdin).input.destroy();'),
  js('require("readline-sync").question("", { cd: true });'),
  "declare const process: any; process.env.A = 1;",
  'declare function require(name: string): any; require("a" + "b");',
  { "a.ts": 'import "./b";', "b.ts": "process.chdir('..');" },
  withHelper('import { openSync } from "node:fs";'),
  withHelper("setImmediate(() => {});"),
  withHelper("Math.random = () => 0;"),
])("each case needs a process of its own for %j", (sources) => {
  expect(isolationOf(sources)).toBe("process");
});

test("the code of a case counts as well", () => {
  expect(isolationOf("", ["1 + 1", "Math.random = () => 0"])).toBe("process");
});
