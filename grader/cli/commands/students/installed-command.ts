/** How the `grade` command is installed on this machine. */

import { existsSync, realpathSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { packageRoot } from "../../../support/system/installation.js";
import { shellWord } from "../../../support/words.js";

/** What to type to run this copy, where the shell has no `grade` or has another one. */
export function longCommand(): string | undefined {
  if (packageOnPath() === packageRoot) return undefined;
  return `node ${shellWord(join(packageRoot, "bin/grade.js"))}`;
}

/** This package or the shell's `grade`, if `npm update -g` would take it for the registry's. */
export function replaceableInstall(): string | undefined {
  return [packageRoot, packageOnPath()].find((folder) => folder && isGlobalCopy(folder));
}

function packageOnPath(): string | undefined {
  const command = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "grade"))
    .find((path) => existsSync(path));
  // Every package of ours keeps the command at bin/grade.js.
  return command && dirname(dirname(realpathSync(command)));
}

/** npm's global folder is `lib/node_modules`, with no manifest to say what came from where. */
function isGlobalCopy(folder: string): boolean {
  const modules = dirname(folder);
  const above = dirname(modules);
  return (
    basename(modules) === "node_modules" &&
    basename(above) === "lib" &&
    !existsSync(join(above, "package.json"))
  );
}
