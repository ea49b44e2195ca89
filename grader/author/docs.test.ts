import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { editorSchemas } from "../course/write/editor-schemas.js";

import { decodeText } from "../support/decode.js";
import { packageFolder, packageRoot } from "../support/system/installation.js";
import { gradeCommand } from "../testing/cli.js";
import { codeBlocksOf } from "../testing/docs.js";
import { folderWith } from "../testing/folders.js";
import { follow } from "../testing/sessions.js";
import { filesIn } from "../testing/work.js";

test("the walk-through, and the page that goes on from it, work as written", async () => {
  const course = join(folderWith(), "cs1");
  mkdirSync(course);
  expect(await follow("docs/instructors.md", course)).toContain("grade report results -f csv");

  expect(await follow("docs/recording.md", course)).toContain("grade validate guess");

  const tsc = await execa(
    process.execPath,
    [join(packageFolder("typescript"), "bin/tsc"), "-p", "reference/guess"],
    {
      cwd: course,
      reject: false,
    },
  );
  expect(tsc.stdout).toBe("");

  const unpacked = folderWith();
  await execa("tar", ["-xzf", join(course, "cs1.tgz"), "-C", unpacked]);
  expect(readdirSync(join(unpacked, "package/course")).sort()).toEqual(["fixtures", "specs"]);
});

test("the examples of the reference pages make a valid assignment", async () => {
  const blocks = [
    ...codeBlocksOf("docs/instructors.md").filter(({ language }) => language === "ts"),
    ...codeBlocksOf("docs/assignments.md"),
    ...codeBlocksOf("docs/fixtures.md"),
  ];
  const files = Object.fromEntries(
    blocks.flatMap(({ path, text }) => (path ? [[path, text]] : [])),
  );
  expect(await gradeCommand(["validate"], folderWith(files))).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("✓ guess: 4 cases"),
  });
});

test("the committed JSON Schemas are those of the definitions", async () => {
  for (const { path, read } of editorSchemas())
    await expect(decodeText(read())).toMatchFileSnapshot(join(packageRoot, path));
});

test("what the manual quotes from the example course stands there", () => {
  const quoted = codeBlocksOf("docs/cases.md").filter(({ path }) => path?.includes("/"));
  expect(quoted.length).toBeGreaterThan(5);
  for (const { path, text } of quoted)
    expect(filesIn("docs/examples")[path as string]).toContain(text);
});
