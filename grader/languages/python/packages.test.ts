/** The import of one of the assignment's packages is in our time, not the student's. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { writeWithFolders } from "../../support/system/files.js";
import { gradeCommand } from "../../testing/cli.js";
import { folderWith } from "../../testing/folders.js";
import { needs } from "../../testing/needs.js";
import type { Files } from "../../testing/work.js";

/** It computes and sleeps for longer than the limits below, and the runner's spare time, allow. */
const SLOW = `import time
start = time.process_time()
while time.process_time() < start + 1.3: pass
time.sleep(0.6)
one = 1
`;
const CALLS = "call: f\ncases: [{ returns: 1 }]";

async function gradeWith(library: Files, source: string, fixture: string, ...flags: string[]) {
  const folder = folderWith({
    "course/specs/hi/assignment.yaml": `version: 1
title: Hi
files: [hi]
parts: [{ id: main, points: 10 }]
packages: { python: [kit] }
limits: { cpuSeconds: 0.2, wallSeconds: 0.3 }`,
    "course/fixtures/hi/main.yaml": fixture,
    "sam/hi.py": source,
  });
  await execa(needs("python3"), ["-m", "venv", "--without-pip", join(folder, "env")]);
  const [version] = readdirSync(join(folder, "env/lib"));
  for (const [path, text] of Object.entries({ "kit/__init__.py": "", ...library }))
    writeWithFolders(join(folder, `env/lib/${version}/site-packages`, path), text);
  const python = ["--python", join(folder, "env/bin/python")];
  const args = ["sam", "--course", "course", "-f", "json", ...python, ...flags];
  return JSON.parse((await gradeCommand(args, folder)).stdout).results[0];
}

test.each([
  ["at the top", "from kit.slow import one\ndef f():\n    return one", []],
  ["in a process of its own", "import kit.slow\ndef f():\n    return kit.slow.one", ["--isolate"]],
  ["in a function", "def f():\n    from kit import slow\n    return slow.one", []],
])("a slow import costs nothing %s", async (_, source, flags) => {
  expect((await gradeWith({ "kit/slow.py": SLOW }, source, CALLS, ...flags)).score).toBe(10);
});

test.each([
  ["from kit import slow\ndef f():\n    while slow.one: pass"],
  ["import importlib, kit\ndef f():\n    while True: importlib.reload(kit)"],
])("the loop in %j is still endless", async (source) => {
  const { findings } = await gradeWith({ "kit/slow.py": SLOW }, source, CALLS, "--quick");
  expect(findings).toMatchObject([{ code: "endless-loop", line: 3 }]);
});

test("the faulty line is found beside a slow import", async () => {
  const source = "import kit\ndef f():\n    n = kit.one\n    return n + 1";
  const { findings } = await gradeWith({ "kit/__init__.py": SLOW }, source, CALLS);
  expect(findings).toMatchObject([{ code: "off-by-one", line: 4 }]);
});

test("a package is imported once, and each case sees it as if for the first time", async () => {
  const log = join(folderWith(), "log");
  const kit = `import sys
open(${JSON.stringify(log)}, "a").write("x")
print("Kit 1.0")
ask, out, seen = input, sys.stdout, []`;
  const source = `print("Hello")
import kit
kit.seen.append(kit.ask("? "))
print(kit.seen, file=kit.out)`;
  const transcript = (typed: string) => `Hello\nKit 1.0\n? <<${typed}>>\n['${typed}']`;
  const fixture = JSON.stringify({
    cases: ["a", "b"].map((it) => ({ transcript: transcript(it) })),
  });
  const grade = await gradeWith({ "kit/__init__.py": kit }, source, fixture, "--sandbox", "off");
  expect(grade.findings).toEqual([]);
  expect(readFileSync(log, "utf8")).toBe(process.platform === "darwin" ? "xx" : "x");
});

test("a package sees what the program sets before it imports it", async () => {
  const kit = "import os\none = int(os.environ.get('ONE', 0))";
  const source = "import os\nos.environ['ONE'] = '1'\nimport kit\ndef f():\n    return kit.one";
  expect((await gradeWith({ "kit/__init__.py": kit }, source, CALLS)).score).toBe(10);
});

test.each([
  ["import kit\ndef f():\n    return kit.one", "import absent", "grader-error"],
  ["import kit.absent\ndef f():\n    return kit.one", "", "bad-import"],
])("%j, with a package that holds %j, gives %s", async (source, kit, code) => {
  const { findings } = await gradeWith({ "kit/__init__.py": kit }, source, CALLS);
  expect(findings).toMatchObject([{ code }]);
});
