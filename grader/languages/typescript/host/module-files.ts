/** Finds the file that a program asks for by a name which it has worked out. */

import { readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt } from "../../../support/attempt.js";
import type { Code } from "../code.js";
import { findSource } from "../find-source.js";

/** Its path in the work copy, outside which nothing is found. */
export function findFile(
  specifier: string,
  from: string,
  code: Code,
  root: string,
): string | undefined {
  const name = pathIn(specifier);
  if (!/^(\.\.?(\/|$)|\/)/.test(name)) return undefined;
  const own = isAbsolute(name) ? relative(root, name) : join(dirname(from), name);
  // Programs run from the top of the copy, and their authors may have run them from their folder.
  const places = isAbsolute(name) ? [own, join(dirname(from), own)] : [own];
  // Data is looked for on disk, since a case may give it, or the program write it.
  const isData = (path: string): boolean =>
    path.endsWith(".json") && attempt(() => statSync(join(root, path)).isFile()) === true;
  return places
    .filter((path) => !path.startsWith("../"))
    .map((path) =>
      findSource(path, [...Object.keys(code.modules), ...[path, `${path}.json`].filter(isData)]),
    )
    .find((path) => path !== undefined);
}

/** A `file:` address as a path. Anything else stays as it is. */
export function pathIn(specifier: string): string {
  return specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
}

export function readData(filename: string): unknown {
  return JSON.parse(readFileSync(filename, "utf8").replace(/^\uFEFF/, ""));
}
