/** Where in a working folder a case's files are. */

import { dirname, join } from "pathe";
import type { Content } from "../model/values/expected.js";
import { unique } from "../support/collections.js";

/** At the top of the folder, and beside the program for one that looks there. */
export function placesFor(name: string, entry: string): string[] {
  return unique([name, join(dirname(entry), name)]);
}

/** Does as `Workspace.read`, for a folder that now has these files. */
export function readWatched(
  watched: string[] | "changed",
  entry: string,
  paths: string[],
  isNew: (path: string) => boolean,
  read: (path: string) => Content | undefined,
): Record<string, Content> {
  const files = new Set(paths);
  return Object.fromEntries(
    (watched === "changed" ? paths.filter(isNew) : watched).flatMap((name) => {
      const present = placesFor(name, entry).filter((path) => files.has(path));
      const path = present.find(isNew) ?? present[0];
      const content = path === undefined ? undefined : read(path);
      return content === undefined ? [] : [[name, content]];
    }),
  );
}
