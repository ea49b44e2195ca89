import { execa } from "execa";
import { expect, test } from "vitest";
import type { Grade } from "../../../model/results/grade.js";
import { BIN } from "../../../testing/cli.js";
import { folderWith } from "../../../testing/folders.js";
import { needs } from "../../../testing/needs.js";
import { RIGHT, SMALL_COURSE } from "../../../testing/small-course.js";
import { codesOf, gradeFiles, tinyAssignment } from "../../../testing/work.js";

const FILL =
  'const fs = require("fs"); for (let n = 0; ; n++) fs.writeFileSync("f" + n, Buffer.alloc(1e5));';

test.each([
  ["large files", FILL],
  ["one file", 'for (;;) require("fs").appendFileSync("f", Buffer.alloc(1e5));'],
  ["empty files", FILL.replace("1e5", "0")],
])("a program that writes %s without end is stopped", async (_, source) => {
  const assignment = tinyAssignment("cases: [{ transcript: hello }]", {
    rest: "limits: { diskMb: 2 }",
  });
  expect(codesOf(await gradeFiles(assignment, { "program.ts": source }))).toEqual([
    "too-much-disk",
  ]);
});

test("a disk that fills gives errors of ours and no zeros, and the next run grades them", async () => {
  needs("bwrap");
  // It hides a failed write, as a beginner's `try` would.
  const writer = `try { require("fs").writeFileSync("notes", Buffer.alloc(3e5)); ${RIGHT} exports.greet = greet; } catch {}`;
  const students = Object.fromEntries(
    [1, 2, 3, 4].map((n) => [`class/s${n}/hi.js`, writer.replace(": string", "")]),
  );
  const hog = `function greet() { try { ${FILL} } catch { const end = Date.now() + 400; while (Date.now() < end); } }`;
  const course = folderWith({ ...SMALL_COURSE, ...students, "class/hog/hi.js": hog });
  const disk = folderWith();
  const run = async (bytes: number): Promise<Grade[]> => {
    const small = ["--dev-bind", "/", "/", "--size", String(bytes), "--tmpfs", disk];
    const command = [
      process.execPath,
      BIN,
      "class",
      "--results",
      "results",
      "--sandbox",
      "off",
      "-f",
      "json",
    ];
    const { stdout } = await execa(needs("bwrap"), [...small, ...command], {
      cwd: course,
      env: { TMPDIR: disk },
      reject: false,
    });
    return JSON.parse(stdout).results;
  };
  const full = { score: null, findings: [{ message: expect.stringContaining(disk) }] };
  expect(await run(100_000)).toMatchObject(Array(5).fill(full));
  expect(await run(4e6)).toMatchObject([full, ...Array(4).fill({ score: 10 })]);
});
