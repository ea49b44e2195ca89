import type { Violation } from "../../model/results/violation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import type { Inspected } from "../../model/source/inspected.js";
import type { Use } from "../../model/source/outline.js";
import { edgesOnCycles } from "../flow/cycles.js";
import { ownCalls } from "../flow/own-calls.js";
import type { Scope } from "../rule.js";

export function mustRecurse({ work, subject }: Scope): Violation[] {
  if (!subject) return [];
  const { uses } = work.outline;
  const reached = reachedFrom([...uses, ...ownCalls(work)], subject.id);
  // `self.next.size()` in `size` is most likely recursion, and the student has the benefit.
  const likely = uses.some(({ from, to, idle }) => from === subject.id && to === from && !idle);
  if (likely || recursiveCalls(work).some(({ to }) => reached.has(to))) return [];
  return [{ problem: { code: "must-recurse", name: subject.name }, ...subject.at }];
}

/** Each of the student's calls that certainly can lead back to the function in which it stands. */
export function recursiveCalls(work: Inspected): Use[] {
  const certain = ownCalls(work).filter(({ doubtful }) => !doubtful);
  return edgesOnCycles(certain)
    .filter(({ at }) => work.outline.files.some(({ path }) => path === at.file))
    .sort(({ at: a }, { at: b }) => a.line - b.line);
}
