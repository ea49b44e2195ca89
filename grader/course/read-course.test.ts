import { join } from "node:path";
import { expect, test } from "vitest";
import type { Assignment } from "../model/course/assignment.js";
import { textFile } from "../support/content.js";
import { filesUnder } from "../support/system/files.js";
import { packageRoot } from "../support/system/installation.js";
import { folderWith } from "../testing/folders.js";
import { listedCourse } from "./course-files.js";
import { loadAssignments } from "./load.js";
import { readCourse } from "./read-course.js";

const SPEC = "version: 1\ntitle: Tiny\nfiles: [program]\nparts: [{ id: main, points: 10 }]\n";

const tiny = (fixture: string) => ({
  "specs/tiny/assignment.yaml": SPEC,
  "specs/tiny/python/starter/a.py": "# one",
  "specs/tiny/python/starter/a/b.py": "# two",
  "fixtures/tiny/main.yaml": fixture,
  "data/in.txt": "é\r\n",
});
const listed = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => textFile(path, text));

test("a list of files in any order gives what the same files on the disk give", () => {
  const files = ["specs", "fixtures", "reference"].flatMap((top) =>
    filesUnder(join(packageRoot, top), `${top}/`),
  );
  const summary = (assignment: Assignment) => ({
    edition: assignment.edition(),
    reference: assignment.referenceFiles().map(({ path }) => path),
    data: JSON.stringify(assignment, (key, value) =>
      /^(course|definedAt)$/.test(key) ? 0 : value,
    ),
  });
  expect(readCourse(listedCourse(files.toReversed(), listedCourse(files))).map(summary)).toEqual(
    loadAssignments(packageRoot).map(summary),
  );
});

test("an edition is the one that stored results hold, from a list or from any folder", () => {
  const files = tiny("cases:\n  - given: { in.txt: !file ../../data/in.txt }\n");
  const odd = Object.entries(files).map(([path, text]) => [`a\\b/${path}`, text]);
  const onDisk = loadAssignments(join(folderWith(Object.fromEntries(odd)), "a\\b"));
  expect(
    [...readCourse(listedCourse(listed(files))), ...onDisk].map(({ edition }) => edition()),
  ).toEqual(["c40846537f75639e", "c40846537f75639e"]);
});

test("a mistake in a list of files is named by its path in the course", () => {
  const files = listed(tiny("cases:\n  - given: { in.txt: !file in.txt }\n"));
  expect(() => readCourse(listedCourse(files))).toThrow(
    /^fixtures\/tiny\/main.yaml:2:28.*There is no file fixtures\/tiny\/in.txt/,
  );
});

test("thousands of cases with no name are numbered in order, and each alias finds its anchor", () => {
  const pair = (n: number) => `  - { transcript: &text "${n}" }\n  - { transcript: *text }\n`;
  const pairs = Array.from({ length: 1000 }, (_, n) => pair(n)).join("");
  const [{ cases }] = readCourse(listedCourse(listed(tiny(`cases:\n${pairs}`)))) as [Assignment];
  expect(cases.at(-1)).toMatchObject({
    name: "run 2000",
    steps: [{ transcript: [{ text: "999" }] }],
  });
});
