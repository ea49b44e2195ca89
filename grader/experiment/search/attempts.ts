/** Versions of the program that are half fixed, and which of them to go on with. */

import { type Case, isOrdinary } from "../../model/course/case.js";
import { casesOf, crashOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import { sortedBy, sum } from "../../support/collections.js";
import { type Candidate, isSure } from "../edits/candidate.js";
import { behaviourOf, fitness } from "./fitness.js";
import type { CandidateQueue } from "./queue.js";

/** Some edits, and how the cases go with them. */
export interface Attempt {
  edits: Candidate[];
  verdicts: Verdict[];
}

export interface OpenAttempt extends Attempt {
  /** How much less it promises than the program as it stands, in bits. */
  doubt: number;
  parent?: OpenAttempt;
  /** How many of the versions that came of it have been looked into. */
  opened: number;
  spent: number;
  queue?: CandidateQueue;
}

const MOST_EDITS = 5;
/** Of versions that do just the same. */
const MOST_ALIKE = 3;
/** However well a guess does, the version before it keeps a share of the work. */
const LEAST_DOUBT = -1;
/** Edits up to these ranks go before any guess is built on, and before most. */
const [LIKELIEST, LIKELY] = [3.3, 4.5];

export class Frontier {
  readonly all: OpenAttempt[];
  private readonly behaviours = new Map<string, number>();

  constructor(verdicts: Verdict[]) {
    this.all = [{ edits: [], verdicts, doubt: 0, opened: 0, spent: 0 }];
  }

  /** Each gets a share of the work that halves with each bit of doubt. `unit` is what a first look costs. */
  mostPromising(dearest: number, unit: number): OpenAttempt | undefined {
    const alive = this.all.filter(
      (it) =>
        it.queue?.rank !== Number.POSITIVE_INFINITY &&
        costOf(it) < dearest &&
        it.edits.length < MOST_EDITS,
    );
    return sortedBy(alive, ({ doubt, spent, queue, parent, edits }) => {
      const crowding = queue ? 0 : 0.7 * Math.log2(1 + (parent?.opened ?? 0));
      const guesses = edits.filter((edit) => !isSure(edit)).length;
      const rank = queue?.rank ?? Number.POSITIVE_INFINITY;
      const lead = rank <= LIKELIEST && guesses === 0 ? 5 : rank <= LIKELY ? 1.5 : 0;
      // Once there is a fix, a better one most likely has fewer edits.
      const length = Number.isFinite(dearest) ? 2 * guesses : 0;
      return [doubt + Math.log2(1 + spent / unit) + crowding + length - lead];
    })[0];
  }

  /** One that still fails some case. It is kept if it has come closer. */
  offer(child: Attempt, parent: OpenAttempt): void {
    const last = child.edits.at(-1) as Candidate;
    const breaks = changesIn(child, parent.verdicts).broken > 0;
    if (gainOf(child, parent) < 0 || (breaks && last.cost > 4)) return;
    const doubt = doubtOf(child, parent);
    this.add(child, parent, isSure(last) ? doubt : Math.max(doubt, LEAST_DOUBT));
  }

  add(child: Attempt, parent: OpenAttempt, doubt: number): void {
    const key = child.verdicts
      .map((it) => it.testCase.name + behaviourOf(it))
      .sort()
      .join();
    const repeats = this.behaviours.get(key) ?? 0;
    this.behaviours.set(key, repeats + 1);
    if (repeats < MOST_ALIKE)
      this.all.push({
        ...child,
        doubt: parent.doubt + doubt + 1.5 * repeats,
        parent,
        opened: 0,
        spent: 0,
      });
  }

  /** Faults are often independent, so an edit that helped one version may well help another. */
  helpfulEdits(): Candidate[] {
    const children = this.all.filter(({ parent }) => parent);
    const likeliest = sortedBy(children, ({ doubt, parent }) => [doubt - (parent?.doubt ?? 0)]);
    return likeliest.slice(0, 12).flatMap(({ edits }) => edits.slice(-1));
  }
}

/** How much less a version promises than the one that it came of, over the cases that it has run. */
export function doubtOf(child: Attempt, parent: Attempt): number {
  const last = child.edits.at(-1) as Candidate;
  const earlier = parent.verdicts.filter((it) => casesOf(child.verdicts).includes(it.testCase));
  const gain = gainOf(child, parent) / (earlier.length - sum(earlier, fitness) || 1);
  const { cured, broken } = changesIn(child, parent.verdicts);
  const isPastCrash = child.verdicts.some((it) => getsPastCrash(last, parent.verdicts, it));
  const bonus =
    Math.max(4 * Math.sqrt(gain) + Math.min(cured, 1), isPastCrash ? 1.5 : 0) +
    (last.isAligned && broken === 0 ? 2 : 0);
  const doubt = 0.5 + 0.8 * last.cost - bonus + 2 * Math.min(broken, 1);
  // Of the cures for a flaw, the plainest goes first.
  const ofCure = -3.5 + 2 * Math.max(0, last.cost - 1.5);
  return isSure(last) && broken === 0 ? Math.min(ofCure, doubt) : doubt;
}

/** The edit is at the line where the case crashed, and the case now crashes at another. */
export function getsPastCrash({ node }: Candidate, before: Verdict[], after: Verdict): boolean {
  const earlier = before.find(({ testCase }) => testCase === after.testCase);
  const [was, is] = [earlier && crashOf(earlier), crashOf(after)];
  return was?.line === node.at.line && is !== undefined && is.line !== was.line;
}

export function costOf({ edits }: Pick<Attempt, "edits">): number {
  // Each edit also claims a place for a mistake.
  const ofPlace = (edit: Candidate): number => (isSure(edit) ? 0 : 1 + (edit.distance ?? 0) / 2);
  // A clever expression is quickly tried, but a teacher would sooner write a line of its own.
  const isClever = ({ operator, cost, parts }: Candidate): boolean =>
    operator === "wrap" && cost >= 4.5 && !parts;
  return sum(edits, (edit) => edit.cost + ofPlace(edit) + (isClever(edit) ? 1.2 : 0));
}

/** Over the cases that the child has run. */
export function gainOf({ verdicts }: Attempt, parent: Attempt): number {
  const cases = casesOf(verdicts);
  const earlier = parent.verdicts.filter(({ testCase }) => cases.includes(testCase));
  return Math.round(1e6 * (sum(verdicts, fitness) - sum(earlier, fitness))) / 1e6;
}

export function changesIn(
  { verdicts }: Attempt,
  before: Verdict[],
): { cured: number; broken: number } {
  const failed = casesOf(before.filter(fails));
  const hadFailed = ({ testCase }: Verdict): boolean => failed.includes(testCase);
  return {
    cured: verdicts.filter(passes).filter(hadFailed).length,
    broken: verdicts.filter((it) => fails(it) && !hadFailed(it)).length,
  };
}

export function simplestFirst(verdicts: Verdict[]): Verdict[] {
  const lengthOf = ({ steps }: Case): number => sum(steps, ({ transcript }) => transcript.length);
  return sortedBy(verdicts, ({ testCase }) => [!isOrdinary(testCase), lengthOf(testCase)]);
}
