import { describe, expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import type { LmsIdentity } from "../../model/submission.js";
import { latenessOf } from "../../score/lateness.js";
import { canvasGradebook } from "./canvas.js";
import { type FillOptions, fillGradebook } from "./fill.js";
import { moodleGradebook } from "./moodle.js";
import { handInsOf } from "./moodle-times.js";

function gradeFor(lms: LmsIdentity, total: number): Grade {
  const counts = { deductions: 0, extraCredit: 0, manualPending: 0, hiddenPending: 0 };
  const student = `${lms.name} (${lms.id})`;
  const names = { student, assignment: "game", title: "Word game", language: "python" };
  return { ...names, ...counts, lms, score: total, total, maxScore: 10, parts: [], findings: [] };
}

function filled(
  open: typeof canvasGradebook,
  sheet: string,
  grades: Grade[],
  options: FillOptions = {},
) {
  const { bytes, warnings } = fillGradebook(open("sheet.csv", Buffer.from(sheet)), grades, options);
  return { text: Buffer.from(bytes).toString(), warnings: warnings.join("\n") };
}

describe("Canvas", () => {
  const ann = [gradeFor({ system: "canvas", id: "1", name: "ann" }, 9)];
  const sheet = (header: string, cells: string) =>
    `Student,ID,Section,${header}\nAnn,1,A,${cells}\n`;

  test.each([
    ["Word Game (5),Midterm (6)", "3,61", "9,61", undefined],
    ["Midterm (55)", "", "9", undefined],
    ["Midterm (55)", "61", "9", "Midterm"],
    ["HW 2: Word game (5),Quiz (6)", ",4", "9,4", undefined],
  ])("under %s, %j becomes %j", (header, before, after, column) => {
    expect(filled(canvasGradebook, sheet(header, before), ann, { column }).text).toBe(
      sheet(header, after),
    );
  });

  test.each([
    ["Midterm (55)", "61"],
    ["EX03 (5),Word game reflection (6)", ",4"],
    ["Word game (5),Word game (6)", ","],
    ["Word games (5),Quiz (6)", ","],
  ])("under %s, %j is refused", (header, cells) => {
    expect(() => filled(canvasGradebook, sheet(header, cells), ann)).toThrow("--column");
  });

  test("--only-column keeps the identity columns and this assignment", () => {
    const whole =
      'Student;ID;Section;Quiz (4);Word game (5);Current Score\r\n    Points Possible;;;3;10;(read only)\r\n"Lee; Ann";1;A;2;;66\r\n';
    expect(filled(canvasGradebook, whole, ann, { onlyColumn: true }).text).toBe(
      'Student;ID;Section;Word game (5)\r\n    Points Possible;;;10\r\n"Lee; Ann";1;A;9\r\n',
    );
  });
});

describe("Moodle", () => {
  const of = (name: string, id: string, total: number) =>
    gradeFor({ system: "moodle", id, name }, total);
  const teams = [of("Team Red", "7", 9), of("Team Blue", "8", 4), of("Default group", "", 1)];
  const rows = [
    ["7", "Ann Lee", "Team Blue"],
    ["8", "Bo Wu", "Team Red"],
    ["9", "Cy Red", "Team Red"],
    ["10", "Di", "Default group"],
  ];

  test.each([
    "Identifier,Full name,Group,Grade,Maximum Grade",
    "Azonosító,Teljes név,Csoport,Pont,Maximum",
  ])("each member gets the team's grade, under %s", (header) => {
    const sheet = (grades: unknown[]) =>
      [header, ...rows.map((row, index) => `Participant ${row},${grades[index] ?? ""},10`)].join(
        "\n",
      );
    expect(filled(moodleGradebook, sheet([]), teams).text).toBe(sheet([4, 9, 9, 1]));
  });

  test.each([
    ["Grade,Maximum Grade,Grade can be changed", "Yes", "No"],
    ["Bewertung,Bestwertung,Bewertung kann geändert werden", "Ja", "Nein"],
    ["Ocena,Maksimum,Ocena może zostać zmieniona", "Tak", "Nie"],
  ])("a locked grade is warned of, under %s", (header, yes, no) => {
    const sheet = `Identifier,Full name,${header}\nParticipant 7,Ann Lee,,10,${yes}\nParticipant 8,Bo Wu,,10,${no}`;
    const { warnings } = filled(moodleGradebook, sheet, [
      of("Ann Lee", "7", 9),
      of("Bo Wu", "8", 4),
    ]);
    expect(warnings.match(/.*will drop.*/g)).toEqual([
      expect.stringMatching(/^Row 3 has 4 for Bo Wu \(8\).*locked/),
    ]);
  });

  const latePolicy = {
    percent: 10,
    perDay: true,
    maxPercent: 100,
    due: "2026-11-01T23:59:00+01:00",
  };
  const handIn = (name: string, statuses: string[]) => {
    const lines = statuses.map(
      (status, index) =>
        `Teilnehmer/in${7 + index},Ann Lee,Rot,"${status}",,10,"Donnerstag, 5. November 2026, 10:00"`,
    );
    const header =
      "ID,Vollständiger Name,Gruppe,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe)";
    const book = moodleGradebook("sheet.csv", Buffer.from([header, ...lines].join("\n")));
    const grade = { ...of(name, "7", 9), latePolicy };
    const { times, warnings } = handInsOf(book, [grade]);
    return {
      late: latenessOf({ latePolicy, lms: { ...grade.lms, ...times.get(grade.student) } })?.days,
      warnings,
    };
  };
  const [LATE, EXTENDED] = [
    "3 Tage 10 Stunden zu spät",
    "Erweiterung der Abgabe möglich bis: Freitag, 6. November 2026, 23:59",
  ].map((words) => `Zur Bewertung abgegeben - ${words}`);

  test.each([
    [LATE, 4],
    [EXTENDED, undefined],
    [`${LATE} - Erweiterung der Abgabe möglich bis: Dienstag, 3. November 2026, 23:59`, 2],
    [
      "Enviado para calificar - Plazo ampliado hasta: viernes, 6 de noviembre de 2026, 23:59",
      undefined,
    ],
    [
      "Remis pour évaluation - Prolongation accordée jusqu’au vendredi 6 novembre 2026, 23:59",
      undefined,
    ],
  ])("the status %s makes the work %s days late", (status, late) => {
    expect(handIn("Ann Lee", [status])).toEqual({ late, warnings: [] });
  });

  test("a status with a date that cannot be read is named, and gives no penalty", () => {
    expect(handIn("Ann Lee", ["Abgegeben - bis: 6/11/2026, 23:59"])).toEqual({
      warnings: [
        expect.stringContaining(
          'row 2: the status "Abgegeben - bis: 6/11/2026, 23:59" was not understood',
        ),
      ],
    });
  });

  test("a team has its members' longest extension, in any order", () => {
    for (const statuses of [
      [LATE, EXTENDED],
      [EXTENDED, LATE],
    ])
      expect(handIn("Rot", statuses)).toEqual({ warnings: [] });
  });

  test("teams fill nothing in a sheet that has no groups", () => {
    const sheet =
      "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Ann Lee,,10\nParticipant 8,Bo Wu,,10";
    expect(filled(moodleGradebook, sheet, teams)).toEqual({
      text: sheet,
      warnings: expect.stringContaining("Group column"),
    });
  });

  test("columns may stand in any order", () => {
    const sheet = (grade: string) =>
      `Maximum Grade,Group,Grade,Full name,Identifier\n10,Lab 3,${grade},Ann Lee,Participant 7\n10,Lab 7,,Bo Wu,Participant 3`;
    expect(filled(moodleGradebook, sheet(""), [of("Ann Lee", "7", 12)]).text).toBe(sheet("10"));
  });
});
