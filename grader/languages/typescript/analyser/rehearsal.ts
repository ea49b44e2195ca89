import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../../support/system/installation.js";
import type { Questions } from "./messages.js";

/** It stands here, since a students' package holds no program that could serve. */
const SAMPLE = `import assert from "node:assert";
import { input, isMain } from "./io";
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
}
if (isMain(import.meta.url)) count(input("a"), []);`;

/** Node 20 adds these to arrays only once it has loaded a snapshot, and not while it makes one. */
const NEWER_ARRAY_METHODS = {
  toSorted(this: unknown[], compare?: (a: unknown, b: unknown) => number): unknown[] {
    return [...this].sort(compare);
  },
  toReversed(this: unknown[]): unknown[] {
    return [...this].reverse();
  },
};

/** Analyses a program, so that a snapshot holds the parts of the compiler that one needs. */
export function rehearse(analyser: Questions): void {
  const helper = readFileSync(join(packageRoot, "specs/_common/typescript/provided/io.ts"), "utf8");
  const sources = [
    { path: "sample.ts", text: SAMPLE, provided: false },
    { path: "io.ts", text: helper, provided: true },
  ];
  const lacking = Object.entries(NEWER_ARRAY_METHODS).filter(([name]) => !(name in []));
  for (const [name, value] of lacking)
    Object.defineProperty(Array.prototype, name, { value, configurable: true });
  analyser.outline({
    sources,
    entries: ["sample.ts"],
    typeCheck: true,
    trials: true,
    replaceable: ["a"],
  });
  for (const [name] of lacking) Reflect.deleteProperty(Array.prototype, name);
}
