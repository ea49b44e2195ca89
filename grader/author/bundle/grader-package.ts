/**
 * Packs this grader and a course into one npm package, which needs only the grader's dependencies
 * from a registry.
 */

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { execa } from "execa";
import { commonFolder } from "../../course/course-files.js";
import { BUNDLED_COURSE } from "../../course/layout.js";
import { UserError } from "../../model/errors.js";
import type { StoredFile } from "../../model/files.js";
import { textFile } from "../../support/content.js";
import { cleanUpOnExit } from "../../support/system/cleanup.js";
import { filesUnder, makeTemporaryFolder, writeWithFolders } from "../../support/system/files.js";
import { packageRoot } from "../../support/system/installation.js";

/** Gives the tarball. `course` takes the place of the built-in assignments. */
export function packGrader(
  name: string,
  course: StoredFile[],
  packages: Record<string, string> = {},
): Promise<Uint8Array> {
  const { version, type, engines, bin, dependencies } = JSON.parse(
    readFileSync(join(packageRoot, "package.json"), "utf8"),
  );
  // Only a page needs Pyodide and the page's own files, and only an instructor makes one.
  const { pyodide: _pyodide, ...needed } = dependencies;
  const manifest = {
    name,
    version,
    description: "Checks your work on the assignments of this course",
    type,
    engines,
    bin,
    dependencies: { ...packages, ...needed },
  };
  const own = (folder: string): StoredFile[] => filesUnder(join(packageRoot, folder), `${folder}/`);
  // Its pictures are not in the package.
  const manual = readFileSync(join(packageRoot, "docs/students.md"), "utf8");
  return packTarball([
    textFile("package.json", `${JSON.stringify(manifest, null, 2)}\n`),
    textFile("README.md", manual.replace(/^!\[.*\n\n/gm, "")),
    textFile("LICENSE", readFileSync(join(packageRoot, "LICENSE"), "utf8")),
    ...own("bin"),
    // A cache suits one release of Node only.
    ...own("dist").filter(({ path }) => !/\.(cache|pyc|d\.ts)$|^dist\/page\//.test(path)),
    ...own(relative(packageRoot, commonFolder(packageRoot))),
    ...course.map((file) => ({ ...file, path: `${BUNDLED_COURSE}/${file.path}` })),
  ]);
}

async function packTarball(files: StoredFile[]): Promise<Uint8Array> {
  const folder = makeTemporaryFolder();
  const remove = cleanUpOnExit(() => rmSync(folder, { recursive: true, force: true }));
  try {
    for (const { path, read } of files) writeWithFolders(join(folder, "package", path), read());
    const packed = await execa("npm", ["pack", "--silent", "--pack-destination", folder], {
      cwd: join(folder, "package"),
      reject: false,
    });
    const tarball = readdirSync(folder).find((entry) => entry.endsWith(".tgz"));
    if (tarball === undefined)
      throw new UserError(
        `npm could not make the package: ${packed.stderr || packed.shortMessage}`,
      );
    return readFileSync(join(folder, tarball));
  } finally {
    remove();
  }
}
