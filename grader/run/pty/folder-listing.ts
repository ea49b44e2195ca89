/** Reads what a program left in its folder. A link could lead anywhere, so none is followed. */

import * as fs from "node:fs";
import { join } from "node:path";
import type { Content } from "../../model/values/expected.js";
import { attempt } from "../../support/attempt.js";
import { sum } from "../../support/collections.js";
import { contentOf } from "../../support/content.js";

/** Everything in a folder, by its relative path. The folder itself is `""`. */
export type Listing = Map<string, fs.Stats | undefined>;

/** Far more than a fixture, of 5 MB at most, would state inline. */
const MOST_BYTES = 16 * 2 ** 20;

/** It stops once it has passed `most` entries. */
export function listFolder(root: string, most = Number.POSITIVE_INFINITY): Listing {
  const listing: Listing = new Map([["", attempt(() => fs.lstatSync(root))]]);
  for (const [folder, stats] of listing) {
    const names = stats?.isDirectory() && attempt(() => fs.readdirSync(join(root, folder)).sort());
    for (const path of (names || []).map((name) => join(folder, name))) {
      if (listing.size > most) return listing;
      listing.set(
        path,
        attempt(() => fs.lstatSync(join(root, path))),
      );
    }
  }
  return listing;
}

export function isChanged(path: string, before: Listing, after: Listing): boolean {
  const [was, is] = [before.get(path), after.get(path)];
  return !was || !is || was.size !== is.size || was.ctimeMs !== is.ctimeMs;
}

export function bytesIn(listing: Listing): number {
  return sum([...listing.values()], (stats) => (stats && !stats.isDirectory() ? stats.size : 0));
}

export function readWritten(path: string): Content | undefined {
  const file = attempt(() => fs.openSync(path, fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK));
  if (file === undefined) return undefined;
  try {
    const buffer = Buffer.alloc(Math.min(fs.fstatSync(file).size, MOST_BYTES));
    return contentOf(buffer.subarray(0, fs.readSync(file, buffer)));
  } finally {
    fs.closeSync(file);
  }
}
