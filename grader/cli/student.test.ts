import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { packageFolder, packageVersion } from "../support/system/installation.js";
import { BIN, gradeCommand, onTerminal, processesMentioning, until } from "../testing/cli.js";
import { folderWith, under } from "../testing/folders.js";
import { sandbox } from "../testing/needs.js";
import { edited, filesIn } from "../testing/work.js";

const wordle = filesIn("reference/wordle");

/** Where there is no sandbox, `auto` would warn of that. */
const QUIET_SANDBOX = ["--sandbox", sandbox ? "on" : "off"];

describe("grading", () => {
  test("alice has full marks in all three, and nothing is left behind", async () => {
    const temporary = folderWith();
    const args = ["submissions/alice", ...QUIET_SANDBOX];
    const { stdout, stderr, exitCode } = await gradeCommand(args, undefined, { TMPDIR: temporary });
    for (const marks of [
      "80 / 80",
      "85 / 85",
      "90 / 90",
      "Still to come: 20 points marked by hand",
    ])
      expect(stdout).toContain(marks);
    expect({ stderr, exitCode, left: readdirSync(temporary) }).toEqual({
      stderr: "",
      exitCode: 0,
      left: [],
    });
  });

  test("lost points give status 1, and JSON that repeats to the byte", async () => {
    const run = () => gradeCommand(["submissions/bob", "-a", "wordle", "--format", "json"]);
    const [first, second] = [await run(), await run()];
    expect(first.exitCode).toBe(1);
    expect(first.stdout).toBe(second.stdout);
    expect(JSON.parse(first.stdout)).toMatchObject({
      version: 1,
      results: [
        {
          student: "bob",
          assignment: "wordle",
          language: "typescript",
          score: 67,
          maxScore: 80,
          deductions: 3,
          extraCredit: 0,
          manualPending: 20,
        },
      ],
    });
  });

  test("--only narrows, and says so", async () => {
    const { stdout, exitCode } = await gradeCommand(["submissions/bob", "--only", "containsChar"]);
    expect(exitCode).toBe(0);
    expect(stdout).toContain("10 / 10 in these checks");
    expect(stdout).not.toContain("Every automatic point");
  });

  test.each([
    ["a name that a browser changed", { "Ex03_Wordle (1).ts": wordle["ex03_wordle.ts"] ?? "" }, []],
    ["a name that an editor changed", { "é x/wordle.ts.txt": wordle["ex03_wordle.ts"] ?? "" }, []],
    ["UTF-16", { "wordle.ts": Buffer.from(`\uFEFF${wordle["ex03_wordle.ts"]}`, "utf16le") }, []],
    [
      "Windows-1252",
      { "wordle.ts": Buffer.from(`// Zo\xEB\n${wordle["ex03_wordle.ts"]}`, "latin1") },
      [],
    ],
    [
      "any name, when the assignment is given",
      { "mine.ts": wordle["ex03_wordle.ts"] ?? "" },
      ["mine.ts", "-a", "wordle"],
    ],
  ])("a file with %s gets the clean result", async (_, files, args) => {
    const { stdout, exitCode } = await gradeCommand(args, folderWith(files), {
      LANG: "C",
      LC_ALL: "C",
    });
    expect(stdout).toContain("80 / 80");
    expect(exitCode).toBe(0);
  });

  test("two candidates for one file are both named", async () => {
    const { stdout } = await gradeCommand([], folderWith({ ...wordle, "wordle.ts": "1" }));
    expect(stdout).toContain("`ex03_wordle.ts` and `wordle.ts` could each be");
  });

  test.each([
    [["."], "ex03_wordle (or wordle)"],
    [["nowhere"], "nowhere: there is no such file or folder"],
    [["-a", "wordl"], 'Did you mean "wordle"?'],
    [["--course", "."], ". is not a course"],
    [["--format", "xml"], "Allowed choices"],
  ])("grade %j exits 2 and says why", async (args, reason) => {
    const { stdout, stderr, exitCode } = await gradeCommand(args, folderWith());
    expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 2 });
    expect(stderr).toContain(reason);
  });

  test("a broken fixture grades nobody", async () => {
    const course = folderWith({
      ...under("specs/wordle", filesIn("specs/wordle")),
      "fixtures/wordle/main.yaml": "cases:\n  - nme: a",
      ...wordle,
    });
    expect(await gradeCommand([], course)).toMatchObject({
      stdout: "",
      stderr: 'fixtures/wordle/main.yaml:2:5: Unknown key "nme". Did you mean "name"?',
      exitCode: 2,
    });
  });

  test("Ctrl-C leaves no process and no file", async () => {
    const temporary = folderWith();
    const folder = folderWith({
      "hangman.ts": "export function getLetter() { /^(a+)+$/.test('a'.repeat(60) + 'b'); }",
    });
    const terminal = onTerminal([], folder, { TMPDIR: temporary });
    await until(() =>
      readdirSync(temporary).some(
        (name) =>
          existsSync(join(temporary, name, "job.json")) &&
          readFileSync(join(temporary, name, "job.json")).length > 0,
      ),
    );
    terminal.pty.write("\x03");
    expect(await terminal.exited).toBe(130);
    expect(readdirSync(temporary)).toEqual([]);
    await until(() => processesMentioning(temporary).length === 0);
  });

  const gradeInShell = (rest: string) => {
    const line = `"$0" "$1" submissions/alice -a hangman ${QUIET_SANDBOX.join(" ")} ${rest}`;
    return execa("sh", ["-c", line, process.execPath, BIN], { reject: false });
  };

  test("a closed pipe is no error", async () => {
    expect((await gradeInShell("| true")).stderr).toBe("");
  });

  test("a full disk is named", async ({ skip }) => {
    skip(!existsSync("/dev/full"), "needs /dev/full");
    expect(await gradeInShell("> /dev/full")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("no space left"),
    });
  });

  test("--version and list", async () => {
    expect((await gradeCommand(["--version"])).stdout).toBe(packageVersion());
    expect((await gradeCommand(["list"])).stdout).toMatch(
      /wordle +Wordle · 80 automatic, 20 by hand/,
    );
  });
});

