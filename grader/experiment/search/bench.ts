import type { Case } from "../../model/course/case.js";
import type { CandidateEdit } from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Trial } from "../../model/running/protocol.js";
import type { Edit } from "../../model/source/edit.js";
import type { Outline } from "../../model/source/outline.js";
import { sum } from "../../support/collections.js";
import type { TryOut } from "../case-runner.js";

/** Lines that the work as it stands may run, and the least that an edited copy may. */
const [LINES_UNEDITED, LINES_EDITED] = [20_000, 3000];
/** All that a search may do, in units of about a millisecond's work. */
const ALLOWANCE = 4000;
/** The point at which it stops piling edits on others that have mended nothing. */
const ALLOWANCE_FOR_GUESSES = 1100;
const CHARACTERS_PER_UNIT = 2000;
const [COST_OF_A_TRIAL, COST_OF_A_LINE] = [0.25, 0.2];

/** Runs trials until a search has used its allowance. That is counted, so that a search repeats. */
export class Bench {
  isGuessing = false;
  private spent = 0;

  private budget = LINES_UNEDITED;
  private readonly tryOut: TryOut;
  private readonly abandons: boolean;

  private readonly costOfCompiling: number;

  constructor(tryOut: TryOut, verdicts: Verdict[], { files }: Outline) {
    this.costOfCompiling =
      Math.max(0, ...files.map(({ text }) => text.length)) / CHARACTERS_PER_UNIT;
    this.tryOut = tryOut;
    this.abandons = verdicts.some(({ observation }) => observation.abandoned.length > 0);
  }

  get isSpent(): boolean {
    return this.spent >= (this.isGuessing ? ALLOWANCE_FOR_GUESSES : ALLOWANCE);
  }

  /** The work as it stands, with its lines traced. An edited copy may then run a few times as many. */
  async survey(cases: Case[]): Promise<Verdict[]> {
    const verdicts = await this.run([[]], cases, "lines");
    const lengths = verdicts.flat().map(({ observation }) => observation.trace?.length ?? 0);
    this.budget = Math.max(
      LINES_EDITED,
      4 * Math.max(0, ...lengths.filter((length) => length < LINES_UNEDITED)),
    );
    return verdicts.flat();
  }

  /** For each set of edits, the verdict of each case. */
  async run(
    sets: CandidateEdit[][],
    cases: Case[],
    traces?: Trial["traces"],
  ): Promise<Verdict[][]> {
    const { budget, abandons } = this;
    const trials = sets.flatMap((leads) => {
      const trial = { edits: editsOf(leads), budget, abandons, traces };
      return cases.map((testCase) => ({ testCase, trial }));
    });
    const verdicts = trials.length === 0 ? [] : await this.tryOut(trials);
    this.spent += sets.length * this.costOfCompiling;
    this.spent +=
      verdicts.length < trials.length
        ? ALLOWANCE
        : sum(verdicts, (verdict) => this.costOf(verdict));
    return sets
      .map((_, index) => verdicts.slice(index * cases.length, (index + 1) * cases.length))
      .filter((each) => each.length === cases.length);
  }

  private costOf({ observation }: Verdict): number {
    const ending = lastEnding(observation);
    const lines = sum(observation.steps, ({ dialogue }) => Math.min(dialogue.length, 200));
    const runaway = ending.kind === "over-limit" ? this.budget / LINES_EDITED : 0;
    return COST_OF_A_TRIAL + COST_OF_A_LINE * lines + runaway;
  }
}

export function editsOf(leads: CandidateEdit[]): Edit[] {
  return leads.flatMap(({ edits }) => edits);
}
