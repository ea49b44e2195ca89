/** Works out the number that an edit needs, from what the case gave with two others. */

import type { Verdict } from "../../model/results/verdict.js";
import { unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { comparedIn } from "./fitness.js";

const NUMBER = /-?\d+(\.\d+)?/g;

/** The result is taken to go in a straight line with the number, or with one over it. */
export function solvedNumbers({ number }: Candidate, before: Verdict, after: Verdict): Candidate[] {
  const [was, is] = number ? [numbersIn(before), numbersIn(after)] : [];
  const at = was?.found.findIndex((value, index) => value !== was.wanted[index]) ?? -1;
  const [wanted, first, second] = [was?.wanted[at], was?.found[at], is?.found[at]];
  if (!number || wanted === undefined || first === undefined || second === undefined) return [];
  const share = (wanted - first) / (second - first);
  const { from, to } = number;
  const exact = [from + share * (to - from), 1 / (1 / from + share * (1 / to - 1 / from))];
  // What is shown is often rounded, so a shorter number that is nearly right is tried too.
  const near = exact.filter(Number.isFinite).flatMap((value) =>
    [1, 2, 3, 4, 6]
      .map((digits) => Number(value.toPrecision(digits)))
      .filter((short) => Math.abs(short - value) <= Math.abs(value) / 40)
      .slice(0, 3),
  );
  return unique(near)
    .filter((value) => value !== from)
    .map((value) =>
      number.with(value, 3 + 0.7 * String(value).replace(/^[-0.]+|0+$|\./g, "").length),
    );
}

/** Those of the first wrong line, or else of the result. */
function numbersIn(verdict: Verdict): { wanted: number[]; found: number[] } {
  const row = verdict.steps.flatMap(({ rows }) => rows).find(({ match }) => match !== "same");
  const texts = row
    ? [row.expected?.text, row.actual?.text]
    : (comparedIn(verdict) ?? []).map((datum) => (datum instanceof Map ? [...datum] : datum));
  const [wanted = [], found = []] = texts.map((text) =>
    (String(text).match(NUMBER) ?? []).map(Number),
  );
  return { wanted, found };
}
