/** Finds a few small edits that make failing cases pass and break none, and then proves them. */

import { type Case, calledName, isImport, isOrdinary } from "../../model/course/case.js";
import type {
  CandidateEdit,
  Clues,
  Experiments,
  Repair,
  Search,
} from "../../model/results/experiments.js";
import type { Verdict } from "../../model/results/verdict.js";
import { lastEnding } from "../../model/running/observation.js";
import { reachedFrom } from "../../model/source/call-graph.js";
import { hasSyntaxError, type Inspected, subjectOfCase } from "../../model/source/inspected.js";
import { namesIn } from "../../model/source/names.js";
import { isWithin } from "../../model/source/outline.js";
import { groupBy, sortedBy, unique } from "../../support/collections.js";
import type { CaseRunner, TryOut } from "../case-runner.js";
import { Bench, editsOf } from "./bench.js";
import { mend } from "./mend.js";
import { passes } from "./nearness.js";
import { leadFinder, type Source, suspectsAmong } from "./suspicion.js";

const MOST_EDITS = 3;
const MOST_TRACED = 6;

export interface Subject extends Source {
  lab: CaseRunner;
  tryOut: TryOut;
}

/** One search's tools, and how its cases go as trials. */
interface Survey {
  verdicts: Verdict[];
  coverage: Verdict[];
  bench: Bench;
  leadsFor(probe: Verdict): CandidateEdit[];
}

/** A student's search sees no hidden case. The instructor's is made only if it can add something. */
export async function searches(
  subject: Subject,
  verdicts: Verdict[],
): Promise<Pick<Experiments, "visible" | "whole">> {
  const shown = verdicts.filter(({ testCase }) => !testCase.hidden);
  const searchWhole = async (): Promise<Search> =>
    search(subject, await survey(subject, verdicts), verdicts);
  if (shown.every(passes)) return { whole: await searchWhole() };

  const surveyed = await survey(subject, shown);
  const found = await search(subject, surveyed, verdicts);
  const visible = { ...found, ...(await cluesOf(found, surveyed, subject.work)) };
  const isWorthMore = found.mends.searched && !found.mends.all;
  return { visible, whole: isWorthMore ? await searchWhole() : undefined };
}

