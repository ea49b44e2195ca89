import { type Case, calledName, snippetsOf } from "../model/course/case.js";
import type { Language } from "../model/language.js";
import type { CaseRunner } from "../model/results/experiments.js";
import { fails, type Verdict } from "../model/results/verdict.js";
import type { Variant } from "../model/source/edit.js";
import { namesIn } from "../model/source/names.js";
import { sortedBy } from "../support/collections.js";

/** The first case, if any, that tells a wrong variant of a right program from the original. */
export async function firstFailure(
  variant: Variant,
  cases: Case[],
  runner: CaseRunner,
): Promise<Verdict | undefined> {
  return (await runner.run(cases, { edits: [variant], untilFailure: true })).find(fails);
}

/** The cases that use the changed function itself come first, which spares running the rest. */
export function likeliestFirst(
  cases: Case[],
  { within = "" }: Variant,
  language: Language,
): Case[] {
  const name = within.split(".").at(-1) ?? "";
  return sortedBy(cases, (testCase) => [!namesUsedBy(testCase, language).includes(name)]);
}

/** In every spelling. */
export function namesUsedBy(testCase: Case, { id, dialect }: Language): string[] {
  const sources = [calledName(testCase) ?? "", ...snippetsOf([testCase], id)];
  return sources.flatMap(namesIn).flatMap((name) => dialect.spellings(name));
}
