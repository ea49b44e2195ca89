import type { Assignment } from "./course/assignment.js";
import type { Language } from "./language.js";

export interface StoredFile {
  /** Relative, with forward slashes. */
  path: string;
  size: number;
  read(): Uint8Array;
  /** An LMS gave it this name, and it is listed under the student's own name for it too. */
  renamedByLms?: boolean;
}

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

/** One student's attempt at one assignment. */
export interface Work {
  submission: Submission;
  assignment: Assignment;
  language: Language;
  /** The file that stands for each of the assignment's, where one was handed in. */
  paths: Record<string, string>;
  /** What the choice of those files passed over or assumed, in sentences. */
  notes: string[];
  /** Why it cannot be told which files are the work. */
  doubt?: Doubt;
  /** Its files are all empty, or untouched starters. */
  blank?: boolean;
  /** Some file was taken on the strength of a loosely similar name. */
  guessed?: boolean;
  /** The other ways to choose the files. If one would earn more, the choice is in doubt. */
  rivals: Rival[];
}

export interface Doubt {
  cause: string;
  /** What settles it, if not to keep one of several files. */
  advice?: string;
}

/** One from another commit has a `submission` of its own, and its `doubt` says why it may be the work. */
export interface Rival
  extends Pick<Work, "language" | "paths">,
    Partial<Pick<Work, "submission" | "doubt">> {
  /** It has as good a claim, so it leaves doubt even if it earns less, unless that is nothing. */
  mustAgree?: boolean;
}

/** The files that run: the student's, with the course's helpers laid over them. */
export interface WorkCopy {
  files: (StoredFile & { provided: boolean })[];
  /** The path of each assignment file that was handed in. */
  entries: Record<string, string>;
}
