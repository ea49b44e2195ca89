/** What follows a step's dialogue in a replay: how it ends, its arguments and its files. */

import { inLanguage, mustChange, needsLoading, type Step } from "../../model/course/case.js";
import type { Language } from "../../model/language.js";
import type { StepVerdict } from "../../model/results/verdict.js";
import { INTERRUPT } from "../../model/running/dialogue.js";
import type { Ending } from "../../model/running/observation.js";
import type { Expected } from "../../model/values/expected.js";
import { showError, showValue } from "../../model/values/show.js";
import { NONE, type Value } from "../../model/values/value.js";
import { shorten } from "../../support/words.js";

const STOPPED = "waits for input, and is stopped";

interface Outcome {
  expected: string;
  actual: string;
  same: boolean;
}

export function outcomesOf({ step, seen, mismatches }: StepVerdict, language: Language): Outcome[] {
  const { action, after, writes } = step;
  const { ending } = seen;
  const show = (value: Expected | Value): string =>
    shorten(showValue(value, language.dialect), 2000);
  const end = {
    expected: `(${expectedEnding(step, language)})`,
    actual: `(${describeEnding(ending, show)})`,
    same: !mismatches.some(
      ({ kind }) => kind === "ending" || kind === "return" || kind === "message",
    ),
  };
  const changed = after.flatMap((expected, index) => {
    const same = !mismatches.some(
      (mismatch) => mismatch.kind === "argument" && mismatch.index === index,
    );
    if (action.kind !== "call" || ending.kind !== "returned" || (same && !mustChange(step, index)))
      return [];
    const label = action.labels[index] ?? `argument ${index + 1}`;
    return {
      expected: `(${label} is ${show(expected)})`,
      actual: `(${label} is ${show(ending.args[index] ?? NONE)})`,
      same,
    };
  });
  const files = Object.keys(writes).map((name) => ({
    expected: `(writes ${name})`,
    actual: Object.hasOwn(seen.files, name) ? `(writes ${name})` : "(no such file)",
    same: !mismatches.some((mismatch) => mismatch.kind === "file" && mismatch.name === name),
  }));
  return [end, ...changed, ...files];
}

export function expectedEnding(
  { action, transcript, returns, throws, exit }: Step,
  { id, dialect }: Language,
): string {
  if (action.kind === "test") return "passes";
  if (transcript.at(-1)?.typed === INTERRUPT) return STOPPED;
  if (exit === "any") return "ends";
  if (exit !== undefined)
    return `exits with ${exit === "nonzero" ? "any status but 0" : `status ${exit}`}`;
  if (!throws)
    return needsLoading(action)
      ? `returns${returns ? ` ${showValue(returns, dialect)}` : ""}`
      : "finishes";
  const name = inLanguage(throws.name, id);
  const what =
    name === "assertion" ? "fails an assertion" : `throws ${name === "any" ? "an error" : name}`;
  return throws.message ? `${what}: ${showValue(throws.message, dialect)}` : what;
}

function describeEnding(ending: Ending, show: (value: Value) => string): string {
  switch (ending.kind) {
    case "finished":
      return "finishes";
    case "returned":
      return `returns ${show(ending.value)}`;
    case "threw":
      return ending.error.nature === "assertion"
        ? "fails an assertion"
        : `throws ${showError(ending.error)}`;
    case "exited":
      return `exits with status ${ending.status}`;
    case "starved":
      return "waits for more input";
    case "interrupted":
      return STOPPED;
    case "failed-test":
      return ending.values
        ? `gives ${ending.values.actual}, and not ${ending.values.expected}`
        : "fails";
    case "not-run":
      return "cannot be run";
    default:
      return "has to be stopped";
  }
}
