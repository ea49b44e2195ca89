import type { WorkCopy } from "../../model/files.js";
import type { FolderContents } from "../../model/running/worker.js";
import type { Content } from "../../model/values/expected.js";
import { bytesOf, contentOf } from "../../support/content.js";
import { placesFor, readWatched } from "../case-files.js";
import type { Workspace } from "../executor.js";

/** A working folder that is only a list of files. A host is sent it, and reports its changes. */
export class MemoryFolder implements Pick<Workspace, "restore" | "give" | "read"> {
  /** As a task finds them, and as it has left them so far. */
  given: FolderContents = new Map();
  latest: FolderContents = this.given;

  restore({ files }: WorkCopy): void {
    this.given = new Map(files.map(({ path, read }) => [path, read()]));
    this.latest = this.given;
  }

  give(files: Record<string, Content>, entry: string): void {
    for (const [name, content] of Object.entries(files))
      for (const path of placesFor(name, entry)) this.given.set(path, bytesOf(content));
  }

  read(watched: string[] | "changed", entry: string): Record<string, Content> {
    const { given, latest } = this;
    const isNew = (path: string): boolean => !isSame(given.get(path), latest.get(path));
    return readWatched(watched, entry, [...latest.keys()], isNew, (path) =>
      contentOf(latest.get(path) as Uint8Array),
    );
  }
}

function isSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a?.length === b?.length && (a?.every((byte, index) => byte === b?.[index]) ?? true);
}
