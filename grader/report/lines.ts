import { INTERRUPT, type Line } from "../model/running/dialogue.js";
import { visible } from "../support/characters.js";

/** A line of a dialogue, with what was typed in «», and ␣ for each space at its end. */
export function showLine({ text, typed }: Line): string {
  if (typed !== undefined)
    return `${visible(text)}«${typed === INTERRUPT ? "Ctrl-C" : visible(typed)}»`;
  // Without the look-behind, a long run of spaces within a line takes quadratic time.
  const kept = text.replace(/(?<! ) +$/, "");
  return visible(kept) + "␣".repeat(text.length - kept.length);
}

/** For a table of expected and actual lines, where either may be absent or unfinished. */
export function showCell(line: Line | null | undefined): string {
  return line ? showLine(line) + (line.open ? " (no line break)" : "") : "(no line)";
}
