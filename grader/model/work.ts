import type { Assignment } from "./course/assignment.js";
import type { WorkCopy } from "./files.js";
import type { Inspection, Language, Packages } from "./language.js";
import type { Submission } from "./submission.js";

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
interface Rival
  extends Pick<Work, "language" | "paths">,
    Partial<Pick<Work, "submission" | "doubt">> {
  /** It has as good a claim, so it leaves doubt even if it earns less, unless that is nothing. */
  mustAgree?: boolean;
}

/** Work whose source has been read and compiled. */
export interface CompiledWork {
  work: Work;
  copy: WorkCopy;
  packages?: Packages;
  inspection: Inspection;
}
