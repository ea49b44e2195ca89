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
  suspects: { at: Place; flaw: Flaw; name?: string; checks: string[] }[];
  /** Each case as it ran with its lines traced. */
  coverage: Verdict[];
  /** A few failing cases, with their variables traced. */
  traced: Verdict[];
}

/** An edit that a search kept, and what it says of the mistake. */
export interface FoundEdit {
  at: Place;
  flaw: Flaw;
  name?: string;
  /** Where a statement is missing, seen from the one at `at`. */
  side?: "before" | "after" | "after-block" | "else";
  edits: Edit[];
  /** Other places at which the same edit is made. */
  alsoAt: Place[];
  /** It changes which statements there are, so traces with and without it differ in their lines. */
  isStructural: boolean;
  /** It holds text of the reference's, which no student may see. */
  isBorrowed: boolean;
  /** For a loop or a branch: the lines of its body. */
  governs?: { loop: boolean; lines: [first: number, last: number] };
}

export interface Repair extends FoundEdit {
  /** Right lines that rely on the mistake, and that it changes too. */
  alsoChanged?: Place[];
  /** It may only make up for a mistake on another line, so no finding points at it. */
  isDoubtful: boolean;
  /** The cases that fail without it. */
  checks: string[];
  /** One of them, traced: with every repair but this one, and with them all. */
  without: Verdict;
  repaired: Verdict;
}

export const NO_EXPERIMENTS: Experiments = { swaps: [] };

interface RealRun {
  edits?: Edit[];
  /** The list ends at the first case that fails. */
  untilFailure?: boolean;
  /** Nothing else runs meanwhile, so it can use the hosts that are there. */
  inTurn?: boolean;
}

export interface TrialRun {
  testCase: Case;
  trial: Trial;
}

/** How an experiment runs and judges the work. It is handed one, and so needs no other stage. */
export interface CaseRunner {
  /** A real run. */
  run(cases: Case[], options?: RealRun): Promise<Verdict[]>;
  /** The verdict of each, in order. The list stops short once too many have hung. */
  runTrials(runs: TrialRun[]): Promise<Verdict[]>;
}
