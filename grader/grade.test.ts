import { describe, expect, test } from "vitest";
import { grade } from "./grade.js";
import { hasFullMarks } from "./model/results/grade.js";
import { withRunnable } from "./run/prepare.js";
import { assembleCopy } from "./submissions/work-copy.js";
import {
  builtIn,
  codesOf,
  type Edit,
  edited,
  executor,
  failing,
  filesIn,
  gradeFiles,
  workFor,
  worksOf,
} from "./testing/work.js";

const wordle = filesIn("reference/wordle");

test.each([
  ["wordle", 80, 0],
  ["hangman", 85, 0],
  ["wheel-of-fortune", 90, 5],
])("the reference for %s earns full marks", async (id, points, extraCredit) => {
  const result = await gradeFiles(builtIn(id), filesIn(`reference/${id}`));
  expect(result).toMatchObject({ score: points, maxScore: points, extraCredit, findings: [] });
});

test.each([
  ["alice", [85, 90, 80]],
  ["bob", [81.5, 67]],
  ["carol", [70, 78]],
  ["dave", [63, 68]],
  ["erin", [85, 90, 80]],
  ["frank", [85, 56.5]],
])("%s gets %j", async (student, scores) => {
  expect((await gradesOf(student)).map(({ score }) => score)).toEqual(scores);
});

test.each(["alice", "bob", "carol", "dave", "erin", "frank"])(
  "%s gets the same grades warm and isolated",
  async (student) => expect(await gradesOf(student, true)).toEqual(await gradesOf(student)),
);

function gradesOf(student: string, isolate = false) {
  return Promise.all(
    worksOf(student).map((work) => grade(work, { executor, quick: true, isolate })),
  );
}

test("alice really runs warm", async () => {
  for (const work of worksOf("alice")) {
    expect(
      await withRunnable(
        work,
        assembleCopy(work),
        { executor },
        async ({ inspection }) => inspection.isolation !== "process",
      ),
    ).toBe(true);
  }
});

