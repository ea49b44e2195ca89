// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are students' source
/**
 * Small valid programs, scripts and modules, made of what is easy to run wrongly. None holds a race:
 * plain `node` does the same with each on every run.
 */

import fc from "fast-check";
import type { Program } from "./conformance.js";

type Kind = "script" | "module";

/** In a template, `§` is a name of its own, `¤` a literal, and `…` some further statements. */
type Templates = Record<Kind | "both", string[]>;

const NAMES: Templates = {
  both: `Object Promise Symbol Map Set Error Array Buffer Reflect Boolean Date name error value of async
    type declare get $ é __grade __importStar _a a_1`.split(/\s+/),
  script: "let yield await static public package interface".split(" "),
  module: "exports require module __filename __dirname __esModule __proto__ Math String".split(" "),
};

const LITERALS: Templates = {
  both: [
    ...["1_000", "0x1F", "0b11", "-0", ".5e1", '"<!--"', "'\\x41\\u{1F7E9}\\0'", "`a${1}\n-->`"],
    ...[
      "/[/]<!--/u",
      "[, 1]",
      "({ a: 1, 2: [] })",
      "1 < 2 > (0)",
      "0 ? (1) : (a) => a",
      "(() => {}).name",
    ],
  ],
  script: ["09", "010", "08.5", "-07", '"\\033".length', "'\\8\\101'", "typeof this"],
  module: ["this", "typeof import.meta.url"],
};

const STATEMENTS: Templates = {
  both: [
    "var § = ¤; console.log(§);",
    "console.log(§); { var § = ¤; }",
    "console.log(§()); function §() { return ¤; }",
    "var [§ = ¤] = []; console.log({ § });",
    "var § = () => {}; console.log(§.name);",
    "for (var § of [1, 2]) { if (§ > 1) continue; … }",
    "out: for (let i = 0; i < 40; i++) do { if (i > 33) break out; } while (false);",
    "try { … throw ¤; } catch (§) { console.log(§); } finally { … }",
    "switch (¤) { default: … case 1: console.log(1); }",
    "(function (§) { console.log(§, typeof this); … })(¤);",
    "…",
  ],
  script: [
    "§ = ¤; console.log(§);",
    "§ = function () { … }; §();",
    "console.log(typeof §); if (true) { function §() {} } console.log(typeof §);",
    "with ({ §: ¤ }) { console.log(§); … }",
    "console.log(¤); <!-- a comment",
    "/* a\n */ --> a comment",
    'console.log(require(`./${"script"}.cjs`), require("./" + "data"));',
    'console.log(require("./script.cjs").count++);',
  ],
  module: [
    "const § = ¤; console.log(§);",
    "class § { static a = ¤; } console.log(§, new §());",
    "try { §; } catch (early) { console.log(early.name); } export let § = ¤;",
    "export const § = ¤; try { § = 1; } catch (fixed) { console.log(fixed.name); }",
    "export function §() { … } §();",
    'import { count as §, add as add§ } from "./module.mjs"; add§(); console.log(§);',
    'import * as § from "./module.mjs"; console.log(§.default, §.count);',
    'console.log(§); import § from "./script.cjs";',
    "await 0; …",
  ],
};

/** `later` is one kind of timer for a whole program, since two kinds would race. */
const QUEUES = [
  "process.nextTick(() => { … });",
  "queueMicrotask(() => { … });",
  "(async () => {})().then(() => { … });",
  "(async () => { … await 0; … })();",
  "later(() => { … });",
];

const ENDINGS = [
  "process.exit(3);",
  "process.exitCode = 4;",
  "null.length;",
  "missing();",
  'throw new RangeError("no");',
  "later(() => { … null.length; });",
  "process.nextTick(() => process.exit(5));",
  '(async () => { throw new TypeError("no"); })();',
  'process.on("exit", (status) => console.log(status)); process.exitCode = 6;',
];

const QUESTIONS: Record<Kind, string[]> = {
  script: [
    'console.log(require("readline-sync").question("? "));',
    `const rl = require("readline").createInterface(process.stdin, process.stdout);
     rl.question("? ", (answer) => { console.log(answer); … rl.close(); … }); return;`,
  ],
  module: [
    `import { createInterface } from "node:readline/promises";
     const rl = createInterface(process.stdin, process.stdout);
     console.log(await rl.question("? ")); rl.close();`,
  ],
};

const FUNCTIONS: Record<Kind, string[]> = {
  script: ["f = () => [¤];", "{ function f() { return [¤]; } }", "if (true) var f = () => [¤];"],
  module: ["export const f = () => [¤];", "export async function f() { return [¤]; }"],
};

const BESIDE = {
  "script.cjs": 'console.log("script"); exports.count = 0;',
  "module.mjs": 'export let count = 0; export const add = () => count++; export default "module";',
  "data.json": "[1]",
};

export const javascriptPrograms: fc.Arbitrary<Program> = fc
  .constantFrom<Kind>("script", "module")
  .chain((kind) => {
    const anyOf = (templates: Templates) => fc.constantFrom(...templates.both, ...templates[kind]);
    const names = [...NAMES.both, ...NAMES[kind]];
    return fc.record({
      kind: fc.constant(kind),
      timer: fc.constantFrom("setImmediate", "setTimeout"),
      names: fc.shuffledSubarray(names, { minLength: 10, maxLength: 10 }),
      statements: fc.array(anyOf(STATEMENTS), { minLength: 3, maxLength: 9, size: "max" }),
      literals: fc.array(anyOf(LITERALS), { minLength: 1, maxLength: 9 }),
      queued: fc.array(fc.option(fc.constantFrom(...QUEUES), { freq: 4 }), {
        maxLength: 12,
        size: "max",
      }),
      // A function's value is compared only where the file loads to its end unasked.
      extra: fc.oneof(
        fc.record({ last: fc.constantFrom(...FUNCTIONS[kind]) }),
        fc.record({ last: fc.constantFrom(...ENDINGS) }),
        fc.record({
          first: fc.constantFrom(...QUESTIONS[kind]),
          last: fc.constantFrom("", ...ENDINGS),
        }),
      ),
    });
  })
  .map(({ kind, timer, names, statements, literals, queued, extra }) => {
    let [marks, used] = [0, 0];
    const further = (): string => {
      const mark = marks++;
      return `console.log(${mark}); ${queued[mark]?.replace(/…/g, further) ?? ""}`;
    };
    const fill = (template: string, index: number): string =>
      template
        .replace(/…/g, further)
        .replace(/§/g, () => names[index % names.length] as string)
        .replace(/¤/g, () => literals[used++ % literals.length] as string);
    const first = "first" in extra ? extra.first : "";
    const start = `${kind === "module" ? "export " : ""}const later = ${timer};`;
    const source = [start, first, ...statements, extra.last].map(fill).join("\n");
    return { source: `${source}\n`, inputs: first ? ["a"] : [], beside: BESIDE };
  });
