/** Gets work ready to run: its runtime, its packages, its source read, and a runner. */

import { type Assignment, needsTypeCheck } from "../model/course/assignment.js";
import { isTest, snippetsOf } from "../model/course/case.js";
import { UserError } from "../model/errors.js";
import type { WorkCopy } from "../model/files.js";
import type { InspectionNeeds, Packages } from "../model/language.js";
import { namesAskedFor } from "../model/language.js";
import { type Ending, endingsOf, type Observation } from "../model/running/observation.js";
import type { Inspected } from "../model/source/inspected.js";
import type { DiagnosticFact } from "../model/source/outline.js";
import type { CompiledWork, Work } from "../model/work.js";
import { unique } from "../support/collections.js";
import { Runner, type RunOptions } from "./runner.js";
import type { Standby } from "./standby.js";

export interface RunnableWork extends CompiledWork {
  runner: Runner;
}

export type PrepareOptions = RunOptions & Partial<InspectionNeeds>;

/** Reads the source and sets up a runner for as long as `use` needs them. */
export async function withRunnable<Result>(
  work: Work,
  whole: WorkCopy,
  options: PrepareOptions,
  use: (runnable: RunnableWork) => Promise<Result>,
  standby?: Standby,
): Promise<Result> {
  const copy = withoutTests(whole, work.assignment);
  const packages = await checkRequirements(work);
  // The first host starts while the source is being read.
  const readAndUse = async (runner: Runner): Promise<Result> => {
    const inspection = await work.language.inspect(copy, needsOf(work, packages, options));
    return use({ work, copy, packages, inspection, runner });
  };
  return withRunner({ work, copy, packages }, options, readAndUse, standby);
}

function withoutTests(copy: WorkCopy, { files }: Assignment): WorkCopy {
  const isTests = (name: string): boolean =>
    files.some((file) => file.name === name && file.isTests);
  return {
    ...copy,
    entries: Object.fromEntries(Object.entries(copy.entries).filter(([name]) => !isTests(name))),
  };
}

/** The same work, ready to run code that none of its assignment's cases holds. */
export async function withSnippets(
  runnable: RunnableWork,
  snippets: string[],
): Promise<RunnableWork> {
  if (snippets.length === 0) return runnable;
  const { work, copy, packages } = runnable;
  const trials = runnable.inspection.syntax !== undefined;
  const inspection = await work.language.inspect(
    copy,
    needsOf(work, packages, { typeCheck: false, snippets, trials }),
  );
  return { ...runnable, inspection };
}

/** An edited copy of the same work, to run for real. */
export async function withCopy(
  runnable: RunnableWork,
  copy: WorkCopy,
  snippets: string[],
): Promise<RunnableWork> {
  const { work, packages, runner } = runnable;
  const needs = needsOf(work, packages, { typeCheck: false, runOnly: true, snippets });
  const inspection = await work.language.inspect(copy, needs);
  return { work, copy, packages, inspection, runner: runner.withCopy(copy) };
}

export async function withRunner<Result>(
  { work, copy, packages }: Omit<CompiledWork, "inspection">,
  options: RunOptions,
  use: (runner: Runner) => Promise<Result>,
  standby?: Standby,
): Promise<Result> {
  const { language, assignment } = work;
  const runner = new Runner(
    { language, packages, copy, limits: assignment.limits },
    options,
    standby,
  );
  try {
    // A suite's tests need no host.
    if (assignment.suites.length === 0 || !assignment.cases.every(isTest)) runner.standBy();
    return await use(runner);
  } finally {
    runner.close();
  }
}

/** Throws unless this machine has all that the assignment needs in the work's language. */
export async function checkRequirements({
  assignment,
  language,
}: Work): Promise<Packages | undefined> {
  const { name, version } = await language.runtime();
  const oldest = assignment.oldestRuntime[language.id];
  if (oldest !== undefined && version.localeCompare(oldest, "en", { numeric: true }) < 0) {
    throw new UserError(
      `${assignment.id} needs ${name} ${oldest} or later, and this is ${name} ${version}. ` +
        `Name a newer one with --${language.id}.`,
    );
  }
  const packages = assignment.packages[language.id] ?? [];
  return packages.length > 0 ? language.findPackages?.(packages, assignment.course) : undefined;
}

export function needsOf(
  { assignment, language }: Work,
  packages: Packages | undefined,
  {
    trials,
    runOnly,
    snippets = [],
    typeCheck = needsTypeCheck(assignment),
  }: Partial<InspectionNeeds>,
): InspectionNeeds {
  return {
    trials,
    runOnly,
    typeCheck,
    packages,
    tested: namesAskedFor(assignment, language),
    snippets: unique([...snippetsOf(assignment.cases, language.id), ...snippets]),
    replaceable: unique(assignment.cases.flatMap(({ replace }) => Object.keys(replace))),
  };
}

/** Waits for the whole outline, and adds the syntax errors that only running showed. */
export async function finishInspection(
  { work, copy, inspection }: CompiledWork,
  observations: Observation[],
): Promise<Inspected> {
  const outline = await inspection.outline();
  const broken = observations.flatMap(endingsOf).flatMap(syntaxErrorIn);
  const diagnostics = [...broken, ...outline.diagnostics];
  return { ...work, entries: copy.entries, outline: { ...outline, diagnostics } };
}

function syntaxErrorIn(ending: Ending): DiagnosticFact[] {
  const reason = ending.kind === "not-run" ? ending.reason : undefined;
  if (reason?.kind !== "syntax-error" || !reason.error) return [];
  const { message, line } = reason.error;
  return [{ kind: "syntax", message, at: { file: reason.file, line } }];
}
