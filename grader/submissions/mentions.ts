/** What a program uses, as far as its text tells. It errs towards too much. */

import { posix } from "node:path";
import type { StoredFile } from "../model/files.js";
import type { Work } from "../model/work.js";
import { attempt } from "../support/attempt.js";
import { decodeText } from "../support/decode.js";

const LARGEST_READ = 2_000_000;
/** An import names the folder of such a file. */
const PACKAGE_ENTRY = /^(index|__init__)$/;

/** The assignment's files, those that they name, and so on; and the submodules that are named. */
export function mentionedIn(work: Work): { files: StoredFile[]; submodules: string[] } {
  const { submission, language, paths } = work;
  const isSource = (path: string): boolean => language.extensions.includes(posix.extname(path));
  const entries = Object.values(paths);
  const files = new Set(submission.files.filter(({ path }) => entries.includes(path)));
  const words = new Set<string>();
  const isNamed = (name: string): boolean => wordsOf(name).every((word) => words.has(word));
  for (const file of files) {
    if (file.size > LARGEST_READ || !(isSource(file.path) || entries.includes(file.path))) continue;
    // Grading meets the same failure to read, and reports it.
    for (const word of wordsOf(attempt(() => decodeText(file.read())) ?? "")) words.add(word);
    for (const other of submission.files)
      if (isNamed(isSource(other.path) ? moduleNameOf(other.path) : posix.basename(other.path)))
        files.add(other);
  }
  const submodules = (submission.submodules ?? []).filter((path) => isNamed(posix.basename(path)));
  return { files: [...files], submodules };
}

function moduleNameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return (PACKAGE_ENTRY.test(name) && posix.basename(dir)) || name;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}
