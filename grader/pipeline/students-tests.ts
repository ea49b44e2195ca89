/**
 * The `tests` rule: a student's own tests must pass on the reference, and fail on wrong versions.
 * Or else they must pass on the student's own code, and call it.
 */

import { posix } from "pathe";
import type { SourceCheck } from "../model/course/assignment.js";
import { GROUP_SEPARATOR } from "../model/course/suite.js";
import type { WorkCopy } from "../model/files.js";
import type { Language } from "../model/language.js";
import type { SourceVerdict } from "../model/results/verdict.js";
import type { UncoveredBehaviour, Violation } from "../model/results/violation.js";
import type { FrameworkRun } from "../model/running/tests.js";
import { namesIn } from "../model/source/names.js";
import type { CompiledWork } from "../model/work.js";
import type { RunOptions } from "../run/runner.js";
import { assembleCopy } from "../submissions/work-copy.js";
import { unique } from "../support/collections.js";
import { textFile } from "../support/content.js";
import { decodeText } from "../support/decode.js";
import { type Version, versionsOf } from "./wrong-versions.js";

type TestsCheck = Extract<SourceCheck, { rule: "tests" }>;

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
  const { work, packages } = compiled;
  const { id, file, of } = check;
  const copy = assembleCopy(work);
  const [entry, own] = [copy.entries[file], copy.entries[of]];
  const lacking = entry === undefined ? file : own === undefined && check.against === "own" && of;
  if (entry === undefined || lacking)
    return { id, outcome: "blocked", violations: [], blockedBy: { file: lacking || file } };
  const tested = own ?? posix.join(posix.dirname(entry), of.replace(/.*\//, ""));
  const runOn = (version: Version): Promise<FrameworkRun> =>
    options.executor.runTests(
      { work, packages, copy: withVersion(copy, tested, version, work.language) },
      { entry, seed: 1 },
    );
  const failed = (violation: Violation, share?: number): SourceVerdict => ({
    id,
    outcome: "failed",
    share,
    violations: [violation],
  });

  const versions = check.against === "own" ? undefined : await versionsOf(work, of, options);
  const source = decodeText(
    copy.files.find(({ path }) => path === entry)?.read() ?? new Uint8Array(),
  );
  const flaw = flawIn(await runOn(versions?.right ?? { files: [] }), check, entry, source);
  if (flaw) return failed(flaw);

  if (!versions && check.mustCall) {
    const defined = compiled.inspection.partialOutline.functions.filter(
      ({ at }) => at.file === tested,
    );
    const names = unique(defined.map(({ name, owner }) => owner ?? name)).filter(
      (name) => namesIn(name)[0] === name,
    );
    const trap = textFile(
      posix.basename(tested),
      work.language.testing?.standIn(names, true) ?? "",
    );
    if (passes(await runOn({ files: [trap] })))
      return failed({ problem: { code: "idle-tests", tested }, file: entry });
  }
  const missed: UncoveredBehaviour[] = [];
  for (const version of versions?.wrong ?? [])
    if (passes(await runOn(version))) missed.push(version.behaviour);
  const total = versions?.wrong.length ?? 0;
  if (missed.length === 0) return { id, outcome: "passed", violations: [] };
  return failed(
    { problem: { code: "weak-tests", total, missed }, file: entry },
    1 - missed.length / total,
  );
}

/** A failure in a hook or a timer may show in the framework's verdict alone. */
function passes({ passed, tests, errors }: FrameworkRun): boolean {
  return passed && errors.length === 0 && tests.every(({ outcome }) => outcome !== "failed");
}

/** Nothing that the tests printed or made up is quoted, since they could read the reference. */
function flawIn(
  run: FrameworkRun,
  { against, atLeast }: TestsCheck,
  file: string,
  source: string,
): Violation | undefined {
  const onOwn = against === "own";
  const unloadable = { code: "no-tests", unloadable: true, onOwn } as const;
  const lines = source.split("\n");
  const exit = run.errors.find(({ error }) => error.name === "SystemExit");
  const exitLine = exit?.stack.findLast((place) => place.file === file)?.line;
  if (exitLine !== undefined && exitLine <= lines.length && exit?.stack[0]?.file === file)
    return { problem: { ...unloadable, exits: true }, file, line: exitLine };
  const tests = run.tests.filter(({ outcome }) => outcome !== "skipped");
  const isEmpty = run.errors.every(({ error }) =>
    /must contain at least one test|No test suite found/.test(error.message),
  );
  if (!run.isComplete || (tests.length === 0 && !isEmpty)) return { problem: unloadable, file };
  if (tests.length === 0) return { problem: { code: "no-tests", unloadable: false }, file };
  if (passes(run))
    return tests.length < atLeast
      ? { problem: { code: "few-tests", found: tests.length, atLeast }, file }
      : undefined;
  const failed = tests.filter(({ outcome }) => outcome === "failed");
  const titles = failed.map(
    ({ name }) =>
      name
        .split(GROUP_SEPARATOR)
        .at(-1)
        ?.replace(/\[.*\]$| #\d+$/s, "") ?? "",
  );
  const names = unique(titles).filter((name) => name !== "" && source.includes(name));
  const problem = { code: "wrong-test", names, outside: failed.length === 0, onOwn } as const;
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
