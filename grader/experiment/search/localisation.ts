/** Where a fault can be, by what ran and what passed. */

import { isImport } from "../../model/course/case.js";
import { fails, type Row, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { type Inspected, subjectOfCase, trustedFunctions } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { type FunctionFact, isWithin } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { groupBy } from "../../support/collections.js";
import { assignmentIn, bodyOf, isExpression, linesOf, ownNodesOf } from "../source/nodes.js";

export interface Suspect {
  statement: SyntaxNode;
  /** What is added to the cost of an edit there, when edits are put in order. */
  distance: number;
  /** No failing case runs it, so it matters only if it should stand elsewhere. */
  isUnreached: boolean;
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

/** Those that pass all their own cases, and those that are not written yet. */
export function sparedFunctions(known: Verdict[], work: Inspected): FunctionFact[] {
  return [...trustedFunctions(known, work), ...work.outline.functions.filter((it) => it.unwritten)];
}

/** It looks only in code that a failing case uses, and that no passing checks vouch for. */
export function suspectsOf(
  statements: SyntaxNode[],
  evidence: Evidence,
  work: Inspected,
): Suspect[] {
  const { target, coverage, known } = evidence;
  const { functions, uses, statements: topLevel } = work.outline;
  const spared = sparedFunctions(known, work);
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
  const nearness = nearnessTo(target, statements);
  return statements.flatMap((statement) => {
    const { at } = statement;
    if (!isReached(statement) || spared.some((fact) => isWithin(fact, at))) return [];
    // A condition is as suspect as any line that it leads to.
    const [first, last] = linesOf(statement);
    const lines = Array.from(
      { length: Math.min(last - first + 1, 20) },
      (_, offset) => first + offset,
    );
    const own = Math.max(...lines.map((line) => suspicion.get(`${at.file} ${line}`) ?? 0));
    const isUnreached = own === 0 && !/^(function|class)$/.test(statement.kind);
    return {
      statement,
      isUnreached,
      distance: (isUnreached ? 1 : 2 * (1 - own / highest)) + nearness(statement),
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

/**
 * How far each statement is from where a case first goes wrong. Wrong values come of the statements
 * that set them, and a dialogue that takes another turn comes of a condition.
 */
function nearnessTo(verdict: Verdict, statements: SyntaxNode[]): (statement: SyntaxNode) => number {
  const ending = lastEnding(verdict.observation);
  const events = verdict.observation.trace?.events ?? [];
  const rows = verdict.steps.flatMap((step) => step.rows);
  const at =
    [
      rows.findIndex(({ match }) => match === "different"),
      rows.findIndex(({ match }) => match === "slip"),
    ].find((index) => index >= 0) ?? -1;
  const stackOf = (row?: Row): Place[] => row?.actual?.origins.flatMap(({ stack }) => stack) ?? [];
  const troubled = [...stackOf(rows[at]), ...(at < 0 && "stack" in ending ? ending.stack : [])];
  const isAmong = (places: Place[], { at }: SyntaxNode): boolean =>
    places.some(({ file, line }) => file === at.file && line === at.line);
  if (at < 0) return (statement) => (isAmong(troubled, statement) ? 0 : 0.5);

  const { expected, actual } = rows[at] as Row;
  const isTurn =
    !expected ||
    !actual ||
    expected.text.slice(0, 3) !== actual.text.slice(0, 3) ||
    expected.typed !== actual.typed;
  const namesOf = (statement: SyntaxNode): string[] =>
    ownNodesOf(statement).flatMap((it) => (it.kind === "name" && isExpression(it) ? it.text : []));
  const read = statements
    .filter((it) => isAmong(troubled, it) || (isTurn && it.field("condition")))
    .flatMap(namesOf);
  const printedRightly = rows
    .slice(0, at)
    .flatMap((row) => (row.match === "same" ? stackOf(row).slice(0, 1) : []));
  const inTime = events.filter(({ shown }) => shown <= at);
  const justBefore = inTime.filter(({ shown }) => shown === at);
  return (statement) => {
    const target = assignmentIn(statement)?.field("target");
    const isLate =
      inTime.length < events.length &&
      statement.scope !== statement.root &&
      !isAmong(inTime, statement);
    const governs =
      statement.kind === "if" && bodyOf(statement).some((it) => isAmong(troubled, it));
    // What only starts the program has done its part once anything is printed rightly.
    if (at > 0 && !target && statement.scope === statement.root && startsOnly(statement))
      return 2.5;
    if (statement.field("condition")) return (isTurn ? -Number(governs) : 1) + Number(isLate);
    if (isAmong(troubled, statement)) return isTurn ? 1 : 0.3;
    if (isAmong(printedRightly, statement) && !target) return 2.5;
    if (isTurn && isAmong(justBefore, statement)) return 0.3;
    // A call that stands alone may change what it is given, or have a result that belongs there.
    const set = target
      ? namesIn(target.text).slice(0, 1)
      : statement.kind === "expression"
        ? namesOf(statement)
        : [];
    return (set.some((name) => read.includes(name)) ? 0.7 : 1.5) + Number(isLate);
  };
}

/** It calls one function with nothing, under any guard. */
function startsOnly(statement: SyntaxNode): boolean {
  const lines = statement.kind === "if" ? bodyOf(statement) : [statement];
  return lines.length === 1 && /^(await )?\w+\(\);?$/.test(lines[0]?.text ?? "");
}
