import type { Case } from "../course/case.js";
import type { Trial } from "../running/protocol.js";
import type { Edit } from "../source/edit.js";
import type { Flaw } from "../source/flaws.js";
import type { Place } from "../source/place.js";
import type { Verdict } from "./verdict.js";

/** What was learnt by running the work again, changed. It explains, and decides no point. */
export interface Experiments {
  swaps: Swap[];
  /** From visible cases alone. */
  visible?: Search & SearchEvidence;
  /** From all cases, where the visible ones' repairs do not pass them all. */
  whole?: Search;
  /** Present when an experiment was cut short by a fault of ours. */
  failed?: true;
}

/** A function that passes its cases once two of its arguments, counted from 0, are exchanged. */
export interface Swap {
  file: string;
  name: string;
  pair: [number, number];
}

export interface Search {
  repairs: Repair[];
  /** The ids of the failed cases that pass with all the repairs, hidden ones included. */
  cured: string[];
  /** Whether every case then passes: of those that were searched on, and of all. */
  passes: { searched: boolean; all: boolean };
}

/** What a search saw on its way, which helps a student where it finds no repair. */
export interface SearchEvidence {
  /** Evident flaws that failing cases run, where no repair was found. */
  suspects: (CandidateEdit & { checks: string[] })[];
  /** Each case as it ran with its lines traced. */
  coverage: Verdict[];
  /** A few failing cases, with their variables traced. */
  traced: Verdict[];
}

/** A possible mistake, without its tree. */
export interface CandidateEdit {
  at: Place;
  flaw: Flaw;
  name?: string;
  edits: Edit[];
  /** The statement that it is in. A case that runs none of these lines cannot be changed by it. */
  lines: [first: number, last: number];
  /** For a loop or a branch: the lines of its body. */
  governs?: { loop: boolean; lines: [first: number, last: number] };
}

export interface Repair extends CandidateEdit {
  /** The cases that fail without it. */
  checks: string[];
  /** One of them, traced: with every repair but this one, and with them all. */
  without: Verdict;
  repaired: Verdict;
}

export const NO_EXPERIMENTS: Experiments = { swaps: [] };

/** How an experiment runs and judges the work. It is handed one, and so needs no other stage. */
export interface CaseRunner {
  /** A real run. With `untilFailure`, the list ends at the first case that fails. */
  run(cases: Case[], options?: { edits?: Edit[]; untilFailure?: boolean }): Promise<Verdict[]>;
  /** For each trial, the verdict of each case. The list stops short once too many have hung. */
  runTrials(cases: Case[], trials: Trial[]): Promise<Verdict[][]>;
}
