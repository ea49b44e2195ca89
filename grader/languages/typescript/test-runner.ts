/** Runs a student's file of tests under the framework that it imports. */

import { dirname } from "node:path";
import { UserError } from "../../model/errors.js";
import type { Launcher, TestRequest, TestRunner } from "../../model/language.js";
import { filesLoadedBy } from "../../model/source/call-graph.js";
import { displayPath } from "../../support/system/files.js";
import { builtFile } from "../../support/system/installation.js";
import { installedFolder } from "./packages.js";

/** `play` runs a compiled program, and so lets any Node run tests that are in TypeScript. */
export function testRunner(
  { entry, partialOutline, report, course }: TestRequest,
  play: Launcher,
): TestRunner {
  const [node = "", ...rest] = play.command;
  const loaded = filesLoadedBy(partialOutline, entry);
  const imports = partialOutline.imports.filter(({ at }) => loaded.includes(at.file));
  const vitest = installedFolder("vitest", course);
  const imported = (module: string): boolean => imports.some((fact) => fact.module === module);
  if (imported("vitest") && !vitest)
    throw new UserError(
      `These tests need vitest. Run "npm install vitest" in ${displayPath(course)}.`,
    );
  const start = builtFile("vitest-start.cjs");
  const readable = [...play.readable, start];
  // Tests that import no framework may count on vitest's globals.
  if (!vitest || imported("node:test")) {
    const flags = ["--test-reporter=junit", `--test-reporter-destination=${report}`];
    return {
      ...play,
      command: [node, "--require", start, ...flags, ...rest],
      readable,
      alwaysReports: false,
    };
  }
  return {
    ...play,
    command: [node, start, vitest, entry, report],
    readable: [...readable, dirname(vitest)],
    alwaysReports: true,
    helperProcesses: 4,
    // Its bundler sets aside far more than it uses.
    reservedMb: 8192,
  };
}
