/** Loads the command from V8's cache of its code. */
import { loadCached, tuneForShortRuns } from "../support/system/code-cache.js";
import { builtFile } from "../support/system/installation.js";
import type * as Command from "./main.js";

const { exports: command, wasCached, saveCache } = loadCached(builtFile("cli.cjs"), "cli");
// New flags would force the cache to be saved before it holds anything.
if (wasCached) tuneForShortRuns();
void (command as typeof Command).main(process.argv, saveCache);
