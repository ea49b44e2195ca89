import type { Line } from "../running/dialogue.js";

export const FINDING_CODES = [
  "trailing-space",
  "extra-space",
  "missing-space",
  "letter-case",
  "punctuation",
  "spelling",
  "invisible-character",
  "off-by-one",
  "extra-line",
  "missing-line",
  "wrong-output",
  "no-output",
  "wanted-more-input",
  "unused-input",
  "wrong-return",
  "wrong-argument",
  "swapped-arguments",
  "printed-not-returned",
  "missing-assertion",
  "wrong-error",
  "wrong-exit",
  "wrong-file",
  "failed-test",
  "unused-stub",
  "exits-early",
  "runs-on-import",
  "crash",
  "endless-loop",
  "too-much-output",
  "out-of-memory",
  "too-many-processes",
  "too-much-disk",
  "timed-out",
  "syntax-error",
  "bad-import",
  "missing-file",
  "missing-function",
  "missing-literal",
  "not-written",
  "too-large",
  "wrong-signature",
  "must-call",
  "must-import",
  "only-imports",
  "must-recurse",
  "must-use",
  "no-tests",
  "wrong-test",
  "weak-tests",
  "author",
  "missing-comment",
  "type-error",
  "no-any",
  "no-var",
  "strict-equality",
  "unused-name",
  "hidden-case",
  "grader-error",
] as const;

export type FindingCode = (typeof FINDING_CODES)[number] | `banned/${string}`;

/** One cause of lost points, or one thing worth knowing. Words between backticks are code. */
export interface Finding {
  code: FindingCode;
  message: string;
  advice?: string;
  /** The instructor's own advice. */
  hint?: string;
  file?: string;
  line?: number;
  column?: number;
  /** The text of that line. */
  source?: string;
  /** A change on this line was tried, and made the checks pass. */
  verified?: true;
  evidence?: Evidence;
  /** The functions or variables that it is about. */
  names?: string[];
  /** Absent in a result of release 0.1, and where there is nothing to say but the message. */
  mistake?: MistakeIdentity;
  /** The ids of the checks that it fails. */
  checks: string[];
  /** Points lost. A check that fails for several causes is split evenly among them. */
  cost?: number;
  /**
   * Present when only hidden cases show it. Their names and these hints are then all that a student
   * may see.
   */
  hidden?: { hints: string[] };
}

/** The same for all who made one mistake, whatever their names and values. */
export interface MistakeIdentity {
  id: string;
  /** For the staff, as in "`containsChar`: the loop stops too soon". Those with one id may differ in it. */
  title: string;
}

/** What one case showed. */
export interface Evidence {
  caseId: string;
  caseName: string;
  /** The call, as the student would write it. */
  call?: string;
  /** The lines that led up to the trouble. */
  context: Line[];
  /** The context is a session at the language's prompt, and every line of it matters. */
  session?: true;
  /** `lines` are from this file, which the program wrote. `before` leads up to them. */
  file?: { name: string; before: Line[] };
  /**
   * `null` on one side means that it has no line here. `at` is where in each text the difference
   * starts.
   */
  lines?: { expected: Line | null; actual: Line | null; at?: { expected: number; actual: number } };
  /** `inWords`: what is expected is described, so the two cannot be compared letter by letter. */
  values?: {
    expected: string;
    actual: string;
    inWords?: true;
    /** They are what this argument holds after the call, and not its result. */
    argument?: string;
  };
}
