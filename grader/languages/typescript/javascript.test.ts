// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are students' source
/** The points and findings for what plain `node` takes. Behaviour is in the conformance table. */

import { describe, expect, test } from "vitest";
import { codesOf, type Files, failing, gradeFiles, tinyAssignment } from "../../testing/work.js";

const TWICE = "call: twice\ncases: [{ args: [2], returns: 4 }, { args: [5], returns: 10 }]";
const RIGHT = "function twice(n) { return 2 * n; }";

describe("a function is found", () => {
  test.each([
    ["js", "twice = function (n) { return 2 * n; };"],
    ["js", "Object.assign(globalThis, { twice: (n) => 2 * n });"],
    ["js", "this.twice = (n) => 2 * n;"],
    ["js", "if (true) { var twice = (n) => 2 * n; }"],
    ["js", `try { ${RIGHT} } finally {}`],
    ["js", "module.exports = { twice(n) { return 2 * n; } };"],
    ["js", "module.exports = function (n) { return 2 * n; };"],
    ["cjs", "const double = (n) => 2 * n; module.exports = double;"],
    ["js", `const exports = 5; ${RIGHT}`],
    ["js", "if (false) { var twice; } exports.twice = (n) => 2 * n;"],
    ["js", "exports.default = (n) => 2 * n;"],
    ["mjs", "export default { twice(n) { return 2 * n; } };"],
    ["mjs", "export default (n) => 2 * n;"],
    ["mjs", "const double = (n) => 2 * n; export { double as default };"],
    ["ts", "export default function (n: number): number { return 2 * n; }"],
    ["ts", "export = (n: number) => 2 * n;"],
    ["ts", `class Object {} const exports = 5, require = 6; export ${RIGHT}`],
    ["ts", `interface A {} export { A }; export default A; export enum B { C } export ${RIGHT}`],
    [
      "ts",
      'import path = require("path"); export const twice = (n: number) => 2 * n * path.sep.length;',
    ],
  ])("in %s, from %j", async (extension, source) => {
    const grade = await gradeFiles(tinyAssignment(TWICE), { [`program.${extension}`]: source });
    expect(grade).toMatchObject({ score: 10, findings: [] });
  });

  test("under a name of Node's own only if the student has set it", async () => {
    const assignment = tinyAssignment("call: escape\ncases: [{ args: [a], returns: a }]");
    const scoreOf = async (source: string) =>
      (await gradeFiles(assignment, { "program.js": source })).score;
    expect([await scoreOf("escape = (text) => text;"), await scoreOf("1;")]).toEqual([10, 0]);
  });

  test("by a step, as the only export", async () => {
    const assignment = tinyAssignment(
      'cases: [{ run: "const dog = new Dog(); String(dog.bark())", returns: woof }]',
    );
    const files = { "program.js": 'module.exports = class { bark() { return "woof"; } };' };
    expect((await gradeFiles(assignment, files)).score).toBe(10);
  });

  test.each([
    [`${RIGHT} module.exports = twice;`, 1, "missing-function"],
    ["module.exports = (n) => 2 * n;", 2, "not-written"],
  ])("but %j does not stand for a second one", async (source, missing, code) => {
    const assignment = tinyAssignment(
      "cases: [{ call: twice, args: [2], returns: 4 }, { call: square, args: [2], returns: 4 }]",
    );
    const grade = await gradeFiles(assignment, { "program.js": source });
    expect(failing(grade)).toHaveLength(missing);
    expect(codesOf(grade)).toEqual([code]);
  });

  test.each(["twice = ", "module.exports = ", "export default "])(
    "by the checks on the source, after %j",
    async (start) => {
      const part =
        "checks: [{ rule: signature, function: twice, params: [number], returns: number }]";
      const source = `/** @param {number} n @returns {number} */\n${start}function (n) { return 2 * n; };`;
      const grade = await gradeFiles(tinyAssignment(TWICE, { part }), { "program.js": source });
      expect(grade).toMatchObject({ score: 10, findings: [] });
    },
  );
});

