/** Turns what a run of the reference did into what a case expects. */

import { matches } from "../../judge/value.js";
import {
  type Action,
  ANY_OUTPUT,
  acceptsAnyOutput,
  bareStep,
  type Case,
  needsLoading,
  type Step,
} from "../../model/course/case.js";
import { NO_MORE_INPUT, plainLine, typedIn } from "../../model/running/dialogue.js";
import type {
  Ending,
  HelperCall,
  Observation,
  StepObservation,
} from "../../model/running/observation.js";
import { namesIn } from "../../model/source/names.js";
import { sourceLine } from "../../model/source/outline.js";
import {
  type Content,
  type Expected,
  type Literal,
  literalOf,
} from "../../model/values/expected.js";
import { NONE, type Value } from "../../model/values/value.js";
import type { CompiledWork } from "../../model/work.js";
import { chanceIn } from "./perform.js";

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

export function stubsFor(names: string[], calls: HelperCall[]): Case["stubs"] {
  const resultsOf = (name: string): Literal[] =>
    calls.filter((call) => call.name === name).map(({ result }) => literalOf(result) ?? NONE);
  return Object.fromEntries(names.map((name) => [name, resultsOf(name)]));
}

export function expectingStep(
  step: Step,
  { dialogue, ending }: StepObservation,
  reference: CompiledWork,
): Step | undefined {
  const { action, stdin, within } = step;
  const transcript = acceptsAnyOutput(step) ? ANY_OUTPUT : dialogue.map(plainLine);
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
        const own = step.after[index];
        const given = own?.kind === "any" ? own : (shared.after[index] as Expected);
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
    ([name, content]) =>
      name in writes || JSON.stringify(content) !== JSON.stringify(previous?.files[name]),
  );
  const withPlainBreaks = (content: Content): Content =>
    typeof content === "string" ? content.replaceAll("\r\n", "\n") : content;
  return Object.fromEntries(changed.map(([name, content]) => [name, withPlainBreaks(content)]));
}
