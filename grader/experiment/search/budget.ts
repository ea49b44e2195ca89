import type { Case } from "../../model/course/case.js";
import type { CandidateEdit, CaseRunner } from "../../model/results/experiments.js";
import { passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Trial } from "../../model/running/protocol.js";
import type { Edit } from "../../model/source/edit.js";
import type { Outline } from "../../model/source/outline.js";
import { sum } from "../../support/collections.js";

/** Lines that the work as it stands may run, and the least that an edited copy may. */
const [LINES_UNEDITED, LINES_EDITED] = [20_000, 3000];
/** All that a search may do, in units of about a millisecond's work. */
const ALLOWANCE = 4000;
/** The point at which it stops piling edits on others that have fixed nothing. */
const ALLOWANCE_FOR_GUESSES = 1100;
const CHARACTERS_PER_UNIT = 2000;
const [COST_OF_A_TRIAL, COST_OF_A_LINE] = [0.25, 0.2];

/** Runs trials until a search has used its allowance. That is counted, so that a search repeats. */
export class SearchBudget {
  isGuessing = false;
  private spent = 0;
  private mostLines = LINES_UNEDITED;
  private readonly abandons: boolean;
  private readonly costOfCompiling: number;

  constructor(
    private readonly runner: CaseRunner,
    verdicts: Verdict[],
    { files }: Outline,
  ) {
    this.abandons = verdicts.some(({ observation }) => observation.abandoned.length > 0);
    this.costOfCompiling =
      Math.max(0, ...files.map(({ text }) => text.length)) / CHARACTERS_PER_UNIT;
  }

  get isSpent(): boolean {
    return this.spent >= (this.isGuessing ? ALLOWANCE_FOR_GUESSES : ALLOWANCE);
  }

  /** The work as it stands, with its lines traced. An edited copy may then run a few times as many. */
  async measureCoverage(cases: Case[]): Promise<Verdict[]> {
    const verdicts = await this.run([], cases, "lines");
    const lengths = verdicts.map(({ observation }) => observation.trace?.length ?? 0);
    const longest = Math.max(0, ...lengths.filter((length) => length < LINES_UNEDITED));
    this.mostLines = Math.max(LINES_EDITED, 4 * longest);
    return verdicts;
  }

  /** The verdict of each case with these edits, or none where the trial was cut short. */
  async run(set: CandidateEdit[], cases: Case[], traces?: Trial["traces"]): Promise<Verdict[]> {
    return (await this.runEach([set], cases, traces)).flat();
  }

  async passesAll(set: CandidateEdit[], cases: Case[]): Promise<boolean> {
    return (await this.runEach([set], cases))[0]?.every(passes) ?? false;
  }

  /** For each set of edits, the verdict of each case. */
  async runEach(
    sets: CandidateEdit[][],
    cases: Case[],
    traces?: Trial["traces"],
  ): Promise<Verdict[][]> {
    const { mostLines: budget, abandons } = this;
    const trials = sets.map((set) => ({ edits: editsOf(set), budget, abandons, traces }));
    const results = await this.runner.runTrials(cases, trials);
    const cost = sum(results.flat(), (verdict) => this.costOf(verdict));
    this.spent += sets.length * this.costOfCompiling;
    this.spent += results.length < sets.length ? ALLOWANCE : cost;
    return results;
  }

  private costOf({ observation }: Verdict): number {
    const ending = lastEnding(observation);
    const lines = sum(observation.steps, ({ dialogue }) => Math.min(dialogue.length, 200));
    const runaway = ending.kind === "over-limit" ? this.mostLines / LINES_EDITED : 0;
    return COST_OF_A_TRIAL + COST_OF_A_LINE * lines + runaway;
  }
}

export function editsOf(candidates: CandidateEdit[]): Edit[] {
  return candidates.flatMap(({ edits }) => edits);
}
