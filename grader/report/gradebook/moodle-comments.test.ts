import { expect, test } from "vitest";
import { loadAssignment } from "../../course/load.js";
import { redact } from "../../diagnose/redact.js";
import { withMarks } from "../../score/total.js";
import { folderWith } from "../../testing/folders.js";
import { HALF_RIGHT, SMALL_COURSE } from "../../testing/small-course.js";
import { gradeFiles } from "../../testing/work.js";
import { moodleGradebook } from "./moodle.js";
import { fillComments } from "./moodle-comments.js";

test("a comment says that the total was set by hand, and never why", async () => {
  const graded = await gradeFiles(loadAssignment(folderWith(SMALL_COURSE), "hi"), {
    "hi.ts": HALF_RIGHT,
  });
  const grade = redact(withMarks(graded, { override: { points: 12, reason: "Illness" } }));
  const sheet =
    "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Sam,,15,\n";
  const book = moodleGradebook("sheet.csv", Buffer.from(sheet));
  fillComments(
    book.sheet,
    book.students.map((row) => ({ row, name: "Sam", grade })),
  );
  const filled = Buffer.from(book.sheet.toBytes()).toString();
  expect(filled).toContain("Total set by hand, 12");
  expect(filled).not.toContain("Illness");
});