/** Whether there is a failure that a small edit could mend. */
export function isSearchable(verdict: Verdict, work: Inspected): boolean {
  // A crash in one step can leave the next without a name that it needs.
  const crashed = verdict.steps.find(
    ({ outcome, seen }) => outcome !== "passed" && seen.ending.kind === "threw",
  );
  const last = lastEnding(verdict.observation);
  const ending = last.kind === "not-run" && crashed ? crashed.seen.ending : last;
  if (passes(verdict) || subjectOfCase(verdict.testCase, work)?.unwritten) return false;
  if (mayNeedGuard(verdict.testCase, work) || lacksImport(verdict, work)) return false;
  if (ending.kind === "not-run") return ending.reason.kind === "missing-literal";
  // Each trial would be as slow as the case was.
  if (ending.kind === "over-limit") return ending.limit === "cpu" || ending.limit === "output";
  return (
    ending.kind !== "died" &&
    !(
      ending.kind === "finished" &&
      verdict.steps.every(
        ({ seen, step }) =>
          step.action.kind === "program" &&
          seen.dialogue.length === 0 &&
          step.transcript.length > 0,
      )
    )
  );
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

async function survey(subject: Subject, verdicts: Verdict[]): Promise<Survey> {
  const { work, tryOut } = subject;
  const bench = new Bench(tryOut, verdicts, work.outline);
  const runnable = verdicts.filter((verdict) => passes(verdict) || isSearchable(verdict, work));
  const surveyed = await bench.survey(runnable.map(({ testCase }) => testCase));
  // A case that goes otherwise as a trial can say nothing of an edit.
  const coverage = surveyed.filter(
    (verdict, index) =>
      passes(verdict) === passes(runnable[index] as Verdict) ||
      lastEnding((runnable[index] as Verdict).observation).kind === "not-run",
  );
  return { verdicts, coverage, bench, leadsFor: leadFinder(subject, verdicts, coverage) };
}

async function search(
  { work, lab }: Subject,
  { verdicts, coverage, bench, leadsFor }: Survey,
  all: Verdict[],
): Promise<Search> {
  const found = await mendGroups(coverage, work, bench, leadsFor);

  const after =
    found.length === 0
      ? []
      : await lab.run(
          all.map(({ testCase }) => testCase),
          { edits: editsOf(found) },
        );
  const passesAfter = ({ testCase }: Verdict): boolean =>
    after.some((verdict) => verdict.testCase === testCase && passes(verdict));
  const isProved = found.length > 0 && verdicts.filter(passes).every(passesAfter);
  const isCured = (verdict: Verdict): boolean =>
    isProved && !passes(verdict) && passesAfter(verdict);
  const repairs = await repairsOf(
    isProved ? found : [],
    verdicts.filter(isCured).map(({ testCase }) => testCase),
    bench,
  );
  const cured = repairs.length === 0 ? [] : all.filter(isCured).map(({ testCase }) => testCase.id);

  const mends = {
    searched: repairs.length > 0 && verdicts.every(passesAfter),
    all: repairs.length > 0 && all.every(passesAfter),
  };
  return { repairs, cured, mends };
}

async function cluesOf(
  { repairs, cured }: Search,
  { coverage, bench, leadsFor }: Survey,
  work: Inspected,
): Promise<Clues> {
  const firstOfEach = (verdicts: Verdict[], keyOf: (testCase: Case) => string): Verdict[] =>
    [...groupBy(verdicts, ({ testCase }) => keyOf(testCase)).values()].map(([first]) => first);
  const failing = coverage.filter((verdict) => !passes(verdict));
  const left = failing.filter(({ testCase }) => !cured.includes(testCase.id));
  const probes = firstOfEach(left, (testCase) => groupOf(testCase, work));
  const examples = [
    ...repairs.map(({ without }) => without),
    ...firstOfEach(failing, ({ part }) => part),
  ];
  const quoted = unique(examples.map(({ testCase }) => testCase)).slice(0, MOST_TRACED);
  return {
    coverage,
    suspects: suspectsAmong(
      probes.flatMap(leadsFor),
      coverage,
      left.map(({ testCase }) => testCase.id),
    ),
    traced: (await bench.run([[]], quoted, "variables")).flat(),
  };
}

function groupOf(testCase: Case, work: Inspected): string {
  const subject = subjectOfCase(testCase, work);
  return subject && subject.name !== work.language.dialect.main ? subject.id : testCase.file;
}

/** One function at a time, helpers before their callers, and whole programs last. */
async function mendGroups(
  coverage: Verdict[],
  work: Inspected,
  bench: Bench,
  leadsFor: (probe: Verdict) => CandidateEdit[],
): Promise<CandidateEdit[]> {
  const depthOf = (id: string): number =>
    work.outline.functions.some((fact) => fact.id === id)
      ? reachedFrom(work.outline.uses, id).size
      : Number.MAX_SAFE_INTEGER;
  const groups = sortedBy(
    [...groupBy(coverage, ({ testCase }) => groupOf(testCase, work))],
    ([id]) => [depthOf(id)],
  );
  const given: CandidateEdit[] = [];
  let safe = coverage.filter(passes).map(({ testCase }) => testCase);
  for (const [, group] of groups.filter(([, each]) => !each.every(passes))) {
    const cases = group.map(({ testCase }) => testCase);
    const guarded = safe.filter((testCase) => !cases.includes(testCase));
    const found = await mend(
      { cases, surveyed: group, guarded, given, most: MOST_EDITS - given.length },
      bench,
      leadsFor,
    );
    if (!found) continue;
    given.push(...found);
    safe = [...guarded, ...cases];
  }
  return given;
}

/** What each edit is needed for is seen by leaving it out. */
async function repairsOf(leads: CandidateEdit[], cured: Case[], bench: Bench): Promise<Repair[]> {
  const repairs: Repair[] = [];
  for (const lead of leads) {
    const rest = leads.filter((other) => other !== lead);
    const failing = (await bench.run([rest], cured)).flat().filter((verdict) => !passes(verdict));
    const plainest = sortedBy(failing, ({ testCase }) => [
      testCase.hidden,
      testCase.weight === 0,
      !calledName(testCase),
      !isOrdinary(testCase),
    ]);
    const [without, mended] = (
      await bench.run(
        [rest, leads],
        plainest.slice(0, 1).map(({ testCase }) => testCase),
        "variables",
      )
    ).flat();
    if (!without || !mended || passes(without)) return [];
    repairs.push({ ...lead, without, mended, checks: failing.map(({ testCase }) => testCase.id) });
  }
  return repairs;
}
