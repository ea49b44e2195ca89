/** Inputs like the visible cases' own, with the reference's answers. They tell a real fix from a lucky one. */

import type { Case } from "../../model/course/case.js";
import { typedIn } from "../../model/running/dialogue.js";
import type { RunnableWork } from "../../run/prepare.js";
import { seededRandom } from "../../support/random.js";
import { MixedValues } from "./mixed-values.js";
import { keepsPreconditions } from "./preconditions.js";
import { kindsOf, madeUpCases, modelsOf, sourceOf } from "./random-cases.js";

/** For each function, or each part's program. A dialogue takes far longer than a call. */
const COUNTS = { silent: 40, talking: 8 };
/** Counted, so that which inputs are too heavy does not depend on the machine. */
const MOST_LINES = 4000;

/** The reference must be ready for trials. */
export async function makeFurtherCases(
  reference: RunnableWork,
  seed = 1,
  times = 1,
): Promise<Case[]> {
  const { assignment, language } = reference.work;
  const examples = assignment.cases.filter(({ hidden }) => !hidden);
  const kinds = kindsOf(modelsOf({ cases: examples })).flatMap((models) => {
    const talks = models.some(({ steps }) =>
      steps.some((step) => typedIn(step.transcript).length > 0),
    );
    return Array<Case[]>(times * COUNTS[talks ? "talking" : "silent"]).fill(models);
  });
  const made = await madeUpCases(reference, {
    near: new MixedValues(seededRandom(seed), sourceOf(reference)),
    examples,
    kinds,
    accepts: (testCase, models) => keepsPreconditions(testCase, models, language.id),
    trial: { edits: [], budget: MOST_LINES, abandons: true },
  });
  // One that happens to be a hidden case would give that away in a students' package.
  const taken = new Set(assignment.cases.map(inputOf));
  return made
    .filter((testCase) => !taken.has(inputOf(testCase)))
    .map((testCase, index) => ({ ...testCase, name: `further ${index + 1}` }));
}

function inputOf({ steps }: Case): string {
  const inputs = steps.map(({ action, transcript }) => [action, typedIn(transcript)]);
  return JSON.stringify(inputs, (key, value) =>
    key === "exact" || key === "labels" ? undefined : value,
  );
}
