import type { Place } from "./place.js";
import type { Replacement } from "./syntax.js";

/** A change to one stretch of a source file. */
export interface Edit extends Replacement {
  at: Place;
}

/** One small change of the kind that a student might make by mistake. */
export interface Variant extends Edit {
  description: string;
  /** The name of the top-level function, or the method, that it is in. */
  within?: string;
}

/** The changes must not overlap. Insertions at one place keep their order. */
export function applyEdits(text: string, changes: Replacement[]): string {
  let [result, position] = ["", 0];
  for (const { start, end, replacement } of changes.toSorted(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    result += text.slice(position, start) + replacement;
    position = Math.max(position, end);
  }
  return result + text.slice(position);
}

export function replacing(
  { start, end }: Omit<Replacement, "replacement">,
  replacement: string,
): Replacement {
  return { start, end, replacement };
}

export function inserting(offset: number, replacement: string): Replacement {
  return { start: offset, end: offset, replacement };
}

/** By each line's number once the changes are made, the line that it was. One that they add was 0. */
export function originalLines(text: string, changes: Replacement[]): number[] {
  const origins = [0];
  let [line, position, own] = [1, 0, 0];
  const walk = (piece: string, isOriginal: boolean): void => {
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0) {
        origins.push(own);
        [line, own] = [line + Number(isOriginal), 0];
      }
      if (isOriginal && part.trim() !== "") own ||= line;
    }
  };
  for (const { start, end, replacement } of changes.toSorted(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    walk(text.slice(position, start), true);
    if (start < end && /^.*\S/.test(replacement)) own ||= line;
    walk(replacement, false);
    line += text.slice(Math.max(start, position), end).split("\n").length - 1;
    position = Math.max(position, end);
  }
  walk(`${text.slice(position)}\n`, true);
  return origins;
}
