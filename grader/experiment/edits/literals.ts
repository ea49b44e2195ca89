/** A number or a text that is nearly right. */

import { inserting, replacing } from "../../model/source/edit.js";
import { unique } from "../../support/collections.js";
import { isComparison, isExpression, variablesOf } from "../source/nodes.js";
import { UNKNOWN } from "../values/expressions.js";
import { isConstant } from "../values/term.js";
import { amended, type Candidate, type EditOperator, replacement } from "./candidate.js";

/** Numbers are also solved for, from what the nearest one does. */
export const otherNumber: EditOperator = (node, { site }) => {
  const from =
    isExpression(node) && /^-?[\d.]/.test(node.text)
      ? Number(node.text.replaceAll("_", ""))
      : Number.NaN;
  if (!Number.isFinite(from)) return [];
  const made = (value: number, cost: number): Candidate => {
    const term = site.term(String(value), { constant: value }, 0, "constant");
    return replacement(node, term, cost);
  };
  const near = (value: number): number => Number(value.toPrecision(12));
  const slips = [from * 10, from / 10, Number([...node.text].reverse().join(""))].map(near);
  const bounds = isComparison(node.parent)
    ? site.situation.constants.given.flatMap((each) =>
        typeof each === "number" && Math.abs(each) > 5
          ? [each + 1, each - (each % 10), each - (each % 5)]
          : [],
      )
    : [];
  const to = near(from + 1);
  return [
    amended(made(to, 2.5), { number: { from, to, with: made } }),
    made(near(from - 1), 2.6),
    ...(Math.abs(from) > 1 || from % 1 !== 0 ? slips : [])
      .filter((it) => Number.isFinite(it) && (from % 1 !== 0 || it % 1 === 0))
      .map((value) => made(value, 4)),
    ...unique(bounds).map((value) => made(value, value % 10 === 0 ? 4.5 : 5.5)),
  ].filter(({ changes }) => changes[0]?.replacement !== node.text);
};

/** A text gains or loses a few characters, or its quotes. */
export const otherText: EditOperator = (node, { site }) => {
  const pieces = node.kind === "string" ? node.children.filter(({ kind }) => kind === "text") : [];
  const { syntax, constants } = site.situation;
  const edit = (cost: number, ...changes: Candidate["changes"]): Candidate => ({
    operator: "replace",
    node,
    changes,
    cost,
    rewrite: () => UNKNOWN,
  });
  const cut = (start: number, end: number): Candidate["changes"][0] =>
    replacing({ start, end }, "");
  const interpolated = pieces.flatMap((piece) =>
    [...piece.text.matchAll(/\b\d+\b/g)].flatMap(({ 0: digits, index }) => {
      const at = piece.start - node.start + index;
      return site
        .atoms()
        .filter((term) => !isConstant(term) && term.values.includes(Number(digits)))
        .map(({ text, cost }) =>
          edit(
            1.5 + cost,
            replacing(node, syntax.interpolate(node.text, at, at + digits.length, text)),
          ),
        );
    }),
  );
  const [piece] = pieces;
  if (!piece || node.children.length > 1) return interpolated;
  const { text, start, end } = piece;
  const [opening = "", closing = ""] = [/^(\s|\\n)*/, /(\s|\\n)*$/].map(
    (edge) => edge.exec(text)?.[0],
  );
  const isValue =
    /^-?[\d.]+$/.test(text) || [...syntax.truths, ...variablesOf(node.scope)].includes(text);
  const given = constants.given.filter((each) => typeof each === "string").join("");
  // Only a set of characters can lack one.
  const isSet = text.length > 1 && !text.includes(" ") && unique(text).length === text.length;
  const lacking = isSet
    ? unique(given.match(/[\p{L}\d.,!?]/gu) ?? []).filter((each) => !text.includes(each))
    : [];
  return [
    ...interpolated,
    ...(isValue ? [edit(2, cut(node.start, start), cut(end, node.end))] : []),
    ...(opening ? [edit(2.5, cut(start, start + opening.length))] : []),
    ...(closing && closing !== text ? [edit(2.5, cut(end - closing.length, end))] : []),
    ...unique([
      text.toLowerCase(),
      text.toUpperCase(),
      ...(isSet ? [text + text.toUpperCase()] : []),
    ])
      .filter((other) => other !== text && !text.includes("\\"))
      .map((other) => edit(4, replacing(piece, other))),
    ...lacking.map((character) => edit(4.5, inserting(end, character))),
    ...[...(isSet ? text : "")].map((_, at) => edit(4.5, cut(start + at, start + at + 1))),
  ];
};
