import type { LineRange } from "./marking.js";

/** Two submissions that share code. It is a lead for a person to read. */
export interface SimilarPair {
  assignment: string;
  students: [string, string];
  /** The results folder of the second student, where that is an earlier term's. */
  earlier?: string;
  /** From 0 to 1. */
  similarity: number;
  /** The lines that match, in the order of `students`. */
  fragments: [LineRange, LineRange][];
  /** How many submissions have this very code, these two among them. `similarity` is then 1. */
  identical?: number;
  /** What counted for nothing, in the order of `students`. */
  leftOut: [LeftOut, LeftOut];
}

export interface LeftOut {
  starter: LineRange[];
  /** Code that too many have, and tables of data. */
  common: LineRange[];
}
