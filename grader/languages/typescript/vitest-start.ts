/**
 * Runs one file under the course's vitest, whatever the file is called, with no student's settings.
 * Either framework also loads this ahead of the tests, and then it only prepares for them.
 */

import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { prepareForTests, TIMED } from "./test-preparation.js";

const [folder = "", entry = "", report = ""] = process.argv.slice(2);

const PREPARED = "prepared-vitest";

/** Gives tests that import vitest's functions the global ones, which have been prepared. */
const importsGlobals = {
  name: "imports-globals",
  // Vite resolves "vitest" without asking. This comes late, since `vi.mock` is hoisted by that name.
  enforce: "post",
  transform: (code: string, id: string) =>
    id === `\0${PREPARED}` ? code : code.replace(/\bfrom\s*["']vitest["']/g, `from "${PREPARED}"`),
  resolveId: (id: string) => (id === PREPARED ? `\0${PREPARED}` : undefined),
  load: (id: string) =>
    id === `\0${PREPARED}`
      ? `export * from "vitest"; export const { ${TIMED} } = globalThis;`
      : undefined,
};

async function runTests(): Promise<void> {
  symlinkSync(dirname(folder), "node_modules");
  for (const path of readdirSync(".", { recursive: false, encoding: "utf8" }))
    if (/^(tsconfig|package)\.json$/.test(path)) rmSync(path);
  const api = createRequire(join(folder, "package.json")).resolve("vitest/node");
  const { startVitest } = await import(pathToFileURL(api).href);
  const settings = {
    config: false,
    watch: false,
    cache: false,
    globals: true,
    include: [entry.replace(/[^\w/.]/g, "\\$&")],
    setupFiles: [__filename],
    passWithNoTests: true,
    pool: "threads",
    reporters: ["junit"],
    outputFile: report,
    // The grader's own limits apply, which a busy machine does not bring nearer.
    testTimeout: 0,
    hookTimeout: 0,
  };
  // Vite would otherwise look "localhost" up, which fails in the sandbox.
  await startVitest("test", [], settings, {
    server: { host: "127.0.0.1" },
    plugins: [importsGlobals],
    cacheDir: ".vite",
    css: { postcss: {} },
  });
}

// vitest sets the exit status, which alone tells of an error outside any test.
if (require.main === module) runTests().then(() => process.exit());
else prepareForTests();
