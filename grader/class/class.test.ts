import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import type { Grade } from "../model/results/grade.js";
import { findSandbox, sandboxed } from "../run/pty/sandbox.js";
import { filesUnder } from "../support/system/files.js";
import { BIN, gradeCommand, onTerminal, processesMentioning, until } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { builtIn, executor, filesIn, workFor } from "../testing/work.js";
import { gradeAll } from "./grade-all.js";
import { ResultsFolder } from "./results/folder.js";

const COURSE = {
  "specs/hi/assignment.yaml":
    "version: 1\ntitle: Hi\nfiles: [hi]\nparts: [{ id: main, points: 10 }]\nlimits: { cpuSeconds: 0.5, memoryMb: 128, submissionFiles: 5 }",
  "fixtures/hi/main.yaml": "cases: [{ transcript: hello }]",
};
const RIGHT = 'console.log("hello");';

/** A course with a class in it. */
function classOf(students: Record<string, string>, more = {}): string {
  const files = Object.entries(students).map(([name, source]) => [`class/${name}/hi.ts`, source]);
  return folderWith({ ...COURSE, ...Object.fromEntries(files), ...more });
}

async function resultsOf(args: string[], cwd: string, env = {}): Promise<Record<string, Grade>> {
  const { stdout, stderr } = await gradeCommand([...args, "-f", "json"], cwd, env);
  expect(stdout, stderr).not.toBe("");
  return Object.fromEntries(
    JSON.parse(stdout).results.map((grade: Grade) => [grade.student, grade]),
  );
}

const contentsOf = (folder: string) =>
  filesUnder(folder)
    .filter(({ path }) => path.endsWith(".json"))
    .map(({ path, read }) => [path, read().toString()]);

test("a class ends in a table and its commonest mistakes, with a row for a student with no work", async () => {
  const course = classOf(
    { ann: RIGHT, bo: 'console.log("hello ");', cy: 'console.log("hello" + " ");' },
    { "class/di/notes.txt": "" },
  );
  const terminal = onTerminal(["class"], course);
  expect(await terminal.exited).toBe(1);
  expect(terminal.screen()).toMatch(
    /Grading █+ 4\/4[\s\S]*A class of 4 students: class[\s\S]*ann +10 \/ 10[\s\S]*di +no work found[\s\S]*2 {2}A line ends in a space/,
  );
});

test("a class with work at its top is ambiguous until the user says", async () => {
  const course = classOf({ ann: RIGHT, bo: RIGHT }, { "class/hi.ts": RIGHT });
  expect(await gradeCommand(["class"], course)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--class or --student"),
  });
  expect((await gradeCommand(["class", "--class"], course)).stdout).toMatch(/^A class of 2/);
  expect((await gradeCommand(["class", "--student"], course)).stdout).toMatch(/^One student/);
});

test("a student's text is no formula, and cannot restyle a terminal", async () => {
  const course = classOf({
    "=1+1": RIGHT,
    "\x1b[31mred, é": 'console.log("\\x1b]0;title\\x07\\x1b[8m"); throw new Error("\\x1b[2J");',
  });
  const rows = parse((await gradeCommand(["class", "-f", "csv"], course)).stdout, {
    columns: true,
  });
  expect(rows).toContainEqual(
    expect.objectContaining({ student: "'=1+1", score: "10", main: "10" }),
  );
  expect(
    (await gradeCommand(["class", "--verbose"], course)).stdout.replaceAll("\n", ""),
  ).not.toMatch(/\p{Cc}/u);
});

test("results are the same to the byte with one job, with eight, and on a busy machine", async () => {
  const sources = [
    RIGHT,
    "while (true) {}",
    'for (;;) console.log("a");',
    'setTimeout(() => console.log("hello"), 20);',
    "console.log(Math.random());",
    "null!.a;",
  ];
  const course = classOf(Object.fromEntries(sources.map((source, index) => [`s${index}`, source])));
  const alone = await gradeCommand(["class", "-f", "json", "-j", "1"], course);
  const hogs = [1, 2].map(() =>
    execa(process.execPath, ["-e", "for (;;);"], { reject: false, timeout: 60_000 }),
  );
  onTestFinished(() => void hogs.map((hog) => hog.kill()));
  expect((await gradeCommand(["class", "-f", "json", "-j", "8"], course)).stdout).toBe(
    alone.stdout,
  );
});

