/** How sure we can be, from its name alone, that a file is one of an assignment's. */

import { distance } from "fastest-levenshtein";
import { basename, extname, parse } from "pathe";
import type { AssignmentFile } from "../../model/course/assignment.js";

/** Surest first. */
export const LIKENESSES = ["exact", "altered", "versioned", "similar"] as const;

export type Likeness = (typeof LIKENESSES)[number];

/** What file managers put around the name of a copy, in a few languages. */
const COPY = /^(copy|of|kopie|von|copie|de|copia|kopia)$/;
const VERSION =
  /^(\d+|v|ver|version|final|new|old|fixed|done|latest|updated|draft|backup|submission)$/;
const ABOUT_THE_WORK = /^(tests?|spec|d|notes?|utils?|helpers?)$/;

/** A file's stem and extension, in lower case. */
export function parseName(path: string): { stem: string; extension: string } {
  const { name, ext } = parse(restoreName(path).toLowerCase().normalize());
  return { stem: name, extension: ext };
}

/** Undoes the " (1)" that a browser adds to a name, and the ".txt" that an editor does. */
export function restoreName(path: string): string {
  const withoutTxt = path.replace(/(\.\w+)(?: ?\(\d+\))?\.txt$/i, "$1");
  return withSmallExtension(withoutTxt.replace(/( ?\(\d+\))+(\.\w+)$/, "$2"));
}

export function withSmallExtension(path: string): string {
  return path.replace(/\.\w+$/, (extension) => extension.toLowerCase());
}

/** `extensions` are those of source files, which an editor may have added twice. */
export function likenessOf(
  stem: string,
  { name, also }: AssignmentFile,
  extensions: string[],
): Likeness | undefined {
  const names = [name, ...also].map((each) => basename(each).toLowerCase().normalize());
  if (names.includes(stem)) return "exact";
  const words = wordsOf(extensions.includes(extname(stem)) ? parse(stem).name : stem);
  const wanted = names.map(wordsOf);
  if (wanted.some((own) => isOtherNumber(words, own))) return undefined;
  const found = wanted.map((own) => compare(words, own));
  return LIKENESSES.find((likeness) => found.includes(likeness));
}

function compare(words: string[], wanted: string[]): Likeness | undefined {
  const extra = wordsAround(words, wanted.join(""));
  if (!extra) return isMisspelling(words.join(""), wanted.join("")) ? "similar" : undefined;
  if (extra.some((word) => ABOUT_THE_WORK.test(word))) return undefined;
  const others = extra.filter((word) => !COPY.test(word));
  const isCopy = others.length < extra.length && others.every((word) => /^\d+$/.test(word));
  if (extra.length === 0 || isCopy) return "altered";
  return others.every((word) => VERSION.test(word)) ? "versioned" : "similar";
}

function wordsOf(stem: string): string[] {
  return (stem.match(/\p{L}+|\d+/gu) ?? []).map((word) => word.replace(/^0+(?=\d)/, ""));
}

/** The other words, if some run of whole words spells the name. */
function wordsAround(words: string[], name: string): string[] | undefined {
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= words.length; end++) {
      if (words.slice(start, end).join("") === name) return words.toSpliced(start, end - start);
    }
  }
  return undefined;
}

/** `ex02_game` is last week's exercise, however much it looks like `ex03_game`. */
function isOtherNumber(words: string[], wanted: string[]): boolean {
  const isNumber = (word = ""): boolean => /^\d+$/.test(word);
  return wanted.some((number, index) => {
    const label = words.indexOf(wanted[index - 1] ?? "");
    const theirs = words[label + 1];
    return isNumber(number) && label >= 0 && isNumber(theirs) && theirs !== number;
  });
}

function isMisspelling(written: string, name: string): boolean {
  const digits = (text: string): string => text.replace(/\D/g, "");
  const sorted = (text: string): string => [...text].sort().join("");
  const mostEdits = name.length >= 10 || sorted(written) === sorted(name) ? 2 : 1;
  return (
    name.length >= 5 && digits(written) === digits(name) && distance(written, name) <= mostEdits
  );
}
