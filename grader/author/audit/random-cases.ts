/** Invents cases by playing the reference at random, close to what the fixtures already do. */

import { isDeepStrictEqual } from "node:util";
import { errorMismatches } from "../../judge/ending.js";
import { standardsFor } from "../../judge/judge.js";
import type { Assignment } from "../../model/course/assignment.js";
import {
  ANY_OUTPUT,
  type Case,
  calledName,
  type Step,
  snippetsOf,
} from "../../model/course/case.js";
import { INTERRUPT, typedIn } from "../../model/running/dialogue.js";
import type { Observation, StepObservation } from "../../model/running/observation.js";
import { isLiteral } from "../../model/values/expected.js";
import { NONE } from "../../model/values/value.js";
import { type RunnableWork, withSnippets } from "../../run/prepare.js";
import { scriptFor } from "../../run/script.js";
import { groupBy, sortedBy, sum } from "../../support/collections.js";
import { seededRandom } from "../../support/random.js";
import { expecting } from "../record/capture.js";
import { perform } from "../record/perform.js";
import { CaseGenerator, isUntested } from "./case-generator.js";

const TRIES = { sharedHost: 1500, isolated: 200 };
/** Whole games have far more to explore than single calls. */
const WEIGHT_OF_A_PROGRAM = 4;

export async function randomCases(reference: RunnableWork, seed: number): Promise<Case[]> {
  const { assignment, language } = reference.work;
  const models = modelsOf(assignment);
  const kindOf = (model: Case): string =>
    `${model.file} ${model.part} ${calledName(model)} ${model.steps[0].action.kind}`;
  const kinds = [...groupBy(models, kindOf).values()];
  if (kinds.length === 0) return [];
  const generator = new CaseGenerator(reference, seededRandom(seed));
  const isQuick =
    reference.inspection.isolation !== "process" &&
    models.every((model) => !scriptFor(model, reference).files);
  const tries = isQuick ? TRIES.sharedHost : TRIES.isolated;
  const weighted = kinds.flatMap((kind) =>
    Array<Case[]>(kind[0].steps[0].action.kind === "program" ? WEIGHT_OF_A_PROGRAM : 1).fill(kind),
  );
  const generate = async (count: number): Promise<Case[]> => {
    const taskRuns = Array.from({ length: count }, (_, index) =>
      generator.vary(weighted[index % weighted.length] as Case[]),
    );
    const cases = taskRuns.map(({ testCase }) => testCase);
    const observations = await perform(
      await withSnippets(reference, snippetsOf(cases, language.id)),
      taskRuns,
    );
    generator.learnStubs(
      observations.flatMap(({ helperCalls }) => helperCalls.filter(({ random }) => random)),
    );
    return observations.flatMap(
      (seen, index) => generatedCase(cases[index] as Case, seen, reference) ?? [],
    );
  };
  // A first round shows what chance really gives, for the second to use as stubs and as answers.
  const generated = [...(await generate(tries / 10)), ...(await generate(tries))];
  const distinct = new Map(generated.map((testCase) => [JSON.stringify(testCase), testCase]));
  return sortedBy([...distinct.values()], (testCase) => [sizeOf(testCase)]);
}

/**
 * A case with a matcher or a wildcard says that the reference's exact result is not the only one.
 */
export function modelsOf({ cases }: Assignment): Case[] {
  const isExact = ({ action, stdin, returns = NONE, after, writes }: Step): boolean =>
    action.kind !== "import" &&
    action.kind !== "test" &&
    stdin === undefined &&
    [returns, ...after].every(isLiteral) &&
    Object.values(writes).every((content) => typeof content === "string");
  // A step that minds no output at all can still be varied.
  const hasMatcher = ({ transcript }: Step): boolean =>
    transcript.some(({ matcher }) => matcher) && !isDeepStrictEqual(transcript, ANY_OUTPUT);
  // One that stops at a prompt does not say how the rest of its part is worded.
  const stops = ({ transcript }: Step): boolean => typedIn(transcript).includes(INTERRUPT);
  const kindOf = (each: Case): string => `${each.part} ${calledName(each)}`;
  const loose = new Set(cases.filter(({ steps }) => steps.some(hasMatcher)).map(kindOf));
  return cases.filter(
    (each) =>
      each.weight > 0 &&
      !each.wildcards &&
      !loose.has(kindOf(each)) &&
      each.steps.every((step) => isExact(step) && !stops(step)),
  );
}

/** It expects what the reference did, in the ways that the fixtures already do and in no other. */
export function generatedCase(
  varied: Case,
  seen: Observation,
  reference: RunnableWork,
): Case | undefined {
  const { assignment } = reference.work;
  const standards = standardsFor(reference.work);
  const found = expecting(varied, seen, reference);
  const peers = assignment.cases
    .filter((other) => other.part === varied.part && calledName(other) === calledName(varied))
    .flatMap(({ steps }) => steps);
  const steps = found?.steps.flatMap((step, index): Step | [] => {
    const model = varied.steps[index] as Step;
    const { ending } = seen.steps[index] as StepObservation;
    if (isUntested(step.transcript, assignment.untested)) return [];
    if (step.exit !== undefined && !peers.some(({ exit }) => exit !== undefined)) return [];
    if (ending.kind !== "threw") {
      const checksResult = model.returns || model.throws || step.action.kind === "call";
      return checksResult ? step : { ...step, returns: undefined };
    }
    const names = peers.flatMap(({ throws }) => (throws ? [throws.name] : []));
    const name = names.find((name) => errorMismatches({ name }, ending, standards).length === 0);
    return name === undefined ? [] : { ...step, throws: { name } };
  });
  return found && steps?.length === found.steps.length
    ? { ...found, steps: steps as Case["steps"] }
    : undefined;
}

export function sizeOf({ steps }: Case): number {
  return sum(
    steps,
    ({ transcript, action }) => transcript.length * 100 + JSON.stringify(action).length,
  );
}
