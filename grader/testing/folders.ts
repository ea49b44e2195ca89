import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { writeWithFolders } from "../support/system/files.js";
import { needs } from "./needs.js";

/** A temporary folder, outside the checkout, that lasts as long as the test. Python files in it need Python. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  if (Object.keys(files).some((path) => path.endsWith(".py"))) needs("python3");
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "test-")));
  // A grader that was installed in it may still be writing its snapshot.
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  for (const [path, content] of Object.entries(files))
    writeWithFolders(join(folder, path), content);
  return folder;
}

/** The same files, one folder down. */
export function under<Content>(
  folder: string,
  files: Record<string, Content>,
): Record<string, Content> {
  return Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );
}