describe("play", () => {
  test("runs a reference on the user's terminal", async () => {
    const terminal = onTerminal(["play", "wordle"]);
    await terminal.answer("word: ", "codes");
    await terminal.sees("You won in 1/6 turns!");
    expect(await terminal.exited).toBe(0);
  });

  test.each([
    ["Ctrl-C", "\x03", 130],
    ["end of input", "\x04", 0],
  ])("ends quietly on %s", async (_, key, status) => {
    const terminal = onTerminal(["play", "wheel-of-fortune", "--", "--vowels"]);
    await terminal.sees("4. Buy a vowel\nYour choice: ");
    terminal.pty.write(key);
    expect(await terminal.exited).toBe(status);
    expect(terminal.screen()).toMatch(/Your choice: (\^C)?\n?$/);
  });

  test("prefers a path of the same name, unless told otherwise", async () => {
    const folder = folderWith({
      "wordle/wordle.ts": 'console.log("mine");\n(undefined as any).x;',
    });
    expect(await gradeCommand(["play", "wordle"], folder)).toMatchObject({
      stdout: "mine",
      stderr: expect.stringMatching(/TypeError.*\n {4}at wordle.ts:2$/),
    });
    expect((await gradeCommand(["play", "wordle", "--reference"], folder)).stdout).toContain(
      "=== Turn 1/6 ===",
    );
  });
});

test("start writes a folder that an editor accepts, and never overwrites", async () => {
  const folder = folderWith();
  await gradeCommand(["start", "hangman"], folder);
  const own = join(folder, "hangman");
  expect(readdirSync(own)).toEqual(
    expect.arrayContaining(["handout.md", "hangman.ts", "io.ts", "words.ts"]),
  );
  writeFileSync(
    join(own, "mine.ts"),
    'import { question } from "readline-sync";\nif (import.meta.main) console.log(question(process.cwd()));',
  );
  expect(
    await execa(process.execPath, [join(packageFolder("typescript"), "bin/tsc")], {
      cwd: own,
      reject: false,
    }),
  ).toMatchObject({ stdout: "", exitCode: 0 });

  const { stdout } = await gradeCommand([], own);
  expect(stdout).toContain("0 / 85");
  expect(stdout.split("\n").length).toBeLessThanOrEqual(24);

  writeFileSync(join(own, "hangman.ts"), "mine");
  expect((await gradeCommand(["start", "hangman"], folder)).stdout).toContain(
    "kept   hangman/hangman.ts",
  );
  expect(readFileSync(join(own, "hangman.ts"), "utf8")).toBe("mine");
});

test("--watch says what got better and worse", async () => {
  const folder = folderWith(wordle);
  const save = (files: typeof wordle) =>
    writeFileSync(join(folder, "ex03_wordle.ts"), files["ex03_wordle.ts"] ?? "");
  const terminal = onTerminal(["--watch"], folder);
  await terminal.sees("Watching.");
  save(edited(wordle, ["tomorrow", "tomorow"]));
  await terminal.sees("Worse: down");
  await terminal.sees("Now failing: main/loses after six turns");
  save(wordle);
  await terminal.sees("Better: up");
});

test("replay shows the two dialogues side by side, and keeps a hidden case hidden", async () => {
  const shown = await gradeCommand(["replay", "submissions/bob", "wins on turn 3"]);
  expect(shown.stdout).toMatch(/✗ You won in 3\/6 turns! +│ You won in 3\/6 turns!␣/);
  expect(shown.exitCode).toBe(1);
  expect(await gradeCommand(["replay", "submissions/bob", "wins on turn 4"])).toMatchObject({
    stdout: "",
    exitCode: 2,
  });
  expect(
    (await gradeCommand(["replay", "submissions/bob", "wins on turn 4", "--show-hidden"])).stdout,
  ).toContain("=== Turn 4/6 ===");
});

test("--verbose and replay use the student's spelling, and replay takes the handout's too", async () => {
  const { stdout } = await gradeCommand(["submissions/alice", "-a", "wordle", "--verbose"]);
  expect(stdout).toContain('✓ containsChar("abc", "b")');
  for (const name of ["containsChar", "contains_char"])
    expect(
      (await gradeCommand(["replay", "submissions/alice", `${name}("abc", "b")`])).stdout,
    ).toContain('containsChar("abc", "b") · passes');
});
