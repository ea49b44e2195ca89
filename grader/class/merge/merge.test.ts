import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { filesUnder } from "../../support/system/files.js";
import { gradeCommand } from "../../testing/cli.js";
import { ANN, gradedClass, reported } from "../../testing/marking.js";
import { saveEntry } from "../marks/journal.js";

/** The results, and Raj's copy of them. Bo has no automatic points, and Ann all 10. */
async function twoFolders() {
  const course = await gradedClass();
  const grade = (...args: string[]) => gradeCommand(args, course);
  const copy = (from: string, to: string) =>
    cpSync(join(course, from), join(course, to), { recursive: true });
  const type = (
    folder: string,
    rows: string,
    header = "student,style (5),override,reason,comment",
  ) => writeFileSync(join(course, folder, "hi/marks.csv"), `${header}\n${rows}\n`);
  const mark = (folder: string, by: string, student: string, start: number, after: string[] = []) =>
    saveEntry(join(course, folder, "hi/marks"), {
      kind: "mark",
      student,
      part: "style",
      mark: { start, items: [], outOf: 5, work: "" },
      by,
      at: new Date().toISOString(),
      id: `${by} ${student} ${start}`,
      after,
    });
  const resubmit = (student: string, source: string) => {
    writeFileSync(join(course, "class", student, "hi.ts"), source);
    return grade("class", "--results", "results");
  };
  const sheet = () => readFileSync(join(course, "results/hi/marks.csv"), "utf8");
  copy("results", "raj");
  return { course, grade, copy, type, mark, resubmit, sheet };
}

test("copying a folder back loses no mark, and brings no old result or sheet back in silence", async () => {
  const { course, grade, copy, type, mark, resubmit, sheet } = await twoFolders();
  mark("results", "ann", "ann", 1);
  copy("results", "raj");
  mark("results", "ann", "ann", 4, ["ann ann 1"]);
  mark("raj", "raj", "bo", 3);
  type("results", "cy<b>,,7,Ill,");
  await resubmit("bo", ANN);
  copy("raj", "results");

  expect(await reported(course)).toMatchObject({
    ann: { total: 14 },
    bo: { staleBecause: "copied-over", parts: [{}, { score: 3 }] },
    "cy<b>": { total: 7 },
  });
  expect((await grade("report", "results")).stderr).toMatch(
    /marks\.csv has been replaced.*cy<b>.*"7"/,
  );
  await grade("merge", "results");
  await grade("class", "--results", "results");
  expect(sheet()).toContain("cy<b>,,7,Ill,");
  expect((await grade("report", "results")).stderr).toBe("");
});

test("a merge keeps the newer result and the newer cell, whichever folder takes the other in", async () => {
  const { course, grade, copy, type, resubmit } = await twoFolders();
  type("results", "ann,2,,,");
  await grade("report", "results");
  copy("results", "raj");
  type("results", "ann,3,,,\nbo,,,,");
  await resubmit("bo", ANN);
  type(
    "raj",
    "ANN;2,0;;;Well done;seen\r\nbo;5;;;;\r",
    "Student;Style (5);Override;Reason;Comment;Notes\r",
  );
  const before = filesUnder(join(course, "raj")).map(({ path, read }) => [path, read().toString()]);

  copy("results", "ann");
  const merged = await grade("merge", "results", "raj");
  expect(merged).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/bo, hi: kept the result in results \(10 points\)/),
  });
  expect(
    filesUnder(join(course, "raj")).map(({ path, read }) => [path, read().toString()]),
  ).toEqual(before);
  const ours = await reported(course);
  expect(ours).toMatchObject({
    ann: { total: 13, comment: "Well done" },
    bo: { score: 10, total: 15, parts: [{}, { markedEarlier: true }] },
  });
  expect(readFileSync(join(course, "results/hi/marks.csv"), "utf8")).toMatch(/,Notes\n.*,seen\n/);

  await grade("merge", "raj", "ann");
  rmSync(join(course, "results"), { recursive: true });
  renameSync(join(course, "raj"), join(course, "results"));
  expect(await reported(course)).toEqual(ours);
});

test("each clash is named, and holds its total back until one value is kept", async () => {
  const { course, grade, type, mark, sheet } = await twoFolders();
  type("results", "ann,2,,,Good\nbo,,9,Ill,");
  type("raj", "ann,3,,,Fine\nbo,,8,Ill,");
  mark("results", "ann", "cy<b>", 1);
  mark("raj", "raj", "cy<b>", 2);
  const { stdout, exitCode } = await grade("merge", "results", "raj");
  expect(exitCode).toBe(1);
  for (const words of [
    /style \(5\), ann has "2" and "3"/,
    /override, bo has "8" and "9"/,
    /"Fine" and "Good"/,
    /cy<b>, hi: .*from ann and .*from raj/,
  ])
    expect(stdout).toMatch(words);
  const totals = async () => Object.values(await reported(course)).map(({ total }) => total);
  expect(await totals()).toEqual([null, null, null]);

  writeFileSync(
    join(course, "results/hi/marks.csv"),
    sheet().replace("2 or 3", "2").replace("8 or 9", "9"),
  );
  await grade("merge", "results", "raj");
  expect(await totals()).toEqual([12, 9, null]);
});

