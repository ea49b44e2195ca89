/** The lint and the cases often see one mistake from two sides. This has it told once. */

import { partInId } from "../../model/course/check-id.js";
import type { FindingCode } from "../../model/results/finding.js";
import type { Verdicts } from "../../model/results/verdict.js";
import type { Flaw } from "../../model/source/flaws.js";
import type { Inspected } from "../../model/source/inspected.js";
import { type FunctionFact, isWithin } from "../../model/source/outline.js";
import { sortedBy } from "../../support/collections.js";
import {
  checksOf,
  type Diagnosis,
  findingCode,
  isUnusedName,
  namesOf,
  type Problem,
} from "../problem.js";
import { absentAsUnwritten, isStub, joinUnwritten } from "./unwritten.js";

type Codes = Partial<Record<FindingCode, FindingCode[]>>;

/** On the same line, a diagnosis with the first code is an echo of one with any of the others. */
const ECHOES: Codes = {
  "type-error": [
    "crash",
    "wrong-signature",
    "bad-import",
    "printed-not-returned",
    "wrong-return",
    "swapped-arguments",
    "author",
  ],
  "wrong-signature": ["swapped-arguments", "not-written"],
  "must-call": ["not-written"],
  "must-use": ["not-written"],
  "bad-import": ["bad-import"],
};

/** The same, for those about the same name. */
const NAME_ECHOES: Codes = {
  "must-call": ["missing-function", "must-call"],
  "wrong-signature": ["printed-not-returned"],
  "bad-import": ["must-call"],
};

/** There may be thousands of these, and nothing is an echo of one. */
const NEVER_ECHOED: Problem["code"][] = ["banned", "type-error"];

/** These change what a function gives, or the order of its lines, and so the types on other lines. */
const STRUCTURAL: Flaw[] = [
  "no-return",
  "prints-for-return",
  "returns-in-first-round",
  "returns-too-soon",
  "shadows",
  "shadows-outer",
  "not-awaited",
  "misplaced",
  "stray-semicolon",
];

const WRONG_COURSE: Problem["code"][] = [
  "wrong-output",
  "off-by-one",
  "unused-input",
  "wanted-more-input",
];

/** A hidden diagnosis only ever gives its checks to another. Nothing else of it is passed on. */
export function joinDiagnoses(
  diagnoses: Diagnosis[],
  work: Inspected,
  verdicts: Verdicts,
): Diagnosis[] {
  const kept: Diagnosis[] = [];
  const originals: Diagnosis[] = [];
  for (const diagnosis of sortedBy(diagnoses, ({ problem }) => [problem.code === "type-error"])) {
    const mayBeEcho = findingCode(diagnosis.problem) in ECHOES || isUnusedName(diagnosis);
    const isOriginal = (earlier: Diagnosis): boolean =>
      isEchoOf(earlier, diagnosis) || followsFromType(earlier, diagnosis, work);
    const original = mayBeEcho && originals.find(isOriginal);
    if (original) {
      const saysMore = original.problem.code === "failed-import" && !diagnosis.hidden;
      Object.assign(original, saysMore && diagnosis, { checks: checksOf(original, diagnosis) });
      continue;
    }
    const copy = { ...diagnosis };
    kept.push(copy);
    if (!copy.hidden && !NEVER_ECHOED.includes(copy.problem.code)) originals.push(copy);
  }
  return joinUnwritten(joinMissingLiteral(absentAsUnwritten(kept, work)), work, verdicts);
}

function isEchoOf(earlier: Diagnosis, later: Diagnosis): boolean {
  const echoes = (table: Codes): boolean =>
    table[findingCode(later.problem)]?.includes(findingCode(earlier.problem)) ?? false;
  const sameFile = earlier.file === later.file;
  if (sameFile && earlier.line === later.line && later.line !== undefined && echoes(ECHOES))
    return true;
  if (earlier.fault && sameFile && isSideEffect(earlier, later)) return true;
  if (earlier.problem.code === "no-output" && sameFile)
    return (later.problem.code === "must-call" && later.line === undefined) || isUnusedName(later);
  const names = namesOf(later.problem) ?? [];
  return (
    echoes(NAME_ECHOES) && (namesOf(earlier.problem)?.some((name) => names.includes(name)) ?? false)
  );
}

/** A mistake can make type errors of right lines: in its function, and in those that call it. */
function followsFromType(earlier: Diagnosis, later: Diagnosis, { outline }: Inspected): boolean {
  if (later.problem.code !== "type-error") return false;
  const { problem, fault } = earlier;
  const homeOf = (place: Diagnosis): FunctionFact | undefined =>
    outline.functions.find((fact) => isWithin(fact, place));
  const home = homeOf(later);
  const calls = (callee: FunctionFact): boolean =>
    outline.uses.some(({ from, to }) => from === (home?.id ?? later.file) && to === callee.id);

  if (problem.code === "wrong-signature") {
    const fact = outline.functions.find(({ name }) => name === problem.name);
    return fact !== undefined && (fact === home || calls(fact));
  }
  if (!fault || !STRUCTURAL.includes(fault.flaw)) return false;
  const faulty = homeOf(earlier);
  if (faulty === home) return earlier.file === later.file;
  // Callers go by the stated type, where there is one.
  return faulty !== undefined && !faulty.returns && calls(faulty);
}

/** What the lint says of a faulty line, or of a name that goes unused because of it. */
function isSideEffect({ line, namesInRepair = [] }: Diagnosis, later: Diagnosis): boolean {
  const { problem } = later;
  const isLint = ["type-error", "must-call"].includes(problem.code) || isUnusedName(later);
  const names = problem.code === "unused-name" ? problem.names : (namesOf(problem) ?? []);
  return (
    isLint && (later.line === line || names.some((name) => namesInRepair.includes(name ?? "")))
  );
}

/**
 * A string that the handout prescribes and the source lacks likely explains wrong output in its
 * part.
 */
function joinMissingLiteral(diagnoses: Diagnosis[]): Diagnosis[] {
  const visible = diagnoses.filter(({ hidden }) => !hidden);
  const absent = visible.find(({ problem }) => problem.code === "missing-literal");
  const part = partInId(absent?.checks[0] ?? "");
  const wrong = visible.filter(
    ({ problem, checks }) =>
      WRONG_COURSE.includes(problem.code) && checks.every((id) => partInId(id) === part),
  );
  const [first = diagnoses.find(isStub)] = wrong;
  if (!absent || !first) return diagnoses;
  const explained: Partial<Diagnosis> = {
    problem: { code: "wrong-output", what: "line" },
    hint: absent.hint,
    likelyCause: absent.problem,
    dependsOn: undefined,
  };
  const joined = {
    ...first,
    ...(wrong.length > 0 && explained),
    checks: checksOf(first, ...wrong, absent),
  };
  return diagnoses.flatMap((each) =>
    each === first ? joined : each === absent || wrong.includes(each) ? [] : each,
  );
}
