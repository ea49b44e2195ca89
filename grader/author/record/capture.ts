/** Turns what a run of the reference did into what a case expects. */

import { isDeepStrictEqual } from "node:util";
import { matches } from "../../judge/value.js";
import {
  type Action,
  ANY_OUTPUT,
  bareStep,
  type Case,
  needsLoading,
  type Step,
} from "../../model/course/case.js";
import { UserError } from "../../model/errors.js";
import { NO_MORE_INPUT, plainLine, typedIn } from "../../model/running/dialogue.js";
import type {
  Ending,
  HelperCall,
  NotRun,
  Observation,
  StepObservation,
} from "../../model/running/observation.js";
import { namesIn } from "../../model/source/names.js";
import { sourceLine } from "../../model/source/outline.js";
import { formatPlace } from "../../model/source/place.js";
import {
  type Content,
  type Expected,
  type Literal,
  literalOf,
} from "../../model/values/expected.js";
import { NONE, type Value } from "../../model/values/value.js";
import type { CompiledWork } from "../../model/work.js";
import type { RunnableWork } from "../../run/prepare.js";
import { inReference } from "../reference.js";
import { chanceIn, passes, perform } from "./perform.js";

/** Enough that a coin toss is unlikely to fall the same way in all. */
const OTHER_SEEDS = [101, 102, 103, 104, 105, 106];

export const NOT_REPEATABLE =
  "The reference does not do the same twice, so no student could match it. " +
  "Move whatever is random into a provided helper, whose results a case can stub.";

/** Like `expecting`, but proves that the case replays exactly, or else throws what is wrong. */
export async function capture(
  reference: RunnableWork,
  base: Case,
  seen: Observation,
): Promise<Case> {
  let testCase = expecting(base, seen, reference);
  if (!testCase) throw new UserError(`The reference ${troubleIn(base, seen, reference)}.`);
  for (;;) {
    const candidate: Case = testCase;
    const reseeded = OTHER_SEEDS.map((seed) => ({ testCase: candidate, seed }));
    const runs = await perform(reference, reseeded);
    const differing = runs.find((run) => !passes(reference, { ...candidate, ignore: [] }, run));
    if (!differing) return candidate;
    // A helper may draw on some chance that we do not see.
    const unsteady = seen.helperCalls.find((call, index) => {
      const other = differing.helperCalls[index];
      return other?.name === call.name && !isDeepStrictEqual(other.result, call.result);
    });
    if (!unsteady || unsteady.name in candidate.stubs) throw new UserError(NOT_REPEATABLE);
    const stubs = stubsFor([unsteady.name], seen.helperCalls);
    testCase = { ...candidate, stubs: { ...candidate.stubs, ...stubs } };
  }
}

/** The case, with its expectations and stubs from a run. Nothing, if the run did not end well. */
export function expecting(
  testCase: Case,
  seen: Observation,
  reference: CompiledWork,
): Case | undefined {
  const steps = testCase.steps.flatMap((step, index) => {
    const own = seen.steps[index];
    const expected = own && expectingStep(step, own, reference);
    return expected ? { ...expected, writes: changedFiles(step, own, seen.steps[index - 1]) } : [];
  });
  if (steps.length < testCase.steps.length) return undefined;
  const stubs = { ...testCase.stubs, ...stubsFor(chanceIn(seen), seen.helperCalls) };
  return { ...testCase, stubs, steps: steps as Case["steps"] };
}

function stubsFor(names: string[], calls: HelperCall[]): Case["stubs"] {
  const resultsOf = (name: string): Literal[] =>
    calls.filter((call) => call.name === name).map(({ result }) => literalOf(result) ?? NONE);
  return Object.fromEntries(names.map((name) => [name, resultsOf(name)]));
}

