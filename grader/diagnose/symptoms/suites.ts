/** Symptoms of a suite's test. A crash or a limit in the student's own code is told as in any case. */

import type { Thrown } from "../../model/running/observation.js";
import type { Problem } from "../problem.js";
import { endingSymptom } from "./endings.js";
import { evidenceOf } from "./evidence.js";
import { type Failure, locate } from "./failure.js";
import { missingFunction } from "./missing-names.js";
import { notRun } from "./obstacles.js";
import { type Symptom, symptomAt } from "./symptom.js";
import { notWritten } from "./unstarted.js";

export function testSymptom(failure: Failure): Symptom {
  const { ending, test } = failure.seen;
  if (ending.kind === "not-run") return notRun(failure, ending.reason);
  const whileLoading = test?.whileLoading ?? false;
  const found =
    (whileLoading ? runsOnImport(failure) : undefined) ??
    (ending.kind === "failed-test" ? missingName(failure, ending.error) : undefined) ??
    notWritten(failure) ??
    endingSymptom(failure, ending);
  if (found) return found;

  const { error, values } = ending as Extract<typeof ending, { kind: "failed-test" }>;
  const { subject, testCase, work } = failure;
  const nothing = work.language.dialect.notation({ kind: "undefined" });
  const givesNothing = subject !== undefined && values?.actual === nothing;
  const name = whileLoading ? undefined : testCase.name;
  const problem: Problem = { code: "failed-test", name, error, givesNothing };
  // Two tests that fail may do so for different reasons.
  const key = whileLoading ? `loading ${error.message}` : testCase.id;
  return symptomAt(failure, undefined, problem, {
    evidence: { ...evidenceOf(failure), values },
    nature: "value",
    key,
  });
}

/** A suite imports the student's file, and cannot answer its questions or outlast it. */
function runsOnImport(failure: Failure): Symptom | undefined {
  const { ending } = failure.seen;
  const asks = ending.kind === "threw" && ending.error.message.includes("reading from stdin");
  if (!asks && ending.kind !== "exited" && ending.kind !== "over-limit") return undefined;
  const place = locate(failure, "stack" in ending ? ending.stack.at(-1) : undefined);
  return {
    problem: { code: "runs-on-import", leftover: false },
    ...place,
    nature: "flow",
    key: "runs-on-import",
  };
}

function missingName(
  { work, testCase }: Failure,
  { unknownName, missingMember }: Thrown,
): Symptom | undefined {
  const path = work.entries[testCase.file] ?? "";
  const defined = work.outline.statements.filter(({ at }) => at.file === path);
  const holder = (name?: string) => defined.find(({ defines }) => name && defines.includes(name));
  if (missingMember?.owner && holder(missingMember.owner)) {
    const name = `${missingMember.owner}.${missingMember.name}`;
    return { ...missingFunction(work, testCase.file, name, "attribute"), nature: "flow" };
  }
  if (unknownName === undefined) return undefined;
  const own = work.outline.functions.find(
    ({ at, name, owner, topLevel }) =>
      at.file === path && (owner ?? (topLevel && name)) === unknownName,
  );
  if (own) {
    const problem: Problem = {
      code: "missing-export",
      path,
      names: [unknownName],
      provided: false,
    };
    return {
      problem,
      ...(holder(unknownName) ?? own).at,
      nature: "flow",
      key: `export ${unknownName}`,
    };
  }
  if (holder(unknownName)) return undefined;
  const kind = /^\p{Lu}\p{Ll}/u.test(unknownName)
    ? "class"
    : /\p{Ll}/u.test(unknownName)
      ? "function"
      : "name";
  return { ...missingFunction(work, testCase.file, unknownName, kind), nature: "flow" };
}
