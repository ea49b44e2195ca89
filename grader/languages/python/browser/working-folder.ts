/** The working folder in Pyodide's file system, which lies outside the memory that is put back. */

import { dirname } from "pathe";
import type { FolderContents } from "../../../model/running/worker.js";
import type { Pyodide } from "./pyodide.js";

export class WorkingFolder {
  /** The program may have changed it. */
  isChanged = false;
  private root?: string;
  private given: FolderContents = new Map();
  private readonly openAtStart: Set<unknown>;

  /** Whatever is open now stays open. */
  constructor(private readonly fs: Pyodide["FS"]) {
    this.openAtStart = new Set(this.streams());
  }

  give(root: string, files: FolderContents): void {
    [this.root, this.given, this.isChanged] = [root, files, true];
    this.restore();
  }

  restore(): void {
    const { fs, root = "" } = this;
    for (const stream of this.streams()) if (!this.openAtStart.has(stream)) fs.close(stream);
    if (!this.isChanged) return;
    this.isChanged = false;
    fs.mkdirTree(root);
    fs.chdir(root);
    for (const path of this.pathsIn(root).reverse())
      if (this.isFolder(path)) fs.rmdir(path);
      else fs.unlink(path);
    for (const [path, bytes] of this.given) {
      fs.mkdirTree(dirname(`${root}/${path}`));
      fs.writeFile(`${root}/${path}`, bytes);
    }
  }

  contents(): FolderContents {
    const { fs, root = "" } = this;
    const files = this.pathsIn(root).filter((path) => !this.isFolder(path));
    return new Map(files.map((path) => [path.slice(root.length + 1), fs.readFile(path)]));
  }

  /** Each folder comes before what it holds. */
  private pathsIn(folder: string): string[] {
    return (this.fs.readdir(folder) as string[])
      .filter((name) => name !== "." && name !== "..")
      .map((name) => `${folder}/${name}`)
      .flatMap((path) => [path, ...(this.isFolder(path) ? this.pathsIn(path) : [])]);
  }

  private isFolder(path: string): boolean {
    return this.fs.isDir(this.fs.lstat(path).mode);
  }

  private streams(): Parameters<Pyodide["FS"]["close"]>[0][] {
    return Reflect.get(this.fs, "streams").filter(Boolean);
  }
}
