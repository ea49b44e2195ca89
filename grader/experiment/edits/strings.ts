/** Edits to text in quotes, taken from what the failing case expects. */

import { diffChars } from "diff";
import type { Case } from "../../model/course/case.js";
import type { StepVerdict, Verdict } from "../../model/results/verdict.js";
import { typedIn } from "../../model/running/dialogue.js";
import { inserting, replacing } from "../../model/source/edit.js";
import type { Replacement, SyntaxNode } from "../../model/source/syntax.js";
import type { Expected } from "../../model/values/expected.js";
import type { Value } from "../../model/values/value.js";
import { unique } from "../../support/collections.js";
import { nearest } from "../../support/words.js";
import { type EditOperator, flawAt, variablesNear } from "./operator.js";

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
function reworded(string: SyntaxNode, { actual, expected, offsets }: Rewording): Replacement[][] {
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

const rewording =
  (isClose: boolean): EditOperator =>
  (node, { failedCase }) =>
    node.kind === "string"
      ? rewordingsIn(failedCase)
          .filter((each) => each.isClose === isClose)
          .flatMap((each) => reworded(node, each))
          .map((changes) => ({
            node,
            flaw: /^\W*$/.test(node.text) && flawAt(node) === "constant" ? "constant" : "wording",
            changes,
          }))
      : [];

export const closeWording = rewording(true);
export const otherWording = rewording(false);

/** A word that the case names or types, no text at all, or a line break less. */
export const otherString: EditOperator = (node, { failedCase: { testCase } }) => {
  const [piece, ...others] = node.kind === "string" ? node.children : [];
  if (!piece || others.length > 0) return [];
  const isAssignedWord = node.parent?.kind === "assign" && /^\w{2,}$/.test(piece.text);
  const words = isAssignedWord ? wordsOf(testCase) : [];
  const tidied = [
    piece.text.replace(/^(\\n)+|(\\n)+$/g, ""),
    ...(piece.text.trim() === "" ? [""] : []),
  ];
  return unique([...words, ...tidied])
    .filter((text) => text !== piece.text)
    .map((text) => piece.suggest(flawAt(node), text));
};

function wordsOf({ steps, replace }: Case): string[] {
  const typed = steps.flatMap(({ transcript }) => typedIn(transcript));
  return [...Object.keys(replace), ...typed.slice(-1)].filter((word) => /^\w+$/.test(word));
}

/** A number written into a text, where a variable should give it. */
export const numberInText: EditOperator = (node, { editSyntax }) => {
  const pieces = node.kind === "string" ? node.children.filter(({ kind }) => kind === "text") : [];
  return pieces.flatMap((piece) =>
    [...piece.text.matchAll(/\b\d+\b/g)].flatMap(({ 0: digits, index }) => {
      const at = piece.start - node.start + index;
      return variablesNear(node)
        .flatMap((name) => [name, editSyntax.length(name)])
        .map((expression) => editSyntax.interpolate(node.text, at, at + digits.length, expression))
        .map((text) => node.suggest("hard-coded", text, digits));
    }),
  );
};
