/** Pairs the lines that stand between two reads. */

import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import type { Row } from "../../model/results/verdict.js";
import {
  ANY_LINES,
  foldText,
  type Ignorable,
  type Line,
  type SeenLine,
} from "../../model/running/dialogue.js";
import { isSlip } from "./slips.js";
import { matchesText, matchSequence } from "./wildcards.js";

export interface Comparison {
  ignore: Ignorable[];
  wildcards: boolean;
  slips: boolean;
}

/** Past this, the dialogues have too little in common for an alignment to help anyone. */
const MOST_EDITS = 200;
const LOOKAHEAD = 20;

export function alignLines(expected: Line[], actual: SeenLine[], comparison: Comparison): Row[] {
  const isAny = (line: Line): boolean => isAnyLines(line, comparison);
  const same = (wanted: Line, seen: Line): boolean =>
    !isAny(wanted) && sameLine(wanted, seen, comparison);
  const close = (wanted: Line, seen: SeenLine): boolean =>
    pair(wanted, seen, comparison).match !== "different";
  // These alone decide the verdict. The rest finds the clearest way to show a failure.
  const covering =
    matchSequence(expected, actual, isAny, same) ?? matchSequence(expected, actual, isAny, close);
  if (covering)
    return actual.map((line, index) =>
      pair(expected[covering[index] ?? 0] as Line, line, comparison),
    );

  const changes = diffArrays<Line>(expected, actual, {
    comparator: same,
    maxEditLength: MOST_EDITS,
  });
  const rows: Row[] = [];
  const [wanted, seen] = [[...expected], [...actual]];
  let [removed, added] = [0, 0];
  const flush = (): void => {
    for (const row of pairUp(wanted.splice(0, removed), seen.splice(0, added), comparison))
      rows.push(row);
    [removed, added] = [0, 0];
  };
  for (const change of changes ?? []) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      flush();
      const theirs = seen.splice(0, change.count);
      for (const [index, line] of wanted.splice(0, change.count).entries())
        rows.push({ expected: line, actual: theirs[index], match: "same" });
    }
  }
  [removed, added] = [wanted.length, seen.length];
  flush();
  return rows;
}

/**
 * Within a changed stretch, lines that resemble each other go together, and the rest go by
 * position.
 */
function pairUp(expected: Line[], actual: SeenLine[], comparison: Comparison): Row[] {
  const rows: Row[] = [];
  let [left, right] = [0, 0];
  const alike = (wanted?: Line, seen?: Line): boolean =>
    wanted !== undefined && seen !== undefined && resemble(wanted.text, seen.text);
  while (left < expected.length || right < actual.length) {
    const [wanted, seen] = [expected[left], actual[right]];
    const undecided = wanted !== undefined && seen !== undefined && !alike(wanted, seen);
    if (wanted && isAnyLines(wanted, comparison)) {
      const next = expected[++left];
      const found = actual.findIndex((line, index) => index >= right && alike(next, line));
      const end = found >= 0 ? found : actual.length - (expected.length - left);
      for (const line of actual.slice(right, Math.max(end, right)))
        rows.push(pair(wanted, line, comparison));
      right = Math.max(end, right);
    } else if (
      !wanted ||
      (undecided && actual.slice(right, right + LOOKAHEAD).some((later) => alike(wanted, later)))
    ) {
      rows.push({ actual: actual[right++], match: "different" });
    } else if (
      !seen ||
      (undecided && expected.slice(left, left + LOOKAHEAD).some((later) => alike(later, seen)))
    ) {
      rows.push({ expected: expected[left++], match: "different" });
    } else {
      rows.push(pair(wanted, seen, comparison));
      left++;
      right++;
    }
  }
  return rows;
}

export function pair(expected: Line, actual: SeenLine, comparison: Comparison): Row {
  if (isAnyLines(expected, comparison) || sameLine(expected, actual, comparison))
    return { expected, actual, match: "same" };
  const slip = comparison.slips && sameEnd(expected, actual) && isSlip(expected.text, actual.text);
  return { expected, actual, match: slip ? "slip" : "different" };
}

function isAnyLines({ text, typed }: Line, { wildcards }: Comparison): boolean {
  return wildcards && text === ANY_LINES && typed === undefined;
}

function sameLine(expected: Line, actual: Line, { ignore, wildcards }: Comparison): boolean {
  if (!sameEnd(expected, actual)) return false;
  const [wanted, seen] = [foldText(expected.text, ignore), foldText(actual.text, ignore)];
  if (!wildcards) return wanted === seen;
  // In "Name: [..]", the space is not a trailing one until the wildcard turns out empty.
  return (
    matchesText(wanted, seen) ||
    (ignore.includes("trailing-spaces") && matchesText(wanted, `${seen} `))
  );
}

function sameEnd(expected: Line, actual: Line): boolean {
  return expected.typed === actual.typed && expected.open === actual.open;
}

function resemble(expected: string, actual: string): boolean {
  const [a = "", b = ""] = [expected, actual].map((text) =>
    text.slice(0, 100).trim().toLowerCase(),
  );
  return distance(a, b) <= Math.max(a.length, b.length) * 0.4;
}
