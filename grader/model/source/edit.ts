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
