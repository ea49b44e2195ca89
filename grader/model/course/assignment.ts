import type { StoredFile } from "../files.js";
import type { RubricItem } from "../results/marking.js";
import type { Ignorable } from "../running/dialogue.js";
import type { ByLanguage, Case, Check } from "./case.js";
import type { Suite } from "./suite.js";

export interface Assignment {
  id: string;
  title: string;
  /** The folder of the course that it belongs to. */
  course: string;
  /** Changes when anything in the course that decides its points does. */
  edition(): string;
  /** The names in use in every assignment of its course, whichever were asked for. */
  wholeCourse(): Pick<Assignment, "files" | "helpers">[];
  /** The model solutions, with their wrong versions. A students' package has none. */
  referenceFiles(): StoredFile[];
  /** Where those are, as a message names it. */
  referenceFolder(): string;
  /** Those that a bundle carries in the reference's place. They veto lucky fixes, and decide no point. */
  furtherCases(): Case[];
  files: AssignmentFile[];
  parts: Part[];
  cases: Case[];
  /** The instructor's own files of tests. Once those are listed, each is one of the `cases` too. */
  suites: Suite[];
  sourceChecks: SourceCheck[];
  /**
   * Hidden cases that were left out of a students' package. Only their names and weights remain.
   */
  withheld: Check[];
  banned: Record<string, number>;
  maxDeduction: number;
  slipCredit: number;
  /** How much a student is told of a faulty line: nothing, the place, or also the change. */
  help: "symptom" | "line" | "fix";
  ignore: Ignorable[];
  limits: Limits;
  untested: Untested[];
  late?: LatePolicy;
  timeZone?: string;
  /** ISO 8601. With no offset, it goes by the clock of whoever asks. */
  release?: string;
  /** These four are by language id. */
  packages: Record<string, string[]>;
  helpers: Record<string, Helper[]>;
  starters: Record<string, StoredFile[]>;
  /** The oldest version of the language that may grade it, such as `3.12`. */
  oldestRuntime: Record<string, string | undefined>;
}

export function isReleased({ release }: Assignment): boolean {
  return release === undefined || Date.parse(release) <= Date.now();
}

export interface AssignmentFile {
  /** With no extension. A folder may qualify it, as in `ex05/utils`. */
  name: string;
  also: string[];
  /** It holds the student's own tests, which only the `tests` rule looks at. */
  isTests?: boolean;
}

export interface Part {
  id: string;
  title: string;
  points: number;
  kind: "automatic" | "manual" | "extra-credit";
  /** For a manual part: what markers can apply with one key. */
  items?: RubricItem[];
}

/** What the marks sheet has after its manual parts. With `student`, no such part may be so named. */
export const MARKS_SHEET_COLUMNS = ["override", "reason", "comment"];

export interface Helper extends StoredFile {
  /**
   * Supplied by the grader rather than the course, so it gives way to a different file of the
   * student's.
   */
  fallback: boolean;
}

export type SourceCheck = Check & { file?: string } & Rule;

export type Rule =
  | { rule: "signature"; function: string; params: ByLanguage[]; returns: ByLanguage }
  | { rule: "must-use"; function?: string; construct: string }
  | {
      rule: "tests";
      file: string;
      of: string;
      against: "reference" | "own";
      mustCall: boolean;
      atLeast: number;
    }
  | { rule: "must-call"; function?: string; calls: string[] }
  | { rule: "must-import"; modules: string[] }
  | { rule: "only-imports"; modules: string[] }
  | { rule: "recursion"; function: string }
  | { rule: "author"; pattern: string; describe: string }
  | { rule: "comments"; docstrings: boolean }
  | { rule: "types" | "no-any" | "no-var" | "strict-equality" | "no-unused" };

/** Input that the handout promises not to test. The strings are regular expressions. */
export interface Untested {
  prompt?: string;
  typed?: string;
  repeated?: boolean;
}

export interface LatePolicy {
  percent: number;
  perDay: boolean;
  maxPercent: number;
  /** ISO 8601. With no offset, the course has not said in which time zone. */
  due?: string;
  timeZone?: string;
}

export interface Limits {
  cpuSeconds: number;
  wallSeconds: number;
  loopRounds?: number;
  memoryMb: number;
  outputKb: number;
  diskMb: number;
  processes: number;
  submissionMb: number;
  submissionFiles: number;
}

export function checkedFunction(check: SourceCheck): string | undefined {
  return "function" in check ? check.function : undefined;
}

/** Every function that the assignment asks students to write, as the handout spells them. */
export function requiredFunctions(assignment: Assignment): string[] {
  const called = assignment.cases
    .flatMap(({ steps }) => steps)
    .flatMap(({ action }) => (action.kind === "call" ? action.name : []));
  return [
    ...new Set([
      ...called,
      ...assignment.sourceChecks.flatMap((check) => checkedFunction(check) ?? []),
    ]),
  ];
}

/** Whether any check needs a type checker or a linter, which are slow to start. */
export function needsTypeCheck({ sourceChecks }: Assignment): boolean {
  return sourceChecks.some(
    ({ rule }) => rule === "types" || rule === "no-unused" || rule === "strict-equality",
  );
}

/** By its name, with or without its folder. */
export function findFile(files: AssignmentFile[], name: string): AssignmentFile | undefined {
  return (
    files.find((file) => file.name === name) ?? files.find((file) => file.name.endsWith(`/${name}`))
  );
}

/** Whether students' own tests are tried on the reference. */
export function testsStudents({ sourceChecks }: Assignment): boolean {
  return sourceChecks.some((check) => check.rule === "tests" && check.against === "reference");
}
