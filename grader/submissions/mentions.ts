/** What a program uses, as far as its text tells. It errs towards too much. */

import { basename, extname, parse } from "pathe";
import type { StoredFile } from "../model/files.js";
import type { Work } from "../model/work.js";
import { attempt } from "../support/attempt.js";
import { groupBy } from "../support/collections.js";
import { decodeText } from "../support/decode.js";

const LARGEST_READ = 2_000_000;
/** An import names the folder of such a file. */
const PACKAGE_ENTRY = /^(index|__init__)$/;

/** The assignment's files, those that they name, and so on; and the submodules that are named. */
export function mentionedIn(work: Work): { files: StoredFile[]; submodules: string[] } {
  const { submission, language, paths } = work;
  const isSource = (path: string): boolean => language.extensions.includes(extname(path));
  const entries = Object.values(paths);
  const files = new Set(submission.files.filter(({ path }) => entries.includes(path)));
  const nameOf = ({ path }: StoredFile): string =>
    isSource(path) ? moduleNameOf(path) : basename(path);
  const words = new Set<string>();
  const isNamed = (name: string): boolean => wordsOf(name).every((word) => words.has(word));
  const byWord = groupBy(
    submission.files.flatMap((file) => wordsOf(nameOf(file)).map((word) => ({ word, file }))),
    ({ word }) => word,
  );
  for (const file of files) {
    if (file.size > LARGEST_READ || !(isSource(file.path) || entries.includes(file.path))) continue;
    // Grading meets the same failure to read, and reports it.
    for (const word of ["", ...wordsOf(attempt(() => decodeText(file.read())) ?? "")]) {
      if (words.has(word)) continue;
      words.add(word);
      for (const { file: other } of byWord.get(word) ?? [])
        if (isNamed(nameOf(other))) files.add(other);
    }
  }
  const submodules = (submission.submodules ?? []).filter((path) => isNamed(basename(path)));
  return { files: [...files], submodules };
}

function moduleNameOf(path: string): string {
  const { name } = parse(path);
  return (PACKAGE_ENTRY.test(name) && path.split("/").at(-2)) || name;
}

/** A text with none has the empty word, which every file holds. */
function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [""];
}
