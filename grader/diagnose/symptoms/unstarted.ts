/** Symptoms of work that never got going, or that goes its own way from the start. */

import { isImport } from "../../model/course/case.js";
import { spell } from "../../model/dialect.js";
import type { Line } from "../../model/running/dialogue.js";
import { qualifiedName, reachedFrom } from "../../model/source/call-graph.js";
import { callsAsWritten } from "../../model/source/flow.js";
import { requiredFunction } from "../../model/source/inspected.js";
import { type FunctionFact, isWithin } from "../../model/source/outline.js";
import type { Problem } from "../problem.js";
import { actorOf, type Failure, locate, reachedBy } from "./failure.js";
import { isAskedFor } from "./missing-names.js";
import { type Symptom, symptomAt } from "./symptom.js";

/** The function that is still a stub, if that is why the case fails. */
export function notWritten(failure: Failure): Symptom | undefined {
  const { work, testCase, step, seen } = failure;
  const { main } = work.language.dialect;
  const started =
    step.action.kind === "program" ? requiredFunction(work, testCase.file, main) : failure.subject;
  const [place] = seen.ending.kind === "threw" ? seen.ending.stack : [];
  const isStubAtFault = (fact: FunctionFact): boolean =>
    fact.unwritten &&
    (fact.topLevel || !!fact.owner) &&
    isWithin(fact, place ?? {}) &&
    isAskedFor(fact.name, work);
  const stub =
    started?.unwritten && seen.dialogue.length === 0
      ? started
      : work.outline.functions.find(isStubAtFault);
  if (!stub) return undefined;
  const problem: Problem = { code: "not-written", names: [qualifiedName(stub)] };
  // The source alone shows it, unless it took the case's own code or data to reach the stub.
  const nature = stub === started && step.action.kind !== "run" && !seen.test ? "blocking" : "flow";
  return { problem, ...stub.at, nature, key: `unwritten ${stub.id}` };
}

export function noOutput(failure: Failure): Symptom {
  const { work, testCase } = failure;
  const { uses } = work.outline;
  const entry = work.entries[testCase.file] ?? "";
  const main = requiredFunction(work, testCase.file, work.language.dialect.main);
  const guarded = work.assignment.cases.some(isImport);
  const called = main && reachedFrom(uses, entry).has(main.id);
  const ownCall = called
    ? undefined
    : uses.find(({ from, to }) => from === main?.id && to === from);
  const state = !main ? "absent" : called ? "called" : ownCall ? "calls-itself" : "uncalled";
  return {
    problem: { code: "no-output", main: state, guarded },
    ...locate(failure, ownCall?.at ?? main?.at),
    nature: "flow",
    key: `no-output ${entry}`,
  };
}

/** A game that takes its chance from anywhere but the provided helper cannot match a case. */
export function ignoredHelper(failure: Failure): Symptom | undefined {
  const { work, testCase } = failure;
  const { outline, language, assignment } = work;
  const demanded = assignment.sourceChecks.flatMap((check) =>
    check.rule === "must-call" && check.part === testCase.part ? check.calls : [],
  );
  const reached = reachedBy(failure);
  const named = (name: string): FunctionFact[] =>
    outline.functions.filter((fact) => language.dialect.spellings(name).includes(fact.name));
  const ignored = Object.keys(testCase.stubs).find(
    (name) =>
      !name.includes(".") &&
      demanded.includes(name) &&
      !named(name).some(({ id, provided }) => provided && reached.has(id)),
  );
  if (ignored === undefined) return undefined;
  const name = spell(language.dialect, ignored);
  const own = named(ignored).find(({ provided }) => !provided);
  return {
    problem: { code: "ignored-helper", name, hasOwn: own !== undefined },
    actor: actorOf(failure),
    ...locate(failure, own?.at),
    nature: "flow",
    key: `ignored ${name} ${testCase.file}`,
  };
}

/** Nor can one that draws on another function of the library than the one that the case stubs. */
export function unusedStub(failure: Failure): Symptom | undefined {
  const { verdict, work, testCase } = failure;
  if (verdict.observation.unusedStubs.length === 0) return undefined;
  const lastPart = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
  const { flow, files } = work.outline;
  const calls = callsAsWritten(flow).filter(({ at }) => files.some(({ path }) => path === at.file));
  const isStubbed = (name: string): boolean =>
    Object.keys(testCase.stubs).map(lastPart).includes(lastPart(name));
  for (const name of verdict.observation.unusedStubs) {
    const library = name.slice(0, name.lastIndexOf(".") + 1);
    const other = calls.find((call) => call.name.startsWith(library) && !isStubbed(call.name));
    if (other && !calls.some((call) => lastPart(call.name) === lastPart(name)))
      return symptomAt(failure, other.at, { code: "unused-stub", name });
  }
  return undefined;
}

/** It read to the end of the input, in a dialogue that has something to say between the lines. */
export function readsAhead(failure: Failure): Symptom | undefined {
  const { seen, step } = failure;
  const speaksBetween = (lines: Line[]): boolean => {
    const isTyped = ({ typed }: Line): boolean => typed !== undefined;
    const between = lines.slice(lines.findIndex(isTyped) + 1, lines.findLastIndex(isTyped) + 1);
    return between.some(({ text }) => text !== "");
  };
  const readAll =
    seen.exhaustedAt && seen.ending.kind !== "starved" && !speaksBetween(seen.dialogue);
  return readAll && speaksBetween(step.transcript)
    ? symptomAt(failure, seen.exhaustedAt, { code: "reads-ahead" })
    : undefined;
}
