import { type Case, calledName, snippetsOf } from "../model/course/case.js";
import type { Language } from "../model/language.js";
import type { Variant } from "../model/source/edit.js";
import { namesIn } from "../model/source/names.js";
import { sortedBy } from "../support/collections.js";
import type { CaseRunner } from "./case-runner.js";

/** Which case, if any, tells a wrong variant of a right program from the original. */
export async function firstFailure(
  variant: Variant,
  cases: Case[],
  lab: CaseRunner,
): Promise<Case | undefined> {
  const verdicts = await lab.run(cases, { edits: [variant], untilFailure: true });
  return verdicts.find(({ outcome }) => outcome !== "passed")?.testCase;
}

/** The cases that use the changed function itself come first, which spares running the rest. */
export function likeliestFirst(
  cases: Case[],
  { within = "" }: Variant,
  { id, dialect }: Language,
): Case[] {
  const name = within.split(".").at(-1) ?? "";
  const usesIt = (testCase: Case): boolean =>
    [calledName(testCase) ?? "", ...snippetsOf([testCase], id)]
      .flatMap(namesIn)
      .some((word) => dialect.spellings(word).includes(name));
  return sortedBy(cases, (testCase) => [!usesIt(testCase)]);
}
