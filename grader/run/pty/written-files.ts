/** Reads what a program left in its folder. A link could lead anywhere, so none is followed. */

import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
} from "node:fs";
import { join } from "node:path";
import type { Content } from "../../model/values/expected.js";
import { attempt } from "../../support/attempt.js";
import { contentOf } from "../../support/content.js";

/** Far more than a fixture, of 5 MB at most, would state inline. */
const MOST_BYTES = 16 * 2 ** 20;

/** For each ordinary file under a folder, by its relative path: text that changes when it does. */
export function stampsOf(root: string): Map<string, string> {
  const stamps = new Map<string, string>();
  const folders = [""];
  for (const folder of folders) {
    for (const name of attempt(() => readdirSync(join(root, folder)))?.sort() ?? []) {
      const path = join(folder, name);
      const stats = attempt(() => lstatSync(join(root, path)));
      if (stats?.isDirectory()) folders.push(path);
      else if (stats?.isFile()) stamps.set(path, `${stats.size} ${stats.ctimeMs}`);
    }
  }
  return stamps;
}

export function readWritten(path: string): Content | undefined {
  const file = attempt(() => openSync(path, constants.O_NOFOLLOW | constants.O_NONBLOCK));
  if (file === undefined) return undefined;
  try {
    const buffer = Buffer.alloc(Math.min(fstatSync(file).size, MOST_BYTES));
    return contentOf(buffer.subarray(0, readSync(file, buffer)));
  } finally {
    closeSync(file);
  }
}
