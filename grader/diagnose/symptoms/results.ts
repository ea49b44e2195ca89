/** Symptoms in what a function gave back, did to its arguments, or wrote to files. */

import { calledName, mustChange } from "../../model/course/case.js";
import type { Swap } from "../../model/results/experiments.js";
import type { Evidence } from "../../model/results/finding.js";
import type { Mismatch } from "../../model/results/verdict.js";
import { showValue } from "../../model/values/show.js";
import { isNothing, isNumeric, textValue } from "../../model/values/value.js";
import { shorten } from "../../support/words.js";
import type { Parameter, Problem } from "../problem.js";
import { evidenceOf, linePair, partingOf, valueEvidence } from "./evidence.js";
import { type Failure, locate } from "./failure.js";
import { originOf } from "./output/lines.js";
import { explainLine, offByOne } from "./output/wording.js";
import { keyOf, type Symptom, symptomAt } from "./symptom.js";

const FILE_CONTEXT_LINES = 3;

type Wrong<Kind> = Extract<Mismatch, { kind: Kind }>;

/** Only the first is told: the result, else an argument, else a file. */
export function resultSymptom(failure: Failure): Symptom | undefined {
  const mismatch = failure.mismatches.find(
    (each) => each.kind === "return" || each.kind === "argument" || each.kind === "file",
  );
  if (!mismatch || mismatch.kind === "file") return mismatch && wrongFile(failure, mismatch);
  const [problem, kind] =
    mismatch.kind === "return"
      ? [wrongReturn(mismatch), "result"]
      : [wrongArgument(failure, mismatch), `argument ${mismatch.index}`];
  const evidence = valueEvidence(failure, mismatch);
  const symptom = symptomAt(failure, undefined, problem, { evidence, nature: "value", kind });
  // With no function to put it down to, only the same expression is the same symptom.
  const key = symptom.line === undefined ? `${symptom.key} ${symptom.actor}` : symptom.key;
  return { ...symptom, key };
}

export function printedNotReturned(failure: Failure): Symptom | undefined {
  const mismatch = failure.mismatches.find((candidate) => candidate.kind === "return");
  if (!mismatch || !isNothing(mismatch.actual)) return undefined;
  const { expected } = mismatch;
  const squeezed = (text: string): string => text.replace(/[\s"']/g, "");
  const extra = failure.rows.flatMap((row) =>
    row.actual && (!row.expected || row.matcher?.kind === "any") ? row.actual : [],
  );
  const wanted = squeezed(
    expected.kind === "string" ? expected.text : showValue(expected, failure.work.language.dialect),
  );
  const printed =
    extra.find(({ text }) => squeezed(text) === wanted) ??
    (squeezed(extra.map(({ text }) => text).join("")) === wanted ? extra[0] : undefined);
  if (!printed) return undefined;
  const problem: Problem = { code: "printed-not-returned", name: failure.subject?.name ?? "" };
  return symptomAt(failure, originOf(failure, printed, 0), problem, {
    evidence: valueEvidence(failure, mismatch),
    key: keyOf("printed", locate(failure)),
  });
}

function parameterOf(failure: Failure, index: number): Parameter {
  return failure.subject?.params[index]?.name ?? index + 1;
}

function wrongReturn({ expected, actual }: Wrong<"return">): Problem {
  const isNumber = isNumeric(expected) && isNumeric(actual);
  const near = isNumber && offByOne(Number(expected.text), Number(actual.text));
  if (near) return near;
  if (expected.kind === "string" && actual.kind === "string") {
    const pair = { expected: expected.text, actual: actual.text, isPrompt: false, isProse: false };
    const [only, ...others] = explainLine(pair) ?? [];
    if (only?.problem.code === "invisible-character" && others.length === 0)
      return { ...only.problem, inResult: true };
  }
  return { code: "wrong-return", expected, actual };
}

function wrongArgument(failure: Failure, { index, unchanged }: Wrong<"argument">): Problem {
  const change = !mustChange(failure.step, index) ? "unwanted" : unchanged ? "lacking" : "wrong";
  return { code: "wrong-argument", argument: parameterOf(failure, index), change };
}

export function swappedArguments(failure: Failure, swaps: Swap[]): Symptom | undefined {
  const { testCase, outcome } = failure;
  const swap = swaps.find(
    ({ file, name }) => file === testCase.file && name === calledName(testCase),
  );
  if (!swap || outcome !== "failed") return undefined;
  const pair = swap.pair.map((index) => parameterOf(failure, index));
  const evidence = evidenceOf(failure, []);
  return symptomAt(failure, undefined, { code: "swapped-arguments", pair }, { evidence });
}

function wrongFile(failure: Failure, mismatch: Wrong<"file">): Symptom {
  const { name, actual } = mismatch;
  const state = actual === undefined ? "absent" : actual === "" ? "empty" : "different";
  const evidence = state === "absent" ? undefined : fileEvidence(failure, mismatch);
  const more = { evidence, nature: "value", kind: `file ${name}` } as const;
  return symptomAt(failure, undefined, { code: "wrong-file", name, state }, more);
}

function fileEvidence(failure: Failure, { name, actual, rows }: Wrong<"file">): Evidence {
  const row = rows.find(({ match }) => match !== "same");
  const evidence = evidenceOf(failure, []);
  if (!row) {
    const expected = failure.step.writes[name];
    const isPattern =
      typeof expected === "object" && "kind" in expected && typeof actual === "string";
    return isPattern ? valueEvidence(failure, { expected, actual: textValue(actual) }) : evidence;
  }
  const before = rows
    .slice(0, rows.indexOf(row))
    .slice(-FILE_CONTEXT_LINES)
    .map((same) => ({ text: shorten(same.actual?.text ?? "", 200) }));
  return { ...evidence, file: { name, before }, lines: linePair(row, partingOf(row)) };
}
