import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { moodleGradebook } from "../../report/gradebook/moodle.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { RIGHT, SMALL_COURSE, zip } from "../../testing/small-course.js";
import { moodlePaths } from "./moodle.js";

const NAMES = ["Red", "Blue", "Green"];
const numbers = (count: number, most: number) =>
  fc.uniqueArray(fc.integer({ min: 1, max: most }), { minLength: count, maxLength: count });

test("no page reaches another team, whether Moodle reads its number as a participant's or a group's", () => {
  const classes = fc.record({
    groups: numbers(3, 14),
    participants: numbers(6, 14),
    handedIn: fc.integer({ min: 1, max: 3 }),
  });
  fc.assert(
    fc.property(classes, ({ groups, participants, handedIn }) => {
      const rows = participants.map(
        (number, index) => `Participant ${number},Sam,${NAMES[index % 3]},,10`,
      );
      const sheet = Buffer.from(
        ["Identifier,Full name,Group,Grade,Maximum Grade", ...rows].join("\n"),
      );
      const grades = NAMES.slice(0, handedIn).map(
        (name, index) =>
          ({ student: name, lms: { system: "moodle", id: String(groups[index]), name } }) as Grade,
      );
      const addresses = moodlePaths(grades, moodleGradebook("sheet.csv", sheet));
      for (const [team, { paths = [], trouble }] of addresses.entries()) {
        const used = paths.map((path) => Number(path.split("_")[1]));
        const reached = used.flatMap((number) => [
          groups.indexOf(number),
          participants.indexOf(number) % 3,
        ]);
        expect(reached.filter((other) => other >= 0 && other !== team)).toEqual([]);
        // Every member gets it under both readings, or the instructor is told.
        const needed = [groups[team], participants[team], participants[team + 3]];
        expect(needed.every((number) => used.includes(number))).toBe(trouble === undefined);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("an anonymous Canvas export takes feedback, which opens under the name of the student's upload", async () => {
  const course = folderWith({
    ...SMALL_COURSE,
    "all.zip": zip({
      anon_aB3x9_91_hi: "",
      "anon_aB3x9_92_hi.ts": RIGHT,
      "LATE_anon_77777_93_hw.zip": zip({ "hi.ts": RIGHT }),
    }),
  });
  await gradeCommand(["all.zip", "--results", "results", "--quick"], course);
  const { stdout } = await gradeCommand(["report", "results", "--feedback", "pages.zip"], course);
  expect(stdout).toContain("Tell the class");
  const {
    "anon_aB3x9_92_feedback.html": page,
    "anon_77777_93_feedback.zip": zipped,
    ...others
  } = unzipSync(readFileSync(join(course, "pages.zip")));
  expect(others).toEqual({});
  expect(Buffer.from(page).toString().slice(0, 200)).toMatch(
    /^<!doctype html>.*rename it to feedback\.html/s,
  );
  expect(Buffer.from(unzipSync(zipped)["feedback.html"]).toString()).toContain("Greeting");
});
