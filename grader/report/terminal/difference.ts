/** Shows an expected text above the actual one, so that the difference cannot be missed. */

import type { Evidence } from "../../model/results/finding.js";
import type { Line } from "../../model/running/dialogue.js";
import { codePoint, firstDifference, isInvisible, visible } from "../../support/characters.js";
import { showLine } from "../lines.js";
import { graphemesOf, type Style, truncate, widthOf } from "./style.js";

export const LABEL_WIDTH = 10;
const NO_LINE = "(no line here)";

type Labels = [expected: string, actual: string];
const LABELS: Labels = ["expected", "yours"];

/** A text cut where the difference starts. */
interface Side {
  before: string;
  after: string;
}

export function colourInput(shown: string, { colours }: Style): string {
  return shown.replace(/«[^«]*»$/, (typed) => colours.cyan(typed));
}

export function lineDifference(
  { expected, actual, at }: NonNullable<Evidence["lines"]>,
  width: number,
  style: Style,
  labels: Labels = LABELS,
): string[] {
  if (!expected || !actual) {
    const shown = (line: Line | null): string => {
      if (!line) return NO_LINE;
      const text = truncate(showLine(line), style.verbose ? 2000 : width) || "(a blank line)";
      return text === NO_LINE ? `"${text}"` : text;
    };
    return labelled(shown(expected), shown(actual), style, labels);
  }
  const parting = firstDifference(expected.text, actual.text);
  const cut = (line: Line, other: Line, offset: number): Side => {
    const whyOpen = other.typed === undefined ? " (no line break)" : " (waits here)";
    const remark = line.open && !other.open ? whyOpen : "";
    const shown = showLine(line);
    const before = shown.slice(0, visible(line.text.slice(0, offset)).length);
    // A space is easy to overlook even in the middle of a line.
    const after = shown
      .slice(before.length)
      .replace(/^ +/, (spaces) =>
        other.text[offset] === " " ? spaces : "␣".repeat(spaces.length),
      );
    return { before, after: (shown === "" ? "(a blank line)" : after) + remark };
  };
  const sides = distinct(
    [cut(expected, actual, at?.expected ?? parting), cut(actual, expected, at?.actual ?? parting)],
    expected,
    actual,
  );
  const note = lookalikeNote(
    expected.text.slice(at?.expected ?? parting),
    actual.text.slice(at?.actual ?? parting),
  );
  return [...compare(sides, width, style, at !== undefined, labels), ...note];
}

export function valueDifference(
  { expected, actual, inWords }: NonNullable<Evidence["values"]>,
  width: number,
  style: Style,
): string[] {
  if (inWords) {
    const [words = "", found = ""] = [expected, actual].map((text) =>
      truncate(visible(text), style.verbose ? 2000 : width),
    );
    return labelled(words, found, style, LABELS);
  }
  const offset = firstDifference(expected, actual);
  const sides = distinct(cutAtDifference(expected, actual), expected, actual);
  return [
    ...compare(sides, width, style, offset > 0),
    ...lookalikeNote(expected.slice(offset), actual.slice(offset)),
  ];
}

/**
 * Output that itself holds our marks could be shown the same as what it is not. It is then spelt
 * out in full.
 */
function distinct(
  [a, b]: [Side, Side],
  expected: Line | string,
  actual: Line | string,
): [Side, Side] {
  if (whole(a) !== whole(b)) return [a, b];
  const [first = "", second = ""] = [expected, actual].map((raw) =>
    JSON.stringify(raw).replace(/[^ -~]/gu, (odd) => `\\${codePoint(odd)}`),
  );
  return cutAtDifference(first, second);
}

function cutAtDifference(a: string, b: string): [Side, Side] {
  const offset = firstDifference(a, b);
  const cut = (text: string): Side => ({
    before: visible(text.slice(0, offset)),
    after: visible(text.slice(offset)),
  });
  return [cut(a), cut(b)];
}

function compare(
  sides: [Side, Side],
  width: number,
  style: Style,
  caret: boolean,
  labels: Labels = LABELS,
): string[] {
  const fits = style.verbose || sides.every((side) => widthOf(whole(side)) <= width);
  const [expected, actual] = fits ? sides : windows(sides, width);
  const lines = labelled(whole(expected), whole(actual), style, labels);
  return caret
    ? [...lines, " ".repeat(LABEL_WIDTH + widthOf(actual.before)) + style.colours.red("^")]
    : lines;
}

/** Keeps the stretch around the point where the two texts, as shown, really part. */
function windows([a, b]: [Side, Side], width: number): [Side, Side] {
  const shared = firstDifference(a.after, b.after);
  const skip = shared > width / 4 && a.after !== b.after ? shared : 0;
  const window = (side: Side): Side => {
    const [before, after] = [side.before + side.after.slice(0, skip), side.after.slice(skip)];
    const lead = Math.floor(width * 0.6);
    const kept =
      widthOf(before) <= lead ? before : reverse(truncate(reverse(before.slice(-lead * 8)), lead));
    return { before: kept, after: truncate(after, width - widthOf(kept)) };
  };
  return [window(a), window(b)];
}

function whole({ before, after }: Side): string {
  return before + after;
}

function reverse(text: string): string {
  return graphemesOf(text).reverse().join("");
}

function labelled(expected: string, actual: string, style: Style, labels: Labels): string[] {
  const { green, red } = style.colours;
  return [
    green(labels[0].padEnd(LABEL_WIDTH)) + colourInput(expected, style),
    red(labels[1].padEnd(LABEL_WIDTH)) + colourInput(actual, style),
  ];
}

/** Letters of different alphabets, and accents written in two ways, look alike on any screen. */
function lookalikeNote(expected: string, actual: string): string[] {
  const [[wanted], [found]] = [expected, actual];
  const subtle = (character: string): boolean =>
    /[\p{L}\p{M}\p{P}]/u.test(character) && character > "~" && !isInvisible(character);
  if (!wanted || !found || wanted === found || !(subtle(wanted) || subtle(found))) return [];
  return [
    `${" ".repeat(LABEL_WIDTH)}There, yours has ${codePoint(found)} instead of ${codePoint(wanted)}.`,
  ];
}
