/** Tells a student's mistake from a program that needs what this machine does not have. */

import { type StepVerdict, type Verdict, works } from "../../../model/results/verdict.js";
import type { Abandoned, Ending } from "../../../model/running/observation.js";
import { namesIn } from "../../../model/source/names.js";
import { isWithin, type Outline, sourceLine } from "../../../model/source/outline.js";
import { formatPlace, type Place } from "../../../model/source/place.js";

/** Tk's own words, which a program that catches every error may print. */
const NO_DISPLAY = "no display name and no $DISPLAY";

/** Throws if a case fails for want of a display, a standard module or the like. */
export function checkNothingLacking(outline: Outline, verdicts: Verdict[]): void {
  for (const { steps, observation } of verdicts.filter((verdict) => !works(verdict))) {
    const { seen } = steps.at(-1) as StepVerdict;
    const cause = firstCause(seen.ending, observation.abandoned, outline);
    if (cause.kind === "threw" && cause.error.lack) throw lacking(cause.error.lack, cause.stack[0]);
    const shown = seen.dialogue.find(({ text }) => text.includes(NO_DISPLAY));
    if (shown) throw lacking("a display", shown.origins[0]?.stack[0]);
  }
}

function lacking(what: string, at: Place | undefined): Error {
  return new Error(
    `${at ? formatPlace(at) : "The program"} needs ${what}, which programs do not have here. ` +
      "Unless you can install it, mark this work by hand.",
  );
}

/** Follows a crash back through the top-level statements that were to define what it used. */
function firstCause(ending: Ending, abandoned: Abandoned[], outline: Outline): Ending {
  if (isLacking(ending) || !abandoned.some((each) => isLacking(each.ending))) return ending;
  const wanted = namesWanted(ending, outline);
  const index = abandoned.findIndex((each) =>
    wanted.some((name) => mayDefine(each, name, outline)),
  );
  const earlier = abandoned[index];
  return earlier ? firstCause(earlier.ending, abandoned.slice(0, index), outline) : ending;
}

function isLacking(ending: Ending): boolean {
  return ending.kind === "threw" && ending.error.lack !== undefined;
}

function namesWanted(ending: Ending, outline: Outline): string[] {
  if (ending.kind === "not-run" && ending.reason.kind === "missing-function")
    return namesIn(ending.reason.name);
  if (ending.kind !== "threw") return [];
  const { unknownName, message } = ending.error;
  if (unknownName !== undefined) return [unknownName];
  // As in `pen = None`, with the real one made later.
  return message.includes("NoneType") ? namesIn(sourceLine(outline, ending.stack[0] ?? {})) : [];
}

function mayDefine({ at, ending }: Abandoned, name: string, outline: Outline): boolean {
  const statement = outline.statements.find((each) => isWithin(each, at));
  if (statement?.defines.includes(name)) return true;
  if (ending.kind !== "threw") return false;
  if (/\bimport\s*\*/.test(sourceLine(outline, ending.stack[0] ?? at))) return true;
  // It may have stopped in a function that sets a global.
  return outline.functions.some((fact) => {
    if (!ending.stack.some((place) => isWithin(fact, place))) return false;
    const text = outline.files.find(({ path }) => path === fact.at.file)?.text ?? "";
    const lines = text.split("\n").slice(fact.at.line, fact.lastLine);
    return lines.some((line) => /^\s*global\b/.test(line) && namesIn(line).includes(name));
  });
}
