/** A class that is graded by a suite, beside the bare framework on the same work. */

import { symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import pLimit from "p-limit";
import { writeWithFolders } from "../grader/support/system/files.js";
import { CLEAN, newFolder, SANDBOX_ON, type SetUp, timeGrade } from "./measure.js";

export interface SuiteRow {
  name: string;
  ours: SetUp;
  bare: SetUp;
}

interface Framework {
  name: string;
  /** The student's file, and the suite's. */
  paths: [string, string];
  solution(student: number): string;
  head: string;
  test(number: number): string;
  command(checkout: string): string[];
}

const STUDENTS = 40;
const TESTS = 20;

/** Every fourth student is wrong for large numbers. */
const limit = (student: number): number => (student % 4 === 0 ? TESTS - 3 : 1000 + student);
const script = {
  solution: (student: number) => `exports.twice = (n) => Math.min(n, ${limit(student)}) * 2;\n`,
  test: (n: number) => `test("twice ${n}", () => {\n  expect(twice(${n})).toBe(${n * 2});\n});\n`,
};
const tool =
  (path: string, ...args: string[]) =>
  (checkout: string) => [process.execPath, join(checkout, "node_modules", path), ...args];

const FRAMEWORKS: Framework[] = [
  {
    name: "pytest",
    paths: ["twice.py", "test_twice.py"],
    solution: (student) => `def twice(n):\n    return min(n, ${limit(student)}) * 2\n`,
    head: "from twice import twice\n",
    test: (n) => `def test_twice_${n}():\n    assert twice(${n}) == ${n * 2}\n`,
    // Past any launcher on the PATH, as the grader goes.
    command: () => [pythonPath(), "-m", "pytest", "-q"],
  },
  {
    name: "jest",
    paths: ["twice.js", "twice.test.js"],
    ...script,
    head: 'const { twice } = require("./twice");\n',
    command: tool("jest/bin/jest.js"),
  },
  {
    name: "vitest",
    paths: ["twice.js", "twice.test.js"],
    ...script,
    head: 'import { expect, test } from "vitest";\nimport { twice } from "./twice";\n',
    command: tool("vitest/vitest.mjs", "run"),
  },
  {
    name: "node:test",
    paths: ["twice.js", "twice.test.js"],
    ...script,
    head: 'const { test } = require("node:test");\nconst { equal } = require("node:assert");\nconst { twice } = require("./twice");\n',
    test: (n) => `test("twice ${n}", () => {\n  equal(twice(${n}), ${n * 2});\n});\n`,
    command: () => [process.execPath, "--test"],
  },
];

export const SUITE_ROWS: SuiteRow[] = FRAMEWORKS.flatMap((framework) => [
  { name: `Suite: ${framework.name}`, ours: grading(framework, false), bare: bare(framework) },
  {
    name: `Suite: ${framework.name}, one test hidden`,
    ours: grading(framework, true),
    bare: bare(framework),
  },
]);

function grading(framework: Framework, isHiding: boolean): SetUp {
  return (checkout) => {
    const [own, suite] = framework.paths;
    const hidden = own.endsWith(".py") ? "test_twice_7" : "twice 7";
    const folder = folderWith(checkout, {
      "specs/twice/assignment.yaml":
        "version: 1\ntitle: Twice\nfiles: [twice]\nparts: [{ id: main, points: 20 }]\n",
      "fixtures/twice/main.yaml": `suite: ${suite}\n${isHiding ? `tests: { ${hidden}: { hidden: true } }` : ""}`,
      [`fixtures/twice/${suite}`]: suiteOf(framework),
      [`reference/twice/${own}`]: framework.solution(1),
      ...Object.fromEntries(students().map((n) => [`class/s${n}/${own}`, framework.solution(n)])),
    });
    const args = [join(folder, "class"), "--course", folder, "-f", "csv", ...SANDBOX_ON];
    return {
      time: async () => ({
        ms: (await timeGrade(checkout, args, { prints: /s4,.*\b18\b/ })).ms / STUDENTS,
      }),
    };
  };
}

/** As many at once as the grader runs, each student in a folder with the suite. */
function bare(framework: Framework): SetUp {
  return (checkout) => {
    const [own, suite] = framework.paths;
    const [command = "", ...args] = framework.command(checkout);
    return {
      async time() {
        const files = students().flatMap((n) => [
          [`s${n}/${own}`, framework.solution(n)],
          [`s${n}/${suite}`, suiteOf(framework)],
          [`s${n}/package.json`, "{}"],
        ]);
        const folder = folderWith(checkout, Object.fromEntries(files));
        const started = performance.now();
        await pLimit(availableParallelism()).map(students(), async (n) => {
          const { exitCode, all } = await execa(command, args, {
            ...CLEAN,
            // The grader loads no plug-in that happens to be installed either.
            env: { ...CLEAN.env, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
            cwd: join(folder, `s${n}`),
            all: true,
          });
          if (exitCode !== Number(n % 4 === 0))
            throw new Error(`${framework.name} did not run:\n${all}`);
        });
        return { ms: (performance.now() - started) / STUDENTS };
      },
    };
  };
}

function students(): number[] {
  return Array.from({ length: STUDENTS }, (_, index) => index);
}

function suiteOf({ head, test }: Framework): string {
  return head + Array.from({ length: TESTS }, (_, n) => test(n)).join("");
}

function folderWith(checkout: string, files: Record<string, string>): string {
  const folder = newFolder();
  for (const [path, text] of Object.entries(files)) writeWithFolders(join(folder, path), text);
  symlinkSync(join(checkout, "node_modules"), join(folder, "node_modules"));
  return folder;
}

function pythonPath(): string {
  return execaSync("python3", ["-c", "import sys; print(sys.executable)"], CLEAN).stdout;
}
