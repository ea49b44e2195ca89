/** Edits can pass by going round the student's code, and then mend nothing in it. */

import { casesOf, crashOf, fails, hasRun, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { isEvident } from "../../model/source/flaws.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { sum, unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { pitfallsIn } from "../flaws/pitfalls.js";
import { madeIdle } from "../source/liveness.js";
import type { Ingredients } from "../values/ingredients.js";

export const VETOED = Number.POSITIVE_INFINITY;

/** The program before the edits. */
export interface Unedited {
  /** The cases that are to be mended, with their lines traced. */
  before: Verdict[];
  statements: SyntaxNode[];
  ingredients: Ingredients;
}

/** For code that the edits leave unused. `after` are some of the cases with the edits, their lines traced. */
export function doubtOfUnusedCode(
  edits: Candidate[],
  after: Verdict[],
  unedited: Unedited,
): number {
  const before = unedited.before.filter((it) => casesOf(after).includes(it.testCase));
  const ran = (verdicts: Verdict[], { at }: SyntaxNode): boolean =>
    verdicts.some((it) => hasRun(it, at));
  const scopes = unique(edits.map(({ node }) => node.scope));
  const used = unedited.statements.filter((it) => scopes.includes(it.scope) && ran(before, it));
  const idle = scopes.flatMap((scope) => madeIdle(scope, changesIn(scope, edits)));
  const unused = used
    .filter((it) => idle.includes(it) || (!ran(after, it) && it.kind !== "throw"))
    .filter((it) => !isReplaced(it, edits));
  const hidesCrash = unused.some(
    (it) => !ran(after, it) && before.some((verdict) => lacksNameAt(it, verdict)),
  );
  if (hidesCrash || losesMostCode(edits, used, unused)) return VETOED;
  const ignoresParameter = idle.some(({ role }) => role === "parameter");
  return (unused.length > 0 ? 1.5 + 0.5 * unused.length : 0) + (ignoresParameter ? 4 : 0);
}

/** To pass with an evident flaw still there is often to make up for it elsewhere. */
export function leavesEvidentFlaw(
  edits: Candidate[],
  { statements, before, ingredients }: Unedited,
): boolean {
  return statements.some(
    (statement) =>
      before.some((it) => fails(it) && hasRun(it, statement.at)) &&
      !edits.some(({ node }) => node.statement === statement) &&
      pitfallsIn(statement, ingredients).some(isEvident),
  );
}

/** Whether more of it is dropped or is the reference's than is the student's own. */
function losesMostCode(edits: Candidate[], used: SyntaxNode[], unused: SyntaxNode[]): boolean {
  const wordsIn = (text: string): number => text.match(/\w+|[-+*/<>=%]+/g)?.length ?? 0;
  const sizeOf = (some: SyntaxNode[]): number =>
    sum(some, ({ text }) => wordsIn(text.split("\n")[0] ?? ""));
  const borrowed = edits.filter(({ isBorrowed }) => isBorrowed);
  const isOnlyAmended = (statement: SyntaxNode): boolean =>
    borrowed.some(({ node }) => node.statement === statement && node !== statement);
  const lost = sizeOf([
    ...unused,
    ...used.filter((it) => isReplaced(it, borrowed) && !isOnlyAmended(it)),
  ]);
  const kept = sizeOf(used) - lost;
  const written = sum(borrowed, ({ changes }) => sum(changes, (it) => wordsIn(it.replacement)));
  return lost > kept || written > Math.max(kept, 8);
}

function changesIn({ file }: SyntaxNode, edits: Candidate[]): Candidate["changes"] {
  return edits.flatMap(({ node, changes }) => (node.file === file ? changes : []));
}

function isReplaced(node: SyntaxNode, edits: Candidate[]): boolean {
  return changesIn(node, edits).some(({ start, end }) => start <= node.start && node.start < end);
}

function lacksNameAt({ at }: SyntaxNode, verdict: Verdict): boolean {
  const ending = lastEnding(verdict.observation);
  return (
    ending.kind === "threw" &&
    ending.error.unknownName !== undefined &&
    crashOf(verdict)?.line === at.line
  );
}
