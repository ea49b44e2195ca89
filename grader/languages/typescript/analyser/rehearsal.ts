/** A real program to inspect, so that a snapshot holds the parts of the compiler that one needs. */

import { join } from "node:path";
import { filesUnder } from "../../../support/system/files.js";
import { packageRoot } from "../../../support/system/installation.js";
import type { Questions } from "./messages.js";
import type { Request } from "./unit.js";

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

/** Node 20 adds these to arrays only once it has loaded a snapshot, and not while it makes one. */
const NEWER_ARRAY_METHODS = {
  toSorted(this: unknown[], compare?: (a: unknown, b: unknown) => number): unknown[] {
    return [...this].sort(compare);
  },
  toReversed(this: unknown[]): unknown[] {
    return [...this].reverse();
  },
};

export function rehearse(analyser: Questions): void {
  const lacking = Object.entries(NEWER_ARRAY_METHODS).filter(([name]) => !(name in []));
  for (const [name, value] of lacking)
    Object.defineProperty(Array.prototype, name, { value, configurable: true });
  analyser.outline(sampleRequest());
  for (const [name] of lacking) Reflect.deleteProperty(Array.prototype, name);
}

function sampleRequest(): Request {
  const folders = {
    "specs/_template/typescript/reference/__id__": false,
    "specs/_common/typescript/provided": true,
  };
  const sources = Object.entries(folders).flatMap(([folder, provided]) =>
    filesUnder(join(packageRoot, folder)).map(({ path, read }) => ({
      path,
      text: read().toString(),
      provided,
    })),
  );
  return {
    sources: [...sources, SAMPLE],
    entries: ["__id__.ts", SAMPLE.path],
    typeCheck: true,
    trials: true,
    replaceable: ["a"],
  };
}
