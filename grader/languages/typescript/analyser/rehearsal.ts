/** A real program to inspect, so that a snapshot holds the parts of the compiler that one needs. */

import { join } from "node:path";
import { filesUnder } from "../../../support/system/files.js";
import { packageRoot } from "../../../support/system/installation.js";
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

export function rehearsal(): Request {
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
