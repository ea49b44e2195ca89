/** Runs one file under the course's jest, whatever the file is called, with no settings but ours. */

import { createRequire } from "node:module";
import { join } from "node:path";
import { describeFailure } from "./failures.js";
import { enterTestedFolder, job, send } from "./reporting.js";
import { NEVER_MS } from "./steadiness.js";

const escaped = (text: string): string => text.replace(/[^\w/]/g, "\\$&");

async function runTests(): Promise<void> {
  const { root, entry, folders } = job;
  const { runCLI } = createRequire(join(folders[0] ?? "", "index.js"))("jest");
  const config = {
    rootDir: root,
    testRegex: `^${escaped(join(root, entry))}$`,
    testEnvironment: join(__dirname, "jest-environment.cjs"),
    transform: { [`^${escaped(root)}/.*\\.[cm]?[jt]s$`]: join(__dirname, "jest-transform.cjs") },
    moduleFileExtensions: ["ts", "js", "mts", "mjs", "cts", "cjs", "json", "node"],
    modulePaths: folders,
    cacheDirectory: join(root, ".jest"),
    testTimeout: NEVER_MS,
    reporters: [],
  };
  enterTestedFolder();
  const flags = { runInBand: true, silent: true, ci: true, watchman: false, cache: false };
  const { results } = await runCLI({ ...flags, config: JSON.stringify(config) }, [root]);
  const failure = results.testResults[0]?.testExecError;
  if (failure) send({ type: "error", failure: describeFailure(failure) });
  send({ type: "complete", passed: results.success });
}

void runTests();