test("a merge that is in doubt writes nothing, and says why", async () => {
  const { course, grade, type, mark, sheet } = await twoFolders();
  mark("raj", "raj", "bo", 3);
  const before = sheet();
  const refusals = {
    "student,style (20),override,reason,comment": "are out of 20",
    "student,stile,override,reason,comment": 'there is no column "style"',
  };
  for (const [header, cause] of Object.entries(refusals)) {
    type("raj", "ann,3,,,", header);
    expect(await grade("merge", "results", "raj")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  cpSync(join(course, "class/bo"), join(course, "section/ann"), { recursive: true });
  await grade("section/ann", "--results", "other", "--quick");
  expect((await grade("merge", "results", "other")).stderr).toContain(
    "may be two students of one name",
  );
  expect((await grade("merge", "reslts", "other")).stdout).toContain("a NEW folder, reslts");
  expect((await grade("merge", "results", "class")).stderr).toContain("class holds no results");
  expect([sheet(), (await reported(course)).bo.total]).toEqual([before, null]);
});

test("a file that looks like a sheet is read or named, and a merge takes it in", async () => {
  const { course, grade, type } = await twoFolders();
  type("results", "bo,1,,,");
  renameSync(join(course, "results/hi/marks.csv"), join(course, "results/hi/Marks.CSV"));
  const conflicted = "results/hi/marks (Ann's conflicted copy).csv";
  const strays = [
    conflicted,
    "results/hi/extensions (1).csv",
    "results/hi/style.xlsx",
    "results/marks.csv",
    "results/hi/unsaved.jsonl",
  ];
  for (const path of [...strays, "results/grades.csv"])
    writeFileSync(join(course, path), "student,style,override,reason,comment\nann,4,,,\nbo,2,,,\n");
  const { stderr } = await grade("report", "results");
  expect(stderr.match(/^.*(?= is not read)/gm)?.sort()).toEqual(strays.sort());
  expect((await reported(course)).bo.parts[1].score).toBe(1);

  expect((await grade("merge", "results", conflicted)).stdout).toContain('bo has "1" and "2"');
  expect((await reported(course)).ann.total).toBe(14);
});

test("a number that was overruled is noted, and is a disagreement when it is typed again", async () => {
  const { course, type, mark } = await twoFolders();
  const after = async (rows: string) => {
    type("results", rows);
    return (await reported(course)).ann;
  };
  mark("results", "tess", "ann", 3, ["sheet 4"]);
  expect(await after("ann,4,,,")).toMatchObject({
    total: 13,
    sheetNotes: [expect.stringContaining("overruled")],
  });
  expect((await after('ann,"4,0",,,')).total).toBe(13);
  expect((await after("ann,,,,")).total).toBe(13);
  expect((await after("ann,4,,,")).parts[1].disputed).toMatchObject([{ points: 3 }, { points: 4 }]);
});

test("the sheet's marks and overrides are flagged after a resubmission, and not after a regrade", async () => {
  const { course, grade, type, resubmit } = await twoFolders();
  type("results", "ann,4,,,\nbo,,9,Ill,\ncy<b>,2,,,");
  await resubmit("ann", `// New\n${ANN}`);
  await resubmit("bo", ANN);
  await grade("class", "--results", "results", "--quick");
  const flags = async () =>
    Object.values(await reported(course)).map(({ parts, sheetNotes }) =>
      Boolean(parts[1].markedEarlier ?? sheetNotes),
    );
  expect(await flags()).toEqual([true, true, false]);
  type("results", "ann,5,,,\nbo,,9,Ill still,\ncy<b>,2,,,");
  expect(await flags()).toEqual([false, false, false]);
});

test("an emptied cell is noted, and a merge takes no value away for one", async () => {
  const { course, grade, copy, type, sheet } = await twoFolders();
  type("results", "ann,4,,,\nbo,,9,Ill,\ncy<b>,2,,,Good");
  await grade("report", "results");
  copy("results", "raj");
  // Raj keeps only his own share, and changes an override that Ann takes back.
  type("raj", "ann,4,,,\nbo,,8,Ill,");
  type("results", "ann,,,,\nbo,,,,\ncy<b>,2,,,Good");
  expect((await reported(course)).ann.sheetNotes).toEqual([
    "marks.csv had 4 under style, and has it no more.",
  ]);

  expect((await grade("merge", "results", "raj")).exitCode).toBe(1);
  expect(sheet()).toContain("ann,4 or nothing,,,\nbo,,8 or nothing,Ill,\ncy<b>,2,,,Good");
  const totals = async () =>
    Object.values(await reported(course)).map(({ parts, total }) => total && parts[1].score);
  expect(await totals()).toEqual([null, null, 2]);

  type("results", "ann,,,,\nbo,3,,,\ncy<b>,2,,,Good");
  expect((await grade("merge", "results", "raj")).exitCode).toBe(0);
  expect(await totals()).toEqual([null, 3, 2]);
});

test("an extension outlives a copy of a sheet that was made by hand, and a nested folder is named", async () => {
  const { course, grade, copy } = await twoFolders();
  writeFileSync(join(course, "specs/hi/assignment.yaml"), "late: { percent: 10 }\n", { flag: "a" });
  await grade("class", "--results", "results", "--quick");
  copy("results", "raj");
  await grade("extend", "results", "ann", "2d");
  writeFileSync(join(course, "raj/hi/extensions.csv"), "student,extension\nbo,1d\n");
  copy("raj", "results");
  expect(await reported(course)).toMatchObject({
    ann: { extension: { given: "2d" } },
    bo: { extension: { given: "1d" } },
  });
  copy("raj", "results/raj");
  expect((await grade("report", "results")).stderr).toContain(
    "results/raj is another results folder",
  );
});
