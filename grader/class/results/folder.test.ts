import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN, gradeCommand } from "../../testing/cli.js";
import { gradedClass } from "../../testing/marking.js";
import { needs } from "../../testing/needs.js";

test("a read-only results folder is named with the cause, and can still be reported on", async () => {
  const course = await gradedClass();
  const folder = join(course, "results");
  const readOnly = (...args: string[]) =>
    execa(
      needs("bwrap"),
      ["--dev-bind", "/", "/", "--ro-bind", folder, folder, process.execPath, BIN, ...args],
      { cwd: course, reject: false },
    );
  expect(
    await readOnly("class", "--results", "results", "--quick", "--sandbox", "off"),
  ).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(
      /^Nothing can be written in the folder results\/hi: it is on a read-only file system\.$/m,
    ),
  });
  expect(await readOnly("report", "results", "-f", "csv")).toMatchObject({
    exitCode: 1,
    stderr: "",
  });
});

test("a file in the place of the results folder is named", async () => {
  const { stderr } = await gradeCommand(
    ["class", "--results", "class/ann/hi.ts"],
    await gradedClass(),
  );
  expect(stderr).toContain("class/ann/hi.ts: a file stands where a folder should be");
});
