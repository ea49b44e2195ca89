/** Turns what a framework says of a test into an observation like any case's. */

import type { Ending, Observation } from "../../model/running/observation.js";
import type { TestFailure } from "../../model/running/tests.js";
import type { Place } from "../../model/source/place.js";
import type { SuiteRun, TestResult } from "./run-suite.js";

const MOST_LINES = 12;

/** `ownFiles` are the student's. */
export function observationOf(
  name: string,
  run: SuiteRun,
  source: string,
  ownFiles: string[],
): Observation {
  const own = run.results.get(name);
  // A failed hook has some frameworks skip the tests that need it.
  const result: Partial<TestResult> =
    !own || own.outcome === "skipped" ? { ...own, ...run.obstacle } : own;
  const { outcome, failure, lines = [], whileLoading = false } = result;
  const ending: Ending =
    outcome === "passed"
      ? { kind: "finished" }
      : failure
        ? endingOf(failure, ownFiles, whileLoading)
        : (result.ending ?? notRun(outcome));
  const failedAt = failure?.stack.filter(({ file }) => file === run.entry) ?? [];
  const shown =
    outcome === "passed" || whileLoading ? [] : excerpt(source.split("\n"), lines[0], failedAt);
  const step = { dialogue: [], ending, files: {}, test: { lines: shown, whileLoading } };
  return { steps: [step], abandoned: [], helperCalls: [], unusedStubs: [] };
}

function endingOf(
  { error, stack, values }: TestFailure,
  ownFiles: string[],
  whileLoading: boolean,
): Ending {
  const frames = stack.filter(({ file }) => ownFiles.includes(file));
  if (frames.length === 0) return { kind: "failed-test", error, values };
  const [{ file, line }] = frames as [Place];
  if (whileLoading && error.classes.includes("SyntaxError") && error.classes.length > 1)
    return {
      kind: "not-run",
      reason: { kind: "syntax-error", file, error: { message: error.message, line } },
    };
  const kept = frames.filter((_, index) => index < 3 || index === frames.length - 1);
  if (error.name === "SystemExit")
    return {
      kind: "exited",
      status: Number(error.message || 0) || Number(!/^(0|None|)$/.test(error.message)),
      stack: kept,
    };
  return {
    kind: "threw",
    error: { ...error, missingMember: undefined },
    stack: kept,
    whileLoading,
  };
}

function notRun(outcome: TestResult["outcome"] | undefined): Ending {
  const message = { failed: "", passed: "", skipped: "It was skipped, and so does not pass." }[
    outcome ?? "skipped"
  ];
  return {
    kind: "failed-test",
    error: {
      name: "",
      classes: [],
      message: outcome ? message : "It did not run.",
      nature: "assertion",
    },
  };
}

/** A test's body, as far as the statement that failed. */
function excerpt(source: string[], declaredAt: number | undefined, frames: Place[]): string[] {
  const indentOf = (number: number): number => source[number - 1]?.search(/\S/) ?? 0;
  const first = declaredAt ?? frames[0]?.line;
  if (first === undefined) return [];
  let end = first;
  while (source[end - 1]?.trimStart().startsWith("@")) end = endOfStatement(source, end) + 1;
  // It goes on while lines are blank, further in, or close a bracket.
  while (
    end < source.length &&
    (indentOf(end + 1) < 0 ||
      indentOf(end + 1) > indentOf(first) ||
      /^\s*[)\]]/.test(source[end] ?? ""))
  )
    end++;
  const inside = frames.findLast(({ line }) => line >= first && line <= end) ?? frames[0];
  const last = inside ? endOfStatement(source, inside.line) : end;
  const start = inside && (inside.line < first || inside.line > end) ? inside.line : first;
  const all = source.slice(start - 1, last).filter((line) => line.trim() !== "");
  const lines = inside ? all.slice(-MOST_LINES) : all.slice(0, MOST_LINES);
  const margin = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(margin).replaceAll("\t", "  ").trimEnd());
}

/** The line on which the brackets that this one opens are closed, if that is soon. */
function endOfStatement(source: string[], line: number): number {
  let depth = 0;
  for (let end = line; end < line + MOST_LINES / 2 && end <= source.length; end++) {
    const code = (source[end - 1] ?? "").replace(/(["'`])(?:\\.|(?!\1).)*\1/g, "");
    depth += code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
    // Such as `with raises(…):`, which is nothing without its block.
    if (depth <= 0 && !code.trimEnd().endsWith(":")) return end;
  }
  return line;
}
