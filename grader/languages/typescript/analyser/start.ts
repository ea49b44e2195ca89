/**
 * Starts the analyser from V8's cache of its compiled code, which halves the time to a first answer.
 * The build makes the cache. An install that lacks one makes its own, where it may write.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { filesUnder, writeAtomically } from "../../../support/files.js";
import { builtFile, packageRoot } from "../../../support/installation.js";
import type * as Analyser from "./main.js";

const bundle = builtFile("analyser.cjs");
const cache = builtFile(`analyser-${process.versions.v8}-${process.arch}.cache`);

const SAMPLE = {
  path: "sample.ts",
  provided: false,
  text: `import assert from "node:assert";
export const start = "\\u{41}";
export function count(word: string, letters: string[]): number {
  assert(word.length === 1);
  let [index, found] = [0, false];
  let text = "";
  while (index < word.length && !found) {
    if (word[index] === letters[0]) found = true;
    else if (letters.includes(word)) text += start + Math.floor(index);
    index += 1;
  }
  for (const letter of letters) console.log(\`\${letter}\${text}\`);
  return index++;
}`,
};

// Optimising the compiler's code eagerly costs more than it saves, even over hundreds of submissions.
setFlagsFromString("--no-turbo-inlining");
if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=400000");

const cachedData = readCache();
const script = new Script(`(function (module, require, __filename, __dirname) {${readFileSync(bundle, "latin1")}\n})`, {
  filename: bundle,
  cachedData,
});
const loaded = { exports: {} as typeof Analyser };
script.runInThisContext()(loaded, createRequire(bundle), bundle, dirname(bundle));

let cached = cachedData !== undefined && !script.cachedDataRejected;
if (process.send) {
  loaded.exports.serve((request) => request.typeCheck && writeCache());
} else {
  // A real program runs the parts of the compiler that the cache should hold.
  const folders = { "specs/_template/typescript/reference/__id__": false, "specs/_common/typescript/provided": true };
  const sources = Object.entries(folders).flatMap(([folder, provided]) =>
    filesUnder(join(packageRoot, folder)).map(({ path, read }) => ({ path, text: read().toString(), provided })),
  );
  loaded.exports.answer({
    sources: [...sources, SAMPLE],
    entries: ["__id__.ts", SAMPLE.path],
    typeCheck: true,
    replaceable: ["a"],
  });
  writeCache();
}

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

function writeCache(): void {
  if (cached) return;
  cached = true;
  try {
    writeAtomically(cache, script.createCachedData());
  } catch {
    // A read-only install is only slower.
  }
}
