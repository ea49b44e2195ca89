import type { Experiments, Search } from "../model/results/experiments.js";
import type { Finding } from "../model/results/finding.js";
import type { Verdicts } from "../model/results/verdict.js";
import type { Inspected } from "../model/source/inspected.js";
import { isWithin } from "../model/source/outline.js";
import type { Place } from "../model/source/place.js";
import { attempt } from "../support/attempt.js";
import { unique } from "../support/collections.js";
import { findCauses } from "./causes/causes.js";
import { joinDiagnoses } from "./causes/joining.js";
import { ranked } from "./causes/ranking.js";
import { fromRepairs } from "./faults/repairs.js";
import { withSuspicion } from "./faults/unproved.js";
import { hintFor, isAboutLogic } from "./hints.js";
import { quoteSource } from "./masking.js";
import { wordsFor } from "./messages/index.js";
import { WORDING_MESSAGES } from "./messages/wording.js";
import { identityOf } from "./mistake.js";
import { checksOf, type Diagnosis, findingCode, isAt, namesOf } from "./problem.js";
import { failuresIn } from "./symptoms/failure.js";
import { loadingCrashes } from "./symptoms/loading-crashes.js";
import { type Cause, isHidden, type Occurrence, plainSymptom } from "./symptoms/symptom.js";

/** One finding for each cause, the most useful first. */
export function diagnose(work: Inspected, verdicts: Verdicts, experiments: Experiments): Finding[] {
  const behaviour = fromBehaviour(work, verdicts, experiments);
  const all = [
    ...behaviour,
    ...loadingCrashes(verdicts.cases, behaviour),
    ...fromSource(work, verdicts),
  ];
  const joined = joinDiagnoses(all, work, verdicts);
  return ranked(joined, work.assignment).map((diagnosis) => toFinding(diagnosis, work));
}

function fromBehaviour(work: Inspected, verdicts: Verdicts, experiments: Experiments): Diagnosis[] {
  const symptomsBut = (explained: Diagnosis[]): Diagnosis[] =>
    findCauses(work, verdicts, experiments, new Set(checksOf(...explained))).map((cause) =>
      fromCause(cause, work),
    );
  const { visible, whole } = experiments;
  const plain = symptomsBut([]);
  if (work.assignment.help === "symptom" || !(visible ?? whole)) return plain;

  const told = (search?: Search): Diagnosis[] =>
    search ? fromRepairs(search, plain, work, verdicts.cases, experiments) : [];
  const shown = told(visible);
  const isLeft = (id: string): boolean => !visible?.cured.includes(id);
  const secret = told(whole)
    .map((each) => ({
      ...each,
      checks: each.checks.filter(isLeft),
      hidden: each.hidden ?? { hints: [] },
    }))
    .filter(({ checks }) => checks.length > 0);
  const explained = [...shown, ...secret];
  const rest = explained.length > 0 ? symptomsBut(explained) : plain;
  const ownerOf = (other: Diagnosis): Diagnosis | undefined =>
    other.hidden ? undefined : shown.find((each) => isSameTrouble(each, other));
  const joined = shown.map((each) => {
    const own = rest.filter((other) => ownerOf(other) === each);
    return own.length === 0
      ? each
      : {
          ...each,
          checks: checksOf(each, ...own),
          isPartial: !own.every(({ problem }) => problem.code in WORDING_MESSAGES),
        };
  });
  const left = rest.filter((other) => !ownerOf(other));
  // A flaw that a repair has already proved is not told again as a suspicion.
  const suspects =
    visible?.suspects.filter(({ at }) => !shown.some((each) => isAt(each, at))) ?? [];
  const unproved = visible ? withSuspicion(left, { ...visible, suspects }, work) : left;
  return [...joined, ...unproved, ...secret];
}

/** A case that the repairs do not cure may show the very slip or crash that one of them mends. */
function isSameTrouble(repaired: Diagnosis, other: Diagnosis): boolean {
  const { problem, fault } = repaired;
  const place = (problem.code === "crash" && fault?.crashAt) || repaired;
  const isHere = [other, other.textAt].some(
    (at) => at?.file === place.file && at?.line === place.line,
  );
  if (problem.code === "crash")
    return (
      isHere && other.problem.code === "crash" && other.problem.error.name === problem.error.name
    );
  return isHere && (!fault || fault.flaw === "wording") && other.problem.code in WORDING_MESSAGES;
}

/** For when `diagnose` fails: each failed case's first difference, and each rule that is broken. */
export function plainFindings(work: Inspected, verdicts: Verdicts): Finding[] {
  const occurrences = verdicts.cases
    .flatMap((verdict) => failuresIn(verdict, work).slice(-1))
    .map((failure) => ({ failure, check: failure.testCase.id, symptom: plainSymptom(failure) }));
  const diagnoses = occurrences.map((example) =>
    fromCause({ example, occurrences: [example] }, work),
  );
  return [...diagnoses, ...fromSource(work, verdicts)].flatMap(
    (diagnosis) => attempt(() => toFinding(diagnosis, work)) ?? [],
  );
}

function fromCause({ example, occurrences }: Cause, work: Inspected): Diagnosis {
  const { key: _key, nature: _nature, ...observed } = example.symptom;
  const hintOf = ({ failure, symptom }: Occurrence, general: boolean): string | undefined =>
    hintFor(failure?.testCase.hint, symptom.problem, general, work);
  const hints = (): string[] =>
    unique(occurrences.flatMap((occurrence) => hintOf(occurrence, true) ?? []));
  return {
    ...observed,
    hint: hintOf(example, isAboutLogic(example.symptom)),
    checks: unique(occurrences.map(({ check }) => check)),
    hidden: isHidden(example) ? { hints: hints() } : undefined,
  };
}

function fromSource(work: Inspected, { source, unattached }: Verdicts): Diagnosis[] {
  const ofChecks = source.flatMap(({ id, violations }) => {
    const { hint } = work.assignment.sourceChecks.find((check) => check.id === id) ?? {};
    return violations.map((violation) => ({
      ...violation,
      checks: [id],
      hint: hintFor(hint, violation.problem, true, work),
    }));
  });
  return [...ofChecks, ...unattached.map((violation) => ({ ...violation, checks: [] }))];
}

/** In its function, or else at the top level of its file. */
function hasLoopAround(place: Diagnosis, { outline }: Inspected): boolean {
  const homeOf = (at: Partial<Place>): unknown =>
    outline.functions.find((fact) => isWithin(fact, at)) ?? at.file;
  return outline.constructs.some(
    ({ construct, at }) => /-loop$/.test(construct) && homeOf(at) === homeOf(place),
  );
}

function toFinding(diagnosis: Diagnosis, work: Inspected): Finding {
  const { problem, file, line, column, checks, hidden, verified } = diagnosis;
  const { message, advice, hint, values } = wordsFor(
    diagnosis,
    work.language.dialect,
    hasLoopAround(diagnosis, work),
  );
  const evidence = diagnosis.evidence && { ...diagnosis.evidence, ...(values && { values }) };
  const code = findingCode(problem);
  const names = namesOf(problem);
  const finding = { code, message, advice, hint, file, line, column, verified, evidence };
  const mistake = identityOf(diagnosis, work);
  return quoteSource({ ...finding, names, mistake, checks, hidden }, work);
}