test("a link or an import that leads out of a submission is refused, and nothing outside is quoted", async () => {
  const course = classOf(
    { importer: 'import "../../secret";', linker: 'import "./words";', big: RIGHT },
    {
      "secret.ts": "CANARY (",
      "class/whole/a.txt": "",
      ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`class/big/${n}.txt`, ""])),
    },
  );
  symlinkSync(join(course, "secret.ts"), join(course, "class/linker/words.ts"));
  symlinkSync(join(course, "secret.ts"), join(course, "class/whole/hi.ts"));
  const results = await resultsOf(["class", "--sandbox", "off"], course);
  expect(Object.values(results).map(({ findings }) => findings[0]?.code)).toEqual([
    "too-large",
    "bad-import",
    "bad-import",
    "missing-file",
  ]);
  expect(JSON.stringify(results)).not.toContain("CANARY");
});

describe("the sandbox", () => {
  beforeEach(() => void needs("bwrap"));

  test("keeps each accident to its own grade", async () => {
    let connections = 0;
    const server = createServer((socket) => socket.end(String(++connections))).listen(
      0,
      "127.0.0.1",
    );
    onTestFinished(() => void server.close());
    await until(() => server.listening);
    const [outside, temporary, marker] = [folderWith(), folderWith(), `88.${process.pid}`];
    const course = classOf({ careful: RIGHT });
    const refused = (attempt: string) =>
      `const fs = require("fs"); try { ${attempt}; console.log("allowed"); } catch { ${RIGHT} }`;
    const accidents = {
      loop: "while (true) {}",
      flood: 'while (true) console.log("a");',
      memory: "const kept = []; while (true) kept.push(Buffer.alloc(9e6, 1));",
      child: `require("child_process").execSync("setsid sleep ${marker} >/dev/null 2>&1 &"); ${RIGHT}`,
      write: refused(`fs.writeFileSync("${outside}/a", "")`),
      beside: refused('fs.writeFileSync("../a", "")'),
      fixtures: refused(`fs.readFileSync("${course}/fixtures/hi/main.yaml")`),
      neighbour: refused(`fs.readFileSync("${course}/class/careful/hi.ts")`),
      environment: refused("process.env.SECRET.length"),
      network: `require("net").connect(${(server.address() as { port: number }).port}, "127.0.0.1").on("error", () => { ${RIGHT} });`,
    };
    for (const [name, source] of Object.entries(accidents))
      cpSync(folderWith({ "hi.ts": source }), join(course, "class", name), { recursive: true });

    const results = await resultsOf(["class", "--sandbox", "on"], course, {
      SECRET: "1",
      TMPDIR: temporary,
    });
    const losers = Object.values(results).filter(({ score }) => score !== 10);
    expect(losers.map(({ student, findings }) => [student, findings[0]?.code])).toEqual([
      ["flood", "too-much-output"],
      ["loop", "endless-loop"],
      ["memory", "out-of-memory"],
    ]);
    expect({ connections, written: readdirSync(outside), left: readdirSync(temporary) }).toEqual({
      connections: 0,
      written: [],
      left: [],
    });
    await until(
      () => [...processesMentioning(marker), ...processesMentioning(temporary)].length === 0,
    );
  });

  test("hides a course that lies inside a folder that programs need", async () => {
    const prefix = folderWith({
      "runtime.txt": "runtime",
      "course/fixture.txt": "secret",
      "course/dist/host.txt": "host",
    });
    const sandbox = await findSandbox([join(prefix, "course")]);
    if (!("program" in sandbox)) throw new Error(sandbox.unavailable);
    const [program = "", ...args] = sandboxed(
      sandbox,
      ["/bin/sh", "-c", `cd ${prefix}; cat *.txt */*.txt */*/*.txt`],
      [prefix, join(prefix, "course/dist/host.txt")],
    );
    expect((await execa(program, args, { reject: false })).stdout).toBe("runtimehost");
  });

  test("when absent is refused by on, warned of once by auto, and not mentioned to a student", async () => {
    const course = classOf({ ann: RIGHT, bo: RIGHT });
    const run = (args: string[], cwd = course) => gradeCommand(args, cwd, { PATH: "/nowhere" });
    expect(await run(["class", "--sandbox", "on"])).toMatchObject({ exitCode: 2, stdout: "" });
    expect((await run(["class"])).stderr.match(/no sandbox/g)).toHaveLength(1);
    expect(await run([], join(course, "class/ann"))).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

describe("stored results", () => {
  test("are reused until the work, the course or an option changes, and render without grading", async () => {
    const course = classOf({ ann: RIGHT, Bo: "1", "Zoë O'Neil": "" });
    const run = (...args: string[]) =>
      gradeCommand(
        ["class", "--results", "class/results", "--sandbox", "off", "-f", "csv", ...args],
        course,
      );
    await run();
    expect((await run()).stderr).toContain("Reused 3 of 3");
    writeFileSync(join(course, "class/Bo/hi.ts"), RIGHT);
    expect((await run()).stderr).toContain("Reused 2 of 3");
    expect((await run("--isolate")).stderr).toBe("");
    writeFileSync(join(course, "fixtures/hi/main.yaml"), "cases: [{ transcript: bye }]");
    const last = await run("--isolate");
    expect(last.stderr).toMatch(/^Bo, hi: 10 → 0 .*\nann, hi: 10 → 0 .*$/);
    expect((await gradeCommand(["report", "class/results", "-f", "csv"], course)).stdout).toBe(
      last.stdout,
    );
  });

  test("survive a kill, and merge by copying", async () => {
    const course = classOf(
      Object.fromEntries(
        Array.from({ length: 8 }, (_, index) => [
          `s${index}`,
          `console.log("hello${" ".repeat(index)}");`,
        ]),
      ),
    );
    await gradeCommand(["class", "--results", "whole"], course);
    const killed = execa(process.execPath, [BIN, "class", "--results", "resumed", "-j", "1"], {
      cwd: course,
      reject: false,
      env: { TMPDIR: folderWith() },
    });
    await until(() => existsSync(join(course, "resumed/hi/s2.json")));
    killed.kill("SIGKILL");
    await killed;
    expect((await gradeCommand(["class", "--results", "resumed"], course)).stderr).toContain(
      "Reused",
    );
    expect(contentsOf(join(course, "resumed"))).toEqual(contentsOf(join(course, "whole")));

    for (const shard of ["0123", "4567"]) {
      await gradeCommand(
        [...[...shard].map((index) => `class/s${index}`), "--results", shard],
        course,
      );
      cpSync(join(course, shard), join(course, "merged"), { recursive: true });
    }
    expect(contentsOf(join(course, "merged"))).toEqual(contentsOf(join(course, "whole")));
  });

  test("name a damaged or a newer file, and report the rest", async () => {
    const course = classOf({ ann: RIGHT, bo: RIGHT, cy: RIGHT });
    await gradeCommand(["class", "--results", "results"], course);
    writeFileSync(join(course, "results/hi/bo.json"), "{");
    writeFileSync(join(course, "results/hi/cy.json"), '{ "version": 99 }');
    expect(await gradeCommand(["report", "results"], course)).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining("ann"),
      stderr: expect.stringMatching(
        /bo.json: this result is damaged.*\n.*cy.json: .* newer release/,
      ),
    });
  });

  test("are never replaced by an error of ours", async () => {
    const results = new ResultsFolder(folderWith());
    const work = workFor(builtIn("hangman"), filesIn("reference/hangman"));
    await gradeAll([work], { executor, jobs: 1, results });
    const before = readFileSync(join(results.path, "hangman/sam.json"), "utf8");
    const language = { ...work.language, inspect: () => Promise.reject(new Error("broken")) };
    expect(
      (await gradeAll([{ ...work, language }], { executor, jobs: 1, results, isolate: true }))
        .grades[0]?.score,
    ).toBeNull();
    expect(results.find("hangman", "sam")?.result).toMatchObject({ score: 85, stale: true });
    await gradeAll([work], { executor, jobs: 1, results });
    expect(readFileSync(join(results.path, "hangman/sam.json"), "utf8")).toBe(before);
  });
});
