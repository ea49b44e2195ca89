/** Tells a fix from edits that only happen to pass. */

import { type Case, isDialogue } from "../../model/course/case.js";
import { casesOf, crashOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Edit } from "../../model/source/edit.js";
import { isEvident } from "../../model/source/flaws.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { datumOf, keyOf } from "../../model/values/datum.js";
import { sum, unique } from "../../support/collections.js";
import { once } from "../../support/once.js";
import type { Candidate } from "../edits/candidate.js";
import { pitfallsIn } from "../flaws/pitfalls.js";
import { madeIdle } from "../source/liveness.js";
import { statementsOf } from "../source/nodes.js";
import type { Usage } from "../values/expressions.js";
import type { Ingredients } from "../values/ingredients.js";
import { editsOf, type SearchBudget } from "./budget.js";
import { hasRun } from "./localisation.js";
import { takesShortcut } from "./shortcuts.js";

const VETOED = Number.POSITIVE_INFINITY;

/** Of further cases, a fix may fail this share, since the program may have a fault that no case shows. */
const MOST_FAILING = 0.1;
/** As much as three cases with long results vouch for. */
const RICH = 11;

/** The cases of one function or program, which are mended together. */
export interface Group {
  budget: SearchBudget;
  /** Edits that are already made. */
  given: Candidate[];
  /** The cases that are to be mended as they go with those, with their lines traced. */
  before: Verdict[];
  statements: SyntaxNode[];
  ingredients: Ingredients;
  /** Like those cases, with the reference's answers. */
  further(): Promise<Case[]>;
  breaksBan(edits: Edit[]): Promise<boolean>;
}

/** It mends a slip of wording or an evident flaw, which is wrong whatever else is. */
export function isSure({ operator, cost, pitfall }: Candidate): boolean {
  return (
    (operator === "reword" && cost < 3) ||
    (pitfall !== undefined && (isEvident(pitfall) || cost <= 1))
  );
}

/** How well the cases bear a fix out. */
export interface Support {
  /** It leaves code unused or an evident flaw in place, fails a further case, or has few cases to go by. */
  isWeak: boolean;
  /** It mends several long results or dialogues. */
  isRich?: boolean;
  /** There are further cases, and they all pass. */
  isConfirmed?: boolean;
}

export interface Judgement {
  /** What is added to the cost of the edits. */
  doubt: number;
  /** A few of the further cases that they fail, and one that they pass. */
  failing: Verdict[];
  support: Support;
}

export class LuckCheck {
  shortcuts: Usage[] = [];
  private readonly passedBefore = once(async (): Promise<Set<Case>> => {
    const { budget, given, further } = this.group;
    return new Set(casesOf((await budget.run(given, await further())).filter(passes)));
  });

  constructor(private readonly group: Group) {}

  async judge({
    edits,
    verdicts,
  }: {
    edits: Candidate[];
    verdicts: Verdict[];
  }): Promise<Judgement> {
    const { budget, given, before } = this.group;
    const only = (doubt: number, more: Partial<Support> = {}): Judgement => ({
      doubt,
      failing: [],
      support: { ...more, isWeak: doubt > 0 || more.isWeak === true },
    });
    const guessed = sum(edits, (edit) => (isSure(edit) ? 0 : edit.cost));
    const own = verdicts.filter(({ testCase }) => casesOf(before).includes(testCase));
    const mended = before.filter(
      (it) => fails(it) && casesOf(own.filter(passes)).includes(it.testCase),
    );
    const isWhole = own.every(passes);
    if (edits.every((edit) => isSure(edit) && edit.cost <= 1)) return only(0);
    if (!isWhole && guessed > dearestPartial(edits, mended)) return only(VETOED);

    const all = [...given, ...edits];
    if (await this.group.breaksBan(editsOf(edits))) return only(VETOED);
    const after = await budget.run(all, casesOf(before), { traces: "lines" });
    const unused =
      this.doubtOfUnusedCode(edits, after) + (isWhole ? this.doubtOfFlawsLeft(all) : 0);
    const cost = guessed + unused;
    if (!isWhole && cost > dearestPartial(edits, mended)) return only(VETOED);
    // So small an edit hardly mends several rich cases by luck, and further cases take time to make.
    const talks = casesOf(own).filter(isDialogue).length >= 3;
    const isRich = talks || dearestWhole(mended, mended) >= RICH;
    const isPlain = isWhole && cost <= (talks ? 4 : 3.2) && isRich;
    const further = unused === VETOED || isPlain ? [] : await this.group.further();
    const guesses = edits.filter((edit) => !isSure(edit)).length;
    // In a very short function, there are fewer edits to be lucky with.
    const brevity = Math.max(
      0,
      3 - Math.log2(statementsOf((edits[0] as Candidate).node.scope).length),
    );
    const margin = isWhole ? dearestWhole(own, mended) + brevity - cost - 1.5 * (guesses - 1) : 0;
    const isVouchedFor = margin >= 0;
    if (further.length === 0)
      return only(isVouchedFor ? unused : VETOED, { isRich, isWeak: margin < 1 });

    const tried = await budget.run(all, further);
    const failing = tried.filter(fails);
    if (failing.length === 0) return only(unused, { isRich, isConfirmed: true });
    const passed = await this.passedBefore();
    const broken = failing.filter(({ testCase }) => passed.has(testCase)).length;
    // Of those that failed before, the share that now pass.
    const mendedShare = 1 - (failing.length - broken) / (further.length - passed.size || 1);
    const isSmall = cost === 0 || ((!isWhole || cost <= 3 * edits.length) && mendedShare > 0);
    const isGood =
      isWhole &&
      isVouchedFor &&
      (mendedShare >= 0.5 || failing.length <= MOST_FAILING * further.length);
    return {
      support: { isWeak: true, isRich },
      doubt:
        broken === 0 && (isGood || isSmall)
          ? unused + 4 + (6 * failing.length) / further.length
          : VETOED,
      failing: [
        ...failing.slice(0, 2),
        ...failing.slice(2).slice(-1),
        ...tried.filter(passes).slice(-1),
      ],
    };
  }

