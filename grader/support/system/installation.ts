import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The grader's own folder, whether this runs from the source or from the build. */
export const packageRoot: string = findRoot(import.meta.dirname);

export function builtFile(name: string): string {
  return join(packageRoot, "dist", name);
}

export function packageVersion(): string {
  return (
    JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")) as { version: string }
  ).version;
}

/** The folder of an installed package, found as Node would find it from `from`. */
export function packageFolder(name: string, from: string = packageRoot): string {
  const candidate = join(from, "node_modules", name);
  if (existsSync(candidate)) return candidate;
  if (dirname(from) === from)
    throw new Error(`The package ${name} is not installed. Run npm install.`);
  return packageFolder(name, dirname(from));
}

function findRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) || dirname(folder) === folder
    ? folder
    : findRoot(dirname(folder));
}
