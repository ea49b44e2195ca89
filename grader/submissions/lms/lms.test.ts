import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith, under } from "../../testing/folders.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, zip } from "../../testing/small-course.js";
import { beforeResubmission, claim } from "./names.js";

async function graded(files: Record<string, string | Uint8Array>, path: string): Promise<Grade[]> {
  const { stdout, stderr } = await gradeCommand(
    [path, "-f", "json"],
    folderWith({ ...SMALL_COURSE, ...files }),
  );
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).results;
}
const scores = (grades: Grade[]) =>
  Object.fromEntries(
    grades.map(({ student, score, noWork }) => [student, noWork ? "no work" : score]),
  );

const CANVAS = {
  "núñezzoë_11_900_hi.ts": "broken (",
  "núñezzoë_11_901_hi-1.ts": `import "./part-1"; ${RIGHT}`,
  "núñezzoë_11_902_part-1.ts": "",
  "lee_sam_LATE_12_903_HI-2.ts": RIGHT,
  "lee_sam_13_904_26.03.01-10.00-exercises-hi.ts.zip": zip({ "exercises/hi.ts": HALF_RIGHT }),
  "=sum_14_text.html": "<p>Sorry</p>",
};
const MOODLE = {
  "Zoë Núñez_21_assignsubmission_file/src/hi.ts": RIGHT,
  "Sam Lee_22_assignsubmission_file_/hi.ts": HALF_RIGHT,
  "Sam Lee_23_assignsubmission_file_hi.ts": RIGHT,
  "=Sum_24_assignsubmission_onlinetext/onlinetext.html": "",
};

describe("an export is read", () => {
  test("from Canvas, zipped or unpacked", async () => {
    const zipped = await graded({ "all.zip": zip(CANVAS) }, "all.zip");
    expect(scores(zipped)).toEqual({
      "=sum (14)": "no work",
      "lee_sam (12)": 10,
      "lee_sam (13)": 5,
      "núñezzoë (11)": 10,
    });
    expect(zipped[1]).toMatchObject({
      lms: { system: "canvas", id: "12", late: true },
      late: { percent: 10, penalty: 1 },
    });
    expect(await graded(under("download/submissions", CANVAS), "download")).toEqual(zipped);
  });

  test("from Moodle, in each of its shapes", async () => {
    expect(scores(await graded({ "all.zip": zip(MOODLE) }, "all.zip"))).toEqual({
      "=Sum (24)": "no work",
      "Sam Lee (22)": 5,
      "Sam Lee (23)": 10,
      "Zoë Núñez (21)": 10,
    });
  });

  test("from Gradescope, with groups, times and a number that starts with 0", async () => {
    const entry = (folder: number, time: string, ...people: string[]) =>
      `submission_${folder}:\n  :submitters:\n${people.map((person) => `  - ${person}\n`).join("")}  :created_at: ${time}\n`;
    const metadata = [
      entry(
        1,
        "2026-03-02 04:59:00.000000000 Z",
        ":name: Zoë Núñez\n    :sid: 00123",
        ':name: "=Sum"\n    :email: sum@example.edu',
      ),
      entry(2, "2026-03-03 00:30:00.123456789 -05:00", ":name: Sam Lee\n    :sid: '7'"),
      entry(3, "2026-03-01 10:00:00.000000000 Z", ":name: Sam Lee"),
    ];
    const files = {
      "submission_metadata.yml": `---\n${metadata.join("...\n")}`,
      "submission_1/hi.ts": RIGHT,
      "submission_2/work.zip": zip({ "hi.ts": RIGHT }),
    };
    const grades = await graded({ "all.zip": zip(under("assignment_9_export", files)) }, "all.zip");
    expect(scores(grades)).toEqual({
      "=Sum (sum@example.edu)": 10,
      "Sam Lee (3)": "no work",
      "Sam Lee (7)": 10,
      "Zoë Núñez (00123)": 10,
    });
    expect(grades.map(({ late }) => late?.percent)).toEqual([undefined, undefined, 20, undefined]);
  });

  test("from Canvas, with zips whose own names end in numbers", async () => {
    const files = {
      "ann_11_901_part-1.zip": zip({ "hi.ts": RIGHT }),
      "ann_11_902_part-2.zip": zip({ "essay.txt": "" }),
    };
    expect(scores(await graded(under("export", files), "export"))).toEqual({ "ann (11)": 10 });
  });

  test("only where it is one: zips with dates in their names are a class of their own", async () => {
    const zips = {
      "ann_2026_03_01.zip": zip({ "hi.ts": RIGHT }),
      "bo_2026_03_01.zip": zip({ "hi.ts": HALF_RIGHT }),
    };
    expect(scores(await graded({ "all.zip": zip(zips) }, "all.zip"))).toEqual({
      ann_2026_03_01: 10,
      bo_2026_03_01: 5,
    });
  });

  test("as one student's own zip", async () => {
    expect(
      scores(
        await graded(
          { "mine.zip": zip({ "exercises/hi.ts": RIGHT, "__MACOSX/exercises/._hi.ts": "" }) },
          "mine.zip",
        ),
      ),
    ).toEqual({ mine: 10 });
  });

  test("and a bad archive costs its student alone", async () => {
    const many = Object.fromEntries(
      Array.from({ length: 10_001 }, (_, index) => [String(index), ""]),
    );
    const archives = {
      escapes: zip({ "../hi.ts": RIGHT }),
      link: zip({ "hi.ts": [Buffer.from("/etc/passwd"), { os: 3, attrs: 0o120777 << 16 }] }),
      large: zip({ "hi.ts": RIGHT, zeros: new Uint8Array(30e6) }),
      many: zip({ "hi.ts": RIGHT, ...many }),
      deep: zip({ "a.zip": zip({ "b.zip": zip({ "hi.ts": RIGHT }) }) }),
      cut: zip({ "hi.ts": RIGHT }).slice(0, 50),
      right: zip({ "hi.ts": RIGHT }),
    };
    const files = Object.fromEntries(
      Object.entries(archives).map(([name, bytes], index) => [
        `${name}_${index}_1_work.zip`,
        bytes,
      ]),
    );
    const grades = await graded({ "all.zip": zip(files) }, "all.zip");
    expect(
      Object.fromEntries(grades.map(({ lms, findings }) => [lms?.name, findings[0]?.message])),
    ).toEqual({
      escapes: expect.stringContaining("leads out"),
      link: expect.stringContaining("a link"),
      large: expect.stringContaining("more than 20 MB"),
      many: expect.stringContaining("too many files"),
      deep: expect.stringContaining("more than 2 deep"),
      cut: expect.stringContaining("cut short"),
      right: undefined,
    });
  });
});

