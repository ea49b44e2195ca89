/** Random classes, from each kind of export to a filled sheet. */

import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadAssignments } from "../course/load.js";
import { canvasGradebook } from "../report/gradebook/canvas.js";
import { fillGradebook } from "../report/gradebook/fill.js";
import { moodleGradebook } from "../report/gradebook/moodle.js";
import { discover } from "../submissions/discover.js";
import { folderWith } from "../testing/folders.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, STARTER, zip } from "../testing/small-course.js";
import { executor, languages } from "../testing/work.js";
import { gradeAll } from "./grade-all.js";
import { rosterOf } from "./roster.js";

type Contents = Record<string, Uint8Array>;

const bytes = (text: string) => new Uint8Array(Buffer.from(text));
const WORKS = { right: [RIGHT, 10], half: [HALF_RIGHT, 5] } as const;
const ENCODINGS = [
  bytes,
  (text: string) => bytes(`\uFEFF${text}\r\n`),
  (text: string) => new Uint8Array(Buffer.from(`\uFEFF${text}`, "utf16le")),
  (text: string) => new Uint8Array(Buffer.from(`${text} // Zoë`, "latin1")),
];

const student = fc.record({
  name: fc.constantFrom("Sam Lee", "Zoë Núñez", "lab_2", "=Sum", "O'Neil 3", "李 明"),
  work: fc.constantFrom("right", "half" as const),
  fileName: fc.constantFrom("hi.ts", "HI.TS", "hi (1).ts", "hi.ts.txt", "hi.ts.ts", "hi - Copy.ts"),
  folder: fc.constantFrom("", "final/", "my work/é/", "a\\"),
  encode: fc.constantFrom(...ENCODINGS),
  extras: fc.subarray(["copy", "starter", "clutter", "rival"]),
  zips: fc.nat(2),
  absent: fc.constantFrom(false, false, false, false, true),
});
type Student = typeof student extends fc.Arbitrary<infer Each> ? Each : never;

function handIn(
  { work, fileName, folder, encode, extras, zips }: Student,
  flat: boolean,
): Contents {
  const content = encode(WORKS[work][0]);
  let files: Contents = {
    ...(extras.includes("starter") && { "hi.ts": bytes(STARTER) }),
    ...(extras.includes("copy") && { "hi (2).ts": content }),
    ...(extras.includes("clutter") && {
      "node_modules/hi/hi.js": bytes("1"),
      "notes.txt": bytes(""),
    }),
    ...(extras.includes("rival") && { [`${folder}hi (3).ts`]: bytes("function greet() {") }),
    [folder + fileName]: content,
  };
  const hasFolders = Object.keys(files).some((path) => /[/\\]/.test(path));
  for (let depth = 0; depth < Math.max(zips, Number(flat && hasFolders)); depth++)
    files = { "work.zip": zip(files) };
  return files;
}

const CANVAS = {
  open: canvasGradebook,
  header: "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Greeting (2)",
  row: (name: string, id: number, grade: string) =>
    `"${name}",${id},0${id},login${id},A,"7,5",${grade}`,
};
const MOODLE = {
  open: moodleGradebook,
  header: "Identifier,Full name,Group,Grade,Maximum Grade",
  row: (name: string, id: number, grade: string) =>
    `Participant ${id},${name},Team ${id + 1},${grade},"15,00"`,
};
const EXPORTS = {
  folders: { ...CANVAS, prefix: (_: string, id: number) => `login${id}/` },
  canvas: { ...CANVAS, prefix: (name: string, id: number) => `${name}_${id}_${id + 90_000}_` },
  gradescope: { ...CANVAS, prefix: (_: string, id: number) => `submission_${id + 5}/` },
  moodle: {
    ...MOODLE,
    prefix: (name: string, id: number) => `${name}_${id}_assignsubmission_file/`,
  },
  teams: {
    ...MOODLE,
    prefix: (_: string, id: number) => `Team ${id + 1}_${id + 1}_assignsubmission_file/`,
  },
};

test.each(Object.entries(EXPORTS))(
  "a messy class from %s loses and misgrades nobody",
  async (kind, lms) => {
    const course = folderWith(SMALL_COURSE);
    const assignments = loadAssignments(course);
    const property = fc.asyncProperty(
      fc.array(student, { minLength: 2, maxLength: 4 }),
      fc.boolean(),
      async (drawn, zipped) => {
        const people = drawn.map((each, index) => ({
          ...each,
          id: 4100 + index,
          absent: each.absent && index > 1,
        }));
        const present = people.filter(({ absent }) => !absent);
        const entries = present.flatMap((person) =>
          Object.entries(handIn(person, kind === "canvas")).map(([path, content]) => [
            lms.prefix(person.name, person.id) + path,
            content,
          ]),
        );
        const metadata = present.map(
          ({ name, id }) =>
            `submission_${id + 5}:\n  :submitters: [{ ":name": "${name}", ":sid": 0${id} }]\n`,
        );
        if (kind === "gradescope")
          entries.push(["submission_metadata.yml", bytes(metadata.join(""))]);
        const files = Object.fromEntries(entries);
        const path = zipped
          ? join(folderWith({ "all.zip": zip(files) }), "all.zip")
          : folderWith(files);

        const reading = await discover(path, { assignments, languages });
        const { grades } = await gradeAll(rosterOf([reading], assignments, languages, false), {
          executor,
          jobs: 2,
        });
        expect(new Set(grades.map((grade) => grade.student)).size).toBe(present.length);
        expect(grades).toHaveLength(present.length);

        const sheet = (cells: string[]) =>
          [
            lms.header,
            ...people.map(({ name, id }, index) => lms.row(name, id, cells[index] ?? "")),
          ].join("\r\n");
        const filled = fillGradebook(lms.open("sheet.csv", bytes(sheet([]))), grades, {
          automaticOnly: true,
        });
        const text = Buffer.from(filled.bytes).toString();
        const cells = people.map(({ name, id, work, absent, extras }, index) => {
          const isBlank = text.split("\r\n")[index + 1] === lms.row(name, id, "");
          return absent || (isBlank && extras.includes("rival")) ? "" : String(WORKS[work][1]);
        });
        expect(text).toBe(sheet(cells));
        const reasons = filled.warnings.filter((line) =>
          /^Left as it was.*could each be|^No submission/.test(line),
        );
        expect(reasons).toHaveLength(cells.filter((cell) => cell === "").length);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.CLASS_RUNS ?? 6) });
  },
);
