import type { Evidence, Finding } from "../../model/results/finding.js";
import type { Line } from "../../model/running/dialogue.js";
import { formatPlace } from "../../model/source/place.js";
import { visible } from "../../support/characters.js";
import { plural } from "../../support/words.js";
import { showLine } from "../lines.js";
import { colourInput, LABEL_WIDTH, lineDifference, valueDifference } from "./difference.js";
import { createStyle, indent, type Style, truncate, widthOf, wrap } from "./style.js";

/** Findings that are shown as one: the places that break one ban, or else a single finding. */
export type Entry = [Finding, ...Finding[]];

const MARGIN = 5;
const CONTEXT_LINES = 3;
const MOST_PLACES = 4;

export function fullEntry(
  entry: Entry,
  number: number | undefined,
  style: Style,
  replay?: string,
): string[] {
  const [finding] = entry;
  const { dim } = style.colours;
  const width = style.width - MARGIN;
  const places = style.verbose ? entry : entry.slice(0, MOST_PLACES);
  const body = [
    ...(finding.evidence ? showEvidence(finding.evidence, width, style) : []),
    ...places.flatMap((place) => showSource(place, width, style)),
    ...(places.length < entry.length
      ? [dim(`and ${plural(entry.length - places.length, "more place")}`)]
      : []),
    ...wrap(finding.advice ?? "", width),
    ...wrap(finding.hint ? `Hint: ${finding.hint}` : "", width),
    ...(replay ? showCommand(visible(replay), width, style) : []),
  ];
  return [...headline(entry, number, style), ...indent(body, MARGIN)];
}

/** In full and without colour, for a format that holds plain text. */
export function plainEntries(findings: Finding[]): string {
  return findings
    .map((finding, index) => fullEntry([finding], index + 1, createStyle()).join("\n"))
    .join("\n\n");
}

/** The same for a finding that stands alone, and so has no number. */
export function plainEntry(finding: Finding): string {
  return fullEntry([finding], undefined, createStyle()).join("\n").trimStart();
}

export function briefEntry(entry: Entry, number: number, style: Style): string[] {
  const [finding, ...rest] = entry;
  const { file, line } = finding;
  const where = file !== undefined && line !== undefined ? ` (${formatPlace({ file, line })})` : "";
  return headline([{ ...finding, message: finding.message + where }, ...rest], number, style, true);
}

function headline(
  entry: Entry,
  number: number | undefined,
  { colours, width }: Style,
  brief = false,
): string[] {
  const lines = wrap(entry[0].message, width - MARGIN);
  const cost = costOf(entry, brief);
  const gap = width - MARGIN - widthOf(lines.at(-1) ?? "") - cost.length;
  const label = number === undefined ? "" : `${number}. `;
  const shown = lines.map(
    (line, index) =>
      (index === 0 ? label : "").padStart(MARGIN) + (brief ? line : colours.bold(line)),
  );
  if (cost === "") return shown;
  if (gap < 2) return [...shown, " ".repeat(width - cost.length) + colours.yellow(cost)];
  return [...shown.slice(0, -1), shown.at(-1) + " ".repeat(gap) + colours.yellow(cost)];
}

function costOf([{ cost, checks }]: Entry, brief: boolean): string {
  const spread = checks.length > 1 && !brief ? `in ${checks.length} checks` : "";
  if (cost === undefined) return spread;
  if (cost === 0) return "costs nothing";
  return [`costs ${plural(cost, "point")}`, spread].filter(Boolean).join(", ");
}

function showEvidence(
  { call, caseName, context, session, file, lines, values }: Evidence,
  width: number,
  style: Style,
): string[] {
  const { dim } = style.colours;
  const textWidth = width - LABEL_WIDTH;
  const clip = (text: string): string => (style.verbose ? text : truncate(text, textWidth));
  const subject = wrap(call ?? `"${caseName}"`, textWidth, true);
  const heading = (style.verbose ? subject : subject.slice(0, 3)).map(
    (line, index) =>
      dim((index > 0 ? "" : call === undefined ? "in" : "calling").padEnd(LABEL_WIDTH)) +
      clip(line),
  );
  const quote = (line: Line): string =>
    dim("│ ".padStart(LABEL_WIDTH)) + colourInput(clip(showLine(line)), style);
  const before = (style.verbose || session ? context : recent(context)).map(quote);
  const inFile = file
    ? [dim("file".padEnd(LABEL_WIDTH)) + clip(visible(file.name)), ...file.before.map(quote)]
    : [];
  const difference = lines
    ? lineDifference(lines, textWidth, style)
    : values
      ? valueDifference(values, textWidth, style)
      : [];
  const label = !lines && values?.argument ? wrap(`\`${values.argument}\` afterwards:`, width) : [];
  return [...heading, ...before, ...inFile, ...label, ...difference];
}

/** The last few lines, and the last input even when it came earlier. */
function recent(context: Evidence["context"]): Evidence["context"] {
  const lastInput = context.findLastIndex(({ typed }) => typed !== undefined);
  const kept = context.slice(-CONTEXT_LINES);
  const input = context[lastInput];
  if (!input || kept.includes(input)) return kept;
  return lastInput === context.length - CONTEXT_LINES - 1
    ? [input, ...kept]
    : [input, { text: "…" }, ...kept.slice(1)];
}

/** A command is never broken, so that it can be copied. */
function showCommand(command: string, width: number, { colours }: Style): string[] {
  const label = "Watch it:";
  const pieces = [colours.dim(label), colours.cyan(command)];
  return label.length + 1 + widthOf(command) <= width ? [pieces.join(" ")] : pieces;
}

function showSource(
  { file, line, column, source }: Finding,
  width: number,
  { colours, verbose }: Style,
): string[] {
  if (file === undefined || line === undefined) return [];
  const place = visible(formatPlace({ file, line, column }));
  const text = visible((source ?? "").replaceAll("\t", " "));
  if (widthOf(place) + 3 + widthOf(text) <= width)
    return [`${colours.magenta(place)}   ${text}`.trimEnd()];
  const lines = wrap(text, width - 2, true).map(
    (piece) => `  ${verbose ? piece : truncate(piece, width - 2)}`,
  );
  return [colours.magenta(place), ...(verbose ? lines : lines.slice(0, 3))];
}
