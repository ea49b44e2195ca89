import type { Assignment } from "./assignment.js";
import type { Language } from "./language.js";

export interface StoredFile {
  /** Relative, with forward slashes. */
  path: string;
  size: number;
  read(): Uint8Array;
}

/** Everything that one student handed in. */
export interface Submission {
  student: string;
  /** The path by which the user named it. */
  location: string;
  files: StoredFile[];
  /** Symbolic links that lead out of the submission. They are never followed. */
  refused: string[];
  lms?: LmsIdentity;
  /** Why it cannot be graded: it is past a limit, or we could not read it. */
  problem?: { fault: "theirs" | "ours"; message: string };
  /** When one file was named rather than a folder: that file's path. */
  chosen?: string;
}

/** Who handed it in and when, as far as the LMS's export says. Times are ISO 8601. */
export interface LmsIdentity {
  system: "canvas" | "moodle" | "gradescope";
  id: string;
  name: string;
  email?: string;
  late?: boolean;
  submittedAt?: string;
  due?: string;
}

/** One student's attempt at one assignment. */
export interface Work {
  submission: Submission;
  assignment: Assignment;
  language: Language;
  /** By the assignment's file name. More than one path is a tie that we do not guess at. */
  candidates: Record<string, string[]>;
}

/** The files that run: the student's, with the course's helpers laid over them. */
export interface WorkCopy {
  files: (StoredFile & { provided: boolean })[];
  /** The path of each assignment file that was handed in. */
  entries: Record<string, string>;
}
