/** Finds a few small edits that make failing cases pass and break none, and then proves them. */

import { type Case, calledName, isOrdinary } from "../../model/course/case.js";
import type {
  CaseRunner,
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
  idsOf,
  passes,
  type Verdict,
} from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import type { Edit } from "../../model/source/edit.js";
import type { EditSyntax } from "../../model/source/edit-syntax.js";
import { isEvident } from "../../model/source/flaws.js";
import { type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import type { SyntaxNode } from "../../model/source/syntax.js";
import { groupBy, sortedBy, unique } from "../../support/collections.js";
import type { Candidate } from "../edits/candidate.js";
import { describe } from "../flaws/naming.js";
import { isBorneOut, pitfallsIn } from "../flaws/pitfalls.js";
import { ExpressionReader } from "../values/expressions.js";
import type { Ingredients } from "../values/ingredients.js";
import { BestFirstSearch } from "./best-first.js";
import { type Run, SearchBudget } from "./budget.js";
import { hasRun, suspectsOf } from "./localisation.js";
import { isSearchable } from "./searchable.js";

const MOST_TRACED = 6;
const NO_REPAIR: Search = { repairs: [], cured: [], passes: { searched: false, all: false } };

export interface SearchInput {
  work: Inspected;
  runner: CaseRunner;
  syntax: EditSyntax;
  /** The tree of each of the student's files, and of each of the reference's that is at hand. */
  roots: SyntaxNode[];
  reference: SyntaxNode[];
  /** Inputs like the visible cases' own, with the reference's answers. They only ever veto. */
  furtherCases(): Promise<Case[]>;
  /** Whether the edits bring in something that the assignment bans. */
  breaksBan(edits: Edit[]): Promise<boolean>;
}

/** What one search starts from. */
interface Baseline extends SearchInput {
  budget: SearchBudget;
  ingredients: Ingredients;
  statements: SyntaxNode[];
  /** The real verdicts of the cases that are searched on. */
  verdicts: Verdict[];
  /** How those go as trials, with their lines traced. */
  coverage: Verdict[];
}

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

async function baselineOf(input: SearchInput, verdicts: Verdict[]): Promise<Baseline> {
  const { work, runner, syntax, roots, reference } = input;
  const budget = new SearchBudget(runner, verdicts, work.outline);
  const runnable = verdicts.filter((verdict) => passes(verdict) || isSearchable(verdict, work));
  // A trial has a budget of lines and shares its host. A case that this changes says nothing.
  const coverage = (await budget.measureCoverage(casesOf(runnable))).filter((verdict, index) => {
    const real = runnable[index] as Verdict;
    return passes(verdict) === passes(real) || lastEnding(real.observation).kind === "not-run";
  });
  const nodes = roots.flatMap((root) => root.descendants());
  const functions = nodes.filter(({ kind }) => kind === "function").slice(0, 100);
  const reader = new ExpressionReader(syntax);
  const ingredients = { syntax, reader, functions, reference, dialect: work.language.dialect };
  const statements = nodes.filter((node) => node.isStatement || node.parent?.kind === "class");
  return { ...input, budget, ingredients, statements, verdicts, coverage };
}

function groupOf(testCase: Case, work: Inspected): string {
  const subject = subjectOfCase(testCase, work);
  return subject && subject.name !== work.language.dialect.main ? subject.id : testCase.file;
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
  const given: Candidate[] = [];
  let known = coverage;
  const learn = (verdicts: Verdict[]): void => {
    known = known.map((old) => verdicts.find(({ testCase }) => testCase === old.testCase) ?? old);
  };
  for (const [index, [id, unedited]] of failing.entries()) {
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
      given: [...given],
      before,
      known,
      further,
      allowance: share * budget.left,
    }).run();
    given.push(...(found?.edits ?? []));
    learn(found?.verdicts ?? []);
  }
  const failed = casesOf(coverage.filter(fails));
  const cured = casesOf(known.filter(passes)).filter((testCase) => failed.includes(testCase));
  return repairsOf(given, cured, baseline);
}

/** What each edit is needed for is seen by leaving it out. */
async function repairsOf(found: Candidate[], cured: Case[], baseline: Baseline): Promise<Repair[]> {
  const { budget, ingredients } = baseline;
  const repairs: Repair[] = [];
  const companions: FoundEdit[] = [];
  for (const candidate of found) {
    const [edit, rest] = [describe(candidate, ingredients), found.filter((it) => it !== candidate)];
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
    if (!without || !repaired) companions.push(edit);
    else if (passes(without)) return [];
    else repairs.push({ ...edit, without, repaired, checks: failing.map(({ id }) => id) });
  }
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
  const failing = coverage.filter(fails);
  const left = failing.filter(
    ({ testCase }) => !repairs.some(({ checks }) => checks.includes(testCase.id)),
  );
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
    ...repairs.map(({ without }) => without),
    ...firstOfEach(left, ({ part }) => part),
  ];
  // A sole repair was left out of the run that it holds.
  const known =
    repairs.length === 1 && !repairs[0]?.alsoChanged?.length ? examples.slice(0, 1) : [];
  const wanted = unique(casesOf(examples)).slice(known.length, MOST_TRACED);
  const traced = [...known, ...(await budget.run([], wanted, { traces: "variables" }))];
  return { coverage, suspects, traced };
}
