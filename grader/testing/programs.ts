import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Where a program is on PATH. Tests that need one are skipped without it, except in CI, where they then fail. */
export function findProgram(name: string): { path?: string; wanted: boolean } {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((candidate) => existsSync(candidate));
  return { path, wanted: path !== undefined || Boolean(process.env.CI) };
}