const IO = 'import { input, isMain } from "./io";';
const ASYNC: Edit[] = [
  [/= input\(/g, "= await input("],
  [
    "function inputGuess(expectedLength: number): string",
    "async function inputGuess(expectedLength: number): Promise<string>",
  ],
  ["function main(): void", "async function main(): Promise<void>"],
  ["= inputGuess(", "= await inputGuess("],
];
const reading = (code: string): Edit => [IO, `import { isMain } from "./io";\n${code}`];

/**
 * The parts that read input or depend on how the file is laid out. The rest would only cost time.
 */
const INTERACTIVE = ((whole) => ({
  ...whole,
  cases: whole.cases.filter(
    ({ part, hidden }, index, all) =>
      (part === "main" && !hidden) ||
      part === "input-guess" ||
      all.findIndex((other) => other.part === part) === index,
  ),
}))(builtIn("wordle"));

describe("a correct Wordle passes with", () => {
  test.each<[string, Edit[]]>([
    [
      "readline-sync",
      [reading('import readlineSync from "readline-sync";\nconst input = readlineSync.question;')],
    ],
    [
      "prompt-sync",
      [
        reading(
          'import promptSync from "prompt-sync";\nconst input = promptSync({ sigint: true });',
        ),
      ],
    ],
    [
      "fs.readSync",
      [
        reading(
          'import * as fs from "fs";\n/** Reads. */\nfunction input(p: string): string {\n  process.stdout.write(p);\n  const b = Buffer.alloc(99);\n  return b.toString("utf8", 0, fs.readSync(0, b) - 1);\n}',
        ),
      ],
    ],
    [
      "readline/promises, opened at the top and closed under the guard",
      [
        reading(
          'import { createInterface } from "node:readline/promises";\nconst rl = createInterface({ input: process.stdin, output: process.stdout });\n/** Reads. */\nconst input = (p: string): Promise<string> => rl.question(p);',
        ),
        ...ASYNC,
        ["  main();", "  await main();\n  rl.close();"],
      ],
    ],
    [
      "readline, opened for each question, beside a live timer",
      [
        reading(
          'import readline from "readline";\n/** Reads. */\nfunction input(p: string): Promise<string> {\n  const rl = readline.createInterface(process.stdin, process.stdout);\n  const timer = setInterval(() => {}, 1000);\n  return new Promise((done) => rl.question(p, (line) => { clearInterval(timer); rl.close(); done(line); }));\n}',
        ),
        ...ASYNC,
        ["  main();", "  main().catch(console.error);"],
      ],
    ],
    [
      "import.meta.main",
      [
        [", isMain", ""],
        ["isMain(import.meta.url)", "import.meta.main"],
      ],
    ],
    [
      "require.main",
      [
        [", isMain", ""],
        ["isMain(import.meta.url)", "require.main === module"],
      ],
    ],
    [
      "process.argv[1]",
      [
        [
          IO,
          'import { input } from "./io.js";\nimport { fileURLToPath } from "url";\nconst __filename = fileURLToPath(import.meta.url);',
        ],
        ["isMain(import.meta.url)", "process.argv[1] === __filename"],
      ],
    ],
    [
      "the handout's own spelling and arrow functions",
      [
        [/containsChar/g, "contains_char"],
        [
          "export function inputGuess(expectedLength: number): string {",
          "export const inputGuess = (expectedLength: number): string => {",
        ],
        ["./io", "./io.ts"],
      ],
    ],
    [
      "an Error instead of assert",
      [
        ['import assert from "node:assert";\n', ""],
        [/assert\((.*)\);/g, 'if (!($1)) throw new RangeError("no");'],
      ],
    ],
    [
      "state at the top of the module",
      [
        ["  let turn = 0;\n", ""],
        ["const MAX_TURNS = 6;", "const MAX_TURNS = 6;\nlet turn = 0;"],
      ],
    ],
    [
      "CRLF and a BOM",
      [
        [/\n/g, "\r\n"],
        [/^/, "\uFEFF"],
      ],
    ],
  ])("%s", async (_, edits) => {
    const result = await gradeFiles(INTERACTIVE, edited(wordle, ...edits));
    expect(result.findings).toEqual([]);
    expect(hasFullMarks(result)).toBe(true);
  });

  test("its helpers in a second file, in a subfolder, beside a tampered io.ts", async () => {
    const [head = "", tail = ""] = (wordle["ex03_wordle.ts"] ?? "").split("/** Asks for");
    const result = await gradeFiles(builtIn("wordle"), {
      "src/Wordle.ts": `/** The game. */\n${IO}\nimport { emojified } from "./boxes";\nexport const author = "123456789";\nconst MAX_TURNS = 6;\n/** Asks for${tail}`,
      "src/boxes.ts": head.replace(IO, "").replace(/.*(author|MAX_TURNS).*/g, ""),
      "src/io.js": "throw 1",
      "tsconfig.json": "{ not json",
    });
    expect(result).toMatchObject({ score: 80, findings: [] });
  });
});

test.each([
  "main();",
  "await main();",
  "Promise.resolve(main()).catch(console.error);\nprocess.exitCode = 0;",
])("unexported functions and a bare %s lose only the silent-on-import check", async (start) => {
  const files = edited(wordle, [/export /g, ""], [", isMain", ""], [/if \(isMain[\s\S]*/, start]);
  expect(failing(await gradeFiles(INTERACTIVE, files))).toEqual(["main/is silent on import"]);
});

test("a game written as a script keeps the points of its functions", async () => {
  const files = edited(
    filesIn("reference/hangman"),
    ["export function main(): void {", ""],
    [/}\n\nif \(isMain[\s\S]*/, ""],
    [", isMain", ""],
  );
  expect(failing(await gradeFiles(builtIn("hangman"), files))).toEqual([]);
});

test.each([
  "const game = new Game();\ngame.play();",
  "const game = new (class { constructor() { new Game().play(); } })();",
])("a game that is started by %s keeps the points of its functions", async (start) => {
  const game = `class Game {\n  play(): void {\n    run();\n  }\n}\n${start}`;
  const files = edited(
    filesIn("reference/hangman"),
    ["function main", "function run"],
    [/if \(isMain[\s\S]*/, game],
  );
  expect(failing(await gradeFiles(builtIn("hangman"), files))).toEqual([]);
});

test("a syntax error in one file leaves the other files their points", async () => {
  const files = edited(filesIn("submissions/alice"), [
    "function initPuzzle(",
    "function initPuzzle((",
  ]);
  const result = await gradeFiles(builtIn("wheel-of-fortune"), files);
  expect(codesOf(result)).toEqual(["syntax-error"]);
  expect(result.score).toBe(70);
});

test("an error of ours is no zero", async () => {
  const work = workFor(builtIn("wordle"), wordle);
  const launcher = () => ({ command: ["/no/such/runtime"], readable: [], helperProcesses: 0 });
  const result = await grade({ ...work, language: { ...work.language, launcher } }, { executor });
  expect(result).toMatchObject({ score: null, findings: [{ code: "grader-error" }] });
  expect(new Set(result.parts.flatMap(({ checks }) => checks.map(({ status }) => status)))).toEqual(
    new Set(["error"]),
  );
});
