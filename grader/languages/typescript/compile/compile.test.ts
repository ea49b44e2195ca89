// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are students' source
import { describe, expect, test } from "vitest";
import { inspectFiles, runInMemory } from "../../../testing/memory-host.js";

const BESIDE = {
  "lib.ts": `export let count = 0;
    export const add = function (this: unknown) { return this ?? ++count; };
    export class Base { kind = "base"; }
    export interface Shape { sides: number }
    export default 7;`,
  "types.ts": "export type Word = string; (globalThis as any).loadedTypes();",
};

const TRIALS = [undefined, "lines", "variables"] as const;

/** Each sets `result`. The JSON is what TypeScript's own compiler makes of it. */
const PROGRAMS: [name: string, source: string, json: string][] = [
  [
    "an enum",
    "enum A { X, Y = 5, Z, N = -1 } const result = A;",
    '{"0":"X","5":"Y","6":"Z","X":0,"Y":5,"Z":6,"N":-1,"-1":"N"}',
  ],
  ["a constant enum of strings", 'const enum A { X = "x" } const result = A.X;', '"x"'],
  [
    "an enum of computed strings",
    'enum A { X = `x`, Y = "y" + "z" } const result = A;',
    '{"X":"x","Y":"yz"}',
  ],
  ["an enum of flags", "enum A { X = 1 << 1, Y } const result = A.Y;", "3"],
  ["an enum with a member of its name", "enum A { A, B } const result = A.B;", "1"],
  ["an enum in two parts", "enum A { X } enum A { Y = 1 } const result = [A.X, A.Y];", "[0,1]"],
  [
    "a namespace",
    "namespace A.B { export let n = 1; export const up = () => n++; } A.B.up(); const result = A;",
    '{"B":{"n":2}}',
  ],
  ["a namespace of types", "export namespace A { export type B = 1; } const result: A.B = 1;", "1"],
  [
    "parameter properties",
    "class A { z = 1; constructor(public x = 2, private readonly y = 3) {} } const result = new A();",
    '{"x":2,"y":3,"z":1}',
  ],
  [
    "parameter properties after super",
    'import { Base } from "./lib"; class A extends Base { constructor(public x: number) { super() } } const result = new A(1);',
    '{"kind":"base","x":1}',
  ],
  [
    "class fields",
    "abstract class A { a?: 1; b!: 1; declare c: 1; abstract d: 1; abstract e(): void; [key: string]: unknown } const result = Object.keys(new (A as any)());",
    '["a","b"]',
  ],
  [
    "a decorator and an accessor",
    "const twice = (f: any) => () => 2 * f(); class A { accessor n = 1; @twice m() { return 2; } } const result = [new A().n, new A().m()];",
    "[1,4]",
  ],
  [
    "using",
    "const result: number[] = []; { using a = { [Symbol.dispose]: () => result.push(2) }; result.push(1); }",
    "[1,2]",
  ],
  [
    "overloads",
    "export function f(a: 1): 1; export function f(a: any) { return a; } const result = f(1);",
    "1",
  ],
  [
    "casts",
    "const result = [<number>1, 2 as const, 3 satisfies number, [4][0]!, Array<number>(1).length];",
    "[1,2,3,4,1]",
  ],
  [
    "what is only declared",
    "declare const JSON: any; export declare function g(): void; const result = JSON.parse('1');",
    "1",
  ],
  [
    "imports of types",
    'import type { Word } from "./types"; import { type Word as W } from "./types"; import * as T from "./types"; import U = require("./types"); import {} from "./types"; const result: T.Word & U.Word = "a";',
    '"a"',
  ],
  [
    "exports of types",
    'export type { Word } from "./types"; export { type Word as W } from "./types"; type A = 1; export { A }; export default A; const result = 1;',
    "1",
  ],
  [
    "a type that is implemented",
    'import { Word } from "./types"; class A implements Word {} let b: typeof Word; const result = 1;',
    "1",
  ],
  [
    "live imports",
    'import seven, { add, count } from "./lib"; add(); add`x`; const result = { count, seven, own: ((count) => count)(0) };',
    '{"count":2,"seven":7,"own":0}',
  ],
  ["an import by require", 'import lib = require("./lib")\nconst result = lib.count', "0"],
  [
    "an import in a pattern",
    'import seven from "./lib"; const { a: result = seven } = {} as any;',
    "7",
  ],
  [
    "an import in an enum",
    'import seven from "./lib"; enum A { X = seven } const result = A.X;',
    "7",
  ],
  [
    "no semicolons",
    'import { add } from "./lib"\nfunction f() {\nconst a = [0]\nadd()\nlet b = a as number[]\n[b] = [[add()]]\ntype T = 1\n(b).push(3)\nreturn b }\nconst result = f()',
    "[2,3]",
  ],
  [
    "no spaces",
    "function f(){try{throw(Error)('a')}catch(e){return(e as any).message}}const a=f(),b=1,result=[a,b];do{}while(0)f()",
    '["a",1]',
  ],
  [
    "labelled loops",
    "const result = []; a: b: for (const x of [1, 2]) for (;;) { result.push(x); continue a; }",
    "[1,2]",
  ],
  [
    "a loop before else",
    "let result = 0; if (result) while (result) result--; else do result++; while (result < 50)",
    "50",
  ],
  ["hoisting", "const result = [f(), v]; var v = [1]; function f() { return 1; }", "[1,null]"],
  [
    "await in a variable",
    "const order = []; Promise.resolve().then().then(() => order.push(2)); const a = await 1, result = [order.push(a), order];",
    "[1,[1,2]]",
  ],
  [
    "a strict function",
    "function f(this: any) { 'use strict'; return this; } const result = [f()];",
    "[null]",
  ],
  [
    "a nameless default",
    'export default abstract class { abstract a(): void } import self from "./program"; const result = self.name;',
    '"default"',
  ],
  [
    "comments and a first line for the shell",
    "#!/usr/bin/env tsx\nconst /* a */ result // b\n= /* c */ [1] // d",
    "[1]",
  ],
];

