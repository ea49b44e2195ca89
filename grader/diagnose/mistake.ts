/** What makes two students' findings one mistake: its kind, its function and what it breaks. */

import { requiredFunctions } from "../model/course/assignment.js";
import type { Case } from "../model/course/case.js";
import type { MistakeIdentity } from "../model/results/finding.js";
import { qualifiedName } from "../model/source/call-graph.js";
import { type Inspected, requiredFunction, subjectOfStep } from "../model/source/inspected.js";
import { type FunctionFact, isWithin, sourceLine } from "../model/source/outline.js";
import { getOrInsert, unique } from "../support/collections.js";
import { digestOf } from "../support/digest.js";
import { code, shorten } from "../support/words.js";
import { kindOfCrash } from "./messages/crash-titles.js";
import { firstLineOf } from "./messages/endings.js";
import { kindOfMistake } from "./messages/kinds.js";
import type { Diagnosis, Problem } from "./problem.js";

/** These show as a wrong value or line that only the logic decides. */
const WITH_RESULT: Problem["code"][] = [
  "wrong-return",
  "wrong-argument",
  "off-by-one",
  "wrong-output",
  "spelling",
];

/** The student's functions that the course asks for, with the cases that call each. */
const askedFor = new WeakMap<Inspected, Map<FunctionFact, Set<Case>>>();

export function identityOf(diagnosis: Diagnosis, work: Inspected): MistakeIdentity {
  const source = sourceLine(work.outline, diagnosis);
  const { words, isVague, isWording } = kindOfMistake(diagnosis, source);
  const home = functionOf(diagnosis, work);
  const expected = diagnosis.evidence?.lines?.expected?.text.trim().replaceAll("`", "'");
  const line = expected && code(shorten(expected, 50));
  // Most cases meet a line that is worded wrongly, so they would not tell two such lines apart.
  const traits =
    isWording && expected
      ? [words, expected.replace(/\d+/g, "0")]
      : [(isVague && resultOf(diagnosis, source)) || words, casesBrokenBy(diagnosis, home, work)];
  const where = isWording ? `, in ${line}` : !home && `, where ${line} should come`;
  const title = words + ((line && where) || "");
  // A class may mix languages, which spell one name differently.
  const name = home?.replace(/\.(constructor|__init__)$|_/g, "").toLowerCase();
  return {
    id: digestOf(JSON.stringify([name, traits, Boolean(diagnosis.hidden)])),
    title: home ? `${code(home)}: ${title}` : title.charAt(0).toUpperCase() + title.slice(1),
  };
}

/** What it gives in the case that is shown, alike in every language. However it is written, one mistake gives one result. */
function resultOf({ problem, evidence }: Diagnosis, source: string): string | undefined {
  if (problem.code === "crash") return kindOfCrash(problem.error, source);
  if (problem.code === "failed-test")
    return evidence?.values?.actual ?? firstLineOf(problem.error.message);
  if (!WITH_RESULT.includes(problem.code)) return undefined;
  return (evidence?.values?.actual ?? evidence?.lines?.actual?.text)
    ?.toLowerCase()
    .replace(/\b(undefined|null)\b/g, "none")
    .replace(/\s|\.0\b/g, "");
}

/** A helper's name is the student's own, so its mistakes go to the function that the case called. */
function functionOf(diagnosis: Diagnosis, work: Inspected): string | undefined {
  const { problem, evidence, actor } = diagnosis;
  if (problem.code === "must-call" || problem.code === "must-use") return problem.within;
  if (problem.code === "not-written") return problem.names[0];
  if (problem.code === "missing-function")
    return [problem.owner, problem.name].filter(Boolean).join(".");
  if (problem.code === "wrong-signature" || problem.code === "must-recurse") return problem.name;
  if (!evidence) return undefined;
  const home = [...functionsAskedFor(work).keys()].find((fact) => isWithin(fact, diagnosis));
  return home ? qualifiedName(home) : actor;
}

/** Which callers and hidden cases it also fails depends on what else is wrong, so they come last. */
function casesBrokenBy(
  { checks, evidence }: Diagnosis,
  home: string | undefined,
  work: Inspected,
): string[] {
  if (!evidence) return [];
  const failed = new Set(checks);
  const [, own] = [...functionsAskedFor(work)].find(([fact]) => qualifiedName(fact) === home) ?? [];
  const preferences = [(each: Case) => !each.hidden, (each: Case) => own?.has(each)];
  const telling = preferences.reduce(
    (cases, isPreferred) => (cases.some(isPreferred) ? cases.filter(isPreferred) : cases),
    work.assignment.cases.filter(({ id }) => failed.has(id)),
  );
  return telling.map(({ id }) => id).sort();
}

function functionsAskedFor(work: Inspected): Map<FunctionFact, Set<Case>> {
  return getOrInsert(askedFor, work, () => {
    const { assignment } = work;
    const required = requiredFunctions(assignment).flatMap((name) =>
      assignment.files.flatMap((file) => requiredFunction(work, file.name, name) ?? []),
    );
    const callers = new Map(unique(required).map((fact) => [fact, new Set<Case>()]));
    for (const testCase of assignment.cases)
      for (const step of testCase.steps) {
        const subject = subjectOfStep(step, testCase.file, work);
        if (subject) getOrInsert(callers, subject, () => new Set()).add(testCase);
      }
    return callers;
  });
}
