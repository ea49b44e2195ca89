/** The edits that are still to be tried on one version of the program, the likeliest first. */

import { crashOf, type Verdict } from "../../model/results/verdict.js";
import type { Pitfall } from "../../model/source/edit-syntax.js";
import { isEvident } from "../../model/source/flaws.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { typeOf } from "../../model/values/datum.js";
import { once } from "../../support/once.js";
import {
  amended,
  type Candidate,
  type EditContext,
  keyOf,
  overlap,
  withImport,
} from "../edits/candidate.js";
import { everywhere } from "../edits/everywhere.js";
import { TIERS, type Tier, UNREACHED } from "../edits/operators.js";
import { isBorneOut, pitfallsIn } from "../flaws/pitfalls.js";
import { gapsAround } from "../source/layout.js";
import { isComparison, ownNodesOf } from "../source/nodes.js";
import { alignsWithReference, isInReference } from "../values/borrowing.js";
import { Site, type Situation } from "../values/site.js";
import type { States } from "../values/states.js";
import { comparedIn } from "./fitness.js";
import { Forecaster } from "./forecast.js";
import type { Suspect } from "./localisation.js";

/** An edit, and the failing case to try it on first. */
export interface Proposal {
  candidate: Candidate;
  probe: Verdict;
  rank: number;
  /** The same edit at every matching place. */
  habits?(): Candidate[];
}

/** Work that is put off until its turn: to list some edits, or to look closer at one. */
type Entry = Proposal | (() => void);

const STEPS_PER_BIT = 4;
const LAST_RANK = 13;
const DEAREST_EVERYWHERE = 3.8;
/** In values worked out, to make one edit's text and queue it. */
const COST_OF_LISTING = 40;

export class CandidateQueue {
  private readonly buckets: Entry[][] = [];
  /** The least that each edit has been queued at. */
  private readonly seen = new Map<string, number>();
  private readonly gapSites = new Map<SyntaxNode, (() => Site)[]>();
  private lowest = 0;
  /** No dearer edit is of use. */
  private dearest = Number.POSITIVE_INFINITY;

  constructor(
    suspects: Suspect[],
    private readonly states: States,
    private readonly situation: Situation,
    private readonly target: Verdict,
    private readonly made: Candidate[],
    /** By key, what is added to the cost of edits that did harm to other versions. */
    private readonly harms: Map<string, number>,
  ) {
    const nearest = suspects.reduce((least, { distance }) => Math.min(least, distance), 9);
    for (const suspect of suspects)
      this.push(0, () => this.open({ ...suspect, distance: suspect.distance - nearest }));
  }

  /** Of the next edit. It is infinite once none is left. */
  get rank(): number {
    while (this.lowest < this.buckets.length && !this.buckets[this.lowest]?.length) this.lowest++;
    return this.lowest < this.buckets.length
      ? this.lowest / STEPS_PER_BIT
      : Number.POSITIVE_INFINITY;
  }

  /** Fewer once `goesOn` says no, or the next are much less likely. */
  take(count: number, dearest: number, goesOn: () => boolean): Proposal[] {
    this.dearest = dearest;
    const taken: Proposal[] = [];
    const isNear = (): boolean =>
      this.rank <= Math.min((taken[0]?.rank ?? LAST_RANK) + 1.5, LAST_RANK);
    while (taken.length < count && goesOn() && isNear()) {
      const entry = this.buckets[this.lowest]?.shift();
      if (typeof entry === "function") entry();
      else if (entry && entry.candidate.cost < this.dearest)
        taken.push({ ...entry, candidate: withImport(entry.candidate, this.situation.syntax) });
    }
    return taken;
  }

  /** For one that a trial has suggested. */
  add(candidate: Candidate, probe: Verdict): void {
    if (this.isNew(candidate)) this.push(0, { candidate, probe, rank: this.rank });
  }

  /** An edit that helps at one place is next tried at all. */
  spread({ habits, probe, rank }: Proposal): void {
    for (const candidate of habits?.() ?? []) this.push(0, { candidate, probe, rank });
  }

  private push(rank: number, entry: Entry): void {
    if (rank > LAST_RANK) return;
    const index = Math.max(0, Math.round(rank * STEPS_PER_BIT));
    this.buckets[index] ??= [];
    this.buckets[index].push(entry);
    this.lowest = Math.min(this.lowest, index);
  }

  private isNew(candidate: Candidate): boolean {
    const { changes, node } = candidate;
    if (changes.every((it) => it.replacement === node.file.text.slice(it.start, it.end)))
      return false;
    const key = keyOf(candidate);
    if (candidate.cost > (this.seen.get(key) ?? Number.POSITIVE_INFINITY) - 0.4) return false;
    this.seen.set(key, candidate.cost);
    return !this.made.some((other) => overlap(candidate, other));
  }

