/** Runs pyright's command line from V8's cache of its compiled code. */

import Module, { createRequire } from "node:module";
import { join } from "node:path";
import { loadCached, tuneForShortRuns } from "../../../support/system/code-cache.js";
import { packageFolder } from "../../../support/system/installation.js";

const folder = packageFolder("pyright");

tuneForShortRuns();
// pyright's entry point asks for these two large files, and finds them already loaded.
const require = createRequire(join(folder, "index.js"));
for (const name of ["vendor", "pyright-internal"]) {
  const path = join(folder, "dist", `${name}.js`);
  const { exports, saveCache } = loadCached(path, `pyright-${name}`);
  require.cache[path] = Object.assign(new Module(path), { exports, loaded: true });
  process.on("exit", saveCache);
}
require(join(folder, "index.js"));
