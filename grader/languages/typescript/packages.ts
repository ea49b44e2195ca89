/** The npm packages that a course has installed for itself. */

import { readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Packages } from "../../model/language.js";
import { attempt } from "../../support/attempt.js";
import { unique } from "../../support/collections.js";
import { displayPath } from "../../support/system/files.js";
import { packageFolder } from "../../support/system/installation.js";

export async function findPackages(names: string[], course: string): Promise<Packages> {
  const found = names.map((name) => {
    const folder = installedFolder(name, course);
    if (folder !== undefined) return { name, folder };
    throw new UserError(
      `The assignment needs the npm package "${name}", which is not installed. ` +
        `Run "npm install ${name}" in ${displayPath(course)}.`,
    );
  });
  return {
    names,
    // The whole of each, since packages need one another.
    folders: unique(found.map(({ name, folder }) => resolve(folder.slice(0, -name.length)))),
    versions: Object.fromEntries(found.map(({ name, folder }) => [name, versionIn(folder)])),
  };
}

/** Where Node would find a package from `from`, with any link to `node_modules` followed. */
export function installedFolder(name: string, from: string): string | undefined {
  const folder = attempt(() => packageFolder(name, from));
  return folder && join(realpathSync(folder.slice(0, -name.length)), name);
}

function versionIn(folder: string): string {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version ?? "*";
}
