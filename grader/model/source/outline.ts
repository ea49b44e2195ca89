import type { Flow, Receiver } from "./flow.js";
import type { Place } from "./place.js";

/** Flat facts about a submission's source, so that one rule serves every language. */
export interface Outline {
  /** The student's own files that the assignment's files lead to. */
  files: SourceFile[];
  /** The student's functions and the provided ones. */
  functions: FunctionFact[];
  statements: StatementFact[];
  uses: Use[];
  flow: Flow;
  constructs: ConstructFact[];
  imports: ImportFact[];
  variables: VariableFact[];
  strings: StringFact[];
  diagnostics: DiagnosticFact[];
}

/** The part of an outline that cases cannot run without. Its diagnostics are the syntax errors. */
export type PartialOutline = Pick<
  Outline,
  "files" | "functions" | "imports" | "strings" | "diagnostics"
>;

export interface SourceFile {
  path: string;
  text: string;
  /** What opens the file. */
  documentation: Documentation;
}

export interface Documentation {
  /** As written, marks and all. Empty where there is none. */
  comment: string;
  /** Absent in a language that has no docstrings. */
  docstring?: string;
}

export interface FunctionFact {
  id: string;
  name: string;
  at: Place;
  lastLine: number;
  topLevel: boolean;
  /** For a method: the name of its class. */
  owner?: string;
  provided: boolean;
  /** Without a method's own object. Types are absent where the source states none. */
  params: { name: string; type?: StatedType }[];
  returns?: StatedType;
  documentation: Documentation;
  /** Its body does nothing but throw, as a starter's does. */
  unwritten: boolean;
}

/** Ways to spell one type: with its aliases resolved, and then as it is written. */
export type StatedType = [string, ...string[]];

/**
 * An edge of the call graph. Its ends are ids of functions and of what holds them. A file's top
 * level has its path as id.
 */
export interface Use {
  from: string;
  to: string;
  at: Place;
  /** It is only compared, tested or printed, which cannot call it. */
  idle?: boolean;
  /**
   * It may or may not happen: a method of a class that is used, or of an object of unknown class.
   */
  doubtful?: boolean;
}

/** What an assignment can ban or require, besides recursion, calls and imports. */
export const CONSTRUCTS = [
  "for-loop",
  "while-loop",
  "comprehension",
  "slice",
  "class",
  "try",
  "lambda",
  "do-while",
  "iteration-method",
  "in",
  "search-method",
  "break",
  "string-method",
] as const;

export type Habit = "var" | "loose-equality" | "any" | "suppression";

export type Construct = (typeof CONSTRUCTS)[number] | Habit;

export interface ConstructFact {
  construct: Construct;
  /** The keyword, operator or method, as written. */
  text: string;
  at: Place;
  /** What to do instead, where a checker knows better than the dialect. */
  advice?: string;
  /** For a method whose owner has no stated type. */
  receiver?: Receiver;
}

export interface ImportFact {
  module: string;
  at: Place;
  target:
    | { kind: "file"; path: string }
    | { kind: "library" }
    | { kind: "missing"; reason: string; meant?: string };
  /** Names that it asks for and that the file does not export. */
  lacking?: string[];
}

/** A statement that runs when its file is loaded. */
export interface StatementFact {
  at: Place;
  lastLine: number;
  /** It only tries out one of the functions, and was not meant to stay. */
  leftover: boolean;
  /** The top-level names that it gives a value. */
  defines: string[];
}

/** A variable at the top level of a file. */
export interface VariableFact {
  name: string;
  at: Place;
  /** Its value, where the source settles it. */
  value?: string | number;
}

export interface StringFact {
  text: string;
  at: Place;
}

export interface DiagnosticFact {
  kind: "syntax" | "type" | "unused" | "unused-import";
  message: string;
  at: Place;
  /** For a syntax error: the place is that of the cause, and not where the parser gave up. */
  exact?: boolean;
  /** The unused name. */
  name?: string;
}

/** Whether a place lies in the lines of a function or a statement. */
export function isWithin(
  { at, lastLine }: { at: Place; lastLine: number },
  { file, line }: { file?: string; line?: number },
): boolean {
  return at.file === file && line !== undefined && at.line <= line && line <= lastLine;
}

export function sourceLine({ files }: PartialOutline, { file, line = 0 }: Partial<Place>): string {
  return files.find(({ path }) => path === file)?.text.split("\n")[line - 1] ?? "";
}
