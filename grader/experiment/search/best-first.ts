/** Looks for the likeliest edits that make one group of cases pass, or failing that some of them. */

import { type Case, isOrdinary } from "../../model/course/case.js";
import { casesOf, fails, passes, type Verdict } from "../../model/results/verdict.js";
import type { Inspected } from "../../model/source/inspected.js";
import { sortedBy, sum, unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { UNKNOWN } from "../values/expressions.js";
import { constantsIn, type Ingredients } from "../values/ingredients.js";
import { States } from "../values/states.js";
import type { Run } from "./budget.js";
import { behaviourOf, fitness } from "./fitness.js";
import { crashOf, suspectsOf } from "./localisation.js";
import { isSure, LuckCheck, type Trialled } from "./luck.js";
import { CandidateQueue, type Proposal } from "./queue.js";
import { solvedNumbers } from "./solving.js";

const MOST_EDITS = 4;
const MOST_TRACED = { failing: 5, passing: 4 };
const LARGEST_BATCH = 64;
/** Of a batch's edits that mend only some cases, this many are run on all. */
const MOST_FOLLOWED = 4;

export interface Goal extends Trialled {
  work: Inspected;
  ingredients: Ingredients;
  /** The latest verdict of every case. Those that pass must go on passing. */
  known: Verdict[];
  /** What the search may spend on this group. */
  allowance: number;
}

/** A version of the program, and how the cases go with it. */
export interface Attempt {
  edits: Candidate[];
  verdicts: Verdict[];
}

interface Open extends Attempt {
  /** How much less it promises than the program as it stands, in bits. */
  doubt: number;
  parent?: Open;
  /** How many of the versions that came of it have been looked into. */
  opened: number;
  spent: number;
  queue?: CandidateQueue;
}

export class BestFirstSearch {
  private readonly open: Open[];
  private readonly behaviours = new Map<string, number>();
  private readonly luck: LuckCheck;
  private readonly cases: Case[];
  private best?: Attempt & { cost: number };
  private deadline: number;

  constructor(private readonly goal: Goal) {
    this.open = [{ edits: [], verdicts: goal.before, doubt: 0, opened: 0, spent: 0 }];
    this.luck = new LuckCheck(goal);
    this.cases = casesOf(goal.before);
    this.deadline = goal.budget.spent + goal.allowance;
  }

  async run(): Promise<Attempt | undefined> {
    const { budget } = this.goal;
    while (budget.spent < this.deadline) {
      const attempt = this.mostPromising();
      if (!attempt) break;
      const { spent } = budget;
      await this.extend(attempt);
      attempt.spent += budget.spent - spent;
    }
    return this.best ?? this.bestPartial();
  }

  /** Each gets a share of the work that halves with each bit of doubt. */
  private mostPromising(): Open | undefined {
    const dearest = (this.best?.cost ?? Number.POSITIVE_INFINITY) - 2.8;
    const alive = this.open.filter(
      (it) => it.queue?.rank !== Number.POSITIVE_INFINITY && costOf(it) < dearest,
    );
    this.goal.budget.charge(10 * alive.length);
    return sortedBy(alive, ({ doubt, spent, queue, parent }) => [
      doubt + Math.log2(1 + spent / 20) + (queue ? 0 : 0.7 * Math.log2(1 + (parent?.opened ?? 0))),
    ])[0];
  }

  private async extend(attempt: Open): Promise<void> {
    const { budget, given } = this.goal;
    attempt.queue ??= await this.queueFor(attempt);
    const { queue } = attempt;
    queue.dearest = (this.best?.cost ?? Number.POSITIVE_INFINITY) - costOf(attempt) - 1.05;
    const until = Math.min(this.deadline, budget.spent + 40);
    const proposals = queue.take(
      Math.min(4 + attempt.spent / 2, LARGEST_BATCH),
      () => budget.spent < until,
    );
    const sets = proposals.map(({ candidate }) => [...given, ...attempt.edits, candidate]);
    const probed = await budget.runEach(
      proposals.map(({ probe }, at) => [sets[at] as Candidate[], probe.testCase]),
    );
    let children = probed.flatMap((verdict, at): Attempt[] => {
      const proposal = proposals[at] as Proposal;
      for (const solved of solvedNumbers(proposal.candidate, proposal.probe, verdict))
        queue.add(solved, proposal.probe);
      return isStep(proposal, verdict)
        ? [{ edits: sets[at] as Candidate[], verdicts: [verdict] }]
        : [];
    });

    // Another failing case and a passing one rule out most edits that mend the first by luck.
    const ordered = sortedBy(attempt.verdicts, simplicity);
    const few = unique([ordered.findLast(fails), ordered.find(passes), ordered.findLast(passes)]);
    children = await this.runOn(children, casesOf(few.flatMap((it) => it ?? [])));
    const ranked = sortedBy(children, (child) => [-gainOf(child, attempt) + costOf(child) / 20]);
    const followed = ranked.filter(
      (child, at) =>
        child.verdicts.every(passes) || (at < MOST_FOLLOWED && gainOf(child, attempt) >= 0),
    );
    const [whole, partial] = [
      followed.filter((it) => it.verdicts.every(passes)),
      followed.filter((it) => it.verdicts.some(fails)),
    ];
    for (const child of [...sortedBy(whole, (it) => [costOf(it)]), ...partial]) {
      const edits = child.edits.slice(given.length);
      if (
        budget.spent >= this.deadline + 200 ||
        costOf({ edits }) >= (this.best?.cost ?? Number.POSITIVE_INFINITY)
      )
        continue;
      const [{ verdicts } = child] = await this.runOn([child], casesOf(ordered));
      if (verdicts.length === ordered.length) await this.consider({ edits, verdicts }, attempt);
    }
  }

  /** Adds the verdicts of those cases that each has not run yet. */
  private async runOn(attempts: Attempt[], cases: Case[]): Promise<Attempt[]> {
    const runs = attempts.map(({ edits, verdicts }) =>
      cases
        .filter((it) => !casesOf(verdicts).includes(it))
        .map((testCase): Run => [edits, testCase]),
    );
    const results = await this.goal.budget.runEach(runs.flat());
    return attempts.map(({ edits, verdicts }, at) => ({
      edits,
      verdicts: [...verdicts, ...results.splice(0, runs[at]?.length)],
    }));
  }

  private async consider(child: Attempt, parent: Open): Promise<void> {
    const { budget } = this.goal;
    if (child.verdicts.every(passes)) {
      const broken = await this.brokenBy(child);
      // The callers that it breaks may have made up for the fault, and need an edit too.
      if (broken.length > 0)
        return this.keep({ ...child, verdicts: [...child.verdicts, ...broken] }, parent, 1);
      const edits = await this.pruned(child);
      const cost = costOf({ edits }) + (await this.luck.doubtOf(edits, this.cases, true));
      if (globalThis.process?.env.TRACE)
        console.error("whole", Math.round(budget.spent), cost, show(edits));
      if (cost >= (this.best?.cost ?? Number.POSITIVE_INFINITY)) return;
      this.best = { ...child, edits, cost };
      // The dearer it is, the likelier that a better one is still to be found.
      this.deadline = Math.min(
        this.deadline,
        budget.spent + (edits.every(isSure) ? 0 : 6 * Math.max(0, cost - 2 - edits.length) ** 2),
      );
      return;
    }
    const last = child.edits.at(-1) as Candidate;
    const room = parent.verdicts.length - sum(parent.verdicts, fitness);
    const gain = gainOf(child, parent) / room;
    const [cured, broken] = changesIn(child, parent.verdicts);
    if (gain < 0 || (broken > 0 && last.cost > 4)) return;
    const doubt =
      isSure(last) && broken === 0
        ? -3
        : 0.8 * last.cost - 4 * Math.sqrt(gain) - Number(cured > 0) + Number(broken > 0) * 2 + 0.5;
    this.keep(child, parent, doubt);
  }

  private keep(child: Attempt, parent: Open, doubt: number): void {
    const key = sortedBy(child.verdicts, (it) => [this.cases.indexOf(it.testCase)])
      .map(behaviourOf)
      .join();
    const repeats = this.behaviours.get(key) ?? 0;
    this.behaviours.set(key, repeats + 1);
    if (globalThis.process?.env.TRACE)
      console.error(
        "keep",
        Math.round(this.goal.budget.spent),
        (parent.doubt + doubt + 1.5 * repeats).toFixed(1),
        show(child.edits),
        child.verdicts.filter(passes).length,
      );
    if (child.edits.length < MOST_EDITS && repeats < 4)
      this.open.push({
        ...child,
        doubt: parent.doubt + doubt + 1.5 * repeats,
        parent,
        opened: 0,
        spent: 0,
      });
  }

  private async brokenBy({ edits, verdicts }: Attempt): Promise<Verdict[]> {
    const { budget, given, known } = this.goal;
    const guarded = casesOf(known.filter(passes)).filter((it) => !casesOf(verdicts).includes(it));
    return (await budget.run([...given, ...edits], guarded)).filter(fails);
  }

  private async pruned({ edits, verdicts }: Attempt): Promise<Candidate[]> {
    const { budget, given } = this.goal;
    let kept = edits;
    for (const edit of edits.slice(0, -1).filter((it) => it.operator !== "reword")) {
      const rest = kept.filter((other) => other !== edit);
      if (await budget.passesAll([...given, ...rest], casesOf(verdicts))) kept = rest;
    }
    return kept;
  }

  /** It mends some cases, and breaks none. */
  private async bestPartial(): Promise<Attempt | undefined> {
    const { before } = this.goal;
    const mending = this.open.filter((it) => {
      const [cured, broken] = changesIn(it, before);
      return cured > 0 && broken === 0;
    });
    const likeliest = sortedBy(mending, (it) => [
      sum(it.edits, (edit) => (isSure(edit) ? -1 : edit.cost)) - changesIn(it, before)[0] / 2,
    ]);
    for (const attempt of likeliest.slice(0, 3)) {
      const doubt = await this.luck.doubtOf(
        attempt.edits,
        casesOf(attempt.verdicts.filter(passes)),
        false,
      );
      if (Number.isFinite(doubt) && (await this.brokenBy(attempt)).length === 0) return attempt;
    }
    return undefined;
  }

  private async queueFor(attempt: Open): Promise<CandidateQueue> {
    const { budget, given, work, ingredients, statements, before, known } = this.goal;
    const made = [...given, ...attempt.edits];
    if (attempt.parent) attempt.doubt += 0.7 * Math.log2(1 + attempt.parent.opened++);
    const ordered = sortedBy(attempt.verdicts, simplicity);
    const chosen = [
      ...spread(ordered.filter(fails), MOST_TRACED.failing),
      ...spread(ordered.filter(passes), MOST_TRACED.passing),
    ];
    const traced = await budget.traceStates(made, casesOf(chosen));
    const target = traced[0] ?? (chosen[0] as Verdict);
    const latest = known.map(
      (it) => attempt.verdicts.find(({ testCase }) => testCase === it.testCase) ?? it,
    );
    const coverage = attempt.edits.length === 0 ? before : traced;
    const rewrites = new Map(
      made.flatMap(({ node, rewrite, twins = [], gap }) =>
        gap ? [] : [node, ...twins].map((each) => [each, rewrite ?? (() => UNKNOWN)] as const),
      ),
    );
    const situation = {
      ...ingredients,
      rewrites,
      constants: constantsIn(casesOf([...chosen, ...ordered])),
      charge: (count: number) => budget.charge(count),
    };
    budget.charge(40 * statements.length);
    const suspects = suspectsOf(statements, { target, coverage, known: latest }, work);
    return new CandidateQueue(suspects, new States(traced, work), situation, target, made);
  }
}

function show(edits: Candidate[]): string {
  return edits
    .map(
      (e) =>
        `${e.node.at.line}:${e.operator}:${e.cost.toFixed(1)}:${JSON.stringify(e.changes.map((c) => `${e.node.file.text.slice(c.start, c.end)}→${c.replacement}`))}`,
    )
    .join(" ; ");
}

function costOf({ edits }: Pick<Attempt, "edits">): number {
  // Each edit also claims a place for a mistake.
  return sum(edits, (edit) => edit.cost + (isSure(edit) ? 0 : 1));
}

/** It brings the case closer, or is a likely edit that gets it past a crash or changes what it does. */
function isStep({ candidate, probe }: Proposal, verdict: Verdict): boolean {
  const gain = fitness(verdict) - fitness(probe);
  const isLikely = isSure(candidate) || (candidate.cost <= 3 && crashOf(probe) !== undefined);
  return gain > 0 || (gain === 0 && isLikely && behaviourOf(verdict) !== behaviourOf(probe));
}

/** Over the cases that the child has run. */
function gainOf({ verdicts }: Attempt, parent: Attempt): number {
  const earlier = parent.verdicts.filter(({ testCase }) => casesOf(verdicts).includes(testCase));
  return Math.round(1e6 * (sum(verdicts, fitness) - sum(earlier, fitness))) / 1e6;
}

function changesIn({ verdicts }: Attempt, before: Verdict[]): [cured: number, broken: number] {
  const failed = casesOf(before.filter(fails));
  const hadFailed = ({ testCase }: Verdict): boolean => failed.includes(testCase);
  return [
    verdicts.filter(passes).filter(hadFailed).length,
    verdicts.filter((it) => fails(it) && !hadFailed(it)).length,
  ];
}

function simplicity({ testCase }: Verdict): (number | boolean)[] {
  return [!isOrdinary(testCase), sum(testCase.steps, ({ transcript }) => transcript.length)];
}

/** The first, and others at even distances. */
function spread(verdicts: Verdict[], most: number): Verdict[] {
  const step = Math.max(1, verdicts.length / most);
  return Array.from(
    { length: Math.min(most, verdicts.length) },
    (_, at) => verdicts[Math.floor(at * step)] as Verdict,
  );
}
