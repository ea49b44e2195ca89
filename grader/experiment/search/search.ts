/** Finds a few small edits that make failing cases pass and break none, and then proves them. */

import { type Case, calledName, isImport, isOrdinary } from "../../model/course/case.js";
import type {
  CandidateEdit,
  CaseRunner,
  Experiments,
  Repair,
  Search,
  SearchEvidence,
} from "../../model/results/experiments.js";
import {
  casesOf,
  fails,
  idsOf,
  passes,
  printsNothing,
  type Verdict,
} from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { hasSyntaxError, type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { isWithin } from "../../model/source/outline.js";
import { groupBy, sortedBy, unique } from "../../support/collections.js";
import { beamSearch } from "./beam-search.js";
import { editsOf, SearchBudget } from "./budget.js";
import {
  type CandidateFinder,
  candidateFinder,
  type ParsedWork,
  suspectsAmong,
} from "./localisation.js";

const MOST_TRACED = 6;
const NO_REPAIR: Search = { repairs: [], cured: [], passes: { searched: false, all: false } };

/** What one search starts from. */
interface Baseline {
  work: Inspected;
  runner: CaseRunner;
  budget: SearchBudget;
  /** The real verdicts of the cases that are searched on. */
  verdicts: Verdict[];
  /** How those go as trials, with their lines traced. */
  coverage: Verdict[];
  candidatesFor: CandidateFinder;
}

/** A student's search sees no hidden case. The instructor's is made only if it can add something. */
export async function searchForFixes(
  parsed: ParsedWork,
  verdicts: Verdict[],
  runner: CaseRunner,
): Promise<Pick<Experiments, "visible" | "whole">> {
  const shown = verdicts.filter(({ testCase }) => !testCase.hidden);
  const searchWhole = async (): Promise<Search> =>
    search(await baselineOf(parsed, verdicts, runner), verdicts);
  if (shown.every(passes)) return { whole: await searchWhole() };

  const baseline = await baselineOf(parsed, shown, runner);
  const found = await search(baseline, verdicts);
  const visible = { ...found, ...(await evidenceOf(found, baseline)) };
  const isWorthMore = found.passes.searched && !found.passes.all;
  return { visible, whole: isWorthMore ? await searchWhole() : undefined };
}

/** Whether there is a failure that a small edit could fix. */
export function isSearchable(verdict: Verdict, work: Inspected): boolean {
  // A crash in one step can leave the next without a name that it needs.
  const crashed = verdict.steps.find((step) => fails(step) && step.seen.ending.kind === "threw");
  const last = lastEnding(verdict.observation);
  const ending = last.kind === "not-run" && crashed ? crashed.seen.ending : last;
  if (passes(verdict) || subjectOfCase(verdict.testCase, work)?.unwritten) return false;
  if (mayNeedGuard(verdict.testCase, work) || lacksImport(verdict, work)) return false;
  if (ending.kind === "not-run") return ending.reason.kind === "missing-literal";
  // Each trial would be as slow as the case was.
  if (ending.kind === "over-limit") return ending.limit === "cpu" || ending.limit === "output";
  return ending.kind === "finished" ? !verdict.steps.every(printsNothing) : ending.kind !== "died";
}

/** No small edit adds a guard, and to ask for one would hide a fault in the program itself. */
function mayNeedGuard(testCase: Case, { assignment }: Inspected): boolean {
  const runsFile = ({ file, steps }: Case): boolean =>
    file === testCase.file && steps[0].action.kind === "program";
  return isImport(testCase) && assignment.cases.some(runsFile);
}

/** It uses what a failed import was to give. An edit that does without that would pass for a fix. */
function lacksImport({ observation }: Verdict, work: Inspected): boolean {
  const { outline } = work;
  const failed = observation.abandoned.filter(({ ending }) => ending.kind === "not-run");
  if (failed.length === 0) return false;
  const missing = outline.imports.filter(({ target }) =>
    target.kind === "file" ? hasSyntaxError(work, target.path) : target.kind === "missing",
  );
  const words = outline.files.flatMap(({ text }) => namesIn(text));
  return outline.statements
    .filter((statement) => [...failed, ...missing].some(({ at }) => isWithin(statement, at)))
    .some(({ defines }) => defines.some((name) => words.indexOf(name) !== words.lastIndexOf(name)));
}

async function baselineOf(
  parsed: ParsedWork,
  verdicts: Verdict[],
  runner: CaseRunner,
): Promise<Baseline> {
  const { work } = parsed;
  const budget = new SearchBudget(runner, verdicts, work.outline);
  const runnable = verdicts.filter((verdict) => passes(verdict) || isSearchable(verdict, work));
  // A trial has a budget of lines and shares its host. A case that this changes says nothing.
  const coverage = (await budget.measureCoverage(casesOf(runnable))).filter((verdict, index) => {
    const real = runnable[index] as Verdict;
    return passes(verdict) === passes(real) || lastEnding(real.observation).kind === "not-run";
  });
  const candidatesFor = candidateFinder(parsed, verdicts, coverage);
  return { work, runner, budget, verdicts, coverage, candidatesFor };
}

/** `all` holds the hidden cases too, on which the edits are proved by a real run. */
async function search(baseline: Baseline, all: Verdict[]): Promise<Search> {
  const { runner, budget, verdicts } = baseline;
  const found = await fixGroups(baseline);
  if (found.length === 0) return NO_REPAIR;
  const after = await runner.run(casesOf(all), { edits: editsOf(found) });
  const passing = new Set(casesOf(after.filter(passes)));
  const passesAfter = ({ testCase }: Verdict): boolean => passing.has(testCase);
  if (!verdicts.filter(passes).every(passesAfter)) return NO_REPAIR;
  const cured = casesOf(verdicts.filter(fails).filter(passesAfter));
  const repairs = await repairsOf(found, cured, budget);
  if (repairs.length === 0) return NO_REPAIR;
  return {
    repairs,
    cured: idsOf(all.filter(fails).filter(passesAfter)),
    passes: { searched: verdicts.every(passesAfter), all: all.every(passesAfter) },
  };
}

async function evidenceOf(
  { repairs, cured }: Search,
  { work, coverage, budget, candidatesFor }: Baseline,
): Promise<SearchEvidence> {
  const firstOfEach = (verdicts: Verdict[], keyOf: (testCase: Case) => string): Verdict[] =>
    [...groupBy(verdicts, ({ testCase }) => keyOf(testCase)).values()].map(([first]) => first);
  const failing = coverage.filter(fails);
  const left = failing.filter(({ testCase }) => !cured.includes(testCase.id));
  const candidates = firstOfEach(left, (testCase) => groupOf(testCase, work)).flatMap(
    candidatesFor,
  );
  const examples = [
    ...repairs.map(({ without }) => without),
    ...firstOfEach(failing, ({ part }) => part),
  ];
  const traced = await budget.run([], unique(casesOf(examples)).slice(0, MOST_TRACED), "variables");
  return { coverage, suspects: suspectsAmong(candidates, left), traced };
}

function groupOf(testCase: Case, work: Inspected): string {
  const subject = subjectOfCase(testCase, work);
  return subject && subject.name !== work.language.dialect.main ? subject.id : testCase.file;
}

/** One function at a time, helpers before their callers, and whole programs last. */
async function fixGroups(baseline: Baseline): Promise<CandidateEdit[]> {
  const { work, coverage, budget, candidatesFor } = baseline;
  const { functions, uses } = work.outline;
  const depthOf = (id: string): number =>
    functions.some((fact) => fact.id === id) ? reachedFrom(uses, id).size : Number.MAX_SAFE_INTEGER;
  const groups = groupBy(coverage, ({ testCase }) => groupOf(testCase, work));
  const given: CandidateEdit[] = [];
  let safe = casesOf(coverage.filter(passes));
  for (const [, unedited] of sortedBy([...groups], ([id]) => [depthOf(id)])) {
    if (unedited.every(passes)) continue;
    const cases = casesOf(unedited);
    const guarded = safe.filter((testCase) => !cases.includes(testCase));
    const found = await beamSearch({ cases, unedited, guarded, given, budget, candidatesFor });
    if (!found) continue;
    given.push(...found);
    safe = [...guarded, ...cases];
  }
  return given;
}

/** What each edit is needed for is seen by leaving it out. */
async function repairsOf(
  found: CandidateEdit[],
  cured: Case[],
  budget: SearchBudget,
): Promise<Repair[]> {
  const repairs: Repair[] = [];
  for (const candidate of found) {
    const rest = found.filter((other) => other !== candidate);
    const failing = (await budget.run(rest, cured)).filter(fails);
    const plainest = sortedBy(casesOf(failing), (testCase) => [
      testCase.hidden,
      testCase.weight === 0,
      !calledName(testCase),
      !isOrdinary(testCase),
    ]).slice(0, 1);
    const [without, repaired] = (await budget.runEach([rest, found], plainest, "variables")).flat();
    if (!without || !repaired || passes(without)) return [];
    repairs.push({ ...candidate, without, repaired, checks: idsOf(failing) });
  }
  return repairs;
}
