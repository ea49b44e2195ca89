import type { LatePolicy, Part } from "../course/assignment.js";
import type { Line } from "../running/dialogue.js";
import type { Left } from "../running/observation.js";
import type { Place } from "../source/place.js";
import type { LmsIdentity } from "../submission.js";
import type { Finding } from "./finding.js";
import type { Remark, RubricItem } from "./marking.js";

/** One student's result for one assignment. This is the shape of the JSON report. */
export interface Grade {
  student: string;
  assignment: string;
  title: string;
  language: string;
  /** Automatic points after deductions, without extra credit; `null` when there is no grade. */
  score: number | null;
  maxScore: number;
  deductions: number;
  extraCredit: number;
  manualPending: number;
  /**
   * Points that only the instructor's run can decide, as of hidden cases that this copy of the
   * course does not hold. They are not part of `maxScore`.
   */
  hiddenPending: number;
  /** Present when only the checks that match this text were graded. */
  only?: string;
  /** Present when none of the assignment's files was found. */
  noWork?: true;
  /** Present when it is not clear which files are the work. `score` is then `null`. */
  unclear?: true;
  /** Present in a stored result that may no longer hold. */
  stale?: true;
  staleBecause?: Staleness;
  /** What was passed over or assumed in choosing the files, and any failure to explain. */
  notes?: string[];
  /** The name that the student shares with another, where `student` had to be made distinct. */
  sharedName?: string;
  lms?: LmsIdentity;
  /**
   * `penalty` is `percent` of all the points earned so far. It comes off `total`, and leaves
   * `score` alone.
   */
  late?: { days?: number; percent: number; penalty: number };
  /** Kept so that an extension can change `late` without a regrade. */
  latePolicy?: LatePolicy;
  /** As it was given, and the due date that it comes to where that is known. */
  extension?: { given: string; due?: string };
  /**
   * The commit that was graded. `changedAt` is when a commit first held the bytes that were graded.
   * `writtenAt` is an earlier date that such a commit also bears.
   */
  commit?: { id: string; at: string; changedAt: string; writtenAt?: string };
  /** The due date at which the work was taken from its repository. */
  asOf?: string;
  override?: { points: number; reason: string };
  comment?: string;
  /** Why the total waits for the staff, besides marks that are pending. */
  unsettled?: string[];
  /** What the staff should know of the marks sheet's entries. It holds nothing back. */
  sheetNotes?: string[];
  /** Markers' comments, on lines or on the whole. */
  remarks?: Remark[];
  /** The mistakes that markers answered for all who made them. */
  answers?: AnsweredMistake[];
  /**
   * For the gradebook: automatic, extra, manual and given-back points less the late penalty, or the override.
   * `null` while any is undecided.
   */
  total: number | null;
  parts: PartGrade[];
  findings: Finding[];
  /** Edits that together pass every case that the reader may see. */
  fix?: Fix;
  /** What `fix` is for a student. No report shows it under this name. */
  studentsFix?: Fix;
  /** Kept in stored results for the HTML report, and left out of the JSON one. */
  detail?: Detail;
}

export interface AnsweredMistake {
  /** The `id` of a finding's `mistake`, as it was then. */
  mistake: string;
  /** Absent where only hidden cases show it. */
  title?: string;
  /** Given back. They count in `total`, and not in `score`. */
  points: number;
  /** What has changed since: the work, or else the points lost, which no longer cover those given. */
  changed?: "work" | "loss";
  /** Markers gave different points. None count, and `total` is `null`. */
  disputed?: { by: string; points: number }[];
}

declare const redacted: unique symbol;

/** A grade that holds only what its reader may see. Reports take no other. */
export type RedactedGrade = Grade & { readonly [redacted]: true };

/** A settled grade, with what is needed to say where its points went. */
export interface Scored {
  grade: Grade;
  /** The automatic points that each check lost, by its id, before rounding. */
  losses: Map<string, number>;
  /** What each broken ban took off. */
  charges: Map<string, number>;
  /** For each check that is blocked until one of some cases earns points, their ids. */
  waiting: Map<string, string[]>;
}

export type Staleness =
  | "regrade-failed"
  | "course-changed"
  | "course-broken"
  | "mixed-versions"
  | "due-date-moved"
  | "copied-over";

export interface Fix {
  edits: { file: string; line: number; before: string; after: string }[];
  /** A unified diff, for `patch -p1` in the submission's folder. */
  patch: string;
}

/** A line that ran, or a stretch of them that is left out. */
export type TraceRow =
  | {
      file: string;
      line: number;
      source: string;
      changes: string[];
      output: Line[];
      /** The line goes on here, after a call that it made. */
      resumes?: true;
      wrong?: true;
      /** What is wrong, where that is not its output. */
      note?: string;
    }
  /** `rows` are what is left out, where they are few enough to keep. */
  | { folded: number; unit: "round" | "line"; rows?: TraceRow[] };

export interface SourceText {
  path: string;
  text: string;
}

export interface Detail {
  /** `at` is the line of the finding that it is for. */
  traces?: { caseId: string; at?: Place; rows: TraceRow[] }[];
  sources: SourceText[];
  transcripts: { caseId: string; rows: { expected?: Line; actual?: Line; same: boolean }[] }[];
}

export interface PartGrade {
  id: string;
  title: string;
  kind: Part["kind"];
  /** `null` while a manual part is pending. */
  score: number | null;
  maxScore: number;
  checks: CheckGrade[];
  /** The items that the assignment lists for a manual part. */
  rubric?: RubricItem[];
  /** The items that a marker applied. */
  items?: Omit<RubricItem, "id">[];
  /** Marks that disagree, or were given out of another maximum. `score` is then `null`. */
  disputed?: { by: string; points: number; outOf: number }[];
  /** The work has changed since it was marked. */
  markedEarlier?: true;
}

export interface CheckGrade {
  id: string;
  /** Its name in the student's language, where that is not how the id has it. */
  label?: string;
  status: "passed" | "failed" | "blocked" | "pending" | "error";
  score: number;
  maxScore: number;
  hidden?: true;
  /** On the students' page: why a check that is not hidden is pending. */
  left?: Left;
}

export function hasFullMarks(grade: Grade): boolean {
  const automatic = grade.parts
    .filter((part) => part.kind === "automatic")
    .flatMap((part) => part.checks);
  const lost = automatic.some(
    (check) => check.maxScore > 0 && check.status !== "pending" && check.status !== "passed",
  );
  return grade.score === grade.maxScore && !lost;
}

/** It has a grade, or the reason why there is none. Any other result is an error of ours. */
export function hasVerdict({ score, unclear }: Grade): boolean {
  return score !== null || unclear === true;
}

/** Work that was too large or too damaged to run. Its 0 says nothing of what it is worth. */
export function wasRefused({ findings }: Grade): boolean {
  return findings.some(({ code }) => code === "too-large");
}

export function foldedText({ folded, unit }: Extract<TraceRow, { folded: number }>): string {
  return `${folded} more ${unit}${folded === 1 ? "" : "s"}`;
}
