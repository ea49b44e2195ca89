/** The code that every student was given. */

import { posix } from "node:path";
import { diffArrays } from "diff";
import type { Assignment } from "../../model/course/assignment.js";
import type { Language } from "../../model/language.js";
import type { SourceText } from "../../model/results/grade.js";
import type { LineRange } from "../../model/results/marking.js";
import { decodeText } from "../../support/decode.js";
import { rangesOf } from "./fragments.js";

/** With the provided helpers, which a student may have pasted in. */
export function startersOf(
  { starters, helpers }: Assignment,
  { id, extensions }: Language,
): SourceText[] {
  return [...(starters[id] ?? []), ...(helpers[id] ?? [])]
    .filter(({ path }) => extensions.includes(posix.extname(path)))
    .map(({ path, read }) => ({ path, text: decodeText(read()) }));
}

/** The lines that stand as a starter has them, and in its order. */
export function starterLines(sources: SourceText[], starters: SourceText[]): LineRange[] {
  const places = sources.flatMap((source) =>
    starters.flatMap((starter) => {
      const given = wordedLines(starter);
      const known = new Set(given.map(({ text }) => text));
      // Only these can match, and a long file of others would make the comparison slow.
      const own = wordedLines(source).filter(({ text }) => known.has(text));
      return diffArrays(given, own, { comparator: (a, b) => a.text === b.text }).flatMap(
        ({ value, added, removed }) => (added || removed ? [] : value),
      );
    }),
  );
  return rangesOf(places);
}

/** A brace alone could be anybody's. */
function wordedLines({ path, text }: SourceText): { file: string; line: number; text: string }[] {
  return text
    .split("\n")
    .map((each, index) => ({ file: path, line: index + 1, text: each.replace(/\s+/g, "") }))
    .filter((line) => /[\p{L}\p{N}]/u.test(line.text));
}
