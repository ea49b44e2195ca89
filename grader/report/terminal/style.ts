import stringWidth from "fast-string-width";
// Held at 0.2.2: later releases make an `Intl.Segmenter` as they load, which takes 14 ms.
import { wrapAnsi } from "fast-wrap-ansi";
import picocolors from "picocolors";
import { readable, visible } from "../../support/characters.js";

export interface Style {
  colours: ReturnType<typeof picocolors.createColors>;
  width: number;
  verbose: boolean;
}

/** Stands in for a space that must be neither broken at nor dropped. */
const KEPT_SPACE = "\uE000";

export function createStyle({ colour = false, width = 80, verbose = false } = {}): Style {
  return {
    colours: picocolors.createColors(colour),
    width: Math.min(Math.max(width, 60), 120),
    verbose,
  };
}

export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

export function padEnd(text: string, width: number): string {
  return text + " ".repeat(Math.max(width - widthOf(text), 0));
}

/** Each column is as wide as its widest cell. */
export function tableLines(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => widest(rows.map((row) => row[column] ?? "")));
  const padded = rows.map((row) => row.map((cell, column) => padEnd(cell, widths[column] ?? 0)));
  return padded.map((row) => row.join("  ").trimEnd());
}

export function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

export function graphemesOf(text: string): string[] {
  return /^[ -~]*$/.test(text)
    ? [...text]
    : Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

/** `cli-truncate` takes 30 ms to start, and the lighter packages cut some characters in half. */
export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = "";
  for (const grapheme of graphemesOf(text.slice(0, width * 8))) {
    if (widthOf(kept + grapheme) >= width) break;
    kept += grapheme;
  }
  return `${kept}…`;
}

/**
 * Makes text safe for a terminal, and breaks it into lines. Code between backticks stays on one
 * line where it fits.
 */
export function wrap(text: string, width: number, isCode = false): string[] {
  const safe = visible(text.replace(/(?<!\s)\s*\n\s*/g, " "));
  if (isCode) return fill(safe, width);
  const words = (safe.match(/(?:`[^`]*`|\S)+/g) ?? []).map((word) =>
    widthOf(word) > width ? word : word.replaceAll(" ", KEPT_SPACE),
  );
  return words.length === 0 ? [] : fill(words.join(" "), width);
}

/** For what a person wrote, which keeps its own line breaks. */
export function wrapWriting(text: string, width: number): string[] {
  return readable(text)
    .split("\n")
    .flatMap((line) => fill(line, width));
}

/** In code, each space may be the very mistake, so only the one at a break is dropped. */
function fill(text: string, width: number): string[] {
  const kept = text.replace(/(?<=^| ) | $/g, KEPT_SPACE);
  return wrapAnsi(kept, width).replaceAll(KEPT_SPACE, " ").split("\n");
}

export function indent(lines: string[], spaces: number): string[] {
  return lines.map((line) => (line === "" ? "" : " ".repeat(spaces) + line));
}