function expectingStep(
  step: Step,
  { dialogue, ending }: StepObservation,
  reference: CompiledWork,
): Step | undefined {
  const { action, stdin, within } = step;
  const transcript = isDeepStrictEqual(step.transcript, ANY_OUTPUT)
    ? ANY_OUTPUT
    : dialogue.map(plainLine);
  const shared = { ...bareStep(action), transcript, stdin, within };
  switch (ending.kind) {
    case "interrupted":
    case "finished":
      return shared;
    case "exited":
      if (ending.byHelper && typedIn(dialogue).includes(NO_MORE_INPUT)) return undefined;
      return ending.status === 0 && action.kind === "program"
        ? shared
        : { ...shared, exit: ending.status };
    case "threw": {
      const name = errorToExpect(action, ending, reference);
      return name === undefined ? undefined : { ...shared, throws: { name } };
    }
    case "returned": {
      const [returns, ...after] = [ending.value, ...ending.args].map(literalOf);
      // Code may end in a statement, or in an object that later steps look into.
      if (action.kind === "run")
        return { ...shared, returns: returns?.kind === "none" ? undefined : returns };
      if (!returns || after.includes(undefined)) return undefined;
      const kept = (value: Literal | undefined, index: number): Expected => {
        const given = shared.after[index] as Expected;
        return matches(given, ending.args[index] as Value) ? given : (value as Literal);
      };
      return { ...shared, returns, after: after.map(kept) };
    }
    default:
      return undefined;
  }
}

/** Nothing, for what is more likely a fault of the reference than something that it means. */
function errorToExpect(
  action: Action,
  { error, stack: [at], whileLoading }: Extract<Ending, { kind: "threw" }>,
  { work, inspection }: CompiledWork,
): string | undefined {
  if (!needsLoading(action) || whileLoading || error.missingMember || error.unknownName)
    return undefined;
  if (error.nature === "assertion") return "assertion";
  if (action.kind === "run") return error.nature === "overflow" ? undefined : error.name || "any";
  if (error.nature === "deliberate") return "assertion";
  const line = at ? sourceLine(inspection.partialOutline, at) : "";
  return error.name && namesIn(line).includes(work.language.dialect.idioms.raise)
    ? error.name
    : undefined;
}

/** Those that the step names, and those that it made or changed. */
function changedFiles(
  { writes }: Step,
  { files }: StepObservation,
  previous?: StepObservation,
): Step["writes"] {
  const changed = Object.entries(files).filter(
    ([name, content]) => name in writes || !isDeepStrictEqual(content, previous?.files[name]),
  );
  const withPlainBreaks = (content: Content): Content =>
    typeof content === "string" ? content.replaceAll("\r\n", "\n") : content;
  return Object.fromEntries(changed.map(([name, content]) => [name, withPlainBreaks(content)]));
}

function troubleIn({ steps }: Case, seen: Observation, reference: CompiledWork): string {
  const { assignment } = reference.work;
  const { ending, dialogue } =
    seen.steps.find((own, index) => !expectingStep(steps[index] as Step, own, reference)) ??
    seen.steps[0];
  const [place] = "stack" in ending ? ending.stack : ending.kind === "looped" ? [ending.loop] : [];
  const where = place ? ` at ${formatPlace(inReference(assignment, place))}` : "";
  if (ending.kind === "starved" || typedIn(dialogue).includes(NO_MORE_INPUT))
    return `was still asking for input${where} when the input ended`;
  switch (ending.kind) {
    case "threw":
      return `crashed${where}: ${ending.error.name} ${ending.error.message}`.trim();
    case "returned":
      return "gave back something that a fixture cannot state. Record a property of it with --run";
    case "not-run":
      return obstacleText(ending.reason);
    default:
      return `had to be stopped${where}`;
  }
}

function obstacleText(reason: NotRun): string {
  if (reason.kind === "bad-import")
    return `cannot import "${reason.module}". If that is a package, list it under "packages" in assignment.yaml`;
  if (reason.kind === "bad-case") return `could not be run. ${reason.message.replace(/\.$/, "")}`;
  if (reason.kind === "syntax-error")
    return `has a syntax error in ${formatPlace({ file: reason.file, line: reason.error?.line })}`;
  return reason.kind === "missing-function" ? `has no "${reason.name}"` : "could not be run";
}