  private open({ statement, distance, isUnreached }: Suspect): void {
    const { situation, target } = this;
    const nodes = ownNodesOf(statement);
    situation.charge(COST_OF_LISTING * nodes.length);
    const crash = crashOf(target);
    const [expected, actual] = comparedIn(target) ?? [];
    const context = once(
      (): EditContext => ({
        site: new Site(statement, this.states.at(statement), situation),
        target,
        isMistyped: crash !== undefined || typeOf(expected) !== typeOf(actual),
      }),
    );
    const forecaster = once(() => new Forecaster(context().site));
    const pitfalls = pitfallsIn(statement, situation).filter((it) =>
      isBorneOut(it, target, situation),
    );
    const evident = pitfalls
      .filter(({ node }) => !this.made.some(({ pitfall }) => pitfall?.node === node))
      .find((it) => isEvident(it) || it.flaw === "shadows-outer");
    const nearness =
      distance + (evident && isEvident(evident) ? -2 : Number(isInReference(statement, situation)));

    const offer = (listed: Candidate[]): void => {
      situation.charge(COST_OF_LISTING * listed.length);
      for (const each of listed) {
        const candidate =
          evident && mends(each, evident)
            ? amended(each, { pitfall: evident, cost: each.cost - Number(isEvident(evident)) })
            : each;
        candidate.distance = distance;
        const isResult =
          candidate.isSolved || (statement.kind === "return" && candidate.rewrite !== undefined);
        const weigh = (): void => this.weigh(candidate, nearness, forecaster(), context(), offer);
        if (candidate.cost < this.dearest)
          this.push(isResult ? candidate.cost / 2 : candidate.cost + nearness - 0.7, weigh);
      }
    };
    for (const { changes, ...pitfall } of pitfalls)
      if (changes && !isUnreached)
        this.add({ operator: "replace", node: pitfall.node, changes, cost: 1, pitfall }, target);
    for (const tier of isUnreached ? [UNREACHED] : TIERS)
      this.push(tier.cost + nearness - 0.7, () => {
        if (tier.cost >= this.dearest) return;
        offer(
          nodes.flatMap((node) => tier.atNodes.flatMap((operator) => operator(node, context()))),
        );
        offer(this.insertionsAround(statement, tier, context()));
      });
  }

  private insertionsAround(
    statement: SyntaxNode,
    { inGaps = [] }: Tier,
    context: EditContext,
  ): Candidate[] {
    const gaps = inGaps.length > 0 ? gapsAround(statement) : [];
    const sites =
      this.gapSites.get(statement) ??
      gaps.map((gap) => once(() => new Site(statement, this.states.in(gap), this.situation)));
    if (gaps.length > 0) this.gapSites.set(statement, sites);
    return gaps.flatMap((gap, index) => {
      const site = (sites[index] as () => Site)();
      const isReached = site.states.some(({ verdict }) => verdict.outcome !== "passed");
      return isReached ? inGaps.flatMap((operator) => operator(gap, { ...context, site })) : [];
    });
  }

  private weigh(
    candidate: Candidate,
    nearness: number,
    forecaster: Forecaster,
    context: EditContext,
    offer: (listed: Candidate[]) => void,
  ): void {
    if (candidate.cost >= this.dearest) return;
    const { doubt, affected, isSolved } = forecaster.forecast(candidate);
    const mayBeHabit = candidate.cost <= DEAREST_EVERYWHERE && !candidate.parts;
    const habits = once(() =>
      (mayBeHabit ? everywhere(candidate, context) : []).filter(
        (it) => !this.made.some((other) => overlap(it, other)),
      ),
    );
    // Here the edit may do no good until it is made at all of its places.
    if (doubt < 3 || context.isMistyped || isComparison(candidate.node.parent)) offer(habits());
    if (!Number.isFinite(doubt) || !this.isNew(candidate)) return;
    candidate.isAligned = alignsWithReference(candidate, this.situation);
    // A number is tried even so, since what it does tells the one that is needed.
    const added = candidate.isAligned ? -1.5 : candidate.number ? Math.min(doubt, 0.5) : doubt;
    const rank =
      (isSolved ? candidate.cost / 2 + 0.5 : candidate.cost + nearness + added) +
      (this.harms.get(keyOf(candidate)) ?? 0);
    const reaching =
      affected ??
      context.site.states
        .map(({ verdict }) => verdict)
        .filter(({ outcome }) => outcome !== "passed");
    const probe =
      reaching.includes(this.target) || candidate.gap ? this.target : (reaching[0] ?? this.target);
    this.push(rank, { candidate, probe, rank, habits });
  }
}

/** Whether an edit is to the very piece that a flaw is about, or to its statement as a whole. */
function mends({ node, operator, gap }: Candidate, { node: flawed, flaw }: Pitfall): boolean {
  if (gap && (operator === "insert" || flaw !== "returns-in-first-round")) return false;
  return (
    node === flawed ||
    node === flawed.statement ||
    (node.parent === flawed && node.role === "operator")
  );
}
