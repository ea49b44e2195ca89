/** Tells a fix from edits that only happen to pass. */

import type { Case } from "../../model/course/case.js";
import { casesOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { isEvident } from "../../model/source/flaws.js";
import type { Place } from "../../model/source/place.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { datumOf, keyOf } from "../../model/values/datum.js";
import { sum, unique } from "../../support/collections.js";
import { once } from "../../support/once.js";
import type { Candidate } from "../edits/candidate.js";
import { linesOf, ownNodesOf } from "../source/nodes.js";
import type { SearchBudget } from "./budget.js";
import { hasRun } from "./localisation.js";

export const VETOED = Number.POSITIVE_INFINITY;

/** Of further cases, a fix may fail this share, since the program may have a fault that no case shows. */
const MOST_FAILING = 0.12;

export interface Trialled {
  budget: SearchBudget;
  /** Edits that are already made. */
  given: Candidate[];
  /** The cases that are to be mended as they go with those, with their lines traced. */
  before: Verdict[];
  statements: SyntaxNode[];
  /** Like those cases, with the reference's answers. */
  further(): Promise<Case[]>;
}

/** It mends a slip of wording or an evident flaw, which is wrong whatever else is. */
export function isSure({ operator, cost, pitfall }: Candidate): boolean {
  return (
    (operator === "reword" && cost < 3) ||
    (pitfall !== undefined && (isEvident(pitfall) || cost <= 1))
  );
}

export class LuckCheck {
  private readonly passedBefore = once(async (): Promise<Set<Case>> => {
    const { budget, given, further } = this.trialled;
    return new Set(casesOf((await budget.run(given, await further())).filter(passes)));
  });

  constructor(private readonly trialled: Trialled) {}

  /** What is added to the cost of edits that pass these cases. `isWhole`: they are all the cases. */
  async doubtOf(edits: Candidate[], passing: Case[], isWhole: boolean): Promise<number> {
    if (edits.every((edit) => isSure(edit) && edit.cost <= 1)) return 0;
    const { budget, given } = this.trialled;
    const all = [...given, ...edits];
    const unused = this.doubtOfUnusedCode(
      edits,
      await budget.run(all, casesOf(this.trialled.before), { traces: "lines" }),
    );
    if (unused === VETOED) return VETOED;
    const further = await this.trialled.further();
    const cost = sum(edits, (edit) => (isSure(edit) ? 0 : edit.cost)) + unused;
    if (further.length === 0) return cost > this.evidenceOf(passing, isWhole) ? VETOED : unused;

    const failing = casesOf((await budget.run(all, further)).filter(fails));
    if (failing.length === 0) return unused;
    const before = await this.passedBefore();
    const broken = failing.filter((testCase) => before.has(testCase)).length;
    const mended = further.length - failing.length - (before.size - broken);
    const share = failing.length / further.length;
    const isSmall = cost <= 3 * edits.length && broken === 0 && (mended > 0 || cost === 0);
    const isGood =
      isWhole && share <= MOST_FAILING && broken <= 1 && cost <= this.evidenceOf(passing, true);
    return isGood || isSmall ? unused + 2 + 2 * broken + 6 * share : VETOED;
  }

  /** A fix that steers round the student's code, and above all round a crash, mends nothing in it. */
  private doubtOfUnusedCode(edits: Candidate[], after: Verdict[]): number {
    const { before, statements } = this.trialled;
    const ran = (verdicts: Verdict[], at: Place): boolean => verdicts.some((it) => hasRun(it, at));
    const isEdited = (statement: SyntaxNode): boolean =>
      edits.some(
        ({ node, changes }) =>
          node.file === statement.file &&
          changes.some(
            ({ start, end }) => start < end && start <= statement.start && statement.start < end,
          ),
      );
    const scopes = edits.map(({ node }) => node.scope);
    const used = statements.filter((it) => scopes.includes(it.scope) && ran(before, it.at));
    const unused = used.filter((it) => !ran(after, it.at) && !isEdited(it));
    const crashes = before.flatMap(({ observation }) => {
      const ending = lastEnding(observation);
      return ending.kind === "threw" && ending.error.unknownName ? ending.stack.slice(0, 1) : [];
    });
    if (
      unused.some(({ at }) =>
        crashes.some(({ file, line }) => file === at.file && line === at.line),
      )
    )
      return VETOED;

    const sizeOf = (some: SyntaxNode[]): number =>
      sum(some, (it) => ownNodesOf(it).filter(({ children }) => children.length === 0).length + 1);
    const written = sum(
      edits.filter(({ isBorrowed }) => isBorrowed),
      ({ changes }) => sum(changes, (it) => it.replacement.match(/\w+|[-+*/<>=%]+/g)?.length ?? 0),
    );
    const lost =
      sizeOf(unused) +
      sizeOf(
        used.filter(
          (it) =>
            isEdited(it) &&
            edits.some(
              ({ isBorrowed, node }) =>
                isBorrowed && node.start <= it.start && linesOf(node)[1] >= it.at.line,
            ),
        ),
      );
    const kept = sizeOf(used) - lost;
    return lost > kept || written > Math.max(kept, 6) ? VETOED : 0.8 * unused.length;
  }

  /** The dearest edits that these cases can vouch for by themselves. */
  private evidenceOf(passing: Case[], isWhole: boolean): number {
    const wasFailing = casesOf(this.trialled.before.filter(fails));
    const results = unique(passing.map(resultOf));
    const mended = passing.filter((testCase) => wasFailing.includes(testCase));
    const bits = sum(results, (result) => Math.min(result.length, 3)) / 2;
    return (
      Number(globalThis.process?.env.EV ?? 0) +
      (isWhole
        ? 7 + Math.min(bits, 5) + Math.min(mended.length, 4) / 2
        : 2.6 + Math.min(mended.length, 3) / 2)
    );
  }
}

function resultOf({ steps }: Case): string {
  return steps
    .map(({ returns, transcript }) => {
      const datum = returns && datumOf(returns);
      return (
        (typeof datum === "boolean" ? Number(datum) : returns ? keyOf(datum) : "") +
        transcript.map(({ text }) => text).join("")
      );
    })
    .join("");
}
