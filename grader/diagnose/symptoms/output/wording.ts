/** Explains how one line differs from another, where that can be said for certain. */

import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import type { Outline } from "../../../model/source/outline.js";
import { plainCharacters } from "../../../support/characters.js";
import { groupBy } from "../../../support/collections.js";
import type { WordingProblem } from "../../problem.js";

export interface Difference {
  problem: WordingProblem;
  at: { expected: number; actual: number };
  /** The wrong text itself, where there is some. */
  found: string;
}

interface LinePair {
  expected: string;
  actual: string;
  isPrompt: boolean;
  /** False on a board, where punctuation and capitals are data. */
  isProse: boolean;
  literals?: Literals;
}

/** What the strings in the student's source hold. */
interface Literals {
  tokens: Set<string>;
  trimmed: Set<string>;
}

interface TokenEdit {
  wanted: string;
  found: string;
  at: Difference["at"];
}

const TOKEN = /\p{L}+|\d+|./gsu;
const PUNCTUATION = /[.,!?:;'"…]|^ ?[-–—] ?$/g;
const MOST_EDITS = 24;

const knownLiterals = new WeakMap<Outline, Literals>();

export function literalsIn(outline: Outline): Literals {
  const literals = knownLiterals.get(outline) ?? {
    tokens: new Set(outline.strings.flatMap(({ text }) => text.match(TOKEN) ?? [])),
    trimmed: new Set(outline.strings.map(({ text }) => text.trim())),
  };
  knownLiterals.set(outline, literals);
  return literals;
}

/** One entry for each kind of difference. Nothing, unless every difference is understood. */
export function explainLine(pair: LinePair): Difference[] | undefined {
  const edits = editsOf(pair);
  const explained = edits.flatMap((edit) => {
    const problem =
      invisible(edit) ??
      spacing(edit, pair) ??
      prose(edit, pair) ??
      number(edit) ??
      word(edit, pair);
    return problem ? { problem, at: edit.at, found: edit.found } : [];
  });
  const byCode = groupBy(explained, ({ problem }) => problem.code);
  const count = (code: WordingProblem["code"]): number => byCode.get(code)?.length ?? 0;
  const understood = edits.length > 0 && explained.length === edits.length;
  if (!understood || count("spelling") > 2 || count("off-by-one") > 1) return undefined;
  return [...byCode.values()].map(([first]) => first);
}

function editsOf({ expected, actual }: LinePair): TokenEdit[] {
  const changes =
    diffArrays(expected.match(TOKEN) ?? [], actual.match(TOKEN) ?? [], {
      maxEditLength: MOST_EDITS,
    }) ?? [];
  const edits: TokenEdit[] = [];
  const at = { expected: 0, actual: 0 };
  let open: TokenEdit | undefined;
  for (const { added, removed, value } of changes) {
    const text = value.join("");
    if (!added && !removed) open = undefined;
    else {
      if (!open) edits.push({ wanted: "", found: "", at: { ...at } });
      open = edits.at(-1) as TokenEdit;
      open[added ? "found" : "wanted"] += text;
    }
    if (!added) at.expected += text.length;
    if (!removed) at.actual += text.length;
  }
  return edits;
}

function invisible({ wanted, found }: TokenEdit): WordingProblem | undefined {
  if (plainCharacters(wanted) !== plainCharacters(found)) return undefined;
  const odd = (text: string): string | undefined =>
    [...text].find((character) => plainCharacters(character) !== character);
  const extra = odd(found);
  return {
    code: "invisible-character",
    character: extra ?? odd(wanted) ?? wanted,
    extra: extra !== undefined,
  };
}

function spacing(
  { wanted, found, at }: TokenEdit,
  { expected, actual, isPrompt }: LinePair,
): WordingProblem | undefined {
  if (wanted.replaceAll(" ", "") !== found.replaceAll(" ", "") || wanted.length === found.length)
    return undefined;
  const count = found.length - wanted.length;
  if (count < 0)
    return {
      code: "missing-space",
      afterPrompt: isPrompt && expected.slice(at.expected).trim() === "",
    };
  const atEnd = !isPrompt && actual.slice(at.actual).trim() === "";
  return atEnd ? { code: "trailing-space", count } : { code: "extra-space", count };
}

function prose(
  { wanted, found }: TokenEdit,
  { isProse, literals }: LinePair,
): WordingProblem | undefined {
  if (!isProse) return undefined;
  if (wanted.toLowerCase() === found.toLowerCase()) {
    // A lone letter that the source does not hold was typed in, so the logic let it through.
    if (found.length === 1 && !literals?.tokens.has(found)) return undefined;
    return { code: "letter-case", wanted, found };
  }
  const bare = (text: string): string =>
    text.replace(PUNCTUATION, "").replaceAll(" ", "").toLowerCase();
  if (bare(wanted) !== bare(found)) return undefined;
  const marks = { wanted: wanted.trim() || wanted.slice(0, 1), found: found.trim() };
  return marks.wanted === marks.found ? undefined : { code: "punctuation", marks };
}

function number({ wanted, found }: TokenEdit): WordingProblem | undefined {
  if (!/^\d+$/.test(wanted) || !/^\d+$/.test(found)) return undefined;
  return offByOne(Number(wanted), Number(found));
}

export function offByOne(expected: number, actual: number): WordingProblem | undefined {
  return Math.abs(expected - actual) === 1 ? { code: "off-by-one", expected, actual } : undefined;
}

/**
 * A word that the student never typed into a string was computed, so its spelling is not the
 * trouble.
 */
function word(
  { wanted, found }: TokenEdit,
  { expected, literals }: LinePair,
): WordingProblem | undefined {
  if (!/^\p{L}+$/u.test(wanted) || !/^\p{L}+$/u.test(found)) return undefined;
  const misspelt = wanted.length > 3 && distance(wanted, found) <= 2;
  // With both words in the source, it may be the other message that should have been printed.
  const reworded = !literals?.tokens.has(wanted) && expected.split(" ").length >= 3;
  const otherMessage = literals?.trimmed.has(expected.trim());
  if (!literals?.tokens.has(found) || otherMessage || !(misspelt || reworded)) return undefined;
  return { code: "spelling", wanted, found };
}
