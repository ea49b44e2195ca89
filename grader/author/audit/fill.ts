/** `audit --fill`: looks for short cases that tell the surviving variants from the reference. */

import { firstFailure, namesUsedBy } from "../../experiment/variants.js";
import { type Case, needsLoading, snippetsOf } from "../../model/course/case.js";
import { UserError } from "../../model/errors.js";
import type { CaseRunner } from "../../model/results/experiments.js";
import { qualifiedName, reachedFrom } from "../../model/source/call-graph.js";
import type { Variant } from "../../model/source/edit.js";
import type { Outline } from "../../model/source/outline.js";
import { callsOf, perform, performOnce } from "../../pipeline/generating/perform.js";
import {
  generatedCase,
  modelsOf,
  randomCases,
  sizeOf,
} from "../../pipeline/generating/random-cases.js";
import { type RunnableWork, withSnippets } from "../../run/prepare.js";
import { capture } from "../record/capture.js";
import type { Audit } from "./audit.js";

interface NewCase {
  testCase: Case;
  catches: Variant[];
}

export async function fill(
  original: RunnableWork,
  { survivors, runner }: Audit,
  seed: number,
  onProgress: (done: number, total: number) => void,
): Promise<NewCase[]> {
  const candidates = await randomCases(original, seed);
  const reference = await withSnippets(original, snippetsOf(candidates, original.work.language.id));
  const newCases: NewCase[] = [];
  for (const [index, variant] of survivors.entries()) {
    // One case often catches several.
    const cases = [...newCases.map(({ testCase }) => testCase), ...candidates];
    const failure = (await firstFailure(variant, cases, runner))?.testCase;
    const earlier = newCases.find(({ testCase }) => testCase === failure);
    if (earlier) earlier.catches.push(variant);
    else if (failure) {
      const testCase = await proven(reference, await shrink(reference, runner, variant, failure));
      if (testCase) newCases.push({ testCase, catches: [variant] });
    }
    onProgress(index + 1, survivors.length);
  }
  return newCases;
}

/** Whether the search had any case to start from that leads to a variant's function. */
export function hasModel(
  { within }: Variant,
  { work, copy }: RunnableWork,
  outline: Outline,
): boolean {
  const { dialect } = work.language;
  const target = outline.functions.find((fact) => qualifiedName(fact) === within);
  if (!target) return true;
  return modelsOf(work.assignment).some((model) => {
    const words = namesUsedBy(model, work.language);
    const named = outline.functions.filter(({ name, owner }) =>
      words.includes(name === dialect.initialiser ? (owner ?? "") : name),
    );
    const starts = needsLoading(model.steps[0].action)
      ? named.map((fact) => fact.id)
      : [copy.entries[model.file] ?? ""];
    return starts.some(
      (start) => start === target.id || reachedFrom(outline.uses, start).has(target.id),
    );
  });
}

/** Leaves out one answer or one step at a time, for as long as the variant is still caught. */
async function shrink(
  reference: RunnableWork,
  runner: CaseRunner,
  variant: Variant,
  testCase: Case,
): Promise<Case> {
  const shorter = shorterCases(testCase);
  const runs = shorter.map((candidate) => ({ testCase: candidate }));
  const observations = await perform(reference, runs);
  const valid = observations
    .flatMap((seen, index) => generatedCase(shorter[index] as Case, seen, reference) ?? [])
    .filter((candidate) => sizeOf(candidate) < sizeOf(testCase));
  const smaller = valid.length > 0 ? await firstFailure(variant, valid, runner) : undefined;
  return smaller ? shrink(reference, runner, variant, smaller.testCase) : testCase;
}

function shorterCases(testCase: Case): Case[] {
  const { steps } = testCase;
  const fewerAnswers = steps.flatMap((step, number) =>
    step.transcript.flatMap((line, index) =>
      line.typed === undefined
        ? []
        : [steps.with(number, { ...step, transcript: step.transcript.toSpliced(index, 1) })],
    ),
  );
  const fewerSteps = steps.length > 1 ? steps.map((_, index) => steps.toSpliced(index, 1)) : [];
  return [...fewerSteps, ...fewerAnswers].map((own) => ({
    ...testCase,
    steps: own as Case["steps"],
  }));
}

/** The case without the stubs' unused values, if the reference repeats it exactly. */
async function proven(reference: RunnableWork, testCase: Case): Promise<Case | undefined> {
  const seen = await performOnce(reference, { testCase });
  const used = Object.entries(testCase.stubs).map(([name, results]) => [
    name,
    results.slice(0, Math.max(callsOf(name, seen, reference.work.language), 1)),
  ]);
  const trimmed = { ...testCase, stubs: Object.fromEntries(used) };
  try {
    return { ...testCase, stubs: (await capture(reference, trimmed, seen)).stubs };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
