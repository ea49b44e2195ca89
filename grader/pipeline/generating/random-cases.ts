/** Invents cases by playing the reference at random, close to what the fixtures already do. */

import { errorMismatches } from "../../judge/ending.js";
import { standardsFor } from "../../judge/judge.js";
import type { Assignment } from "../../model/course/assignment.js";
import {
  acceptsAnyOutput,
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
import { CaseGenerator, isUntested } from "./case-generator.js";
import { expecting } from "./expecting.js";
import { NearbyValues } from "./nearby-values.js";
import { perform, type TaskRun } from "./perform.js";

const TRIES = { sharedHost: 1500, isolated: 200 };
/** Whole games have far more to explore than single calls. */
const WEIGHT_OF_A_PROGRAM = 4;
const MOST_REFUSALS = 20;

/** How cases are made up. */
export interface Recipe {
  near: NearbyValues;
  examples: Case[];
  /** For each run to make, the cases that it is to be like. */
  kinds: Case[][];
  /** Whether a made-up input is worth a run. */
  accepts?(testCase: Case, models: Case[]): boolean;
  trial?: TaskRun["trial"];
}

export async function randomCases(reference: RunnableWork, seed: number): Promise<Case[]> {
  const { assignment } = reference.work;
  const models = modelsOf(assignment);
  if (models.length === 0) return [];
  const isQuick =
    reference.inspection.isolation !== "process" &&
    models.every((model) => !scriptFor(model, reference).files);
  const weighted = kindsOf(models).flatMap((kind) =>
    Array<Case[]>(kind[0].steps[0].action.kind === "program" ? WEIGHT_OF_A_PROGRAM : 1).fill(kind),
  );
  const kinds = Array.from(
    { length: isQuick ? TRIES.sharedHost : TRIES.isolated },
    (_, index) => weighted[index % weighted.length] as Case[],
  );
  const near = new NearbyValues(seededRandom(seed), sourceOf(reference));
  return madeUpCases(reference, { near, kinds, examples: assignment.cases });
}

export function sourceOf({ inspection }: RunnableWork): string {
  return inspection.partialOutline.files.map(({ text }) => text).join("\n");
}

export function kindsOf(models: Case[]): [Case, ...Case[]][] {
  const kindOf = (model: Case): string =>
    `${model.file} ${model.part} ${calledName(model)} ${model.steps[0].action.kind}`;
  return [...groupBy(models, kindOf).values()];
}

/** Distinct, and the smallest first. */
export async function madeUpCases(reference: RunnableWork, recipe: Recipe): Promise<Case[]> {
  const { near, examples, kinds, accepts = () => true, trial } = recipe;
  const generator = new CaseGenerator(reference.work, near, examples);
  const generate = async (some: Case[][]): Promise<Case[]> => {
    const taskRuns = some.flatMap((models) => {
      for (let tries = 0; tries < MOST_REFUSALS; tries++) {
        const taskRun = generator.vary(models);
        if (accepts(taskRun.testCase, models)) return { ...taskRun, trial };
      }
      return [];
    });
    const cases = taskRuns.map(({ testCase }) => testCase);
    const snippets = snippetsOf(cases, reference.work.language.id);
    const observations = await perform(await withSnippets(reference, snippets), taskRuns);
    generator.learnStubs(
      observations.flatMap(({ helperCalls }) => helperCalls.filter(({ random }) => random)),
    );
    return observations.flatMap(
      (seen, index) => generatedCase(cases[index] as Case, seen, reference) ?? [],
    );
  };
  // A first round shows what chance really gives, for the second to use as stubs and as answers.
  const first = await generate(kinds.slice(0, kinds.length / 10));
  const generated = [...first, ...(await generate(kinds))];
  const distinct = new Map(generated.map((testCase) => [JSON.stringify(testCase), testCase]));
  return sortedBy([...distinct.values()], (testCase) => [sizeOf(testCase)]);
}

/**
 * A case with a matcher or a wildcard says that the reference's exact result is not the only one.
 */
export function modelsOf({ cases }: Pick<Assignment, "cases">): Case[] {
  const isExact = ({ action, stdin, returns = NONE, after, writes }: Step): boolean =>
    action.kind !== "import" &&
    action.kind !== "test" &&
    stdin === undefined &&
    isLiteral(returns) &&
    after.every((each) => isLiteral(each) || each.kind === "any") &&
    Object.values(writes).every((content) => typeof content === "string");
  // A step that minds no output at all can still be varied.
  const hasMatcher = (step: Step): boolean =>
    step.transcript.some(({ matcher }) => matcher) && !acceptsAnyOutput(step);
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
