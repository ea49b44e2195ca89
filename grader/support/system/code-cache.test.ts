import { cpSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folderWith, under } from "../../testing/folders.js";
import { needs } from "../../testing/needs.js";
import { SMALL_COURSE } from "../../testing/small-course.js";
import { packageRoot } from "./installation.js";

test("V8 accepts the cache of an install whose first grading is of Python", async () => {
  needs("python3");
  const install = folderWith({
    ...under("course", SMALL_COURSE),
    "work/hi.py": "def greet(name):\n    print('Hi', name)\n",
  });
  const filter = (path) => !path.endsWith(".cache");
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(packageRoot, part), join(install, part), { recursive: true, filter });
  symlinkSync(join(packageRoot, "node_modules"), join(install, "node_modules"));
  const gradeAndSeeWhenSaved = async () => {
    await execa(process.execPath, ["bin/grade.js", "work", "--course", "course"], { cwd: install });
    const cache = readdirSync(join(install, "dist")).find((name) => /^cli-.*\.cache$/.test(name));
    return statSync(join(install, "dist", cache)).mtimeMs;
  };

  // One that is refused is saved again.
  const first = await gradeAndSeeWhenSaved();
  expect(await gradeAndSeeWhenSaved()).toBe(first);
});