test.each([
  "twice = function (n) { return n ? step() + twice(n - 1) : 0; }; step = () => 2;",
  "let twice, step; twice = (n) => (n ? step() + twice(n - 1) : 0); step = () => 2;",
  "module.exports = { step: () => 2, twice: (n) => n && module.exports.step() + module.exports.twice(n - 1) };",
  "const step = () => 2; module.exports = function again(n) { return n && step() + again(n - 1); };",
])("the calls of %j are followed", async (source) => {
  const part =
    "checks: [{ rule: recursion, function: twice }, { rule: must-call, function: twice, calls: [step] }]";
  const grade = await gradeFiles(tinyAssignment(TWICE, { part }), { "program.js": source });
  expect(codesOf(grade)).toEqual([]);
});

test("a comment counts above a member of the exports, and none is due in a block", async () => {
  const source = `// Doubling.\n\nif (true) { function helper() {} }
    module.exports = {
      // Doubles a number.
      twice: (n) => 2 * n,
    };`;
  const assignment = tinyAssignment(TWICE, { part: "checks: [{ rule: comments }]" });
  expect((await gradeFiles(assignment, { "program.js": source })).findings).toEqual([]);
});

test.each([
  ["js", "module.exports = twise;"],
  ["js", "module.exports = { twise };"],
  ["js", "module.export.twice = twice;"],
  ["mjs", "export default twise;"],
  ["ts", "console.log(twise(2));"],
])("in %s, %j crashes the load, and is a finding that costs nothing", async (extension, last) => {
  const grade = await gradeFiles(tinyAssignment(TWICE), {
    [`program.${extension}`]: `${RIGHT}\n${last}`,
  });
  expect(grade).toMatchObject({ score: 10, findings: [{ code: "crash", line: 2, cost: 0 }] });
});

test.each([
  ["module.exports = twice;", "missing-function"],
  ["function twice(n) { return n; }\nrequire('assert')(twice(2) === 4);", "wrong-return"],
])("the crash of %j is not told beside its cause", async (source, code) => {
  expect(codesOf(await gradeFiles(tinyAssignment(TWICE), { "program.js": source }))).toEqual([
    code,
  ]);
});

test.each([
  ["js", '"use strict"; 010;\n1;', 1],
  ["js", '"\\033"; 09;\nlet a = (1;', 2],
  ["js", "1;\nlet a: number = 1;", 2],
  ["js", "let a;\nlet a;", 2],
  ["js", "1;\nclass A { accessor a = 1; }", 2],
  ["js", "1;\nfunction g() { await twice(1); }", 2],
  ["cjs", "1;\nconst exports = 5;", 2],
  ["mjs", '1;\n"\\033";', 2],
  ["mjs", "1;\nwith (Math) {}", 2],
  ["mjs", "1;\n<!-- a", 2],
  ["mjs", "function g() {}\nfunction g() {}", 2],
  ["mjs", 'import { sep } from "path";\nconst sep = 1;', 2],
  ["mjs", "1;\nexport { twise };", 2],
  ["ts", "1;\n09;", 2],
])("in %s, %j is a syntax error on line %d", async (extension, source, line) => {
  const grade = await gradeFiles(tinyAssignment(TWICE), {
    [`program.${extension}`]: `${source}\n${RIGHT}`,
  });
  expect(grade).toMatchObject({ score: 0, findings: [{ code: "syntax-error", line }] });
});

test.each([
  ["js", 'const { twice } = require(require("path").join(__dirname, "h.js"));'],
  ["js", 'const [{ twice }] = ["h"].map((name) => require(`./${name}`));'],
  ["ts", 'const name = "h"; const { twice } = await import(`./${name}.js`);'],
  [
    "mjs",
    'import { createRequire } from "module"; const { twice } = createRequire(import.meta.url)("./h");',
  ],
])("in %s, a ban sees what %j loads, and nothing beside it", async (extension, source) => {
  const assignment = tinyAssignment(TWICE, { rest: "banned: { while-loop: 3 }" });
  const files = {
    [`program.${extension}`]: source,
    "h.js": "exports.twice = (n) => 2 * n;\nwhile (false);",
    "scratch.js": "while (false);",
    "broken.js": "(",
  };
  expect(await gradeFiles(assignment, files)).toMatchObject({
    score: 7,
    findings: [{ code: "banned/while-loop", file: "h.js", line: 2 }],
  });
});

test("a case replaces a literal in a file that is loaded by a computed name", async () => {
  const assignment = tinyAssignment("cases: [{ replace: { codes: plant }, transcript: plant }]");
  const files = {
    "program.js": 'console.log(require(__dirname + "/secret"));',
    "secret.js": 'module.exports = "codes";',
  };
  expect((await gradeFiles(assignment, files)).score).toBe(10);
});

