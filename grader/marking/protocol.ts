/** What the marking page asks its server. Every address is under the token, and names an `assignment`. */

import type { Grade } from "../model/results/grade.js";
import type { Entry } from "../model/results/marking.js";
import type { SimilarPair } from "../model/results/similar.js";
import type { Marks } from "../score/total.js";

export const LARGEST_REQUEST = 1_000_000;

/** In small letters, so that Ann on Monday and ann on Tuesday do not disagree with each other. */
export function markerName(typed: string): string {
  return typed.trim().normalize().toLowerCase();
}

/** Part of the page itself. */
export interface Session {
  marker: string;
  /** Tells this folder's and marker's unsaved changes from any other's in the browser. */
  scope: string;
  assignments: { id: string; title: string }[];
}

/** A student's grade without its checks, findings and source, and the digest of that source. */
export interface StudentRow {
  grade: Grade;
  work: string;
}

export interface Answers {
  /** Only what has changed since the stamps that are sent as `rows` and `marks`. */
  changes: {
    rows?: { stamp: string; rows: StudentRow[]; problems: string[] };
    marks?: { stamp: string; entries: Entry[]; sheet: [string, Marks][]; problems: string[] };
  };
  /** Of `student`, in the `earlier` term's folder if that is given. */
  work: Grade;
  similar: SimilarPair[];
  /** The one POST, whose body is an entry. */
  entry: object;
}
