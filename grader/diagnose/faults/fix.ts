/** Repairs as lines before and after, and as a patch. */

import { createTwoFilesPatch, diffArrays } from "diff";
import type { Experiments, FoundEdit } from "../../model/results/experiments.js";
import type { Fix, Grade, SourceText } from "../../model/results/grade.js";
import { applyEdits } from "../../model/source/edit.js";
import type { Inspected } from "../../model/source/inspected.js";
import { maskerFor } from "../masking.js";

const CONTEXT = 3;
const AS_SAVED = new TextDecoder("utf-8", { ignoreBOM: true });

/** Lines of the file, counted from 0, and what takes their place. */
interface Hunk {
  start: number;
  removed: string[];
  added: string[];
}

export function fixesOf(
  { visible, whole }: Experiments,
  work: Inspected,
): Pick<Grade, "fix" | "studentsFix"> {
  const complete = [visible, whole].find((search) => search?.passes.all);
  const isOwn = visible?.repairs.every(({ isBorrowed }) => !isBorrowed);
  const isGiven = work.assignment.help === "fix" && isOwn && visible?.passes.searched;
  return {
    fix: complete && fixOf(complete.repairs, work),
    studentsFix: isGiven ? fixOf(visible.repairs, work) : undefined,
  };
}

export function changedLines(repairs: FoundEdit[], work: Inspected): Fix["edits"] {
  const mask = maskerFor(work);
  const joined = (lines: string[]): string => mask(lines.join("").replace(/\n$/, ""));
  return work.outline.files.flatMap((file) =>
    hunksIn(file, repairs).map(({ start, removed, added }) => ({
      file: file.path,
      line: start + 1,
      before: joined(removed),
      after: joined(added),
    })),
  );
}

function fixOf(repairs: FoundEdit[], work: Inspected): Fix | undefined {
  const mask = maskerFor(work);
  const isQuotable = (patch: string): boolean => mask(patch) === patch && !/[\0\ufffd]/.test(patch);
  const patches = work.outline.files.map((file) => {
    const hunks = hunksIn(file, repairs);
    if (hunks.length === 0) return "";
    const saved = work.submission.files.find(({ path }) => path === file.path)?.read();
    const lines = linesOf(saved ? AS_SAVED.decode(saved) : file.text);
    // The context shrinks until it leaves out a student's number, and bytes that are not UTF-8.
    return [CONTEXT, 1, 0]
      .map((context) => patchOf(file.path, lines, hunks, context))
      .find(isQuotable);
  });
  return patches.includes(undefined)
    ? undefined
    : { edits: changedLines(repairs, work), patch: patches.join("") };
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksIn({ path, text }: SourceText, repairs: FoundEdit[]): Hunk[] {
  const edits = repairs.flatMap((repair) => repair.edits).filter(({ at }) => at.file === path);
  if (edits.length === 0) return [];
  // A statement that is taken out takes its line with it.
  const gone = "\0";
  const marked = applyEdits(
    text,
    edits.map((edit) => ({ ...edit, replacement: edit.replacement || gone })),
  );
  const edited = marked.replace(/^[ \t]*\0[ \t]*(\n|$)/gm, "").replaceAll(gone, "");
  const hunks: Hunk[] = [];
  let position = 0;
  for (const { value, added, removed } of diffArrays(linesOf(text), linesOf(edited))) {
    const last = hunks.at(-1);
    if (added && last && last.start + last.removed.length === position) last.added.push(...value);
    else if (added || removed)
      hunks.push({ start: position, removed: removed ? value : [], added: added ? value : [] });
    if (!added) position += value.length;
  }
  return hunks;
}

/** Against the lines as they were saved, so that a CRLF or a byte order mark does not stop it. */
function patchOf(path: string, saved: string[], hunks: Hunk[], context: number): string {
  const ending = saved[0]?.endsWith("\r\n") ? "\r\n" : "\n";
  const asSaved = (line: string): string => line.replace(/\n$/, ending);
  const edited = hunks.reduceRight(
    (lines, hunk) => lines.toSpliced(hunk.start, hunk.removed.length, ...hunk.added.map(asSaved)),
    saved,
  );
  const [from, to] = [`a/${path}`, `b/${path}`];
  const [before, after] = [saved.join(""), edited.join("")];
  // The tab tells `patch` where a name with spaces ends.
  return createTwoFilesPatch(from, to, before, after, undefined, undefined, { context })
    .replace(/^=+\n/, "")
    .replace(/^(--- .* .*)\n(.*)\n/, "$1\t\n$2\t\n");
}
