/**
 * Starts the analyser from V8's cache of its compiled code, which halves the time to a first answer.
 * The build makes the cache. An install that lacks one makes its own, where it may write.
 */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";
import { writeAtomically } from "../../../support/files.js";
import { builtFile } from "../../../support/installation.js";
import type * as Analyser from "./main.js";

const bundle = builtFile("analyser.cjs");
const cache = builtFile(`analyser-${process.versions.v8}-${process.arch}.cache`);

const SAMPLE = `import assert from "node:assert";
/** Exercises the compiler. */
export function count(word: string, letters: string[]): number {
  assert(word.length > 0);
  let index = 0;
  while (index < word.length && word[index] !== letters[0]) index += 1;
  if (letters.includes(\`\${index}\`)) console.log(word + Math.floor(index));
  return index;
}
if (import.meta.main) count("a", ["b"]);`;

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
  const sources = [{ path: "sample.ts", text: SAMPLE, provided: false }];
  loaded.exports.answer({ sources, entries: ["sample.ts"], typeCheck: true, replaceable: ["a"] });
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
