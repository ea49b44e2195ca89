/** Looks for the likeliest edits that make one group of cases pass, or failing that some of them. */

import type { Case } from "../../model/course/case.js";
import { casesOf, crashOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { sortedBy, sum } from "../../support/collections.js";
import type { Support } from "../doubt/certainty.js";
import { LuckCheck } from "../doubt/luck.js";
import { shortcutsFor } from "../doubt/shortcuts.js";
import { type Candidate, isSure, keyOf } from "../edits/candidate.js";
import { linesOf } from "../source/nodes.js";
import {
  type Attempt,
  changesIn,
  costOf,
  doubtOf,
  Frontier,
  gainOf,
  getsPastCrash,
  type OpenAttempt,
  simplestFirst,
} from "./attempts.js";
import type { Run } from "./budget.js";
import { behaviourOf, fitness } from "./fitness.js";
import { type Goal, queueFor } from "./opening.js";
import { pruned } from "./pruning.js";
import type { Proposal } from "./queue.js";
import { solvedNumbers } from "./solving.js";

const LARGEST_BATCH = 64;
/** Of a batch's edits that mend only some cases, this many are run on all. */
const MOST_FOLLOWED = 4;

export interface Solution extends Attempt {
  support: Support;
}

export class BestFirstSearch {
  private readonly frontier: Frontier;
  private readonly luck: LuckCheck;
  private readonly harms = new Map<string, number>();
  private best?: Solution;
  private bestCost = Number.POSITIVE_INFINITY;
  private deadline: number;
  /** What it costs to look into one version. */
  private unit = 15;

  constructor(private readonly goal: Goal) {
    this.frontier = new Frontier(goal.before);
    this.luck = new LuckCheck(goal);
    this.deadline = goal.budget.spent + goal.allowance;
  }

  async run(): Promise<Solution | undefined> {
    const { budget } = this.goal;
    while (budget.spent < this.deadline) {
      const attempt = this.frontier.mostPromising(this.bestCost - 2.8, this.unit);
      if (!attempt) break;
      const { spent } = budget;
      budget.charge(20 * this.frontier.all.length);
      if (attempt.queue) await this.extend(attempt);
      else await this.open(attempt);
      attempt.spent += budget.spent - spent;
    }
    return this.best ?? this.bestPartial();
  }

  private async open(attempt: OpenAttempt): Promise<void> {
    const { spent } = this.goal.budget;
    const { queue, target, traced } = await queueFor(attempt, this.goal, this.harms);
    attempt.queue = queue;
    if (!attempt.parent) {
      this.unit += 2 * (this.goal.budget.spent - spent);
      this.luck.shortcuts = shortcutsFor(traced, this.goal.ingredients.reader.usages);
    } else
      attempt.doubt +=
        0.7 * Math.log2(1 + attempt.parent.opened++) +
        Math.min(this.luck.doubtOfDetours(attempt.edits, traced), 6);
    for (const edit of this.frontier.helpfulEdits()) queue.add(edit, target);
  }

  /** Tries a batch of edits, each on more cases for as long as it does well. */
  private async extend(attempt: OpenAttempt): Promise<void> {
    const { budget } = this.goal;
    const ordered = simplestFirst(attempt.verdicts);
    // Another failing case and a passing one rule out most edits that mend the first by luck.
    const few = [ordered.findLast(fails), ordered.find(passes), ordered.findLast(passes)];
    const children = await this.runOn(
      await this.probe(attempt),
      casesOf(few.flatMap((it) => it ?? [])),
    );
    const isWhole = ({ verdicts }: Attempt): boolean => verdicts.every(passes);
    const partial = children.filter((child) => !isWhole(child) && gainOf(child, attempt) >= 0);
    const followed = [
      ...sortedBy(children.filter(isWhole), (child) => [costOf(child)]),
      ...sortedBy(partial, (child) => [doubtOf(child, attempt)]).slice(0, MOST_FOLLOWED),
    ];
    for (const child of followed) {
      if (budget.spent >= this.deadline + this.unit || costOf(child) >= this.bestCost) continue;
      const [full = child] = await this.runOn([child], casesOf(ordered));
      if (full.verdicts.length < ordered.length) continue;
      if (isWhole(full)) await this.weigh(full, attempt);
      else this.frontier.offer(full, attempt);
    }
  }

  /** Runs each edit of the next batch on one failing case, and gives those that help. */
  private async probe({ queue, edits, spent }: OpenAttempt): Promise<Attempt[]> {
    const { budget, given } = this.goal;
    const until = Math.min(this.deadline, budget.spent + 40);
    const count = Math.min(4 + (10 * spent) / this.unit, LARGEST_BATCH);
    const dearest = this.bestCost - costOf({ edits }) - 1.05;
    const proposals = queue?.take(count, dearest, () => budget.spent < until) ?? [];
    const verdicts = await budget.runEach(
      proposals.map(({ candidate, probe }) => [[...given, ...edits, candidate], probe.testCase]),
    );
    return verdicts.flatMap((verdict, at) => {
      const proposal = proposals[at] as Proposal;
      const { candidate, probe } = proposal;
      for (const solved of solvedNumbers(candidate, probe, verdict)) queue?.add(solved, probe);
      if (passes(verdict)) queue?.spread(proposal);
      if (lastEnding(verdict.observation).kind === "not-run") this.harms.set(keyOf(candidate), 20);
      else if (crashOf(verdict) && !crashOf(probe)) this.harms.set(keyOf(candidate), 2.5);
      return isStep(proposal, verdict) ? { edits: [...edits, candidate], verdicts: [verdict] } : [];
    });
  }

  /** Adds the verdicts of those cases that each has not run yet. */
  private async runOn(attempts: Attempt[], cases: Case[]): Promise<Attempt[]> {
    const { budget, given } = this.goal;
    const runs = attempts.map(({ edits, verdicts }) => {
      const [all, known] = [[...given, ...edits], casesOf(verdicts)];
      return [...new Set(cases)].filter((it) => !known.includes(it)).map((it): Run => [all, it]);
    });
    const results = await budget.runEach(runs.flat());
    return attempts.map(({ edits, verdicts }, at) => ({
      edits,
      verdicts: [...verdicts, ...results.splice(0, runs[at]?.length)],
    }));
  }

  /** For edits that pass all their cases. */
  private async weigh(whole: Attempt, parent: OpenAttempt): Promise<void> {
    const goOn = (more: Verdict[], doubt: number): void =>
      this.frontier.add({ ...whole, verdicts: [...whole.verdicts, ...more] }, parent, doubt);
    // The callers that it breaks may have made up for the fault, and need an edit too.
    const broken = await this.brokenBy(whole);
    if (broken.length > 0) return goOn(broken, 0);
    const { budget, given } = this.goal;
    const passesWith = async (some: Candidate[]): Promise<boolean> =>
      (await budget.passesAll([...given, ...some], casesOf(whole.verdicts))) &&
      (await budget.passesAll([...given, ...some], this.casesAtRisk(whole)));
    const edits = await pruned(whole.edits, passesWith);
    const { doubt, failing = [], ...support } = await this.luck.judge({ ...whole, edits });
    // What a veto shows may be a second fault, which no case does.
    if (failing.length > 0) goOn(failing, 0.8 * (edits.at(-1)?.cost ?? 0) - 3);
    const cost = costOf({ edits }) + doubt;
    if (cost >= this.bestCost) return;
    [this.best, this.bestCost] = [{ ...whole, edits, support }, cost];
    // The dearer it is, the likelier that a better one is still to be found.
    const more = edits.every(isSure) ? 0 : 25 * Math.max(0, cost - 2.5 - edits.length) ** 1.5;
    this.deadline = Math.min(this.deadline, budget.spent + more);
  }

  private async brokenBy(attempt: Attempt): Promise<Verdict[]> {
    const { budget, given } = this.goal;
    return (await budget.run([...given, ...attempt.edits], this.casesAtRisk(attempt))).filter(
      fails,
    );
  }

  /** Of the other cases that pass, only one that runs an edited function can break. */
  private casesAtRisk({ edits, verdicts }: Attempt): Case[] {
    const mayBreak = ({ observation: { trace } }: Verdict): boolean =>
      edits.some(({ node, parts }) => {
        const [first, last] = linesOf(node.scope);
        return (
          !trace ||
          parts ||
          trace.lines[node.at.file]?.some((line) => line > first && line <= last) ||
          first === last
        );
      });
    const own = casesOf(verdicts);
    return casesOf(this.goal.known.filter(passes).filter(mayBreak)).filter(
      (it) => !own.includes(it),
    );
  }

  /** It mends some cases, and breaks none. */
  private async bestPartial(): Promise<Solution | undefined> {
    const { before } = this.goal;
    const mending = this.frontier.all.filter((attempt) => {
      const { cured, broken } = changesIn(attempt, before);
      return cured > 0 && broken === 0;
    });
    const likeliest = sortedBy(mending, (attempt) => [
      sum(attempt.edits, (edit) => (isSure(edit) ? -1 : edit.cost)) -
        changesIn(attempt, before).cured / 2,
    ]);
    for (const attempt of likeliest.slice(0, 3)) {
      const { doubt, ...support } = await this.luck.judge(attempt);
      if (Number.isFinite(doubt) && (await this.brokenBy(attempt)).length === 0)
        return { ...attempt, support };
    }
    return undefined;
  }
}

/** It brings the case closer, or is a likely edit that gets it past a crash or changes what it does. */
function isStep({ candidate, probe }: Proposal, verdict: Verdict): boolean {
  const gain = fitness(verdict) - fitness(probe);
  const isLikely =
    isSure(candidate) ||
    candidate.isAligned === true ||
    (candidate.cost <= 4.5 && getsPastCrash(candidate, [probe], verdict)) ||
    (candidate.cost <= 3 && crashOf(probe) !== undefined);
  // The plain cure of an evident flaw may show only once its like is cured too.
  const isPlain = isSure(candidate) && candidate.pitfall && candidate.cost < 1.9;
  const differs = isPlain || behaviourOf(verdict) !== behaviourOf(probe);
  return gain > 0 || (gain === 0 && isLikely && differs);
}
