/**
 * The `tests` rule: a student's own tests must pass on the reference, and fail on wrong versions.
 */

import { posix } from "pathe";
import { readTestReport, type TestResult } from "../judge/test-report.js";
import type { SourceCheck } from "../model/course/assignment.js";
import type { WorkCopy } from "../model/files.js";
import type { Language } from "../model/language.js";
import type { SourceVerdict } from "../model/results/verdict.js";
import type { UncoveredBehaviour, Violation } from "../model/results/violation.js";
import type { CompiledWork } from "../model/work.js";
import type { RunOptions } from "../run/runner.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { unique } from "../support/collections.js";
import { decodeText } from "../support/decode.js";
import { type Version, versionsOf } from "./wrong-versions.js";

type TestsCheck = Extract<SourceCheck, { rule: "tests" }>;

interface TestRun {
  results: TestResult[];
  /** A failure in a hook, a parent test or a timer may show in the exit status alone. */
  passed: boolean;
}

export async function judgeStudentsTests(
  compiled: CompiledWork,
  options: RunOptions,
): Promise<SourceVerdict[]> {
  const verdicts: SourceVerdict[] = [];
  for (const check of compiled.work.assignment.sourceChecks)
    if (check.rule === "tests") verdicts.push(await judgeTests(check, compiled, options));
  return verdicts;
}

async function judgeTests(
  check: TestsCheck,
  compiled: CompiledWork,
  options: RunOptions,
): Promise<SourceVerdict> {
  const { work } = compiled;
  const { id, file } = check;
  const copy = assembleCopy(work);
  const entry = copy.entries[file];
  if (entry === undefined) return { id, outcome: "blocked", violations: [], blockedBy: { file } };
  const versions = await versionsOf(work, check.of, options);
  const tested =
    copy.entries[check.of] ?? posix.join(posix.dirname(entry), check.of.replace(/.*\//, ""));
  const runOn = (version: Version): Promise<TestRun | undefined> =>
    runTests(
      { ...compiled, copy: withVersion(copy, tested, version, work.language) },
      entry,
      options,
    );

  const onRight = await runOn(versions.right);
  const source = decodeText(
    copy.files.find(({ path }) => path === entry)?.read() ?? new Uint8Array(),
  );
  const flaw = flawIn(onRight, entry, source);
  if (flaw) return { id, outcome: "failed", violations: [flaw] };

  const missed: UncoveredBehaviour[] = [];
  for (const version of versions.wrong)
    if ((await runOn(version))?.passed) missed.push(version.behaviour);
  const total = versions.wrong.length;
  if (missed.length === 0) return { id, outcome: "passed", violations: [] };
  const violation: Violation = { problem: { code: "weak-tests", total, missed }, file: entry };
  return { id, outcome: "failed", share: 1 - missed.length / total, violations: [violation] };
}

/** Nothing that the tests printed or made up is quoted, since they could read the reference. */
function flawIn(run: TestRun | undefined, file: string, source: string): Violation | undefined {
  const unloadable = { code: "no-tests", unloadable: true } as const;
  if (!run) return { problem: unloadable, file };
  const { results } = run;
  const lines = source.split("\n");
  const exitLine = results[0]?.exitLine;
  if (exitLine !== undefined && exitLine <= lines.length)
    return { problem: { ...unloadable, exits: true }, file, line: exitLine };
  if (results.length === 0) return { problem: { code: "no-tests", unloadable: false }, file };
  if (run.passed) return undefined;
  const tests = results.filter(
    ({ name, group }) => group !== "" && name !== file && !posix.isAbsolute(name),
  );
  if (tests.length === 0) return { problem: unloadable, file };
  const failed = tests.filter(({ passed }) => !passed);
  const ownNames = failed.map(({ name }) => name.replace(/^.* > |\[.*\]$/gs, ""));
  const names = unique(ownNames).filter((name) => name !== "" && source.includes(name));
  const problem = { code: "wrong-test", names, outside: failed.length === 0 } as const;
  return { problem, file, line: names[0] === undefined ? undefined : lineOf(names[0], lines) };
}

/** A short name such as `test` also stands in other lines than its own. */
function lineOf(name: string, lines: string[]): number | undefined {
  const forms = [`"${name}"`, `'${name}'`, `\`${name}\``, ` ${name}(`, name];
  const indexes = forms.map((form) => lines.findIndex((text) => text.includes(form)));
  return indexes.map((index) => index + 1).find(Boolean);
}

/** The student's copy, with a solution of ours in place of theirs. */
function withVersion(
  copy: WorkCopy,
  tested: string,
  { files }: Version,
  { extensions }: Language,
): WorkCopy {
  const stemOf = (path: string): string =>
    extensions.includes(posix.extname(path)) ? path.replace(/\.\w+$/, "") : path;
  const ours = files.map((file) => ({
    ...file,
    path: posix.join(posix.dirname(tested), file.path),
    provided: false,
  }));
  const kept = copy.files.filter(
    ({ path }) => !ours.some((file) => stemOf(file.path) === stemOf(path)),
  );
  return { ...copy, files: [...kept, ...ours] };
}

/** Nothing, where the tests did not come to an end. */
async function runTests(
  { work, copy, packages }: CompiledWork,
  entry: string,
  { executor }: RunOptions,
): Promise<TestRun | undefined> {
  const needs = { typeCheck: false, replaceable: [], packages };
  const inspection = await work.language.inspect({ ...copy, entries: { entry } }, needs);
  const { report, status } = await executor.runTests({ work, copy, packages, inspection }, entry);
  const results = report ? await readTestReport(report) : undefined;
  return results && { results, passed: status === 0 && results.every(({ passed }) => passed) };
}
