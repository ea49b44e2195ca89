import { type Assignment, requiredFunctions } from "./course/assignment.js";
import { snippetsOf } from "./course/case.js";
import type { Suite } from "./course/suite.js";
import type { Dialect } from "./dialect.js";
import type { StoredFile, WorkCopy } from "./files.js";
import type { SourceText } from "./results/grade.js";
import type { Verdict } from "./results/verdict.js";
import type { Isolation } from "./running/protocol.js";
import type { TestRequest } from "./running/tests.js";
import type { EditSyntax } from "./source/edit-syntax.js";
import { namesIn } from "./source/names.js";
import type { Outline, PartialOutline } from "./source/outline.js";
import { formatPlace, type Place } from "./source/place.js";
import type { Syntax, SyntaxNode } from "./source/syntax.js";
import type { WrittenSuite } from "./source/written-tests.js";

/** All that the rest of the grader knows of a language. */
export interface Language extends Partial<Capabilities> {
  id: string;
  /** Best first: of two files with one name, the earlier extension wins. */
  extensions: string[];
  dialect: Dialect;
  /** Finds what runs the programs. Throws if there is none. Comes before `launcher`. */
  runtime(): Promise<Runtime>;
  /** Reads the source, and makes it ready to run. */
  inspect(copy: WorkCopy, needs: InspectionNeeds): Promise<Inspection>;
}

/** A language can be graded without any of these. */
interface Capabilities {
  /** On a terminal, the command that runs a job file: under the runner's control, or the user's. */
  launcher(mode: "host" | "play", packages?: Packages): Launcher;
  /** Finds the packages that an assignment names. Throws if one is missing. */
  findPackages(names: string[], course: string): Promise<Packages>;
  /** For the search for a fix. Its host must then take tasks with a `trial`. */
  editSyntax: EditSyntax;
  /** For `grade similar`: a file's tokens, in a list for each piece that could be moved by itself. */
  tokens(source: SourceText): Promise<Token[][]>;
  /** For bundles: what installs its packages. */
  installer: "npm" | "pip";
  testing: Testing;
  /** Says that a copy will soon be type-checked, for a language that checks many at once. */
  expectTypeCheck(copy: () => WorkCopy): void;
  /** What an editor needs to show no false errors in `folder`, given the helpers' folders. */
  editorFiles(folder?: string, helperFolders?: string[]): StoredFile[];
  /** Throws if the work fails only because it was written for a later release of the language. */
  checkRuntimeSuffices(
    assignment: Assignment,
    outline: Outline,
    verdicts: Verdict[],
  ): Promise<void>;
  /** Starts whatever is slow to start, ahead of the first `inspect`. */
  warmUp(): void;
  close(): void;
}

/** Comments and types give none, and every name that the student chose gives `OWN_NAME`. */
export interface Token {
  text: string;
  line: number;
  /** How many blocks it is in, where no token marks a block's end. */
  depth?: number;
}

export const OWN_NAME = "·";

interface Runtime {
  name: string;
  version: string;
}

export interface Packages {
  /** What a program may import. */
  names: string[];
  /** Where the runtime looks for them. */
  folders: string[];
  /** By the name that the assignment gives. */
  versions: Record<string, string>;
}

export interface InspectionNeeds {
  typeCheck: boolean;
  /** String literals that some case replaces. */
  replaceable: string[];
  /** The names that cases use, in every spelling. */
  tested?: string[];
  /** The source of the `run` steps. */
  snippets?: string[];
  packages?: Packages;
  /** Also give the syntax trees, and what the host needs for trials. */
  trials?: boolean;
  /** It is only to be run, so nothing will ask for its whole outline. */
  runOnly?: boolean;
}

export interface Inspection {
  partialOutline: PartialOutline;
  /** The slower facts are worked out while the cases run. */
  outline(): Promise<Outline>;
  /** Passed to the language's own host as it is. */
  code: unknown;
  /** The least that keeps its cases independent. */
  isolation: Isolation;
  /** Where less will do for trials, which decide no point. */
  trialIsolation?: Isolation;
  /** Of the student's own files, by path. */
  syntax?: Record<string, Syntax>;
}

export interface Launcher {
  command: string[];
  /** What the command needs to read, besides the system's folders and the work copy. */
  readable: string[];
  /** How many processes it keeps besides the one that runs the program. */
  helperProcesses: number;
  /** Memory that the runtime sets aside unused, which the kernel's limit counts all the same. */
  reservedMb?: number;
  /** What the runtime prints as it dies for want of memory. */
  outOfMemory?: RegExp;
}

/** How a language's test frameworks are run: for an instructor's suite, or for a student's own tests. */
export interface Testing {
  /** Throws if the framework is not installed. */
  runner(
    request: TestRequest,
    copy: WorkCopy,
    course: string,
    packages?: Packages,
  ): Promise<TestRunner>;
  /** What must be installed for a suite, or with none for students' own tests. */
  packagesFor(course: string, suite?: Suite): string[];
  /**
   * A file that gives something under each of these names, so that tests can load without a
   * solution. With `isFatal`, to call any of them ends the process.
   */
  standIn(names: string[], isFatal: boolean): string;
  /** For `grade import`. */
  readSuite(root: SyntaxNode): WrittenSuite;
}

interface TestRunner extends Launcher {
  /** The copy as the framework is to find it. */
  copy: WorkCopy;
  /** Where the framework and the course's packages are. */
  folders: string[];
  /** For a framework that runs within the language's player. */
  code?: unknown;
}

/**
 * Source that is too deeply nested for a parser's stack. It is refused, and is no error of ours.
 */
export class TooDeep extends Error {
  static readonly LIMIT = 5000;
  readonly at: Place;

  constructor(at: Place) {
    super(`${formatPlace(at)} is nested too deeply.`);
    this.at = at;
  }
}

export function launcherOf(
  language: Language,
  mode: "host" | "play",
  packages?: Packages,
): Launcher {
  if (!language.launcher) throw new Error(`${language.id} cannot run on a terminal.`);
  return language.launcher(mode, packages);
}

/** Every name that the checks may use, in every spelling. The grader may be its only user. */
export function namesAskedFor(assignment: Assignment, { id, dialect }: Language): string[] {
  const mentioned = snippetsOf(assignment.cases, id).flatMap(namesIn);
  const required = requiredFunctions(assignment).flatMap(namesIn);
  const tested = assignment.suites.flatMap(({ source }) => namesIn(source));
  return [...new Set([...required, ...mentioned, ...tested])].flatMap((name) =>
    dialect.spellings(name),
  );
}
