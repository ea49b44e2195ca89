/** Where a fault can be, by what ran and what passed. */

import { isImport } from "../../model/course/case.js";
import type { CandidateEdit, SearchEvidence } from "../../model/results/experiments.js";
import { fails, idsOf, type Verdict } from "../../model/results/verdict.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import type { Flaw } from "../../model/source/flaws.js";
import { type Inspected, subjectOfCase, trustedFunctions } from "../../model/source/inspected.js";
import { isWithin } from "../../model/source/outline.js";
import type { EditSyntax, SyntaxNode } from "../../model/source/syntax.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import { candidatesAt, isEvident } from "../edits/candidates.js";
import { MOST_NAMES } from "../edits/operator.js";

export interface ParsedWork {
  work: Inspected;
  /** The tree of each of the student's files. */
  roots: SyntaxNode[];
  editSyntax: EditSyntax;
}

/** Gives the edits that may fix a failing case, the likeliest first. */
export type CandidateFinder = (failedCase: Verdict) => CandidateEdit[];

/** Those of some 500 lines. In longer work, only the most suspect are edited. */
const MOST_NODES = 4000;
/** No trace has the lines of a method with one of these. */
const KEEP_FROM_RUNNING: Flaw[] = ["not-initialiser", "no-self"];

/** It looks only in code that the case runs, and that no passing checks vouch for. */
export function candidateFinder(
  { work, roots, editSyntax }: ParsedWork,
  verdicts: Verdict[],
  coverage: Verdict[],
): CandidateFinder {
  const { outline } = work;
  const spared = [
    ...trustedFunctions(verdicts, work),
    ...outline.functions.filter(({ unwritten }) => unwritten),
  ];
  const suspicionOf = suspicionByLine(coverage);
  const editable = roots
    .flatMap((root) => root.descendants())
    .filter((node) => !spared.some((fact) => isWithin(fact, node.at)));
  const bySuspicion = sortedBy(editable, ({ at }) => [
    -(suspicionOf.get(`${at.file} ${at.line}`) ?? 0),
  ]);
  const nodes = editable.length > MOST_NODES ? bySuspicion.slice(0, MOST_NODES) : editable;
  const functions = roots.flatMap((root) => root.descendants("function")).slice(0, MOST_NAMES);
  const loose = outline.statements.filter(({ defines }) => defines.length === 0);
  /** A condition is as suspect as any line that it leads to. */
  const suspicion = ({ at, governs, lines: [first, last] }: CandidateEdit): number => {
    const lines = governs
      ? Array.from({ length: last - first + 1 }, (_, offset) => first + offset)
      : [at.line];
    return Math.max(...lines.map((line) => suspicionOf.get(`${at.file} ${line}`) ?? 0));
  };
  return (failedCase) => {
    const { testCase, observation } = failedCase;
    const subject = subjectOfCase(testCase, work);
    const reached = subject && reachedFrom(outline.uses, subject.id);
    const isReached = ({ at }: CandidateEdit): boolean => {
      // Only a loose statement, or its guard, can be to blame for what runs on import.
      if (isImport(testCase)) return loose.some((statement) => isWithin(statement, at));
      const outer = outline.functions.find((fact) => fact.topLevel && isWithin(fact, at));
      return !reached || !outer || outer === subject || reached.has(outer.id);
    };
    const mayMatter = ({ at, lines, flaw }: CandidateEdit): boolean =>
      !observation.trace || ranAny(failedCase, at.file, lines) || KEEP_FROM_RUNNING.includes(flaw);
    const ranked = candidatesAt(nodes, { editSyntax, failedCase, functions }).filter(
      ({ candidate }) => isReached(candidate) && mayMatter(candidate),
    );
    return sortedBy(ranked, ({ tier, candidate }) => [tier, -suspicion(candidate)]).map(
      ({ candidate }) => candidate,
    );
  };
}

/** Evident flaws on lines that the failing cases run. */
export function suspectsAmong(
  candidates: CandidateEdit[],
  failing: Verdict[],
): SearchEvidence["suspects"] {
  const lines = groupBy(candidates.filter(isEvident), ({ at }) => `${at.file} ${at.line}`);
  return [...lines.values()].flatMap(([candidate]) => {
    const { file, line } = candidate.at;
    const checks = idsOf(failing.filter((verdict) => ranAny(verdict, file, [line, line])));
    return checks.length > 0 ? { ...candidate, checks } : [];
  });
}

/** Ochiai's measure: highest for a line that all failing cases run, and no other. */
function suspicionByLine(coverage: Verdict[]): Map<string, number> {
  const runs = coverage.flatMap(({ outcome, observation }) =>
    Object.entries(observation.trace?.lines ?? {}).flatMap(([file, lines]) =>
      lines.map((line) => ({ key: `${file} ${line}`, outcome })),
    ),
  );
  const byLine = [...groupBy(runs, ({ key }) => key)];
  return new Map(
    byLine.map(([key, all]) => [key, all.filter(fails).length / Math.sqrt(all.length)]),
  );
}

function ranAny({ observation }: Verdict, file: string, [first, last]: [number, number]): boolean {
  return observation.trace?.lines[file]?.some((line) => line >= first && line <= last) ?? false;
}
