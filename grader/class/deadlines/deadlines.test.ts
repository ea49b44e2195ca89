import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeWithFolders } from "../../support/system/files.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { commit, git } from "../../testing/git.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, zip } from "../../testing/small-course.js";

const QUICK = ["--quick", "--sandbox", "off"];
const [EARLY, LATE] = ["2026-02-27T10:00:00Z", "2026-03-03T10:00:00Z"];

test("each clone gets a row, and none is touched or has its hooks and filters run", async () => {
  const course = folderWith({ ...SMALL_COURSE, "repos/plain/hi.ts": RIGHT });
  const repo = (name: string) => join(course, "repos", name);
  // A folder that is no repository must not pass for part of the one around it.
  commit(course, EARLY, { "hi.ts": RIGHT });
  commit(repo("ann"), EARLY, { "src/hi.ts": RIGHT, ".gitattributes": "* filter=x diff=x" });
  writeFileSync(join(repo("ann"), "src/hi.ts"), "uncommitted");
  for (const key of ["filter.x.smudge", "filter.x.clean", "diff.x.textconv", "core.fsmonitor"])
    git(repo("ann"), ["config", key, `touch ${course}/ran`]);
  commit(repo("late"), LATE, { "hi.ts": RIGHT });
  git(course, ["init", "--quiet", repo("empty")]);
  git(course, ["clone", "--quiet", "--depth=1", `file://${repo("late")}`, repo("shallow")]);
  mkdirSync(join(repo("broken"), ".git"), { recursive: true });

  const { stdout, exitCode } = await gradeCommand(
    ["repos", "--as-of", "due", "-f", "csv", ...QUICK],
    course,
  );
  const rows = parse(stdout, { columns: true }) as Record<string, string>[];
  expect(rows.map((row) => [row.student, row.status, row.score, row["grader's notes"]])).toEqual([
    ["ann", "graded", "10", ""],
    ["broken", "unclear", "", expect.stringContaining("cannot be read")],
    ["empty", "no work", "0", "The repository is empty: it has no commit."],
    ["late", "no work", "0", expect.stringContaining("no commit by 2026-03-01 23:59 -05:00")],
    ["plain", "unclear", "", "This folder is not a git repository."],
    ["shallow", "unclear", "", expect.stringContaining("shallow clone")],
  ]);
  expect([
    exitCode,
    existsSync(join(course, "ran")),
    readFileSync(join(repo("ann"), "src/hi.ts"), "utf8"),
  ]).toEqual([2, false, "uncommitted"]);
});

test("lateness goes by the files that the work uses, and an extension makes an earlier pick stale", async () => {
  const course = folderWith(SMALL_COURSE);
  const work = {
    "hi.ts": `import { WORD } from "./word";\n${RIGHT.replace('"Hi "', "WORD")}`,
    "word.ts": 'export const WORD = "Hi ";',
  };
  for (const [name, file] of [
    ["ann", "notes.ts"],
    ["bo", "word.ts"],
  ]) {
    commit(join(course, "repos", name), EARLY, work);
    commit(join(course, "repos", name), LATE, { [file]: `${work["word.ts"]} // Later` });
  }
  const results = async (...args: string[]) =>
    JSON.parse((await gradeCommand([...args, "-f", "json"], course)).stdout).results;
  const asOf = (when: string) =>
    results("repos", "--as-of", when, "--results", "results", ...QUICK);
  expect((await asOf("2026-03-04")).map(({ late }: { late?: object }) => late)).toEqual([
    undefined,
    { days: 2, percent: 20, penalty: 2 },
  ]);
  await asOf("due");
  expect((await gradeCommand(["extend", "results", "ann", "3d"], course)).stdout).toContain(
    "Grade it again",
  );
  expect(await results("report", "results")).toMatchObject([
    { staleBecause: "due-date-moved" },
    { score: 10 },
  ]);
  await asOf("due");
  const [ann] = await results("report", "results");
  expect([ann.stale, ann.commit.at]).toEqual([undefined, LATE]);
});

test("a mistake in an extension is named, and a spreadsheet's sheet is read", async () => {
  const course = folderWith({
    ...SMALL_COURSE,
    "all.zip": zip({ "ann_LATE_1_91_hi.ts": RIGHT, "bo_LATE_2_92_hi.ts": RIGHT }),
  });
  const grade = (...args: string[]) => gradeCommand(args, course);
  await grade("all.zip", "--results", "results", ...QUICK);
  const mistakes = {
    "anne 2d": 'Did you mean "ann (1)"?',
    "ann soon": "not an extension",
    "ann 2026-01-01": "before the due date",
  };
  for (const [args, words] of Object.entries(mistakes))
    expect(await grade("extend", "results", ...args.split(" "))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(words),
    });
  const sheet = join(course, "results/hi/extensions.csv");
  expect(existsSync(sheet)).toBe(false);

  writeFileSync(sheet, "\ufeffReason;Extension;STUDENT\r\nill;2 Days;ANN (1)\r\n;1d;zed\r\n");
  const { stdout, stderr } = await grade("report", "results");
  expect([stdout.match(/^\w+(?=.* late)/gm), stderr]).toEqual([
    ["bo"],
    expect.stringContaining('row 3: there is no one student "zed"'),
  ]);
  await grade("extend", "results", "ann", "0d");
  expect(readFileSync(sheet, "utf8")).toContain("ill;0d;ANN (1)\r\n");
  expect((await grade("report", "results")).stdout.match(/^\w+(?=.* late)/gm)).toEqual([
    "ann",
    "bo",
  ]);
  writeFileSync(sheet, "student,extension\nann,3/5/2026\n");
  expect((await grade("report", "results")).stderr).toContain(
    'extensions.csv, row 2: "3/5/2026" is not an extension. Its day and month could be confused: write "2026-03-05" or "2026-05-03".',
  );
  rmSync(sheet);
  writeFileSync(
    join(course, "results/hi/Extensions.csv"),
    "student,extension\nbo,3/13/2026 17:00\n",
  );
  expect((await grade("report", "results")).stdout.match(/^\w+(?=.* late)/gm)).toEqual(["ann"]);

  // Two copies of the folder that disagree hold back only a total that depends on it.
  cpSync(join(course, "results"), join(course, "copy"), { recursive: true });
  for (const [folder, ann, bo] of [
    ["results", "1d", "1d"],
    ["copy", "2d", "0d"],
  ]) {
    await grade("extend", folder, "ann", ann);
    await grade("extend", folder, "bo", bo);
  }
  expect((await grade("merge", "results", "copy")).stdout.split("Still to settle:")[1].trim()).toBe(
    "bo (2), hi: extensions.csv has the extensions 0d and 1d. Keep one.",
  );
});

