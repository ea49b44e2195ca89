/** What a test needs of the machine besides Node.js. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import { TestRunner } from "vitest";
import { findSandbox } from "../run/pty/sandbox.js";

const found = await findSandbox([]);
export const sandbox = "program" in found ? found : undefined;

/**
 * Gives a program's path, or skips the running test and says why. For pytest, it is the path of a
 * Python that has it.
 *
 * @example
 * await execa(needs("git"), ["init"]);
 */
export function needs(program: string): string {
  const path = findProgram(program);
  if (path !== undefined) return path;
  TestRunner.getCurrentTest()?.context.skip(`needs ${program}`);
  throw new Error(`Only a test can need ${program}, and none is running.`);
}

export function findProgram(program: string): string | undefined {
  if (program === "bwrap") return sandbox?.program;
  if (program === "pytest")
    // Debian's package is for Debian's own Python, which may not be first on PATH.
    return ["python3", "/usr/bin/python3"].find(
      (python) => !execaSync(python, ["-c", "import pytest"], { reject: false }).failed,
    );
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}
