/** Whether a step ended as it should: with an error, a status or a result. */

import {
  type ExpectedError,
  endsInAnyOutput,
  inLanguage,
  needsLoading,
  type Step,
} from "../model/course/case.js";
import { mistakeIn, type RuntimeMistake } from "../model/dialect.js";
import type { Mismatch } from "../model/results/verdict.js";
import type { Ending, Thrown } from "../model/running/observation.js";
import { textValue } from "../model/values/value.js";
import { matches } from "./value.js";

/** For a step that expects an error. */
export function errorMismatches(
  { name, message }: ExpectedError,
  ending: Ending,
  { language, mistakes }: { language: string; mistakes: RuntimeMistake[] },
): Mismatch[] {
  const wanted = inLanguage(name, language) ?? "";
  const error = errorOf(ending, wanted);
  if (!error || !isOfClass(error, wanted) || isAccident(error, ending, wanted, mistakes))
    return [{ kind: "ending" }];
  const texts = [error.message, error.plainMessage ?? error.message];
  return !message || texts.some((text) => matches(message, textValue(text)))
    ? []
    : [{ kind: "message", expected: message, actual: error.message }];
}

function errorOf(ending: Ending, wanted: string): Thrown | undefined {
  if (ending.kind === "threw") return ending.whileLoading ? undefined : ending.error;
  // To exit is no error, unless the case names the very class that does it.
  return ending.kind === "exited" && ending.error?.name === wanted ? ending.error : undefined;
}

function isOfClass({ nature, classes, missingMember }: Thrown, wanted: string): boolean {
  if (wanted === "assertion") return nature === "assertion" || nature === "deliberate";
  // A method that was never written throws too, and earns nothing by it.
  if (missingMember) return missingMember.mayBeMeant === true && classes[0] === wanted;
  return wanted === "any" || classes.includes(wanted);
}

/** A misspelt name or a recursion without end is no refusal, unless the case asks for just that. */
function isAccident(
  error: Thrown,
  ending: Ending,
  wanted: string,
  mistakes: RuntimeMistake[],
): boolean {
  const isNamed = error.name === wanted;
  // Some languages have no class for it but the one with which a number is refused.
  if (error.nature === "overflow") return !isNamed || wanted === "RangeError";
  const mistake = mistakeIn(error, mistakes);
  // With none of the student's lines on the stack, the case's own code made it on purpose.
  const isStudents = "stack" in ending && ending.stack.length > 0;
  return mistake !== undefined && isStudents && !(isNamed && mistake.mayBeMeant);
}

/** The status that a runtime gives for an error that nothing catches. */
const CRASHED = 1;

/** For a step that expects no error: whether it returned, finished or exited as it should. */
export function endsRightly(step: Step, ending: Ending): boolean {
  const { action, exit } = step;
  if (ending.kind === "interrupted") return true;
  if (exit === undefined && needsLoading(action)) return ending.kind === "returned";
  if (action.kind === "import" || action.kind === "test") return ending.kind === "finished";
  // A real crash also prints a trace, which only a step that takes any output would let pass.
  const crashed = ending.kind === "threw" && action.kind === "program" && endsInAnyOutput(step);
  const status = crashed ? CRASHED : statusOf(ending);
  if (exit === "any") return status !== undefined || ending.kind === "returned";
  return exit === "nonzero" ? status !== undefined && status !== 0 : status === (exit ?? 0);
}

function statusOf(ending: Ending): number | undefined {
  if (ending.kind === "finished") return 0;
  return ending.kind === "exited" ? ending.status : undefined;
}