test("any name that an LMS builds is taken apart again", () => {
  const name = fc
    .stringMatching(/^[a-zé' -][a-zé_' -]{0,8}[a-z]$/)
    .filter((text) => text !== "anon");
  const file = fc.stringMatching(/^[a-z][a-z0-9_ ]{0,8}(\.[a-z]{1,4}){1,2}$/);
  const id = fc.nat(1e6).map(String);
  fc.assert(
    fc.property(
      name,
      id,
      fc.boolean(),
      file,
      fc.constantFrom("", "-3", "-0a1b2c3d-0000-4000-8000-0123456789ab"),
      fc.constantFrom("/", "_/", "_"),
      (who, number, late, path, suffix, joint) => {
        const canvas = claim(
          `${who}${late ? "_LATE" : ""}_${number}_77_${path.replace(".", `${suffix}.`)}`,
        );
        expect([canvas?.lms, beforeResubmission(canvas?.path ?? "")]).toEqual([
          { system: "canvas", id: number, name: who, late },
          path,
        ]);
        expect(claim(`${who}_${number}_assignsubmission_file${joint}${path}`)).toEqual({
          lms: { system: "moodle", id: number, name: who },
          path,
        });
      },
    ),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});

describe("from the export to the gradebook", () => {
  async function stored(exported: Record<string, string | Uint8Array>) {
    const course = folderWith({ ...SMALL_COURSE, "all.zip": zip(exported) });
    await gradeCommand(["all.zip", "--results", "results"], course);
    const marks = join(course, "results/hi/marks.csv");
    const fill = async (format: string, sheet: string | Uint8Array, ...args: string[]) => {
      writeFileSync(join(course, "sheet.csv"), sheet);
      const { stderr } = await gradeCommand(
        ["report", "results", "-f", format, "--gradebook", "sheet.csv", "-o", "out.csv", ...args],
        course,
      );
      return { stderr, bytes: readFileSync(join(course, "out.csv")) };
    };
    return { course, marks, fill };
  }

  test("a Canvas sheet gets the totals, and keeps every other byte", async () => {
    const { course, marks, fill } = await stored(CANVAS);
    const sheet = (zoe: string, late: string, sam: string) =>
      `\uFEFFStudent;ID;Section;Quiz (1);HW 2: Greeting (2)\r\n;;;;Manual Posting\r\n    Points Possible;;;3,00;15,00\r\n"Núñez, Zoë";11;"A";2,5;${zoe}\r\n"Lee, Sam";12;A;EX;${late}\r\n"Lee, Sam";13;A;;${sam}\r\n=Sum;14;A;N/A;\r\nAbsent;15;A;;`;
    expect((await fill("canvas", sheet("", "", ""), "--automatic-only")).bytes.toString()).toBe(
      sheet("10", "9", "5"),
    );

    const written = readFileSync(marks, "utf8")
      .replace("núñezzoë (11),", "núñezzoë (11),4.5")
      .replace("lee_sam (12),", "lee_sam (12),5");
    writeFileSync(marks, written);
    await gradeCommand(["all.zip", "--results", "results"], course);
    expect(readFileSync(marks, "utf8")).toBe(written);
    const { bytes, stderr } = await fill("canvas", sheet("", "", ""));
    expect(bytes.toString()).toBe(sheet("14,5", "13,5", ""));
    expect(stderr).toMatch(
      /=sum \(14\): no work[\s\S]*lee_sam \(13\): 5 points still to be marked[\s\S]*row 8 of the sheet: Absent/,
    );
  });

  test("a translated Moodle sheet in Windows-1252 is filled, with an override", async () => {
    const { marks, fill } = await stored(MOODLE);
    writeFileSync(
      marks,
      "student,style,override,reason,comment\nZoë Núñez (21),5,,,\n'=Sum (24),,0,Nothing handed in,\nSam Lee (23),1\n",
    );
    const sheet = (zoe: string, sum: string) =>
      Buffer.from(
        `Kennung,Name,Status,Bewertung,Bestwertung,"Änderbar"\nTeilnehmer/in21,"Zoë Núñez",ok,${zoe},"15,00",Ja\nTeilnehmer/in22,Sam Lee,ok,,"15,00",Ja\nTeilnehmer/in24,=Sum,ok,${sum},"15,00",Ja\n`,
        "latin1",
      );
    const { bytes, stderr } = await fill("moodle", sheet("", ""));
    expect(bytes).toEqual(sheet("15", "0"));
    expect(stderr).toContain("Not in the sheet: Sam Lee (23)");
  });

  test("a marks sheet reads the same however it was saved, or names the row and the cause", async () => {
    const { course, marks } = await stored(MOODLE);
    const report = (sheet: string | Uint8Array) => {
      writeFileSync(marks, sheet);
      return gradeCommand(["report", "results", "-f", "json"], course);
    };
    const clean = "student,style (5),override,reason,comment\nZoë Núñez (21),4.5,,,Très bien\n";
    const { stdout } = await report(clean);
    expect(JSON.parse(stdout).results[3]).toMatchObject({
      total: 14.5,
      manualPending: 0,
      comment: "Très bien",
    });
    const european =
      "Marks, week 2;;;;\r\n;;;;\r\nStudent;STYLE (5);Override;Reason;Comment\r\n;;;;\r\n zoë núñez (21) ;4,50;;;Très bien\r\n";
    for (const saved of [
      Buffer.from(european, "latin1"),
      Buffer.from(`\uFEFF${clean.replaceAll(",", "\t")}`, "utf16le"),
    ])
      expect((await report(saved)).stdout).toBe(stdout);

    const { stderr, exitCode } = await report(
      `${clean.replace("4.5", "5.5")}Zoe Nunez (21),1\nSam Lee (22),good,3\nSam Lee (23),4,5,,,x\n`,
    );
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(
      /row 2: 5.5 .* maximum, 5.\n.*row 3: there is no result .* Did you mean.*\n.*row 4: "good".*\n.*row 4: an override needs a reason.\n.*row 5: it has more cells/,
    );
  });
});
