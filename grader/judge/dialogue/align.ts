import type { Row } from "../../model/results/verdict.js";
import {
  ANY_LINES,
  ANY_LINES_WORDS,
  ANY_TEXT,
  ANY_TEXT_WORDS,
  exchanges,
  type Line,
  type SeenLine,
} from "../../model/running/dialogue.js";
import { ANYTHING, type Expected } from "../../model/values/expected.js";
import { matcherWords } from "../../model/values/matcher-words.js";
import { alignLines, type Comparison, pair } from "./align-lines.js";
import { cleaned, linesMatch, withoutBlanks } from "./leniency.js";

/**
 * Sets two dialogues side by side. Inputs anchor them: the same text was typed into both, in the
 * same order. Every line that the program printed has one row.
 */
export function align(expected: Line[], actual: SeenLine[], comparison: Comparison): Row[] {
  const { ignore, wildcards } = comparison;
  const all = cleaned(actual, ignore);
  const seen = exchanges(withoutBlanks(all, ignore), isInput);
  const rows = exchanges(withoutBlanks(cleaned(expected, ignore), ignore), isInput).flatMap(
    (lines, index) => alignExchange(lines, seen[index] ?? [], comparison),
  );
  return withOverlooked(wildcards ? rows.map(inWords) : rows, all);
}

function alignExchange(expected: Line[], actual: SeenLine[], comparison: Comparison): Row[] {
  const [prompt, theirPrompt] = [expected.at(-1), actual.at(-1)];
  const isFree = isInput(prompt) && comparison.ignore.includes("prompts");
  const matcher = prompt?.matcher ?? (isFree ? ANYTHING : undefined);
  if (matcher) return matchedRows(matcher, prompt?.typed, actual, comparison);
  if (!prompt || !theirPrompt || !isInput(prompt) || !isInput(theirPrompt))
    return alignLines(expected, actual, comparison);
  return [
    ...alignLines(expected.slice(0, -1), actual.slice(0, -1), comparison),
    pair(prompt, theirPrompt, comparison),
  ];
}

/** The lines pass or fail together. A read that the program did not make is a row of its own. */
function matchedRows(
  matcher: Expected,
  typed: string | undefined,
  actual: SeenLine[],
  { ignore }: Comparison,
): Row[] {
  const hasRead = isInput(actual.at(-1));
  const readings = hasRead && ignore.includes("prompts") ? [actual, actual.slice(0, -1)] : [actual];
  const isMet = readings.some((lines) => linesMatch(matcher, lines, ignore, true));
  const match = isMet ? "same" : "different";
  const words = `‹${matcherWords(matcher)}›`;
  const rows = actual.map(
    (line, index): Row => ({
      expected: { text: index === 0 ? words : "‹…›", typed: line.typed },
      actual: line,
      match,
      matcher,
    }),
  );
  if (rows.length === 0 && !isMet) rows.push({ expected: { text: words }, match, matcher });
  if (typed !== undefined && !hasRead)
    rows.push({ expected: { text: "‹a prompt›", typed }, match: "different" });
  return rows;
}

function inWords(row: Row): Row {
  const { expected, matcher } = row;
  if (!expected || matcher) return row;
  const isLines = expected.text === ANY_LINES && !isInput(expected);
  const text = isLines ? ANY_LINES_WORDS : expected.text.replaceAll(ANY_TEXT, ANY_TEXT_WORDS);
  return { ...row, expected: { ...expected, text } };
}

/** Puts back the blank lines that were not compared. */
function withOverlooked(rows: Row[], all: SeenLine[]): Row[] {
  const merged: Row[] = [];
  let next = 0;
  const catchUp = (until?: SeenLine): void => {
    for (; next < all.length && all[next] !== until; next++)
      merged.push({ expected: all[next], actual: all[next], match: "same" });
    next++;
  };
  for (const row of rows) {
    if (row.actual) catchUp(row.actual);
    merged.push(row);
  }
  catchUp();
  return merged;
}

function isInput(line: Line | undefined): boolean {
  return line?.typed !== undefined;
}
