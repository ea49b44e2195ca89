import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Grade } from "../../model/results/grade.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith, under } from "../../testing/folders.js";
import { HALF_RIGHT, RIGHT, SMALL_COURSE, STARTER } from "../../testing/small-course.js";

/** Grades each list of paths in turn, and gives the scores that are then stored. */
async function storedAfter(course: string, ...runs: string[][]) {
  for (const paths of runs)
    await gradeCommand([...paths, "--results", "results", "--quick"], course);
  const { stdout } = await gradeCommand(["report", "results", "-f", "json"], course);
  const results: Grade[] = JSON.parse(stdout).results;
  return Object.fromEntries(results.map(({ student, score }) => [student, score]));
}

test("folders that were added to an export by hand keep their own results", async () => {
  const course = folderWith({
    ...SMALL_COURSE,
    ...under("export", {
      "Ann_1_assignsubmission_file/hi.ts": RIGHT,
      "Bo_2_assignsubmission_file/hi.ts": RIGHT,
      "cy/hi.ts": RIGHT,
      "di/hi.ts": RIGHT,
    }),
  });
  await storedAfter(course, ["export"]);
  writeFileSync(join(course, "export/cy/hi.ts"), HALF_RIGHT);
  expect(await storedAfter(course, ["export"])).toMatchObject({ cy: 5, di: 10 });
});

test("files of one folder that were graded as several students keep their own results", async () => {
  const [ann, bo, cy] = ["inbox/ann_hi.ts", "inbox/bo_hi.ts", "inbox/cy_hi.ts"] as const;
  const course = folderWith({ ...SMALL_COURSE, [ann]: RIGHT, [bo]: RIGHT, [cy]: HALF_RIGHT });
  await storedAfter(course, [ann, bo], [ann, bo, cy]);
  writeFileSync(join(course, ann), HALF_RIGHT);
  expect(await storedAfter(course, [ann])).toEqual({
    [`inbox in ${ann}`]: 5,
    [`inbox in ${bo}`]: 10,
    [`inbox in ${cy}`]: 5,
  });
});

test("archives that cannot be opened keep their own results", async () => {
  const course = folderWith({
    ...SMALL_COURSE,
    ...under("class", { "ann/hi.ts": RIGHT, "bo/hi.ts": RIGHT, "cy.rar": "" }),
  });
  await storedAfter(course, ["class"]);
  writeFileSync(join(course, "class/di.rar"), "");
  expect(Object.keys(await storedAfter(course, ["class"]))).toEqual(["ann", "bo", "cy", "di"]);
});

test("one named file replaces the result of its folder", async () => {
  const course = folderWith({ ...SMALL_COURSE, "sam/hi.ts": STARTER, "sam/mine.ts": RIGHT });
  expect(await storedAfter(course, ["sam"], ["sam/mine.ts", "-a", "hi"])).toEqual({ sam: 10 });
});
