import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeWithFolders } from "../support/system/files.js";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { commit } from "../testing/git.js";
import { zip } from "../testing/small-course.js";

const rubric = (id: string, title: string, due: string, more = "") => `version: 1
title: ${title}
files: [${id}]
timeZone: America/New_York
late: { percent: 10, perDay: true, due: ${due} 23:59 }
parts: [{ id: main, points: 10 }${more}]
`;
const cases = (id: string, ...pairs: number[][]) =>
  `call: ${id}\ncases:\n${pairs.map(([given, wanted]) => `  - { args: [${given}], returns: ${wanted} }\n`).join("")}`;
const solution = (id: string, body: string) => `function ${id}(n) { return ${body}; }\n`;
const TITLES = ["Twice (1)", "Square (2)", "Half (3)"];

test("a term, from the first hand-in to the filled sheet and the feedback", async () => {
  const course = folderWith({
    "specs/twice/assignment.yaml": rubric("twice", "Twice", "2026-02-01"),
    "specs/square/assignment.yaml": rubric("square", "Square", "2026-03-07"),
    "specs/half/assignment.yaml": rubric(
      "half",
      "Half",
      "2026-04-01",
      ", { id: style, points: 5, manual: true }",
    ),
    "fixtures/twice/main.yaml": cases("twice", [2, 4], [3, 6]),
    // The second case is wrong, and is mended below.
    "fixtures/square/main.yaml": cases("square", [2, 4], [3, 6]),
    "fixtures/half/main.yaml": cases("half", [4, 2], [6, 3]),
    "canvas.zip": zip({
      "doeann_11_901_half.js": solution("half", "n / 2"),
      "roebo_LATE_12_902_half.js": solution("half", "n / 2"),
      "poecy_13_903_half.js": solution("half", "n - 2"),
    }),
    "sheet.csv": `Student,ID,SIS Login ID,${TITLES},Exam (4)\nAnn Doe,11,ann,,,,77\nBo Roe,12,bo,,,,66\nCy Poe,13,cy,,,,55\nDi Loe,14,di,,,,44\n`,
  });
  const grade = (...args: string[]) => gradeCommand(args, course);
  const into = ["--results", "results", "--quick", "--sandbox", "off"];
  const push = (student: string, at: string, id: string, body: string) =>
    commit(join(course, "repos", student), at, { [`${id}.js`]: solution(id, body) });
  const totals = async (id: string) =>
    JSON.parse((await grade("report", "results", "-a", id, "-f", "json")).stdout).results.map(
      ({ total }: { total: number }) => total,
    );

  push("ann", "2026-02-01T23:00:00-05:00", "twice", "n * 2");
  push("bo", "2026-02-03T10:00:00-05:00", "twice", "n * 2");
  push("cy", "2026-01-30T10:00:00-05:00", "twice", "n + 2");
  const onTime = push("ann", "2026-03-07T12:00:00-05:00", "square", "n * n");
  push("ann", "2026-03-20T12:00:00-04:00", "square", "0");
  // The clocks go forward on 8 March, and two more days still end at 23:59.
  push("bo", "2026-03-09T23:30:00-04:00", "square", "n * n");
  push("bo", "2026-03-10T00:30:00-04:00", "square", "0");

  // Late work is taken, at 10% a day. Later commits to other files make nobody late.
  await grade("repos", "-a", "twice", "--as-of", "now", ...into);
  expect(await totals("twice")).toEqual([10, 10 * 0.8, 5]);
  expect((await grade("extend", "results", "BO", "1d", "-a", "twice")).stdout).toContain(
    "Their total is 9, and was 8.",
  );

  // Late work is not taken.
  await grade("extend", "results", "bo", "2d", "-a", "square");
  const first = await grade("repos", "-a", "square", "--as-of", "due", "-f", "json", ...into);
  expect(JSON.parse(first.stdout).results).toMatchObject([
    { total: 5, commit: { id: onTime } },
    { total: 5 },
    { noWork: true },
  ]);
  writeFileSync(join(course, "fixtures/square/main.yaml"), cases("square", [2, 4], [3, 9]));
  const regraded = await grade("repos", "-a", "square", "--as-of", "due", ...into);
  expect(regraded.stderr.split("\n")).toEqual(
    ["ann", "bo"].map(
      (name) => `${name}, square: 5 → 10 automatic points, since "main/square(3)" now passes.`,
    ),
  );

  await grade("canvas.zip", "-a", "half", ...into);
  writeWithFolders(join(course, "again/poecy_LATE_13_950_half-1.js"), solution("half", "n / 2"));
  expect((await grade("again", "-a", "half", ...into)).stderr).toContain(
    "poecy (13), half: 5 → 10",
  );
  const unmarked = await grade("term", "results", "--gradebook", "sheet.csv");
  expect(unmarked.stdout).toMatch(/^Bo Roe +9L +10 +9L\* +28 \/ 30, 93%$/m);
  writeFileSync(
    join(course, "results/half/marks.csv"),
    "student,style,override,reason,comment\ndoeann (11),5,,,Neat\nroebo (12),4,,,\npoecy (13),2,,,\n",
  );
  await grade("extend", "results", "roebo", "2026-04-03", "-a", "half");

  const expected = {
    "Ann Doe": [10, 10, 10 + 5],
    "Bo Roe": [10 * 0.9, 10, 10 + 4],
    "Cy Poe": [5, "", ((10 + 2) * 9) / 10],
    "Di Loe": ["", "", ""],
  };
  const filled = await grade("term", "results", "-f", "canvas", "--gradebook", "sheet.csv");
  expect(
    parse(filled.stdout)
      .slice(1)
      .map((row: string[]) => [row[0], ...row.slice(3)]),
  ).toEqual(
    Object.entries(expected).map(([name, points], index) => [
      name,
      ...points.map(String),
      String(77 - 11 * index),
    ]),
  );
  const glance = await grade("term", "results", "-f", "csv", "--gradebook", "sheet.csv");
  expect(parse(glance.stdout, { columns: true })).toMatchObject([
    { "points so far": "35", "out of": "35", "falling behind": "" },
    { "points so far": "33", "twice status": "late", "half status": "" },
    {
      "points so far": "15.8",
      "square status": "missing",
      "falling behind": "2 of the last 3 missing or under 60%",
    },
    { student: "Di Loe", percent: "0" },
  ]);
  expect((await grade("term", "results", "-f", "html")).stdout).toContain("15");

  expect((await grade("extend", "results", "bo", "2d", "-a", "half")).stderr).toContain(
    'no one student "bo"',
  );
  await grade("extend", "results", "di", "2999-01-01", "-a", "half", "--new");
  const extended = await grade("term", "results", "--gradebook", "sheet.csv");
  expect(extended.stdout).toMatch(/^Di Loe +missing +missing +not due/m);
  expect(extended.stderr).not.toContain("unused");

  await grade("report", "results", "-a", "half", "--feedback", "feedback.zip");
  const pages = unzipSync(readFileSync(join(course, "feedback.zip")));
  expect(
    Object.entries(pages).map(([name, page]) => [
      name,
      /Total ([\d.]+) /.exec(Buffer.from(page).toString())?.[1],
    ]),
  ).toEqual([
    ["doeann_11_901_feedback.html", "15"],
    ["poecy_13_950_feedback.html", "10.8"],
    ["roebo_12_902_feedback.html", "14"],
  ]);

  // A guess may not take a column that holds grades, and then no column is filled.
  writeFileSync(
    join(course, "other.csv"),
    "Student,ID,SIS Login ID,Twice (1),Square (2),Half term (9)\nAnn Doe,11,ann,,,80\n",
  );
  expect(await grade("term", "results", "-f", "canvas", "--gradebook", "other.csv")).toMatchObject({
    exitCode: 2,
    stdout: "",
  });
});