test("Moodle's worksheet gives the lateness, takes the comments, and addresses a team's pages", async () => {
  const row = (
    number: number,
    name: string,
    group: string,
    status: string,
    time: string,
    comment = "",
  ) => `Participant ${number},${name},${group},${status},,15,"${time}",${comment}\n`;
  const course = folderWith({
    ...SMALL_COURSE,
    "all.zip": zip({
      "Red_1_assignsubmission_file/hi.ts": RIGHT,
      "Blue_2_assignsubmission_file/hi.ts": HALF_RIGHT,
      "Green_3_assignsubmission_file/hi.ts": RIGHT,
    }),
    "sheet.csv": [
      "Identifier,Full name,Group,Status,Grade,Maximum Grade,Last modified (submission),Feedback comments\n",
      row(2, "Zoë O_Neil", "Red", "Submitted for grading", "Dienstag, 3. März 2026, 14:14"),
      row(
        3,
        "Al Li",
        "Red",
        "Submitted for grading",
        "Dienstag, 3. März 2026, 14:14",
        "Typed in Moodle",
      ),
      row(1, "Bo Ng", "Blue", "Submitted for grading - 3 mins 2 secs late", "-"),
      row(
        4,
        "Cy Oz",
        "Green",
        '"Submitted for grading - Extension granted until: Friday, 6 March 2026, 5:00 PM"',
        "Thursday, 5 March 2026, 1:00 PM",
      ),
    ].join(""),
  });
  const grade = (...args: string[]) => gradeCommand(args, course);
  await grade("all.zip", "--results", "results", ...QUICK);
  writeWithFolders(
    join(course, "results/hi/marks.csv"),
    "student,style,override,reason,comment\nRed (1),5,,,=<b>Good\nBlue (2),5,,,\nGreen (3),5,,,\n",
  );
  const filled = await grade(
    "report",
    "results",
    "-f",
    "moodle",
    "--gradebook",
    "sheet.csv",
    "--comments",
  );
  expect(parse(filled.stdout, { columns: true })).toMatchObject([
    {
      Grade: "12",
      "Feedback comments": expect.stringMatching(
        /^<p>Total: 12 \/ 15.*Late by 2 days.*=&lt;b&gt;Good/,
      ),
    },
    { Grade: "12", "Feedback comments": "Typed in Moodle" },
    { Grade: "9", "Feedback comments": expect.not.stringContaining("CANARY") },
    { Grade: "15" },
  ]);
  expect((await grade("report", "results", "-f", "csv")).stdout).toMatch(/^Red \(1\),.*,12,3,/m);

  expect((await grade("report", "results", "--feedback", "pages.zip")).stderr).toContain(
    "--gradebook",
  );
  const handedBack = await grade(
    "report",
    "results",
    "--feedback",
    "pages.zip",
    "--gradebook",
    "sheet.csv",
  );
  // The numbers 1, 2 and 3 are each one team's, and a participant's in another.
  expect(Object.keys(unzipSync(readFileSync(join(course, "pages.zip"))))).toEqual([
    "Cy-Oz_4_assignsubmission_file_/feedback.html",
  ]);
  expect(handedBack.stderr).toMatch(
    /No page for Blue \(2\).*\n.*may not reach Green \(3\).*\n.*No page for Red/,
  );
});

test("an assignment is kept from students until its release", async () => {
  const spec = SMALL_COURSE["specs/hi/assignment.yaml"];
  const course = folderWith({
    ...SMALL_COURSE,
    "specs/hi/assignment.yaml": `${spec}release: ${new Date().toISOString().slice(0, 10)}\ntimeZone: UTC\n`,
    "specs/exam/assignment.yaml": `${spec}release: 2999-01-01\n`,
    "fixtures/exam/main.yaml": SMALL_COURSE["fixtures/hi/main.yaml"],
  });
  const grade = (...args: string[]) => gradeCommand(args, course);
  expect((await grade("list")).stdout.match(/^\w+(?= +Greeting)/gm)).toEqual(["hi"]);
  expect((await grade("list", "--unreleased")).stdout).toContain(
    "exam is not released until 2999-01-01 00:00.",
  );
  for (const args of [
    ["start", "exam"],
    ["bundle", "classroom50", "-a", "exam"],
    ["bundle", "students", "-a", "hi", "-a", "exam"],
  ])
    expect(await grade(...args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("not released"),
    });
  await grade("bundle", "students", "-o", "all.tgz");
  const held = gunzipSync(readFileSync(join(course, "all.tgz"))).toString("latin1");
  expect([held.includes("specs/hi/"), held.includes("specs/exam/")]).toEqual([true, false]);
});
