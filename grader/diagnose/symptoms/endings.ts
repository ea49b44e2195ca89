/** Symptoms of a run that crashed, exited or had to be stopped. */

import { type ExpectedError, inLanguage, needsLoading } from "../../model/course/case.js";
import { mistakeIn } from "../../model/dialect.js";
import type { Ending, Thrown } from "../../model/running/observation.js";
import { namesIn } from "../../model/source/names.js";
import { isWithin, type Outline } from "../../model/source/outline.js";
import type { Place } from "../../model/source/place.js";
import { findingCode, type Problem } from "../problem.js";
import { evidenceOf } from "./evidence.js";
import { type Failure, suspectIn } from "./failure.js";
import { keyOf, type Symptom, symptomAt } from "./symptom.js";

export type Crash = Extract<Ending, { kind: "threw" }>;

export function endingSymptom(failure: Failure, ending: Ending): Symptom | undefined {
  const { action, exit } = failure.step;
  const symptom = (at: Place | undefined, problem: Problem): Symptom => {
    const found = symptomAt(failure, at, problem, { kind: findingCode(problem) });
    // Without a line, the same trouble in a helper and in its callers would pass for several.
    return at ? found : { ...found, key: `${findingCode(problem)} ${failure.testCase.file}` };
  };
  const hasEnded = ["finished", "returned", "exited"].includes(ending.kind);
  const at = "stack" in ending ? ending.stack[0] : undefined;
  if (exit !== undefined && exit !== "any" && hasEnded)
    return symptom(at, { code: "wrong-exit", wanted: exit, ending });

  switch (ending.kind) {
    case "threw":
      return crashSymptom(failure, ending);
    case "looped":
      return symptom(ending.loop, { code: "endless-loop" });
    case "over-limit":
      return symptom(at, { code: "over-limit", limit: ending.limit });
    case "exited":
      return symptom(at, {
        code: "exits-early",
        status: ending.status,
        inFunction: needsLoading(action) || action.kind === "test",
      });
    case "stalled":
      return symptom(undefined, { code: "stalled" });
    case "died":
      return symptom(undefined, { code: "died", status: ending.status });
    default:
      return undefined;
  }
}

/** For a step that expects an error, and did not get that one. */
export function errorSymptom(failure: Failure, { name }: ExpectedError, stop?: Symptom): Symptom {
  const { ending, dialogue } = failure.seen;
  const wanted = inLanguage(name, failure.work.language.id) ?? "";
  const message = failure.mismatches.find((mismatch) => mismatch.kind === "message")?.expected;
  const { mistakes } = failure.work.language.dialect;
  if (stop && ending.kind === "threw" && mistakeIn(ending.error, mistakes)) return stop;
  const complained = dialogue.length > 0;
  if (wanted === "assertion" && !message)
    return symptomAt(failure, undefined, { code: "missing-assertion", ending, complained });
  if (stop && (ending.kind === "looped" || ending.kind === "over-limit")) return stop;
  const at = ending.kind === "threw" ? ending.stack[0] : undefined;
  return symptomAt(failure, at, { code: "wrong-error", wanted, ending, message });
}

function crashSymptom(failure: Failure, { error, stack, whileLoading }: Crash): Symptom {
  // The call never happened if the file did not get as far as loading.
  const seen = evidenceOf(failure);
  const evidence = whileLoading ? { ...seen, call: undefined } : seen;
  const { outline } = failure.work;
  const unexported = missingExport(outline, error) ?? missingImport(outline, error, stack[0]);
  if (unexported) return { ...unexported, evidence };

  const at = error.nature === "overflow" ? recurringIn(stack) : suspectIn(failure, stack);
  const callee =
    at === stack[0]
      ? undefined
      : failure.trusted.find((fact) => isWithin(fact, stack[0] ?? {}))?.name;
  const problem: Problem = { code: "crash", error, callerLine: stack[1]?.line, callee };
  const symptom = symptomAt(failure, at, problem, { evidence });
  return error.unknownName === undefined
    ? symptom
    : { ...symptom, key: `unknown ${error.unknownName} ${symptom.file}` };
}

/** A name that was imported but never exported only shows when it is used. */
function missingExport(outline: Outline, { message, nature }: Thrown): Symptom | undefined {
  const words = nature === "stray" ? namesIn(message) : [];
  const fact = outline.imports.find(({ lacking }) => lacking?.some((name) => words.includes(name)));
  if (!fact?.lacking || fact.target.kind !== "file") return undefined;
  const { path } = fact.target;
  const provided = !outline.files.some((file) => file.path === path);
  const problem: Problem = { code: "missing-export", path, names: fact.lacking, provided };
  return { problem, ...fact.at, nature: "flow", key: keyOf("export", fact.at) };
}

/** A name that another of the student's files defines. All that one file lacks are one symptom. */
function missingImport(outline: Outline, { unknownName }: Thrown, at?: Place): Symptom | undefined {
  const { functions, files } = outline;
  const used = namesIn(files.find(({ path }) => path === at?.file)?.text ?? "");
  const known = outline.statements
    .filter((each) => each.at.file === at?.file)
    .flatMap(({ defines }) => defines);
  const isOwn = (name: string): boolean =>
    functions.some((fact) => fact.name === name && fact.at.file === at?.file);
  const lacking = functions.filter(
    ({ name, topLevel, provided }) =>
      topLevel && !provided && used.includes(name) && !known.includes(name) && !isOwn(name),
  );
  if (!at || !lacking.some(({ name }) => name === unknownName)) return undefined;
  const names = lacking.map(({ name, at: { file } }) => ({ name, file }));
  const lastImport = outline.imports.findLast((fact) => fact.at.file === at.file)?.at.line;
  const place = { file: at.file, line: (lastImport ?? 0) + 1 };
  const key = `not-imported ${at.file}`;
  return { problem: { code: "not-imported", names }, ...place, nature: "flow", key };
}

/** Which frame was innermost when the stack ran out is chance, so take the one that repeats. */
function recurringIn(stack: Place[]): Place | undefined {
  const inner = stack.slice(0, -1).sort((a, b) => a.line - b.line);
  return inner.find((place, index) => place.line === inner[index + 1]?.line) ?? inner[0];
}
