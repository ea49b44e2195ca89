/** Tells a fix from edits that only happen to pass. */

import { type Case, isDialogue } from "../../model/course/case.js";
import { casesOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import type { Edit } from "../../model/source/edit.js";
import { sum } from "../../support/collections.js";
import { once } from "../../support/once.js";
import { type Candidate, isSure } from "../edits/candidate.js";
import type { Attempt } from "../search/attempts.js";
import { editsOf, type SearchBudget } from "../search/budget.js";
import type { Usage } from "../values/expressions.js";
import type { Support } from "./certainty.js";
import { doubtOfUnusedCode, leavesEvidentFlaw, type Unedited, VETOED } from "./detours.js";
import { takesShortcut } from "./shortcuts.js";
import { areRich, maxCostOfFix, maxCostOfPartialFix } from "./vouching.js";

/** Of further cases, a fix may fail this share, since the program may have a fault that no case shows. */
const MOST_FAILING = 0.1;

/** The cases of one function or program, which are mended together. */
export interface Group extends Unedited {
  budget: SearchBudget;
  /** Edits that are already made. */
  given: Candidate[];
  /** Like those cases, with the reference's answers. */
  further(): Promise<Case[]>;
  breaksBan(edits: Edit[]): Promise<boolean>;
}

interface Judgement extends Support {
  /** What is added to the cost of the edits. */
  doubt: number;
  /** A few of the further cases that they fail, and one that they pass. */
  failing?: Verdict[];
}

export class LuckCheck {
  /** The library calls that would do this group's whole task. */
  shortcuts: Usage[] = [];
  private readonly passedBefore = once(async (): Promise<Set<Case>> => {
    const { budget, given, further } = this.group;
    return new Set(casesOf((await budget.run(given, await further())).filter(passes)));
  });

  constructor(private readonly group: Group) {}

  async judge({ edits, verdicts }: Attempt): Promise<Judgement> {
    if (edits.every((edit) => isSure(edit) && edit.cost <= 1)) return { doubt: 0 };
    const { budget, given, before } = this.group;
    const own = verdicts.filter(({ testCase }) => casesOf(before).includes(testCase));
    const passing = casesOf(own.filter(passes));
    const mended = before.filter((it) => fails(it) && passing.includes(it.testCase));
    const isWhole = own.every(passes);
    const guesses = edits.filter((edit) => !isSure(edit));
    const guessed = sum(guesses, (edit) => edit.cost);
    const most = isWhole ? VETOED : maxCostOfPartialFix(edits, mended);
    if (guessed > most || (await this.group.breaksBan(editsOf(edits)))) return { doubt: VETOED };

    const all = [...given, ...edits];
    const after = await budget.run(all, casesOf(before), { traces: "lines" });
    const isFlawed = isWhole && leavesEvidentFlaw(all, this.group);
    const doubt = this.doubtOfDetours(edits, after) + (isFlawed ? 2 : 0);
    const cost = guessed + doubt;
    if (cost > most || doubt === VETOED) return { doubt: VETOED };

    const talks = casesOf(own).filter(isDialogue).length >= 3;
    const isRich = talks || areRich(mended);
    // So small an edit hardly mends several rich cases by luck, and further cases take time to make.
    const isPlain = isWhole && isRich && cost <= (talks ? 4 : 3.2);
    const further = isPlain ? [] : await this.group.further();
    const margin = isWhole
      ? maxCostOfFix(edits, own, mended) - cost - 1.5 * (guesses.length - 1)
      : 0;
    if (further.length === 0)
      return { doubt: margin < 0 ? VETOED : doubt, isRich, isWeak: doubt > 0 || margin < 1 };

    const tried = await budget.run(all, further);
    const failing = tried.filter(fails);
    if (failing.length === 0) return { doubt, isRich, isWeak: doubt > 0, isConfirmed: true };
    const passed = await this.passedBefore();
    const breaksNone = !failing.some(({ testCase }) => passed.has(testCase));
    const [failingShare, mendedShare] = [
      failing.length / further.length,
      1 - failing.length / (further.length - passed.size || 1),
    ];
    // What fails with and without so small an edit is another fault, or input that the handout leaves open.
    const isTiny = cost === 0 || (isWhole && cost <= 3 && margin >= 1);
    const isSmall = isTiny || ((!isWhole || cost <= 3 * edits.length) && mendedShare > 0);
    const isGood = isWhole && margin >= 0 && (mendedShare >= 0.5 || failingShare <= MOST_FAILING);
    return {
      doubt: breaksNone && (isGood || isSmall) ? doubt + 4 + 6 * failingShare : VETOED,
      isWeak: true,
      failing: [
        ...failing.slice(0, 2),
        ...failing.slice(2).slice(-1),
        ...tried.filter(passes).slice(-1),
      ],
    };
  }

  /** `after` are some of the cases with the edits, their lines traced. */
  doubtOfDetours(edits: Candidate[], after: Verdict[]): number {
    const isShortcut = edits.some((edit) => this.shortcuts.some((it) => takesShortcut(edit, it)));
    return doubtOfUnusedCode(edits, after, this.group) + (isShortcut ? 2 : 0);
  }
}
