/** Edits to text in quotes, taken from what the failing case expects. */

import { diffChars } from "diff";
import type { StepVerdict, Verdict } from "../../model/results/verdict.js";
import { inserting, replacing } from "../../model/source/edit.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import type { Expected } from "../../model/values/expected.js";
import type { Value } from "../../model/values/value.js";
import { nearest } from "../../support/words.js";
import type { EditOperator } from "./candidate.js";

const LONGEST_LINE = 400;
const MOST_LINES = 4;

interface Rewording {
  actual: string;
  expected: string;
  /** For each offset in `actual`, the first and the last that it has in `expected`. */
  offsets: [first: number, last: number][];
  isClose: boolean;
}

const rewordings = new WeakMap<Verdict, Rewording[]>();

function rewordingsIn(failedCase: Verdict): Rewording[] {
  const found =
    rewordings.get(failedCase) ??
    failedCase.steps
      .flatMap(comparedTexts)
      .flatMap(([expected, actual]) =>
        expected !== undefined && actual && expected !== actual ? { expected, actual } : [],
      )
      .filter(({ expected, actual }) => expected.length + actual.length < LONGEST_LINE)
      .slice(0, MOST_LINES)
      .map(({ expected, actual }) => aligned(actual, expected));
  rewordings.set(failedCase, found);
  return found;
}

/** Each pair is what was expected, and what was found. */
function comparedTexts({ rows, mismatches }: StepVerdict): (string | undefined)[][] {
  const fileRows = mismatches.flatMap((each) => (each.kind === "file" ? each.rows : []));
  const values = mismatches.filter((each) => each.kind === "return" || each.kind === "message");
  return [
    ...[...rows, ...fileRows].flatMap(({ expected, actual, matcher, match }) =>
      matcher
        ? match === "same"
          ? []
          : textsAgainst(matcher, actual?.text)
        : [[expected?.text, actual?.text]],
    ),
    ...values.flatMap(({ expected, actual }) => textsAgainst(expected, textIn(actual))),
  ];
}

/** Where only a piece is expected, it takes the place of the words that are most like it. */
function textsAgainst(expected: Expected, actual: string | undefined): (string | undefined)[][] {
  if (expected.kind === "oneOf")
    return expected.items.flatMap((item) => textsAgainst(item, actual));
  if (expected.kind !== "contains") return [[textIn(expected), actual]];
  const words = actual?.slice(0, LONGEST_LINE).split(" ") ?? [];
  return expected.pieces.map((piece) => {
    const { length } = piece.split(" ");
    const stretches = words.map((_, index) => words.slice(index, index + length).join(" "));
    const like = nearest(piece, stretches);
    return [like && actual?.replace(like, () => piece), actual];
  });
}

function textIn(value: Expected | Value | string): string | undefined {
  return typeof value === "string" ? value : value.kind === "string" ? value.text : undefined;
}

/** A number that differs is more often worked out wrong than typed wrong. */
function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}

function aligned(actual: string, expected: string): Rewording {
  const offsets: Rewording["offsets"] = [[0, 0]];
  let [position, same] = [0, 0];
  for (const { value, added, removed } of diffChars(actual.toLowerCase(), expected.toLowerCase())) {
    if (added) (offsets.at(-1) as number[])[1] = position += value.length;
    else
      for (let count = 0; count < value.length; count++) {
        if (!removed) [position, same] = [position + 1, same + 1];
        offsets.push([position, position]);
      }
  }
  const isSimilar = same >= 0.6 * Math.max(actual.length, expected.length);
  const isClose = isSimilar && digitsOf(actual) === digitsOf(expected);
  return { actual, expected, offsets, isClose };
}

/** Each piece of a string that shows in a wrong line becomes what stands in its place there. */
function changesTo(string: SyntaxNode, { actual, expected, offsets }: Rewording): Replacement[][] {
  const pieces = string.children.filter(({ kind }) => kind === "text");
  const quote = string.text.at(-1) ?? "";
  const escaped = (text: string): string =>
    text.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  let position = 0;
  const changes = pieces.flatMap((piece) => {
    const [, breaks = "", body = ""] = /^((?:\\n)*)(.*?)(?:\\n)*$/s.exec(piece.text) ?? [];
    const shown = body.replace(/\\(["'`\\])/g, "$1");
    const at = shown === "" ? -1 : actual.indexOf(shown, position);
    if (at < 0) return [];
    position = at + shown.length;
    const wanted = expected.slice(offsets[at]?.[0], offsets[position]?.[1]);
    const start = piece.start + breaks.length;
    return wanted === shown
      ? []
      : [replacing({ start, end: start + body.length }, escaped(wanted))];
  });
  const lacksEnd = position > 0 && changes.length === 0 && expected.startsWith(actual);
  const ending = lacksEnd
    ? [[inserting(string.end - 1, escaped(expected.slice(actual.length)))]]
    : [];
  return [...(changes.length > 0 ? [changes] : []), ...ending];
}

/** Text that is nearly what the case expects is the surest edit of all. */
export const reworded: EditOperator = (node, { target }) =>
  (node.kind === "string" ? rewordingsIn(target) : []).flatMap((rewording) =>
    changesTo(node, rewording).map((changes) => ({
      operator: "reword",
      node,
      changes,
      cost: rewording.isClose ? 1 : 5,
    })),
  );
