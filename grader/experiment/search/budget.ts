import type { Case } from "../../model/course/case.js";
import type { CaseRunner } from "../../model/results/experiments.js";
import { passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Trial } from "../../model/running/protocol.js";
import type { Edit } from "../../model/source/edit.js";
import type { Outline } from "../../model/source/outline.js";
import { getOrInsert, sum } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";

/** One case under some edits. */
export type Run = [edits: Candidate[], testCase: Case];

/** Lines that the work as it stands may run, and the least that an edited copy may. */
const [LINES_UNEDITED, LINES_EDITED] = [20_000, 600];
/** All that a search may do, in units of about a millisecond's work. */
const ALLOWANCE = Number(globalThis.process?.env.ALLOW ?? 1100);
const COSTS = {
  job: 1,
  trial: 0.14,
  characterCompiled: 1 / 3000,
  lineOfDialogue: 0.12,
  lineRun: 1 / 2000,
  eventTraced: 0.03,
  evaluation: 1 / 8000,
};
/** Enough to see what each line does, and few enough to keep an endless loop cheap. */
const EVENTS_FOR_STATES = 200;

/** Runs trials until a search has used its allowance. That is counted, so that a search repeats. */
export class SearchBudget {
  spent = 0;
  private mostLines = LINES_UNEDITED;
  private readonly abandons: boolean;
  private readonly characters: number;

  constructor(
    private readonly runner: CaseRunner,
    verdicts: Verdict[],
    { files }: Outline,
  ) {
    this.abandons = verdicts.some(({ observation }) => observation.abandoned.length > 0);
    this.characters = Math.max(0, ...files.map(({ text }) => text.length));
  }

  get left(): number {
    return ALLOWANCE - this.spent;
  }

  /** For the work of listing edits, in values worked out. */
  charge(evaluations: number): void {
    this.spent += evaluations * COSTS.evaluation;
  }

  /** The work as it stands, with its lines traced. An edited copy may then run a few times as many. */
  async measureCoverage(cases: Case[]): Promise<Verdict[]> {
    const verdicts = await this.run([], cases, { traces: "lines" });
    const lengths = verdicts.map(({ observation }) => observation.trace?.length ?? 0);
    const longest = Math.max(0, ...lengths.filter((length) => length < LINES_UNEDITED));
    const isEndless = lengths.some((length) => length >= LINES_UNEDITED);
    this.mostLines = Math.max(LINES_EDITED * (isEndless ? 5 : 1), 4 * longest);
    return verdicts;
  }

  /** The verdict of each case with these edits. The list stops short where trials hang. */
  run(edits: Candidate[], cases: Case[], tracing: Tracing = {}): Promise<Verdict[]> {
    return this.runEach(
      cases.map((testCase) => [edits, testCase]),
      tracing,
    );
  }

  traceStates(edits: Candidate[], cases: Case[]): Promise<Verdict[]> {
    return this.run(edits, cases, { traces: "variables", mostEvents: EVENTS_FOR_STATES });
  }

  async passesAll(edits: Candidate[], cases: Case[]): Promise<boolean> {
    return (await this.run(edits, cases)).filter(passes).length === cases.length;
  }

  async runEach(runs: Run[], tracing: Tracing = {}): Promise<Verdict[]> {
    if (runs.length === 0) return [];
    const { mostLines: budget, abandons } = this;
    const trials = new Map<Candidate[], Trial>();
    const verdicts = await this.runner.runTrials(
      runs.map(([set, testCase]) => ({
        testCase,
        trial: getOrInsert(trials, set, () => ({
          edits: editsOf(set),
          budget,
          abandons,
          ...tracing,
        })),
      })),
    );
    this.spent += COSTS.job + trials.size * this.characters * COSTS.characterCompiled;
    this.spent +=
      verdicts.length < runs.length ? ALLOWANCE : sum(verdicts, (it) => this.costOf(it));
    return verdicts;
  }

  private costOf({ observation }: Verdict): number {
    const { steps, trace } = observation;
    const ending = lastEnding(observation);
    const isRunaway =
      ending.kind === "over-limit" ||
      (ending.kind === "threw" && ending.error.nature === "overflow");
    return (
      COSTS.trial +
      COSTS.lineOfDialogue * sum(steps, ({ dialogue }) => Math.min(dialogue.length, 200)) +
      COSTS.lineRun * (isRunaway ? this.mostLines : this.mostLines / 20) +
      COSTS.eventTraced * (trace?.events.length ?? 0)
    );
  }
}

type Tracing = Pick<Trial, "traces" | "mostEvents">;

export function editsOf(candidates: Candidate[]): Edit[] {
  return candidates.flatMap(({ changes, node: { at } }) => changes.map((it) => ({ ...it, at })));
}