const WRONG = "(n) {\n  return 2 + n;\n}";

test.each<[string, Files]>([
  ["old literals", { "program.js": `<!-- a\n"\\033"; with (Math) 09; function twice${WRONG}` }],
  ["an undeclared function", { "program.js": `count = 0;\ntwice = function ${WRONG};` }],
  ["the only export", { "program.js": `\nmodule.exports = function ${WRONG};` }],
  ["a default export", { "program.mjs": `\nexport default function ${WRONG}` }],
  [
    "names of a script's",
    {
      "program.ts": `import { sep } from "path"; class Object {} const exports = sep, require = 1;\nexport function twice${WRONG}`,
    },
  ],
  [
    "a computed name",
    {
      "program.js": 'const { twice } = require("./" + "h");',
      "h.js": `\nexports.twice = function ${WRONG};`,
    },
  ],
])("the faulty line is found beside %s", async (_, files) => {
  const { findings } = await gradeFiles(tinyAssignment(TWICE), files, { quick: false });
  expect(findings).toMatchObject([{ verified: true, file: Object.keys(files).at(-1), line: 3 }]);
});

test.each([
  ["ts", 'import { two } from "./none";', "bad-import"],
  ["ts", '\nimport { two } from "./broken";', "syntax-error"],
  ["js", 'const { two } = require("./" + "none");', "bad-import"],
])("in %s, no edit is offered in place of what %j lacks", async (extension, first, code) => {
  const files = {
    [`program.${extension}`]: `${first}\nfunction twice(n) { return two * n; }`,
    "broken.js": "exports.two = (2",
  };
  const grade = await gradeFiles(tinyAssignment(TWICE), files, { quick: false });
  expect(grade.findings.filter(({ verified }) => verified)).toEqual([]);
  expect(codesOf(grade)).toContain(code);
});

test.each([
  ["a program", "cases: [{ transcript: '4' }]"],
  ["a function", TWICE],
])("%s is not charged for a package that is slow to import", async (_, cases) => {
  const assignment = tinyAssignment(cases, {
    rest: "packages: { npm: [slow] }\nlimits: { cpuSeconds: 0.3 }",
    files: {
      "node_modules/slow/package.json": '{ "version": "1.0.0" }',
      "node_modules/slow/index.js": "while (process.cpuUsage().user < 1.5e6); exports.two = 2;",
    },
  });
  const source = `const { two } = require("slow");
    function twice(n) { for (let i = 0; i < 1e4; i++); return two * n; }
    console.log(twice(2));`;
  expect(await gradeFiles(assignment, { "program.js": source })).toMatchObject({ score: 10 });
});

describe("a stub keeps the type of what it stands in for", () => {
  const HELPER = `export function roll(sides: number) { return sides; }
    export async function fetchWord() { return "real"; }
    export const pick = () => 1, pickTwice = () => [pick(), pick()];`;
  test.each([
    "Date() === new Date(1e12).toString() && +new Date() === 1e12 && +new Date(5) === 5",
    "new Date() instanceof Date && new Date().constructor === Date && Date.length === 7",
    "+new (class extends Date {})() === 1e12 && structuredClone(new Date()) instanceof Date",
    "new Intl.DateTimeFormat('en', { year: 'numeric' }).format() === '2001'",
    "Date.name === 'Date' && Date.now.name === 'now' && Date.UTC(1970) === 0",
    "Math.random() === 0.5 && Math.random.name === 'random'",
    "roll(6) === 3 && roll.name === 'roll' && roll.length === 1",
    "fetchWord().then((word) => word === 'stub')",
    "String(pickTwice()) === '2,2'",
  ])("%s", async (claim) => {
    const stubs =
      "{ Date.now: [1000000000000], Math.random: [0.5], roll: [3], fetchWord: [stub], pick: [2] }";
    const assignment = tinyAssignment(`cases: [{ call: holds, stubs: ${stubs}, returns: true }]`, {
      files: { "specs/tiny/typescript/provided/dice.ts": HELPER },
    });
    const source = `import { roll, fetchWord, pickTwice } from "./dice.js"; const holds = () => ${claim};`;
    expect((await gradeFiles(assignment, { "program.mjs": source })).score).toBe(10);
  });
});
