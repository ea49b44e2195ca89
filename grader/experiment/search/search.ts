/** Finds a few small edits that make failing cases pass and break none, and then proves them. */

import { type Case, calledName, isOrdinary } from "../../model/course/case.js";
import type {
  Experiments,
  FoundEdit,
  Repair,
  Search,
  SearchEvidence,
} from "../../model/results/experiments.js";
import {
  casesOf,
  crashOf,
  fails,
  hasRun,
  idsOf,
  passes,
  type Verdict,
} from "../../model/results/verdict.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { isEvident } from "../../model/source/flaws.js";
import { groupBy, sortedBy, unique } from "../../support/collections.js";
import { doubtfulAmong, type NeededEdit } from "../doubt/certainty.js";
import { describe } from "../flaws/naming.js";
import { isBorneOut, pitfallsIn } from "../flaws/pitfalls.js";
import { type Baseline, baselineOf, groupOf, type SearchInput } from "./baseline.js";
import { BestFirstSearch, type Solution } from "./best-first.js";
import type { Run } from "./budget.js";
import { suspectsOf } from "./localisation.js";

const MOST_TRACED = 6;
const NO_REPAIR: Search = { repairs: [], cured: [], passes: { searched: false, all: false } };

/** A student's search sees no hidden case. The instructor's is made only if it can add something. */
export async function searchForFixes(
  input: SearchInput,
  verdicts: Verdict[],
): Promise<Pick<Experiments, "visible" | "whole">> {
  const shown = verdicts.filter(({ testCase }) => !testCase.hidden);
  const searchWhole = async (): Promise<Search> => {
    const baseline = await baselineOf(input, verdicts);
    return prove(await findRepairs(baseline), baseline, verdicts);
  };
  if (shown.every(passes)) return { whole: await searchWhole() };

  // A change that holds the reference's text is never given, so one that does not is looked for first.
  const prefersOwn = input.work.assignment.help === "fix" && input.reference.length > 0;
  const baseline = await baselineOf(prefersOwn ? { ...input, reference: [] } : input, shown);
  const own = await findRepairs(baseline);
  const isCured = ({ testCase }: Verdict): boolean =>
    own.some(({ checks }) => checks.includes(testCase.id));
  const isEnough = !prefersOwn || baseline.coverage.filter(fails).every(isCured);
  const repairs = isEnough ? own : await findRepairs(await baselineOf(input, shown));
  // Before the proof, after which the host has seen the hidden cases.
  const evidence = await evidenceOf(repairs, baseline);
  const found = await prove(repairs, baseline, verdicts);
  const isWorthMore = found.passes.searched && !found.passes.all;
  return {
    visible: { ...found, ...evidence },
    whole: isWorthMore ? await searchWhole() : undefined,
  };
}

/** One function at a time, helpers before their callers, and whole programs last. */
async function findRepairs(baseline: Baseline): Promise<Repair[]> {
  const { work, coverage, budget, furtherCases } = baseline;
  const { functions, uses } = work.outline;
  const depthOf = (id: string): number =>
    functions.some((fact) => fact.id === id) ? reachedFrom(uses, id).size : Number.MAX_SAFE_INTEGER;
  const groups = groupBy(coverage, ({ testCase }) => groupOf(testCase, work));
  const failing = sortedBy([...groups], ([id]) => [depthOf(id)]).filter(([, own]) =>
    own.some(fails),
  );
  const fixes: Solution[] = [];
  let known = coverage;
  const learn = (verdicts: Verdict[]): void => {
    known = known.map((old) => verdicts.find(({ testCase }) => testCase === old.testCase) ?? old);
  };
  for (const [index, [id, unedited]] of failing.entries()) {
    const given = fixes.flatMap(({ edits }) => edits);
    const before =
      given.length === 0
        ? unedited
        : await budget.run(given, casesOf(unedited), { traces: "lines" });
    learn(before);
    if (before.every(passes)) continue;
    const further = async (): Promise<Case[]> =>
      (await furtherCases()).filter((testCase) => groupOf(testCase, work) === id);
    // A check that only wants some arguments refused is told well enough by its symptom.
    const share = before.some((it) => fails(it) && (isOrdinary(it.testCase) || crashOf(it)))
      ? index === failing.length - 1
        ? 1
        : 0.6
      : 0.03;
    const found = await new BestFirstSearch({
      ...baseline,
      given,
      before,
      known,
      further,
      allowance: share * budget.left,
    }).run();
    if (found) fixes.push(found);
    learn(found?.verdicts ?? []);
  }
  const failed = casesOf(coverage.filter(fails));
  const cured = casesOf(known.filter(passes)).filter((testCase) => failed.includes(testCase));
  return repairsOf(fixes, cured, baseline);
}

