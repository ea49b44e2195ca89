import type { Rule, SourceCheck } from "../model/course/assignment.js";
import type { SourceProblem, Violation } from "../model/results/violation.js";
import { reachedFrom } from "../model/source/call-graph.js";
import type { Inspected } from "../model/source/inspected.js";
import type { FunctionFact } from "../model/source/outline.js";
import type { Place } from "../model/source/place.js";

/** What a rule is asked to look at. */
export interface Scope {
  work: Inspected;
  /** The check's own file. */
  entry: string;
  /** The student's files that the check covers. */
  files: string[];
  /** The function that the check names, if it names one. */
  subject?: FunctionFact;
}

export type CheckOf<Name extends Rule["rule"]> = SourceCheck & { rule: Name };

export function within<Fact extends { at: Place }>({ files }: Scope, facts: Fact[]): Fact[] {
  return facts.filter(({ at }) => files.includes(at.file));
}

/** One habit is one violation: it stands at the first place, and names the others. */
export function asOneViolation(facts: { at: Place }[], problem: SourceProblem): Violation[] {
  const [first, ...alsoAt] = facts.map(({ at }) => at);
  return first ? [{ problem, ...first, alsoAt }] : [];
}

/** A violation that stands at the check's function, or else in its file. */
export function atSubject({ subject, entry }: Scope, problem: SourceProblem): Violation[] {
  return [{ problem, ...(subject?.at ?? { file: entry }) }];
}

/** The ids of a function, or of the file's top level, and of all that it leads to. */
export function reachedIds({ work, entry, subject }: Scope): Set<string> {
  const start = subject?.id ?? entry;
  return reachedFrom(work.outline.uses, start).add(start);
}
