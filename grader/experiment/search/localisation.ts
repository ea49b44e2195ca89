/** Where a fault can be, by what ran and what passed. */

import { isImport } from "../../model/course/case.js";
import { fails, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { type Inspected, subjectOfCase, trustedFunctions } from "../../model/source/inspected.js";
import { isWithin } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { groupBy } from "../../support/collections.js";
import { assignmentIn, linesOf, ownNodesOf } from "../source/nodes.js";

export interface Suspect {
  statement: SyntaxNode;
  /** What is added to the cost of an edit there, when edits are put in order. */
  distance: number;
}

/** What is known of one version of the program. */
export interface Evidence {
  /** The failing case that is to be mended first, traced. */
  target: Verdict;
  /** Any cases with their lines traced. */
  coverage: Verdict[];
  /** The latest verdict of each case. */
  known: Verdict[];
}

/** It looks only in code that a failing case runs, and that no passing checks vouch for. */
export function suspectsOf(
  statements: SyntaxNode[],
  evidence: Evidence,
  work: Inspected,
): Suspect[] {
  const { target, coverage, known } = evidence;
  const { functions, uses, statements: topLevel } = work.outline;
  const spared = [...trustedFunctions(known, work), ...functions.filter((it) => it.unwritten)];
  const subject = subjectOfCase(target.testCase, work);
  const reached = subject && reachedFrom(uses, subject.id);
  const loose = topLevel.filter(({ defines }) => defines.length === 0);
  const isReached = ({ at }: SyntaxNode): boolean => {
    // Only a loose statement, or its guard, can be to blame for what runs on import.
    if (isImport(target.testCase)) return loose.some((statement) => isWithin(statement, at));
    const outer = functions.find((fact) => fact.topLevel && isWithin(fact, at));
    return !reached || !outer || outer === subject || reached.has(outer.id);
  };
  const suspicion = suspicionByLine(coverage);
  const highest = Math.max(...suspicion.values(), 1e-9);
  const troubled = troubledPlaces(target);
  const inTime = linesBeforeTrouble(target);
  return statements.flatMap((statement) => {
    const { at } = statement;
    if (!isReached(statement) || spared.some((fact) => isWithin(fact, at))) return [];
    // A condition is as suspect as any line that it leads to.
    const [first, last] = linesOf(statement);
    const lines = Array.from(
      { length: Math.min(last - first + 1, 20) },
      (_, offset) => `${at.file} ${first + offset}`,
    );
    const isDefinition = /^(function|class)$/.test(statement.kind);
    const own = Math.max(...lines.map((line) => suspicion.get(line) ?? 0));
    // A case that fails later may yet need a line that none has run so far.
    if (own === 0 && !isDefinition && statement.parent?.parent?.kind !== "if") return [];
    const isSetUp = isDefinition || (statement.scope === statement.root && assignmentIn(statement));
    const isLate = inTime && !isSetUp && !inTime.has(`${at.file} ${at.line}`);
    const ownLast = Math.max(
      ...ownNodesOf(statement)
        .slice(1)
        .map((node) => node.at.line),
      first,
    );
    const isTroubled = troubled.some((place) => isWithin({ at, lastLine: ownLast }, place));
    return {
      statement,
      distance: 2.5 * (1 - own / highest) + (isLate ? 1.5 : 0) + (isTroubled ? 0 : 0.7),
    };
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

export function crashOf({ observation }: Verdict): Place | undefined {
  const ending = lastEnding(observation);
  return ending.kind === "threw" ? ending.stack[0] : undefined;
}

/** The lines that were running as it first went wrong. */
function troubledPlaces(verdict: Verdict): Place[] {
  const ending = lastEnding(verdict.observation);
  const wrong = verdict.steps.flatMap(({ rows }) => rows).find(({ match }) => match !== "same");
  if (wrong) return wrong.actual?.origins.flatMap(({ stack }) => stack) ?? [];
  return "stack" in ending ? ending.stack : (verdict.observation.trace?.events.slice(-1) ?? []);
}

/** For a dialogue that goes wrong, where the trace reaches that far. */
function linesBeforeTrouble({ steps, observation }: Verdict): Set<string> | undefined {
  const wrong = steps.flatMap(({ rows }) => rows).findIndex(({ match }) => match !== "same");
  const events = observation.trace?.events ?? [];
  if (wrong < 0 || !events.some(({ shown }) => shown > wrong)) return undefined;
  return new Set(
    events.flatMap(({ file, line, shown }) => (shown > wrong ? [] : `${file} ${line}`)),
  );
}

export function hasRun({ observation }: Verdict, { file, line }: Place): boolean {
  return observation.trace?.lines[file]?.includes(line) ?? false;
}