/** What each edit is needed for is seen by leaving it out. */
async function repairsOf(fixes: Solution[], cured: Case[], baseline: Baseline): Promise<Repair[]> {
  const { budget, ingredients } = baseline;
  const found = fixes.flatMap(({ edits }) => edits);
  const needed: (NeededEdit & Pick<Repair, "repaired" | "checks">)[] = [];
  const companions: FoundEdit[] = [];
  for (const edit of found) {
    const rest = found.filter((other) => other !== edit);
    const failing =
      rest.length === 0 ? cured : casesOf((await budget.run(rest, cured)).filter(fails));
    const plainest = sortedBy(failing, (testCase) => [
      testCase.hidden,
      testCase.weight === 0,
      !calledName(testCase),
      !isOrdinary(testCase),
    ]).slice(0, 1);
    const runs = plainest.flatMap((testCase) =>
      [rest, found].map((edits): Run => [edits, testCase]),
    );
    const [without, repaired] = await budget.runEach(runs, { traces: "variables" });
    if (!without || !repaired) companions.push(describe(edit, ingredients));
    else if (passes(without)) return [];
    else needed.push({ edit, without, repaired, checks: failing.map(({ id }) => id) });
  }
  const doubtful = fixes.flatMap(({ edits, support }) =>
    doubtfulAmong(
      needed.filter(({ edit }) => edits.includes(edit)),
      support,
    ),
  );
  const repairs = needed.map(({ edit, ...seen }) => ({
    ...describe(edit, ingredients),
    ...seen,
    isDoubtful: doubtful.includes(edit),
  }));
  // An edit that only keeps the others from breaking a case is no mistake of its own.
  const [first, ...others] = repairs;
  if (!first) return [];
  const edits = [first, ...companions].flatMap((each) => each.edits);
  const isBorrowed = [first, ...companions].some((each) => each.isBorrowed);
  return [{ ...first, edits, isBorrowed, alsoChanged: companions.map(({ at }) => at) }, ...others];
}

/** By a real run of all the cases, the hidden ones too. */
async function prove(
  repairs: Repair[],
  { runner, verdicts }: Baseline,
  all: Verdict[],
): Promise<Search> {
  if (repairs.length === 0) return NO_REPAIR;
  const after = await runner.run(casesOf(all), {
    edits: repairs.flatMap(({ edits }) => edits),
    inTurn: true,
  });
  const passing = new Set(casesOf(after.filter(passes)));
  const passesAfter = ({ testCase }: Verdict): boolean => passing.has(testCase);
  const cured = idsOf(all.filter(fails).filter(passesAfter));
  const holds = repairs.every(({ without }) => passesAfter(without));
  if (!holds || !verdicts.filter(passes).every(passesAfter)) return NO_REPAIR;
  return {
    repairs: repairs.map((repair) => ({
      ...repair,
      checks: repair.checks.filter((id) => cured.includes(id)),
    })),
    cured,
    passes: { searched: verdicts.every(passesAfter), all: all.every(passesAfter) },
  };
}

async function evidenceOf(repairs: Repair[], baseline: Baseline): Promise<SearchEvidence> {
  const { work, coverage, budget, statements, ingredients } = baseline;
  const firstOfEach = (verdicts: Verdict[], keyOf: (testCase: Case) => string): Verdict[] =>
    [...groupBy(verdicts, ({ testCase }) => keyOf(testCase)).values()].map(([first]) => first);
  const told = repairs.filter((repair) => !repair.isDoubtful);
  const left = coverage
    .filter(fails)
    .filter(({ testCase }) => !told.some(({ checks }) => checks.includes(testCase.id)));
  const suspected = firstOfEach(left, (testCase) => groupOf(testCase, work)).flatMap((target) =>
    suspectsOf(statements, { target, coverage, known: coverage }, work).map(
      ({ statement }) => statement,
    ),
  );
  const suspects = unique(suspected)
    .flatMap((statement) => pitfallsIn(statement, ingredients).filter(isEvident).slice(0, 1))
    .map((pitfall) => {
      const { node, flaw, name } = pitfall;
      const showing = left.filter(
        (it) => hasRun(it, node.at) && isBorneOut(pitfall, it, ingredients),
      );
      return { at: node.at, flaw, name, checks: idsOf(showing) };
    });
  const examples = [
    ...told.map(({ without }) => without),
    ...firstOfEach(left, ({ part }) => part),
  ];
  // A sole repair was left out of the run that it holds.
  const known =
    repairs.length === 1 && told.length === 1 && !told[0]?.alsoChanged?.length
      ? examples.slice(0, 1)
      : [];
  const wanted = unique(casesOf(examples)).slice(known.length, MOST_TRACED);
  const traced = [...known, ...(await budget.run([], wanted, { traces: "variables" }))];
  return { coverage, suspects, traced };
}
