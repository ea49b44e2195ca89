/** `record --update`: brings the expected values of existing cases into line with the reference. */

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readYamlFile } from "../../course/load.js";
import { caseFields, expectationFields } from "../../course/write/case-fields.js";
import { withKeySet } from "../../course/write/edit-fixture.js";
import type { Fields } from "../../course/yaml/text.js";
import type { YamlFile } from "../../course/yaml/yaml-file.js";
import { judge, standardsFor } from "../../judge/judge.js";
import type { Assignment } from "../../model/course/assignment.js";
import { type Case, hasPatterns, type Step } from "../../model/course/case.js";
import { type CourseProblem, UserError } from "../../model/errors.js";
import type { Mismatch, StepVerdict } from "../../model/results/verdict.js";
import type { Observation } from "../../model/running/observation.js";
import { isNothing, textValue } from "../../model/values/value.js";
import { chanceIn, perform } from "../../pipeline/generating/perform.js";
import type { RunnableWork } from "../../run/prepare.js";
import { groupBy } from "../../support/collections.js";
import { capture } from "./capture.js";

export interface FixtureUpdate {
  changes: { before: YamlFile; after: YamlFile }[];
  /** Cases that are out of date and could not be brought up to date. */
  problems: CourseProblem[];
}

export async function planUpdate(reference: RunnableWork, cases: Case[]): Promise<FixtureUpdate> {
  const { assignment } = reference.work;
  const update: FixtureUpdate = { changes: [], problems: [] };
  for (const [path, own] of groupBy(cases, ({ definedAt }) => definedAt.file)) {
    const before = readYamlFile(resolve(path));
    const runs = own.map((testCase) => ({ testCase }));
    const observations = await perform(reference, runs);
    let after = before;
    for (const [position, testCase] of own.entries()) {
      try {
        const fresh = await refreshed(reference, testCase, observations[position] as Observation);
        const index = indexOf(testCase, before);
        if (index < 0 && fresh !== testCase)
          throw new UserError("Its file of output no longer matches the reference.");
        after = withCaseUpdated(after, index, [testCase, fresh], assignment);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const message = `"${testCase.name}" was left as it is. ${error.message}`;
        update.problems.push({ at: testCase.definedAt, message });
      }
    }
    if (after !== before) update.changes.push({ before, after });
  }
  return update;
}

function indexOf({ definedAt }: Case, file: YamlFile): number {
  const { cases = [] } = file.document.toJS() as { cases?: unknown[] };
  return cases.findIndex((_, index) =>
    isDeepStrictEqual(file.placeOf(["cases", index]), definedAt),
  );
}

function withCaseUpdated(
  file: YamlFile,
  index: number,
  [old, fresh]: [Case, Case],
  assignment: Assignment,
): YamlFile {
  let edited = file;
  const setChanged = (path: (string | number)[], from: Fields, to: Fields): void => {
    for (const [key, value] of Object.entries(to))
      if (!isDeepStrictEqual(from[key], value)) edited = withKeySet(edited, path, key, value);
  };
  const stubsOf = (testCase: Case): Fields => ({ stubs: caseFields(testCase, assignment).stubs });
  const path = ["cases", index];
  const hasSteps = old.steps.length > 1 || file.nodeAt([...path, "steps"]) !== undefined;
  setChanged(path, stubsOf(old), stubsOf(fresh));
  for (const [number, step] of fresh.steps.entries()) {
    const stepPath = hasSteps ? [...path, "steps", number] : path;
    setChanged(stepPath, expectationFields(old.steps[number] as Step), expectationFields(step));
  }
  return edited;
}

async function refreshed(
  reference: RunnableWork,
  testCase: Case,
  seen: Observation,
): Promise<Case> {
  const standards = standardsFor(reference.work);
  const verdicts = testCase.steps.map((step, index) => {
    const alone: Observation = { ...seen, steps: [seen.steps[index] ?? seen.steps[0]] };
    return judge({ ...testCase, steps: [step] }, alone, standards).steps[0] as StepVerdict;
  });
  const last = verdicts.at(-1) as StepVerdict;
  const { ending } = last.seen;
  const unstated = !last.step.returns && ending.kind === "returned" && !isNothing(ending.value);
  const passes = verdicts.every(({ outcome }) => outcome === "passed");
  if (passes && !unstated && chanceIn(seen).length === 0) return testCase;

  const fresh = await capture(reference, testCase, seen);
  const steps = verdicts.map((verdict, index) =>
    refreshedStep(verdict, fresh.steps[index] as Step, testCase, unstated && verdict === last),
  );
  return { ...fresh, steps: steps as Case["steps"] };
}

/**
 * Only the channels that no longer match are rewritten, so the others keep their tags and matchers.
 */
function refreshedStep(
  { step, mismatches }: StepVerdict,
  fresh: Step,
  testCase: Case,
  fillsResult: boolean,
): Step {
  const differs = (...kinds: Mismatch["kind"][]): boolean =>
    mismatches.some(({ kind }) => kinds.includes(kind));
  if (differs("dialogue") && hasPatterns({ ...testCase, steps: [step] }))
    throw new UserError(
      `It no longer matches, and a new transcript would lose its ${testCase.wildcards ? "wildcards" : "matchers"}.`,
    );
  if (differs("dialogue") && step.action.kind === "import")
    throw new UserError("The reference is not silent on import.");
  const message = mismatches.find((mismatch) => mismatch.kind === "message")?.actual;
  const wrongFiles = mismatches.flatMap((mismatch) =>
    mismatch.kind === "file" ? mismatch.name : [],
  );
  const writes = Object.entries(step.writes).flatMap(([name, old]) => {
    const content = wrongFiles.includes(name) ? fresh.writes[name] : old;
    return content === undefined ? [] : [[name, content]];
  });
  const keepsSilence =
    !step.returns && (fresh.returns?.kind === "none" || !(fillsResult || differs("ending")));
  return {
    ...step,
    ...(differs("ending") && { throws: fresh.throws, exit: fresh.exit }),
    ...(message !== undefined &&
      step.throws && { throws: { ...step.throws, message: textValue(message) } }),
    ...(differs("dialogue") && { transcript: fresh.transcript }),
    ...((fillsResult || differs("return", "ending")) &&
      !keepsSilence && { returns: fresh.returns }),
    ...(differs("argument", "ending") && { after: fresh.after }),
    writes: Object.fromEntries(writes),
  };
}