describe.each(TRIALS)("with traces of %s", (traces) => {
  const trial = traces && { edits: [], budget: 1000, abandons: false, traces };

  test.each(PROGRAMS)("%s", async (_, source, json) => {
    const seen = await runInMemory({ "program.ts": source, ...BESIDE }, "result", { trial });
    expect(seen).toMatchObject({ ending: { kind: "finished" }, abandoned: [] });
    expect(JSON.stringify(seen.value)).toBe(json);
  });

  test.each([
    ["types", "interface A {\n  a: 1;\n}"],
    ["imports", 'import {\n  add,\n} from "./lib";'],
    ["a pattern", "const {\n  length,\n}: string[] = [];"],
    ["an enum", "enum A {\n  X, Y,\n}"],
    ["a namespace", "namespace A { export const a = 1,\n\n b = 2; }"],
    ["Windows line ends", "export {\r\n};\r\n"],
  ])("a crash is at its own line after %s", async (_, before) => {
    const source = `${before}\nfunction f(): void {\n  throw new Error("no");\n}`;
    const { ending } = await runInMemory({ "program.ts": source, ...BESIDE }, "f()", { trial });
    expect(ending).toMatchObject({ error: { nature: "deliberate" }, stack: [{ line: 5 }] });
  });

  test("a literal is replaced where it is a value", async () => {
    const source = `enum A { X = "a" } const { "a": b } = { "a": 'a' }; function f(c: "a") { return"a"; }`;
    const { value } = await runInMemory({ "program.ts": source }, "[A.X, b, f()]", {
      trial,
      replace: { a: "z" },
    });
    expect(value).toEqual(["a", "z", "z"]);
  });
});

test.each([
  ['import { count } from "./lib"; const f = () => count();', "count is not a function"],
  ['import { count } from "./lib"; const f = () => [...count];', "count is not iterable"],
  ['import { count } from "./lib"; const f = () => count++;', "Assignment to constant variable."],
])("the error of %j quotes no hook", async (source, message) => {
  const { ending } = await runInMemory({ "program.ts": source, ...BESIDE }, "f()");
  expect(ending).toMatchObject({ error: { message } });
});

test.each([
  ["const a = 1;\nconst a = [\n  2,\n];", 2],
  ["namespace A { export const a = 1; }\n\nlet b, b;", 3],
  ["function f() {\n  break;\n}", 2],
])("%j is a syntax error on line %d", (source, line) => {
  const { diagnostics } = inspectFiles({ "program.ts": source }).partialOutline;
  expect(diagnostics).toMatchObject([{ kind: "syntax", at: { line } }]);
});

test("in a real run, a function that needs no hook keeps its own text", async () => {
  const source = "function twice(n) { // doubles\n  return n*2;\n}";
  expect((await runInMemory({ "program.js": source }, "String(twice)")).value).toBe(source);
});
