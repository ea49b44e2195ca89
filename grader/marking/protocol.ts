/** What the marking page asks its server. Every address is under the token, and all but one name an `assignment`. */

import type { Grade } from "../model/results/grade.js";
import type { Entry, Recipient } from "../model/results/marking.js";
import type { SimilarPair } from "../model/results/similar.js";
import type { Mistake } from "../report/mistakes.js";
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
  assignments: AssignmentProgress[];
  /** The assignment of the marker's latest change. */
  latest?: string;
}

export interface AssignmentProgress {
  id: string;
  title: string;
  /** Absent until they have been counted. */
  count?: { marked: number; students: number };
}

/** A student's grade without its passed checks, its source and its findings but for bans, and the digest of that source. */
export interface StudentRow {
  grade: Grade;
  work: string;
}

/** One student's case of a mistake: what a marker reads of it, and what an answer stores. */
export interface Occurrence extends Omit<Recipient, "points"> {
  checks: string[];
  /** The lines around the anchor, from the line `from`. */
  excerpt?: { from: number; lines: string[] };
  message?: string;
}

export interface Replies {
  assignments: AssignmentProgress[];
  /** Only what has changed since the stamps that are sent as `rows` and `marks`. */
  changes: {
    rows?: { stamp: string; rows: StudentRow[]; mistakes: Mistake[]; problems: string[] };
    marks?: {
      stamp: string;
      entries: Entry[];
      sheet: [string, Marks][] /** As `rewrittenKey` names them. */;
      rewritten: string[];
      problems: string[];
    };
  };
  /** Of `student`, in the `earlier` term's folder if that is given. */
  work: Grade;
  similar: SimilarPair[];
  /** Of the mistake `id`. */
  occurrences: Occurrence[];
  /** The words that so many submissions have that they name nobody. */
  vocabulary: string[];
  /** The one POST, whose body is an entry. */
  entry: object;
}
