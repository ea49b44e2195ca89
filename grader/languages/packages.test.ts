import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { gradeCommand } from "../testing/cli.js";
import { folderWith } from "../testing/folders.js";
import { needs } from "../testing/needs.js";

const course = (packages: string) => ({
  "course/specs/hi/assignment.yaml": `version: 1\ntitle: Hi\nfiles: [hi]\nparts: [{ id: main, points: 10 }]\npackages: ${packages}`,
  "course/fixtures/hi/main.yaml": "cases: [{ transcript: HI }]",
});

async function gradeIn(folder: string, student: string, ...flags: string[]) {
  const args = [student, "--course", "course", "-f", "json", ...flags];
  const [{ score, findings }] = JSON.parse((await gradeCommand(args, folder)).stdout).results;
  return [score, findings[0]?.code];
}

test("an npm package comes from the course, and only if the assignment lists it", async () => {
  const shout = (name: string) => ({
    [`course/node_modules/${name}/package.json`]:
      '{ "type": "module", "exports": { ".": { "import": "./main.js" } } }',
    [`course/node_modules/${name}/main.js`]: "export default (text) => text.toUpperCase();",
  });
  const program = (name: string) => `import shout from "${name}"; console.log(shout("hi"));`;
  const folder = folderWith({
    ...course("{ npm: [shout] }"),
    ...{ ...shout("shout"), ...shout("other") },
    ...{ "a/hi.ts": program("shout"), "b/hi.ts": program("other") },
  });
  expect(await gradeIn(folder, "a")).toEqual([10, undefined]);
  expect(await gradeIn(folder, "b")).toEqual([0, "bad-import"]);
  rmSync(join(folder, "course/node_modules/shout"), { recursive: true });
  expect(await gradeIn(folder, "a")).toEqual([null, "grader-error"]);
});

test("a Python package comes from the interpreter, and only if the assignment lists it", async () => {
  const program = (name: string) => `from ${name} import shout\nprint(shout("hi"))`;
  const folder = folderWith({
    ...course("{ python: [shout] }"),
    "a/hi.py": program("shout"),
    "b/hi.py": program("other"),
  });
  await execa(needs("python3"), ["-m", "venv", "--without-pip", join(folder, "env")]);
  const python = ["--python", join(folder, "env/bin/python")];
  expect(await gradeIn(folder, "a", ...python)).toEqual([null, "grader-error"]);
  const [version] = readdirSync(join(folder, "env/lib"));
  for (const name of ["shout", "other"])
    writeFileSync(join(folder, `env/lib/${version}/site-packages/${name}.py`), "shout = str.upper");
  expect(await gradeIn(folder, "a", ...python)).toEqual([10, undefined]);
  expect(await gradeIn(folder, "b", ...python)).toEqual([0, "bad-import"]);
});
