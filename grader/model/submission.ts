import type { StoredFile } from "./files.js";

/** Everything that one student handed in. */
export interface Submission {
  student: string;
  /** The name that it shares with another student's, where `student` had to be made distinct. */
  sharedName?: string;
  /** The path by which the user named it. */
  location: string;
  files: StoredFile[];
  /** Symbolic links that lead out of the submission. They are never followed. */
  refused: string[];
  /** Archives in it whose files are not listed, since they could not be opened. */
  unopened?: string[];
  /** Git submodules, whose files are in another repository. */
  submodules?: string[];
  lms?: LmsIdentity;
  /** Why it cannot be graded: it is past a limit, or we could not read it. */
  problem?: { fault: "theirs" | "ours"; message: string };
  /** Why it has no files. */
  absence?: string;
  /** Where the files are those of a commit. */
  history?: History;
  /** The due date at which they were taken from a repository. */
  asOf?: string;
  /** When one file was named rather than a folder: that file's path. */
  chosen?: string;
}

export interface History {
  commit: { id: string; at: string };
  /** What each commit of any branch holds of the submission's files, oldest first. */
  snapshots(): Promise<Snapshot[]>;
}

export interface Snapshot {
  at: string;
  /** Before `at` for a commit that was rebased or amended, or that is dated before its parent. */
  writtenAt: string;
  parents: Snapshot[];
  /** Whether it has these very bytes, under any name, and in a zip or not. */
  holds(file: StoredFile): boolean;
  /** Its files whose bytes the submission no longer has. */
  dropped(): StoredFile[];
}

/** Who handed it in and when, as far as the LMS's export says. Times are ISO 8601. */
export interface LmsIdentity {
  system: "canvas" | "moodle" | "gradescope";
  id: string;
  name: string;
  email?: string;
  /** The same for the members of a group, where each gets the one submission's result. */
  team?: string;
  /** Canvas's number for the latest file, which feedback must quote. */
  upload?: number;
  /** That file is a zip. Canvas gives its name to the feedback. */
  uploadIsZip?: true;
  late?: boolean;
  submittedAt?: string;
  due?: string;
}

export type HandIn = Pick<LmsIdentity, "submittedAt" | "due" | "late">;
