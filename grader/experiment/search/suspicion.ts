/** Where a fault can be, by what ran and what passed. */

import { isImport } from "../../model/course/case.js";
import type { CandidateEdit, Clues } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { type Inspected, subjectOfCase, trustedFunctions } from "../../model/source/inspected.js";
import { isWithin } from "../../model/source/outline.js";
import type { EditSyntax, Flaw, Syntax, SyntaxNode } from "../../model/source/syntax.js";
import { allIn, lineAt, linkNodes } from "../../model/source/syntax-nodes.js";
import { groupBy, sortedBy } from "../../support/collections.js";
import { isEvident, leadsIn } from "../edits/leads.js";

export interface Source {
  work: Inspected;
  syntax: Record<string, Syntax>;
  book: EditSyntax;
}

/** No trace has the lines of a method with one of these. */
const KEEP_FROM_RUNNING: Flaw[] = ["not-initialiser", "no-self"];

function ranAny(
  { observation: { trace } }: Verdict,
  { at, lines: [first, last] }: CandidateEdit,
): boolean {
  return trace?.lines[at.file]?.some((line) => line >= first && line <= last) ?? false;
}

/** Finds the leads for a failing case, in code that it runs and that no passing checks vouch for. */
export function leadFinder(
  { work, syntax, book }: Source,
  verdicts: Verdict[],
  coverage: Verdict[],
): (probe: Verdict) => CandidateEdit[] {
  const roots = work.outline.files.flatMap((file) => {
    const tree = syntax[file.path];
    return tree ? [linkNodes(tree, file)] : [];
  });
  const spared = [
    ...trustedFunctions(verdicts, work),
    ...work.outline.functions.filter(({ unwritten }) => unwritten),
  ];
  const isSpared = ({ file, start }: SyntaxNode): boolean =>
    spared.some((fact) => isWithin(fact, { file: file.path, line: lineAt(file.text, start) }));
  const withoutDefaults = (node: SyntaxNode): SyntaxNode[] =>
    node.role === "parameter" ? [node] : [node, ...node.children.flatMap(withoutDefaults)];
  const nodes = roots.flatMap(withoutDefaults).filter((node) => !isSpared(node));
  const functions = roots.flatMap((root) => allIn(root, "function"));
  const loose = work.outline.statements.filter(({ defines }) => defines.length === 0);
  const failing = coverage.filter(({ outcome }) => outcome !== "passed");
  const shares = new Map<string, number>();
  /** Ochiai's measure, negated: highest for a line that all failing cases run, and no other. */
  const innocenceOf = (file: string, line: number): number => {
    const count = (among: Verdict[]): number =>
      among.filter(({ observation }) => observation.trace?.lines[file]?.includes(line)).length;
    const share =
      shares.get(`${file} ${line}`) ?? -count(failing) / Math.sqrt(count(coverage) || 1);
    shares.set(`${file} ${line}`, share);
    return share;
  };
  /** A condition is as suspect as any line that it leads to. */
  const innocence = ({ at, governs, lines: [first, last] }: CandidateEdit): number => {
    const lines = governs
      ? Array.from({ length: last - first + 1 }, (_, offset) => first + offset)
      : [at.line];
    return Math.min(...lines.map((line) => innocenceOf(at.file, line)));
  };
  return (probe) => {
    const subject = subjectOfCase(probe.testCase, work);
    const reached = subject && reachedFrom(work.outline.uses, subject.id);
    const isBeside = ({ at }: CandidateEdit): boolean => {
      // Only a loose statement, or its guard, can be to blame for what runs on import.
      if (isImport(probe.testCase)) return !loose.some((statement) => isWithin(statement, at));
      const outer = work.outline.functions.find((fact) => fact.topLevel && isWithin(fact, at));
      return (
        reached !== undefined && outer !== undefined && outer !== subject && !reached.has(outer.id)
      );
    };
    const mayMatter = (lead: CandidateEdit): boolean =>
      !probe.observation.trace || ranAny(probe, lead) || KEEP_FROM_RUNNING.includes(lead.flaw);
    const leads = leadsIn(nodes, { book, probe, functions }).filter(
      (lead) => !isBeside(lead) && mayMatter(lead),
    );
    return sortedBy(leads, (lead) => [lead.tier, innocence(lead)]).map(
      ({ tier: _tier, ...lead }) => lead,
    );
  };
}

/** Evident flaws on lines that failing cases run. */
export function suspectsAmong(
  leads: CandidateEdit[],
  coverage: Verdict[],
  failing: string[],
): Clues["suspects"] {
  const lines = groupBy(leads.filter(isEvident), ({ at }) => `${at.file} ${at.line}`);
  return [...lines.values()].flatMap(([lead]) => {
    const own: CandidateEdit = { ...lead, lines: [lead.at.line, lead.at.line] };
    const checks = coverage
      .filter((verdict) => ranAny(verdict, own))
      .map(({ testCase }) => testCase.id)
      .filter((id) => failing.includes(id));
    return checks.length > 0 ? [{ ...lead, checks }] : [];
  });
}