  /** To pass with an evident flaw still there is often to make up for it elsewhere. */
  private doubtOfFlawsLeft(edits: Candidate[]): number {
    const { statements, before, ingredients } = this.group;
    const isLeft = (statement: SyntaxNode): boolean =>
      before.some((it) => fails(it) && hasRun(it, statement.at)) &&
      !edits.some(({ node }) => node.statement === statement) &&
      pitfallsIn(statement, ingredients).some(isEvident);
    return statements.some(isLeft) ? 2 : 0;
  }

  /** A fix that steers round the student's code mends nothing in it, nor does one that swaps in the reference. */
  doubtOfUnusedCode(edits: Candidate[], after: Verdict[]): number {
    const { statements } = this.group;
    const before = this.group.before.filter((it) => casesOf(after).includes(it.testCase));
    const ran = (verdicts: Verdict[], { at }: SyntaxNode): boolean =>
      verdicts.some((it) => hasRun(it, at));
    const isReplacedBy = (some: Candidate[], { file, start }: SyntaxNode): boolean =>
      some.some(
        (it) =>
          it.node.file === file &&
          it.changes.some((change) => change.start <= start && start < change.end),
      );
    const used = statements.filter(
      (it) => edits.some(({ node }) => node.scope === it.scope) && ran(before, it),
    );
    const idle = unique(edits.map(({ node }) => node.scope)).flatMap((scope) =>
      madeIdle(
        scope,
        edits.flatMap(({ node, changes }) => (node.file === scope.file ? changes : [])),
      ),
    );
    const isUnused = (it: SyntaxNode): boolean =>
      idle.includes(it) || (!ran(after, it) && it.kind !== "throw");
    const unused = used.filter((it) => isUnused(it) && !isReplacedBy(edits, it));
    const lacksName = ({ at }: SyntaxNode): boolean =>
      before.some(({ observation }) => {
        const ending = lastEnding(observation);
        return (
          ending.kind === "threw" && ending.error.unknownName && ending.stack[0]?.line === at.line
        );
      });
    const wordsIn = (text: string): number => text.match(/\w+|[-+*/<>=%]+/g)?.length ?? 0;
    const sizeOf = (some: SyntaxNode[]): number =>
      sum(some, ({ text }) => wordsIn(text.split("\n")[0] ?? ""));
    const borrowed = edits.filter(({ isBorrowed }) => isBorrowed);
    const written = sum(
      borrowed.flatMap(({ changes }) => changes),
      (it) => wordsIn(it.replacement),
    );
    const lost =
      sizeOf(unused) +
      sizeOf(
        used.filter(
          (it) =>
            isReplacedBy(borrowed, it) &&
            !borrowed.some(({ node }) => node.statement === it && node !== it),
        ),
      );
    const kept = sizeOf(used) - lost;
    return unused.some((it) => !ran(after, it) && lacksName(it)) ||
      lost > kept ||
      written > Math.max(kept, 8)
      ? VETOED
      : 0.5 * unused.length +
          (unused.length > 0 ? 1.5 : 0) +
          (idle.some(({ role }) => role === "parameter") ? 4 : 0) +
          (edits.some((edit) => this.shortcuts.some((it) => takesShortcut(edit, it))) ? 2 : 0);
  }
}

/** The dearest edits that these cases can vouch for by themselves. A truth says less than a list. */
function dearestWhole(verdicts: Verdict[], mended: Verdict[]): number {
  const bits = sum(
    unique(casesOf(verdicts).map(resultOf)),
    ({ length }) => Math.min(length, 3) / 2,
  );
  const cases = 0.45 * Math.min(verdicts.length, 12) + 0.9 * Math.min(mended.length, 4);
  return Math.max(2.3 * Math.min(bits, 5) + cases - 3, 4.1);
}

/** Nearly any edit mends some case by luck. That is less so of one to the line at which the case crashes. */
function dearestPartial(edits: Candidate[], mended: Verdict[]): number {
  const isAtCrash = ({ node }: Candidate): boolean =>
    mended.some((it) => crashOf(it)?.line === node.at.line);
  const weightOf = ({ testCase }: Verdict): number =>
    isDialogue(testCase) ? 2 : Math.min(resultOf(testCase).length, 2) / 2;
  return (
    0.9 +
    0.9 * Math.min(sum(mended, weightOf), 4) +
    (edits.every(({ isAligned }) => isAligned) ? 1.5 : 0) +
    (edits.some(isAtCrash) && !edits.some((it) => it.pitfall) ? 2.5 : 0)
  );
}

function resultOf({ steps }: Case): string {
  const results = steps.map(({ returns, transcript }) => {
    const datum = returns ? datumOf(returns) : "";
    return [
      typeof datum === "boolean" ? Number(datum) : keyOf(datum),
      ...transcript.map((it) => it.text),
    ];
  });
  return results.flat().join("");
}
