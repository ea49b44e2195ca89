/**
 * How the runner talks to a test framework. Our plug-in for it reads a `TestJob`, and reports
 * through markers on the pty, as a host does.
 */

import type { Framework } from "../course/suite.js";
import type { Place } from "../source/place.js";
import type { Ending, Thrown } from "./observation.js";

export interface TestRequest {
  /** The path of the file of tests. */
  entry: string;
  /** Present for an instructor's suite: the path of the file that it tests. */
  tested?: string;
  framework?: Framework;
  unskip?: boolean;
  /** By default every test runs. */
  only?: string[];
  skip?: string[];
  seed: number;
}

export interface TestJob extends TestRequest {
  token: string;
  root: string;
  /** The path of each of the assignment's files, by its name. */
  entries: Record<string, string>;
  /** Where the framework and the course's packages are. */
  folders: string[];
  /** What the assignment lets programs import. */
  packages: string[];
}

export type TestMessage =
  /** The framework has started, so whatever goes wrong from here on is not ours. */
  | { type: "ready" }
  /** The file of tests has loaded. */
  | { type: "collected" }
  /** It is about to run. This is written before anything can hang. */
  | ({ type: "test" } & DeclaredTest)
  /** Its code has returned. The result may follow much later. */
  | { type: "test-over" }
  | ({ type: "result" } & DeclaredTest & TestOutcome)
  /** Something failed outside every test: the loading, a hook or a timer. */
  | { type: "error"; failure: TestFailure }
  /** The framework has nothing more to report. */
  | { type: "complete"; passed: boolean };

export interface DeclaredTest {
  /** Its groups and its title. The second of two alike ends in ` #2`. */
  name: string;
  /** The lines of the file of tests that declare it, innermost first. */
  lines: number[];
}

export interface TestOutcome {
  outcome: "passed" | "failed" | "skipped";
  failure?: TestFailure;
}

export interface TestFailure {
  /** An `unknownName` or a `missingMember` is what the tests asked for in vain. */
  error: Thrown;
  /** In the working folder, innermost first. */
  stack: Place[];
  /** For a failed comparison, in the language's notation. */
  values?: { expected: string; actual: string };
}

/** One process of a framework, from its start until it ends or is stopped. */
export interface FrameworkRun {
  /** In the order in which they began. One with no outcome did not finish, or its result was lost. */
  tests: (DeclaredTest & Partial<TestOutcome>)[];
  errors: TestFailure[];
  isCollected: boolean;
  isComplete: boolean;
  /** The framework's own verdict on the whole file. */
  passed: boolean;
  /** How the process ended, where it is not complete. */
  ending: Ending;
  /** The test that was running then. */
  stoppedIn?: string;
}
