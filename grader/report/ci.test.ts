import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execa } from "execa";
import { expect, test } from "vitest";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { needs } from "../testing/needs.js";
import { RIGHT, SMALL_COURSE } from "../testing/small-course.js";
import { annotations } from "./github.js";

const NOISY =
  'function greet(name: string) {\n  console.log("::error::</pre>]]> 100% \\x01 &\\n::stop-commands::x" + name);\n}';

test("JUnit's XML is well formed whatever a program prints, and its counts are its tests'", async () => {
  const course = folderWith({
    ...SMALL_COURSE,
    'class/a"<n/hi.ts': NOISY,
    "class/bo/hi.ts": RIGHT,
  });
  const { stdout, exitCode } = await gradeCommand(["class", "-f", "junit", "--quick"], course);
  const script = `import sys, xml.etree.ElementTree as tree
for suite in tree.fromstring(sys.stdin.buffer.read()):
    print(suite.get("name"), suite.get("tests"), len(suite.findall("testcase")), suite.get("failures"), len(suite.findall("*/failure")))`;
  expect((await execa(needs("python3"), ["-c", script], { input: stdout })).stdout).toBe(
    'a"<n: hi 2 2 2 2\nbo: hi 2 2 0 0',
  );
  expect([exitCode, stdout.includes("CANARY")]).toEqual([1, false]);
});

test("GitHub's annotations are at the student's lines, and nothing printed becomes a command", async () => {
  const course = folderWith({ ...SMALL_COURSE, "my,work/hi.ts": NOISY, "summary.md": "Earlier\n" });
  const { stdout } = await gradeCommand(["my,work", "-f", "github", "--quick"], course, {
    GITHUB_STEP_SUMMARY: "summary.md",
  });
  expect(stdout.split("\n").map((line) => line.replace(/,?title=[^:,]*::.*/, ""))).toEqual([
    "::notice ",
    "::error file=my%2Cwork/hi.ts,line=2",
  ]);
  expect(stdout).toContain("100%25");
  const summary = readFileSync(join(course, "summary.md"), "utf8");
  expect(summary).toMatch(/^Earlier\n<h2>my,work · Greeting · 0 \/ 10 automatic/);
  expect([summary.split("</pre>").length, (stdout + summary).includes("CANARY")]).toEqual([
    2,
    false,
  ]);
});

test("JUnit's XML gives the reason for an unclear result", async () => {
  const course = folderWith({ ...SMALL_COURSE, "sam/a/hi.ts": RIGHT, "sam/b/hi.ts": NOISY });
  const { stdout } = await gradeCommand(["sam", "--student", "-f", "junit"], course);
  expect(stdout.match(/<error message="[^"]*could each be the work/g)).toHaveLength(2);
});

test.each([
  ["one line", "é%".repeat(9000)],
  ["many lines", "🟩 and 100%\n".repeat(2000)],
])(
  "an annotation of %s stays within GitHub's limit, and keeps its start and its advice",
  (_, text) => {
    const finding = {
      code: "crash",
      message: `It crashed: ${text}`,
      advice: "Try this.",
      checks: [],
    };
    const grade = {
      student: "sam",
      title: "Hi",
      score: 0,
      maxScore: 1,
      parts: [],
      findings: [finding],
    };
    const [, title, message] = /^::error title=(.*?)::(.*)$/m.exec(annotations([grade])) ?? [];
    expect(decodeURIComponent(title).length).toBeLessThanOrEqual(255);
    expect(Buffer.byteLength(message)).toBeLessThanOrEqual(4096);
    expect(decodeURIComponent(message)).toMatch(/^It crashed:.*Try this\.$/s);
  },
);

/** A `node` that leaves something writing to the install, as the making of a snapshot now and then does. */
const LINGERING_NODE = `#!/bin/sh
"${process.execPath}" "$@"; status=$?
if [ "$2" = report ]; then
  (while [ ! -f result.json ] && [ $((n += 1)) -lt 20000 ]; do : > "\${1%/bin/*}/dist/$n"; done) >/dev/null 2>&1 &
fi
exit $status`;

test("Classroom 50's bundle holds nothing hidden, and grades a checkout", async () => {
  const course = folderWith({ ...SMALL_COURSE, "reference/hi/hi.ts": `${RIGHT} // CANARY` });
  await gradeCommand(["bundle", "classroom50"], course);
  const bundle = join(course, "autograders/hi");
  expect(readdirSync(bundle)).toEqual(["autograder.py", "bundle.json", "grader.tgz"]);
  expect(gunzipSync(readFileSync(join(bundle, "grader.tgz"))).includes("CANARY")).toBe(false);

  const checkout = folderWith({ "hi.ts": RIGHT, "result.json": '{"score": 99}' });
  const names = ["CLASSROOM", "ASSIGNMENT", "OWNER", "SUBMISSION_TAG", "COMMIT_URL", "RELEASE_URL"];
  const scratch = folderWith();
  writeFileSync(join(scratch, "node"), LINGERING_NODE, { mode: 0o755 });
  const env = {
    ...Object.fromEntries(names.map((name) => [name, name.toLowerCase()])),
    npm_config_prefer_offline: "true",
    PATH: `${scratch}:${process.env.PATH}`,
    TMPDIR: scratch,
  };
  const { stdout } = await execa(needs("python3"), [join(bundle, "autograder.py")], {
    cwd: checkout,
    env,
  });
  expect(stdout).toContain("::notice ");
  expect(JSON.parse(readFileSync(join(checkout, "result.json"), "utf8"))).toEqual({
    schema: "classroom50/result/v1",
    classroom: "classroom",
    assignment: "assignment",
    assignment_type: "individual",
    owner: "owner",
    submission: "submission_tag",
    commit: "commit_url",
    release: "release_url",
    review: "commit_url",
    datetime: expect.stringMatching(/^[\d-]{10}T[\d:]{8}Z$/),
    score: 5,
    "max-score": 5,
    tests: [
      { "test-name": "Automatic points", passed: true, score: 5, "max-score": 5 },
      { "test-name": "main: 5 / 5", passed: true, score: 0, "max-score": 0 },
    ],
  });
});
