/**
 * The seam between the grader and the place where students' code runs. `pty/` implements it with
 * real processes, and `worker/` in a browser. Nothing that uses it needs Node.
 */

import type { Limits } from "../model/course/assignment.js";
import type { WorkCopy } from "../model/files.js";
import type { Language, Packages } from "../model/language.js";
import type { Ending } from "../model/running/observation.js";
import type { HostMessage, Job } from "../model/running/protocol.js";
import type { FrameworkRun, TestRequest } from "../model/running/tests.js";
import type { Content } from "../model/values/expected.js";
import type { CompiledWork } from "../model/work.js";

export interface Executor {
  /** Its hosts cannot wait for a key, so each task must bring its input with it. */
  needsTypingAhead?: boolean;
  openWorkspace(setup: WorkspaceSetup): Workspace;
  /** Runs a file of tests under the framework that it is written for, in one process. */
  runTests(tested: Omit<CompiledWork, "inspection">, request: TestRequest): Promise<FrameworkRun>;
}

export interface WorkspaceSetup {
  language: Language;
  packages?: Packages;
  copy: WorkCopy;
  limits: Limits;
}

/** A folder that holds a work copy, and in which hosts run. */
export interface Workspace {
  /** The folder's path, as a program sees it. */
  root: string;
  /** Returns at once. The host starts up in the background, and waits for a job. */
  startHost(): Host;
  /** Makes the folder hold this copy, whatever a program has done to it. */
  restore(copy: WorkCopy): void;
  /** Adds a case's input files. */
  give(files: Record<string, Content>, entry: string): void;
  /** The named files as the program has left them, or all that it has changed since `give`. */
  read(watched: string[] | "changed", entry: string): Record<string, Content>;
  close(): void;
}

/** A language's runtime with our code in it. The executor holds it to the workspace's limits. */
export interface Host {
  run(job: JobRequest): void;
  /** Each task's events close with `end` or `killed`. It throws for a failure that is ours. */
  next(): Promise<HostEvent>;
  /** Types on the program's keyboard. The time from a `wait` until this is not the program's. */
  type(text: string): void;
  kill(): void;
}

export type JobRequest = Pick<Job, "code" | "isolation" | "suspects" | "tasks">;

/** A string is what the program printed. */
export type HostEvent =
  | string
  | Exclude<HostMessage, { type: "begin" | "importing" | "died" }>
  | { type: "killed"; ending: Ending };
