/** Git leaves a placeholder for what it keeps elsewhere: a submodule, or a file in LFS. */

import type { StoredFile } from "../model/files.js";
import type { Doubt, Work } from "../model/work.js";
import { attempt } from "../support/attempt.js";
import { decodeText } from "../support/decode.js";
import { code } from "../support/words.js";
import { isPacked } from "./archive.js";
import { mentionedIn } from "./mentions.js";

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(.+\n)*size \d+\n?$/;
const POINTER_BYTES = { least: 120, most: 1024 };

/** Says so, if the work or a file that it uses may be behind one. */
export function checkPlaceholders(work: Work): Doubt | undefined {
  const { submission, assignment, paths, blank } = work;
  const mentioned = mentionedIn(work);
  const isLacking = blank || assignment.files.some(({ name }) => paths[name] === undefined);
  const [submodule] = isLacking ? (submission.submodules ?? []) : mentioned.submodules;
  if (submodule !== undefined)
    return {
      cause: `The work may be in ${code(submodule)}, which is a git submodule. Its files are in another repository.`,
      advice: "Fetch it with `git submodule update --init`, and grade that folder.",
    };
  const archives = isLacking ? submission.files.filter(({ path }) => isPacked(path)) : [];
  const pointer = [...mentioned.files, ...archives].find(isLfsPointer);
  return (
    pointer && {
      cause: `${code(pointer.path)} is only a pointer to a file that is kept in Git LFS.`,
      advice: "Fetch it with `git lfs pull`, and grade the files on disk, without --as-of.",
    }
  );
}

function isLfsPointer({ size, read }: StoredFile): boolean {
  if (size < POINTER_BYTES.least || size > POINTER_BYTES.most) return false;
  return LFS_POINTER.test(attempt(() => decodeText(read())) ?? "");
}
