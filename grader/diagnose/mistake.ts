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
import { kindOfMistake } from "./messages/titles.js";
import { WORDING_MESSAGES } from "./messages/wording.js";
import type { Diagnosis, Problem } from "./problem.js";

const UNTELLING: Problem["code"][] = ["wrong-return", "wrong-argument"];

/** The student's functions that the course asks for, with the cases that call each. */
const askedFor = new WeakMap<Inspected, Map<FunctionFact, Set<Case>>>();

export function identityOf(diagnosis: Diagnosis, work: Inspected): MistakeIdentity {
  const kind = kindOfMistake(diagnosis, sourceLine(work.outline, diagnosis));
  const home = functionOf(diagnosis, work);
  const line = wordedLine(diagnosis);
  const words = line ? `${kind}, in ${code(shorten(line, 50))}` : kind;
  // A class may mix languages, which spell one name differently.
  const name = home?.replaceAll("_", "").toLowerCase();
  const broken = line?.replace(/\d+/g, "0") ?? casesBrokenBy(diagnosis, home, work);
  // With no cause found, only the same wrong result suggests the same mistake.
  const result =
    !diagnosis.fault &&
    UNTELLING.includes(diagnosis.problem.code) &&
    diagnosis.evidence?.values?.actual;
  return {
    id: digestOf(JSON.stringify([kind, name, broken, result, Boolean(diagnosis.hidden)])),
    title: home ? `${code(home)}: ${words}` : words.charAt(0).toUpperCase() + words.slice(1),
  };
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

/** The line that it should have printed, for a mistake in wording. Most checks meet such a line. */
function wordedLine({ problem, fault, evidence }: Diagnosis): string | undefined {
  const isWording = fault
    ? fault.flaw === "wording" || fault.flaw === "prompt-printed"
    : problem.code === "missing-line" ||
      (problem.code in WORDING_MESSAGES && problem.code !== "off-by-one");
  return (isWording && evidence?.lines?.expected?.text.trim().replaceAll("`", "'")) || undefined;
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
