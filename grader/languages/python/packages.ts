/** The packages that the chosen interpreter has installed. */

import { execa } from "execa";
import { UserError } from "../../model/errors.js";
import type { Packages } from "../../model/language.js";
import { listOf } from "../../support/words.js";

interface Probed {
  /** By the name asked for: the modules that it gives, and its version. Absent if it is missing. */
  found: Record<string, { modules: string[]; version: string }>;
  folders: string[];
}

/** A package may be named as pip names it, or as it is imported. */
const PROBE = `
import sys; del sys.path[0]
import json, os
from importlib import metadata, util
found = {}
for name in sys.argv[1:]:
    modules, version = [name.replace("-", "_")], ""
    try:
        package = metadata.distribution(name)
        version = package.version
        modules += [file.parts[0].split(".")[0] for file in package.files or []]
        modules += (package.read_text("top_level.txt") or "").split()
    except metadata.PackageNotFoundError:
        pass
    modules = sorted({each for each in modules if each.isidentifier() and util.find_spec(each)})
    if modules:
        found[name] = {"modules": modules, "version": version}
folders = [os.path.realpath(folder) for folder in sys.path if os.path.isdir(folder)]
print(json.dumps({"found": found, "folders": folders}))`;

export async function findPackages(names: string[], command: string): Promise<Packages> {
  const { stdout } = await execa(command, ["-B", "-c", PROBE, ...names], { stdin: "ignore" });
  const { found, folders } = JSON.parse(stdout) as Probed;
  const missing = names.filter((name) => !Object.hasOwn(found, name));
  if (missing.length > 0) {
    throw new UserError(
      `The assignment needs ${listOf(missing)}, which ${command} does not have. ` +
        `Run "${command} -m pip install ${missing.join(" ")}", or name another with --python.`,
    );
  }
  const versions = Object.entries(found).map(([name, { version }]) => [name, version]);
  return {
    names: Object.values(found).flatMap(({ modules }) => modules),
    folders,
    versions: Object.fromEntries(versions),
  };
}
