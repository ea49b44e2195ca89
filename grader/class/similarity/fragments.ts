/** From matching tokens to the lines that a person reads. */

import type { LineRange } from "../../model/results/marking.js";
import type { SimilarPair } from "../../model/results/similar.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import type { Document, DocumentToken } from "./document.js";

type Fragment = SimilarPair["fragments"][number];

/** Fewer are the ragged end of a match that ran on into the next unit. */
const FEWEST_TOKENS = 4;
const SIDES = [0, 1] as const;

/** `length` tokens that match, from the one at `starts` in each document. */
export interface Match {
  starts: [number, number];
  length: number;
}

export function fragmentsOf(matches: Match[], [left, right]: [Document, Document]): Fragment[] {
  const stretches = matches.flatMap(({ starts, length }) => {
    const twins = left
      .slice(starts[0], starts[0] + length)
      .map((token, offset) => [token, right[starts[1] + offset]] as [DocumentToken, DocumentToken]);
    return [...groupBy(twins, ([a, b]) => `${a.unit} ${b.unit}`).values()];
  });
  let kept: Fragment[] = [];
  for (const twins of sortedBy(stretches, ({ length }) => [-length])) {
    const fragment: Fragment = [rangeOf(twins.map(([a]) => a)), rangeOf(twins.map(([, b]) => b))];
    const isKnown = SIDES.every((side) =>
      kept.some((other) => covers(other[side], fragment[side])),
    );
    if (twins.length < FEWEST_TOKENS || isKnown) continue;
    const touching = kept.filter(
      (other) => touches(other[0], fragment[0]) && touches(other[1], fragment[1]),
    );
    kept = [...kept.filter((other) => !touching.includes(other)), joined([fragment, ...touching])];
  }
  return kept.sort(
    ([a], [b]) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line,
  );
}

/** Neighbouring lines are joined. */
export function rangesOf(places: { file: string; line: number }[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const own of groupBy(places, ({ file }) => file).values())
    for (const { file, line } of sortedBy(own, (place) => [place.line])) {
      const last = ranges.at(-1);
      if (last?.file === file && line <= last.endLine + 1) last.endLine = line;
      else ranges.push({ file, line, endLine: line });
    }
  return ranges;
}

function rangeOf(tokens: DocumentToken[]): LineRange {
  const [first, last] = [tokens[0], tokens.at(-1)] as [DocumentToken, DocumentToken];
  return { file: first.file, line: first.line, endLine: last.line };
}

function covers(outer: LineRange, inner: LineRange): boolean {
  return outer.file === inner.file && outer.line <= inner.line && outer.endLine >= inner.endLine;
}

function touches(a: LineRange, b: LineRange): boolean {
  return a.file === b.file && a.line <= b.endLine + 1 && b.line <= a.endLine + 1;
}

function joined(fragments: [Fragment, ...Fragment[]]): Fragment {
  const spanOf = (side: 0 | 1): LineRange => ({
    file: fragments[0][side].file,
    line: Math.min(...fragments.map((each) => each[side].line)),
    endLine: Math.max(...fragments.map((each) => each[side].endLine)),
  });
  return [spanOf(0), spanOf(1)];
}
