/** Runs pyright's command line from V8's cache of its compiled code. */

import Module, { createRequire } from "node:module";
import { basename, join } from "node:path";
import { loadCached, tuneForShortRuns } from "../../../support/system/code-cache.js";
import { packageFolder } from "../../../support/system/installation.js";

const folder = packageFolder("pyright");

tuneForShortRuns();
// pyright's entry point asks for these two large files, and finds them already loaded.
const require = createRequire(join(folder, "index.js"));
for (const path of ["dist/vendor.js", "dist/pyright-internal.js"].map((file) =>
  join(folder, file),
)) {
  const { exports, saveCache } = loadCached(path, `pyright-${basename(path, ".js")}`);
  require.cache[path] = Object.assign(new Module(path), { exports, loaded: true });
  process.on("exit", saveCache);
}
require(join(folder, "index.js"));
