import type { Case } from "../../model/course/case.js";
import type { CaseRunner } from "../../model/results/experiments.js";
import { passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import type { Trial } from "../../model/running/protocol.js";
import type { Edit } from "../../model/source/edit.js";
import type { FunctionFact, Outline } from "../../model/source/outline.js";
import { getOrInsert, sum } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { MOST_EVENTS } from "../values/states.js";

/** One case under some edits. */
export type Run = [edits: Candidate[], testCase: Case];

/** Lines that the work as it stands may run, and the least that an edited copy may. */
const [LINES_UNEDITED, LINES_EDITED] = [20_000, 2000];
/** All that a search may do, in units of a few milliseconds' work. */
const ALLOWANCE = 1100;
/** In characters. To analyse what a file has beyond it counts too. */
const USUAL_LENGTH = 6000;
const COSTS = {
  characterAnalysed: 1 / 25,
  job: 0.6,
  trial: 0.1,
  characterCompiled: 1 / 2500,
  lineOfDialogue: 0.05,
  lineRun: 1 / 2000,
  eventTraced: 0.03,
  evaluation: 1 / 10_000,
};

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
    this.spent = Math.max(0, this.characters - USUAL_LENGTH) * COSTS.characterAnalysed;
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
    // A program that stops early shows nothing of how many a whole dialogue takes.
    const talk = Math.max(0, ...cases.map(({ steps }) => sum(steps, (it) => it.transcript.length)));
    this.mostLines = Math.max(LINES_EDITED, 4 * longest, 100 * talk);
    return verdicts;
  }

  /** The verdict of each case with these edits. The list stops short where trials hang. */
  run(edits: Candidate[], cases: Case[], tracing: Tracing = {}): Promise<Verdict[]> {
    return this.runEach(
      cases.map((testCase) => [edits, testCase]),
      tracing,
    );
  }

  /** With the variables of all but these functions. */
  traceStates(edits: Candidate[], cases: Case[], spared: FunctionFact[]): Promise<Verdict[]> {
    // A host may go by the lines of the edited source.
    const isMoved = ({ at }: FunctionFact): boolean =>
      editsOf(edits).some((it) => it.at.line < at.line && it.replacement.includes("\n"));
    const quiet = spared
      .filter((fact) => !isMoved(fact))
      .map(({ at, lastLine }) => ({ file: at.file, first: at.line, last: lastLine }));
    return this.run(edits, cases, { traces: "variables", mostEvents: MOST_EVENTS, quiet });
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
    this.spent += COSTS.job + (trials.size + 1) * this.characters * COSTS.characterCompiled;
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

type Tracing = Pick<Trial, "traces" | "mostEvents" | "quiet">;

export function editsOf(candidates: Candidate[]): Edit[] {
  return candidates.flatMap(({ changes, node: { at } }) => changes.map((it) => ({ ...it, at })));
}
